//! Slides, walls, areas, places along a route, and statistics.

use crate::background::AsyncSearcher;
use crate::mock::{Script, Server};
use crate::obstacles::gate;
use crate::queries::{points, walk};
use crate::yard::{EAST, GROUND, NORTH_WEST, SKY, WEST, assert_near, feet};

pub const QUEUE: i32 = 3;
const ROUTES: i32 = 4;
const MICROSECONDS: i32 = 5;
pub const MEMORY: i32 = 6;
pub const TABLES: i32 = 7;
pub const UNPREPARED: i32 = 8;

pub fn statistic(script: &Script, which: i32) -> i32 {
    script.call("A3D_GetWalkStatistic", &[&which])
}

#[test]
fn a_move_slides_along_the_wall_that_is_nearest() {
    let server = Server::on_the_yard();
    let script = server.script();
    let (point, [distance], near) = (script.variables(), script.variables(), [-3.0, -4.0, GROUND + 1.0]);
    assert_eq!(script.call("A3D_SlideWalk", &[&SKY, &[5.0, 3.0], &point]), 0);
    assert_eq!(script.call("A3D_GetNearestWalkWall", &[&near, &distance, &point, &2.0]), 0);
    assert_eq!(script.floats(point), [Script::UNTOUCHED; 3]);

    assert_eq!(script.call("A3D_SlideWalk", &[&near, &[5.0, 3.0], &point]), 1);
    assert_near(script.floats(point), [-0.6, 3.0, GROUND], 0.2);
    assert_eq!(script.call("A3D_GetNearestWalkWall", &[&near, &distance, &point, &5.0]), 1);
    assert_near(script.floats(point), [-0.25, -4.0, GROUND], 0.2);
    assert!((script.floats([distance])[0] - 2.75).abs() < 0.2);
    server.assert_silent();
}

#[test]
fn the_area_is_that_of_the_world_asked_for() {
    let server = Server::on_the_yard();
    let script = server.script();
    script.call("A3D_CreateWalkVolumeCylinder", &[&12, &EAST, &2.0, &3.0, &7]);
    let [area] = script.variables();
    let ask =
        |place: [f32; 3], world: i32| (script.call("A3D_GetWalkArea", &[&place, &area, &world]), script.integer(area));
    assert_eq!([ask(EAST, 0), ask(EAST, 7), ask(SKY, 7)], [(1, 0), (1, 12), (0, 12)]);
    server.assert_silent();
}

#[test]
fn a_distance_along_a_route_passes_its_corners_and_stops_at_its_ends() {
    let server = Server::on_the_yard();
    let script = server.script();
    let ((route, _), point, [next]) = (walk(&script, [WEST, EAST], 0, 0), script.variables(), script.variables());
    let (length, corners) = (script.call_float("A3D_GetRouteLength", &[&route]), points(&script, route));
    let last = corners.len() as i32 - 1;
    for (distance, place, index) in
        [(-1.0, feet(WEST), 1), (length / 2.0, [0.0, 9.6, GROUND], -1), (1e9, feet(EAST), last)]
    {
        assert_eq!(script.call("A3D_GetRoutePointAtDistance", &[&route, &distance, &point, &next]), 1);
        assert_near(script.floats(point), place, 0.2);
        assert!(script.integer(next) == index || (index < 0 && corners[script.integer(next) as usize][0] > 0.0));
    }
    server.assert_silent();
}

#[test]
fn the_edit_count_moves_with_every_edit_and_with_nothing_else() {
    let server = Server::on_the_yard();
    let (script, other) = (server.script(), server.script());
    let mut last = script.call("A3D_GetWalkEditCount", &[]);
    let mut has_moved = |_: i32| std::mem::replace(&mut last, script.call("A3D_GetWalkEditCount", &[])) != last;
    let gate = gate(&script, 7);
    assert!(has_moved(gate));
    assert!(!has_moved(walk(&script, [WEST, EAST], 7, 0).0));
    assert_eq!(
        [1, 0, 0].map(|on| has_moved(script.call("A3D_SetWalkObstacleEnabled", &[&gate, &on]))),
        [false, true, false]
    );
    assert_eq!([(); 2].map(|()| has_moved(script.call("A3D_MoveWalkObstacle", &[&gate, &NORTH_WEST]))), [true, false]);
    assert!(has_moved(script.call("A3D_DestroyWalkObstacle", &[&gate])));
    assert!(has_moved(crate::links::link_to_island(&other)));
    other.reload();
    assert!(has_moved(0));
}

#[test]
fn statistics_give_the_mesh_the_queue_the_routes_and_the_time() {
    let server = Server::on_the_yard();
    let script = server.script();
    let mesh = a3dnav::Mesh::from_bytes(&crate::yard::MESH).unwrap().statistics();
    assert_eq!(
        [0, 1, 2].map(|which| statistic(&script, which) as usize),
        [mesh.tiles, mesh.polygons, mesh.memory / 1024]
    );
    assert_eq!([QUEUE, ROUTES, MICROSECONDS].map(|which| statistic(&script, which)), [0; 3]);
    for _ in 0..50 {
        walk(&script, [WEST, EAST], 0, 0);
    }
    AsyncSearcher::new(&script).ask(0);
    assert_eq!([QUEUE, ROUTES].map(|which| statistic(&script, which)), [1, 50]);
    assert!(statistic(&script, MICROSECONDS) > 0);
    server.assert_silent();
    assert_eq!(statistic(&script, 9), 0);
    server.assert_logged(&["A3D_GetWalkStatistic", "9 is not a statistic"]);
}
