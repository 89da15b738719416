//! The natives give the answers that the yard's geometry demands.

use crate::mock::{Script, Server};
use crate::yard::{DOOR, EAST, EDGE, GROUND, ISLAND, SKY, WALL, WEST, assert_near, distance, feet};

pub const WALK: i32 = 5;
pub const COMPLETE: i32 = 1;
pub const PARTIAL: i32 = 2;
pub const START_OFF_MESH: i32 = 3;
pub const GOAL_OFF_MESH: i32 = 4;
pub const OVER_BUDGET: i32 = 5;
pub const TRUNCATED: i32 = 6;
const UNTOUCHED: [f32; 3] = [Script::UNTOUCHED; 3];

fn find_walk(script: &Script, from: [f32; 3], to: [f32; 3]) -> (i32, i32) {
    walk(script, [from, to], 0, 0)
}

/// The route and the status.
pub fn walk(script: &Script, ends: [[f32; 3]; 2], world: i32, profile: i32) -> (i32, i32) {
    let [status] = script.variables();
    (script.call("A3D_FindWalk", &[&ends, &status, &world, &profile]), script.integer(status))
}

pub fn points(script: &Script, route: i32) -> Vec<[f32; 3]> {
    let output = script.variables::<3>();
    let point = |index: i32| {
        assert_eq!(script.call("A3D_GetRoutePoint", &[&route, &index, &output]), 1);
        script.floats(output)
    };
    (0..script.call("A3D_GetRoutePointCount", &[&route])).map(point).collect()
}

pub fn nearest_target<const N: usize>(script: &Script, from: [f32; 3], targets: [[f32; 3]; N]) -> i32 {
    let arrays = [0, 1, 2].map(|axis| script.array(targets.map(|target| target[axis])));
    script.call("A3D_FindNearestByRoute", &[&from, &arrays, &(N as i32), &WALK, &-1.0, &300.0])
}

fn random_points(script: &Script, least: f32) -> Vec<[f32; 3]> {
    let output = script.variables::<3>();
    let point = |_| {
        assert_eq!(script.call("A3D_GetRandomWalkPoint", &[&WEST, &6.0, &output, &0, &0, &least]), 1);
        script.floats(output)
    };
    (0..50).map(point).collect()
}

#[test]
fn the_nearest_point_is_the_ground_within_reach() {
    let server = Server::on_the_yard();
    let script = server.script();
    let (output, beyond) = (script.variables::<3>(), [-EDGE - 5.0, 0.0, GROUND]);
    assert_eq!(script.call("A3D_GetNearestWalkPoint", &[&beyond, &output, &3.0]), 0);
    assert_eq!(script.floats(output), UNTOUCHED);
    assert_eq!(script.call("A3D_GetNearestWalkPoint", &[&beyond, &output, &7.0]), 1);
    assert_near(script.floats(output), [-EDGE + 0.55, 0.0, GROUND], 0.25);
    assert_eq!(script.call("A3D_GetNearestWalkPoint", &[&WEST, &output, &3.0]), 1);
    assert_near(script.floats(output), feet(WEST), 0.1);
    server.assert_silent();
}

#[test]
fn the_nearest_target_is_the_nearest_on_foot() {
    let server = Server::on_the_yard();
    let script = server.script();
    let (behind_the_wall, corner) = ([2.0, -9.0, GROUND], [-18.0, 18.0, GROUND]);
    assert_eq!(nearest_target(&script, WEST, [SKY, behind_the_wall, corner, ISLAND]), 2);
    assert_eq!(nearest_target(&script, WEST, [ISLAND, behind_the_wall]), 1);
    assert_eq!(nearest_target(&script, WEST, [ISLAND, SKY]), -1);
    assert_eq!(script.call("A3D_FindNearestByRoute", &[&WEST, &script.variables::<3>(), &0, &WALK, &-1.0, &300.0]), -1);
    server.assert_silent();
    assert_eq!(nearest_target(&script, WEST, [corner, [f32::NAN; 3]]), -1);
    server.assert_logged(&["A3D_FindNearestByRoute", "NaN"]);
}

#[test]
fn one_variable_may_be_passed_for_every_output() {
    let server = Server::on_the_yard();
    let script = server.script();
    let [same] = script.variables();
    assert_eq!(script.call("A3D_GetNearestWalkPoint", &[&WEST, &[same; 3], &3.0]), 1);
    assert!((script.floats([same])[0] - GROUND).abs() < 0.1);
}

#[test]
fn random_points_differ_and_lie_in_the_ring() {
    let server = Server::on_the_yard();
    let points = random_points(&server.script(), 4.0);
    assert!(points.iter().all(|&point| (3.99..=6.01).contains(&distance(feet(point), feet(WEST)))), "{points:?}");
    assert!(points.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_seed_repeats_a_scripts_random_points_whatever_other_scripts_do() {
    let server = Server::on_the_yard();
    let (first, second) = (server.script(), server.script());
    assert_ne!(random_points(&first, 0.0), random_points(&second, 0.0));
    for script in [&first, &second] {
        assert_eq!(script.call("A3D_SetRandomWalkSeed", &[&-7]), 1);
    }
    let series = random_points(&first, 0.0);
    assert_eq!(random_points(&second, 0.0), series);
    first.call("A3D_SetRandomWalkSeed", &[&-6]);
    assert!(random_points(&first, 0.0).iter().all(|point| !series.contains(point)));
}

#[test]
fn a_ray_is_false_when_clear_and_otherwise_says_where_it_stops() {
    let server = Server::on_the_yard();
    let script = server.script();
    let stop = script.variables::<3>();
    assert_eq!(script.call("A3D_WalkRayCast", &[&WEST, &[-5.0, 8.0, GROUND], &stop]), 0);
    assert_eq!(script.floats(stop), UNTOUCHED);
    assert_eq!(script.call("A3D_WalkRayCast", &[&WEST, &EAST, &stop]), 1);
    assert_near(script.floats(stop), [-WALL - 0.55, 0.0, GROUND], 0.25);
    assert_eq!(script.call("A3D_WalkRayCast", &[&SKY, &EAST, &stop]), 1);
    assert_eq!(script.floats(stop), SKY);
    server.assert_silent();
}

#[test]
fn a_walk_goes_through_the_door_and_its_route_adds_up() {
    let server = Server::on_the_yard();
    let script = server.script();
    let (route, status) = find_walk(&script, WEST, EAST);
    assert_eq!(status, 1);
    let points = points(&script, route);
    assert_near(points[0], feet(WEST), 0.1);
    assert_near(points[points.len() - 1], feet(EAST), 0.1);
    assert!(points.iter().any(|point| (DOOR[0] + 0.3..DOOR[1]).contains(&point[1])), "{points:?}");

    let length = script.call_float("A3D_GetRouteLength", &[&route]);
    assert!((length - points.windows(2).map(|leg| distance(leg[0], leg[1])).sum::<f32>()).abs() < 0.01);
    assert_eq!(script.call_float("A3D_GetRouteTime", &[&route]), length / 5.0);

    let measures = script.variables::<2>();
    assert_eq!(script.call("A3D_MeasureRoute", &[&WEST, &EAST, &measures, &WALK, &-1.0, &300.0]), 1);
    assert_eq!(script.floats(measures), [length, length / 5.0]);
    let found = script.call("A3D_FindRoute", &[&WEST, &EAST, &WALK, &-1.0, &300.0]);
    assert_eq!(self::points(&script, found), points);
}

#[test]
fn a_goal_that_is_cut_off_gives_a_partial_walk_but_no_route_of_3dandreas() {
    let server = Server::on_the_yard();
    let script = server.script();
    let (route, status) = find_walk(&script, EAST, ISLAND);
    assert_eq!(status, 2);
    assert_near(points(&script, route).pop().unwrap(), [EDGE - 0.55, 0.0, GROUND], 0.25);

    let measures = script.variables::<2>();
    assert_eq!(script.call("A3D_FindRoute", &[&EAST, &ISLAND, &WALK, &-1.0, &300.0]), -1);
    assert_eq!(script.call("A3D_MeasureRoute", &[&EAST, &ISLAND, &measures, &WALK, &-1.0, &300.0]), 0);
    assert_eq!(script.floats(measures), [Script::UNTOUCHED; 2]);
    assert_eq!(script.call("A3D_CanWalk", &[&EAST, &ISLAND]), 0);
    server.assert_silent();
}

#[test]
fn an_end_off_the_mesh_is_named_in_the_status_and_not_logged() {
    let server = Server::on_the_yard();
    let script = server.script();
    assert_eq!(find_walk(&script, SKY, EAST), (-1, 3));
    assert_eq!(find_walk(&script, EAST, SKY), (-1, 4));
    server.assert_silent();
}

#[test]
fn points_can_be_read_in_pieces_and_nothing_past_them_is_written() {
    let server = Server::on_the_yard();
    let script = server.script();
    let (route, _) = find_walk(&script, WEST, EAST);
    let mut read = Vec::new();
    loop {
        let arrays = [script.variables::<3>(), script.stack_variables(), script.variables()];
        let count = script.call("A3D_GetRoutePoints", &[&route, &arrays.map(|a| a[0]), &(read.len() as i32), &2]);
        let rows = [0, 1, 2].map(|row| script.floats(arrays.map(|array| array[row])));
        let (copied, rest) = rows.split_at(count as usize);
        assert!(count <= 2 && rest.iter().all(|&row| row == UNTOUCHED));
        read.extend_from_slice(copied);
        if count == 0 {
            break;
        }
    }
    assert_eq!(read, points(&script, route));
    server.assert_silent();
}

#[test]
fn progress_fills_each_of_its_outputs() {
    let server = Server::on_the_yard();
    let script = server.script();
    let (route, _) = find_walk(&script, WEST, [-10.0, 10.0, GROUND]);
    let outputs @ [remaining, away, next, turn, turn_distance] = script.variables();
    assert_eq!(script.call("A3D_GetRouteProgress", &[&route, &[-12.0, 3.0, GROUND], &outputs]), 1);
    assert_near(script.floats([remaining, away, turn_distance]), [7.0, 2.0, 7.0], 0.05);
    assert_eq!((script.integer(next), script.integer(turn)), (1, 0));
}

#[test]
fn a_profiles_radius_binds_every_query_and_can_be_changed() {
    let server = Server::on_the_yard();
    let script = server.script();
    let profile = script.call("A3D_CreateWalkProfile", &[&0.9]);
    let (doorway, output) = ([0.0, 10.0, GROUND], script.variables::<3>());
    let (west, east, [status]) = ([-3.0, 10.0, GROUND], [3.0, 10.0, GROUND], script.variables());
    let fits = || {
        script.call("A3D_FindWalk", &[&west, &east, &status, &0, &profile]);
        let beyond = |_| {
            script.call("A3D_GetRandomWalkPoint", &[&west, &15.0, &output, &0, &profile]);
            script.floats(output)[0] > WALL
        };
        [
            script.integer(status) == 1,
            script.call("A3D_CanWalk", &[&west, &east, &0, &profile]) == 1,
            script.call("A3D_WalkRayCast", &[&west, &east, &output, &0, &profile]) == 0,
            script.call("A3D_GetNearestWalkPoint", &[&doorway, &output, &0.1, &0, &profile]) == 1,
            script.call("A3D_FindRoute", &[&west, &east, &WALK, &-1.0, &300.0, &0, &profile]) != -1,
            script.call("A3D_MeasureRoute", &[&west, &east, &[status; 2], &WALK, &-1.0, &300.0, &0, &profile]) == 1,
            (0..100).any(beyond),
        ]
    };
    script.call("A3D_SetRandomWalkSeed", &[&1]);
    assert_eq!(fits(), [false; 7]);
    assert_eq!(script.call("A3D_SetWalkProfileRadius", &[&profile, &0.25]), 1);
    assert_eq!(fits(), [true; 7]);
    assert_eq!(script.call_float("A3D_GetWalkProfileRadius", &[&profile]), 0.25);
    assert_eq!(script.call_float("A3D_GetWalkProfileRadius", &[&0]), 0.35);
    server.assert_silent();
}
