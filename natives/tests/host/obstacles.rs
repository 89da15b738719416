//! Obstacles and volumes affect every query in their world, and only there.

use crate::mock::{Script, Server};
use crate::queries::{COMPLETE, PARTIAL, WALK, points, walk};
use crate::yard::{DOORWAY, EAST, GROUND, ISLAND, NORTH_WEST, WEST, distance, feet};

/// Shuts the door.
pub fn gate(script: &Script, world: i32) -> i32 {
    script.call("A3D_CreateWalkObstacleBox", &[&DOORWAY, &[0.3, 3.0, 2.0], &0.0, &world])
}

fn is_open(script: &Script, world: i32, profile: i32) -> bool {
    script.call("A3D_CanWalk", &[&WEST, &EAST, &world, &profile]) == 1
}

/// Whether each query native finds the door open.
fn sees_door_open(script: &Script, world: i32) -> [bool; 8] {
    let (output, measures) = (script.variables::<3>(), script.variables::<2>());
    let (before, behind) = ([-1.5, DOORWAY[1], GROUND], [1.5, DOORWAY[1], GROUND]);
    let target = EAST.map(|coordinate| script.array([coordinate]));
    let lands = |native, centre: [f32; 3], distance: f32, test: &dyn Fn([f32; 3]) -> bool| {
        let found = match native {
            "A3D_GetRandomWalkPoint" => script.call(native, &[&centre, &distance, &output, &world]),
            _ => script.call(native, &[&centre, &output, &distance, &world]),
        };
        found == 1 && test(script.floats(output))
    };
    script.call("A3D_SetRandomWalkSeed", &[&1]);
    [
        is_open(script, world, 0),
        walk(script, [WEST, EAST], world, 0).1 == COMPLETE,
        script.call("A3D_FindRoute", &[&WEST, &EAST, &WALK, &-1.0, &300.0, &world]) != -1,
        script.call("A3D_MeasureRoute", &[&WEST, &EAST, &measures, &WALK, &-1.0, &300.0, &world]) == 1,
        script.call("A3D_FindNearestByRoute", &[&WEST, &target, &1, &WALK, &-1.0, &300.0, &world]) == 0,
        script.call("A3D_WalkRayCast", &[&before, &behind, &output, &world]) == 0,
        lands("A3D_GetNearestWalkPoint", DOORWAY, 3.0, &|point| distance(point, feet(DOORWAY)) < 0.2),
        (0..100).any(|_| lands("A3D_GetRandomWalkPoint", before, 8.0, &|[x, ..]| x > 0.0)),
    ]
}

#[test]
fn every_query_sees_the_gate_of_its_own_world_and_that_of_all_worlds() {
    let server = Server::on_the_yard();
    let script = server.script();
    gate(&script, 7);
    assert_eq!(
        [7, 0, 8, -1].map(|world| sees_door_open(&script, world)),
        [[false; 8], [true; 8], [true; 8], [true; 8]]
    );
    gate(&script, -1);
    assert_eq!([7, 0, 8, -1].map(|world| sees_door_open(&script, world)), [[false; 8]; 4]);
    server.assert_silent();
}

#[test]
fn a_call_that_names_no_world_is_in_world_0() {
    let server = Server::on_the_yard();
    let script = server.script();
    gate(&script, 0);
    assert_eq!(script.call("A3D_CanWalk", &[&WEST, &EAST]), 0);
}

#[test]
fn the_very_next_query_sees_each_edit_of_an_obstacle_or_a_volume() {
    let server = Server::on_the_yard();
    let script = server.script();
    let profile = script.call("A3D_CreateWalkProfile", &[&0.35]);
    script.call("A3D_SetWalkProfileAreaAvoided", &[&profile, &20, &1]);
    let route = || points(&script, walk(&script, [WEST, EAST], 0, profile).0);
    let (first, is_open) = (route(), || is_open(&script, 0, profile));
    for (kind, area) in [("Obstacle", vec![]), ("Volume", vec![20])] {
        let native = |pattern: &str| format!("A3D_{}", pattern.replace('*', &format!("Walk{kind}")));
        // A bar that points at the door from 1.5 m to its south, inside the wall.
        let bar = script.call(&native("Create*Box"), &[&area, &[0.0, 7.5, GROUND], &[8.0, 0.3, 2.0], &0.0, &-1]);
        assert!(is_open(), "{kind}");
        assert!(script.call(&native("Turn*"), &[&bar, &90.0]) == 1 && !is_open(), "{kind}");
        for is_on in [0, 1, 1] {
            assert_eq!(script.call(&native("Set*Enabled"), &[&bar, &is_on]), 1);
            assert_eq!((script.call(&native("Is*Enabled"), &[&bar]), is_open()), (is_on, is_on == 0), "{kind}");
        }
        assert!(script.call(&native("Move*"), &[&bar, &ISLAND]) == 1 && is_open(), "{kind}");
        assert!(script.call(&native("Move*"), &[&bar, &DOORWAY]) == 1 && !is_open(), "{kind} lost its heading");
        assert!(script.call(&native("Destroy*"), &[&bar]) == 1 && is_open(), "{kind}");

        let drum = script.call(&native("Create*Cylinder"), &[&area, &DOORWAY, &1.2, &2.0, &-1]);
        assert!(script.call(&native("Turn*"), &[&drum, &45.0]) == 1 && !is_open(), "{kind}");
        let aloft = [DOORWAY[0], DOORWAY[1], GROUND + 3.2];
        assert!(script.call(&native("Move*"), &[&drum, &aloft]) == 1 && is_open(), "{kind}");
        assert_eq!([bar, drum].map(|handle| script.call(&native("IsValid*"), &[&handle])), [0, 1]);
        script.call(&native("Destroy*"), &[&drum]);
        assert_eq!(route(), first);
    }
    server.assert_silent();
}

#[test]
fn a_shape_that_is_too_large_or_too_far_is_refused_and_a_failed_move_changes_nothing() {
    let server = Server::on_the_yard();
    let script = server.script();
    assert_eq!(script.call("A3D_CreateWalkObstacleBox", &[&WEST, &[1.0, 501.0, 1.0], &0.0, &-1]), -1);
    server.assert_logged(&["A3D_CreateWalkObstacleBox", "along Y", "500", "501"]);
    assert_eq!(script.call("A3D_MoveWalkObstacle", &[&gate(&script, -1), &[1e9, 0.0, 0.0]]), 0);
    server.assert_logged(&["A3D_MoveWalkObstacle", "1000000000"]);
    assert_eq!(walk(&script, [WEST, EAST], 0, 0).1, PARTIAL);
}

#[test]
fn a_route_is_checked_in_its_own_world_and_from_the_point_given() {
    let server = Server::on_the_yard();
    let script = server.script();
    let [here, elsewhere] = [7, 8].map(|world| walk(&script, [WEST, EAST], world, 0).0);
    let is_walkable = |route: i32, start: i32| script.call("A3D_IsRouteWalkable", &[&route, &start]) == 1;
    let shut = gate(&script, 7);
    assert_eq!([is_walkable(here, 0), is_walkable(elsewhere, 0)], [false, true]);
    script.call("A3D_MoveWalkObstacle", &[&shut, &[-5.0, 4.8, GROUND]]);
    assert_eq!([is_walkable(here, 0), is_walkable(here, 1)], [false, true]);
    script.call("A3D_DestroyWalkObstacle", &[&shut]);
    assert!(is_walkable(here, 0));
    server.assert_silent();
}

#[test]
fn a_route_is_checked_by_its_profile_as_that_was_at_the_search() {
    let server = Server::on_the_yard();
    let script = server.script();
    let profile = script.call("A3D_CreateWalkProfile", &[&0.35]);
    let routes = [1, 0].map(|is_avoided| {
        script.call("A3D_SetWalkProfileAreaAvoided", &[&profile, &20, &is_avoided]);
        script.call("A3D_FindRoute", &[&WEST, &NORTH_WEST, &WALK, &-1.0, &300.0, &0, &profile])
    });
    script.call("A3D_DestroyWalkProfile", &[&profile]);
    script.call("A3D_CreateWalkVolumeCylinder", &[&20, &[-10.0, 8.0, GROUND], &2.0, &2.0, &-1]);
    assert_eq!(routes.map(|route| script.call("A3D_IsRouteWalkable", &[&route, &0])), [0, 1]);
    server.assert_silent();
}
