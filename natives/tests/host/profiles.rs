//! Each option of a profile is kept, and affects the walk.

use crate::mock::{Script, Server, cells};
use crate::queries::{COMPLETE, OVER_BUDGET, START_OFF_MESH, TRUNCATED, WALK, points, walk};
use crate::yard::{DOOR, EAST, GROUND, NORTH_WEST, WEST};

const MUD: i32 = 12;

fn new_profile(script: &Script) -> i32 {
    script.call("A3D_CreateWalkProfile", &[&0.35])
}

/// A patch 4 m square, halfway from WEST to NORTH_WEST.
fn add_mud(script: &Script) -> [f32; 3] {
    let middle = [-10.0, 8.0, GROUND];
    assert_ne!(script.call("A3D_CreateWalkVolumeBox", &[&MUD, &middle, &[4.0; 3], &0.0, &-1]), -1);
    middle
}

#[test]
fn each_option_starts_at_its_default_and_is_read_back_from_its_own_profile_alone() {
    let server = Server::on_the_yard();
    let script = server.script();
    let (changed, other) = (new_profile(&script), new_profile(&script));
    let options = [
        ("AreaCost", "Get", vec![31], cells(&[&1.0, &0.25])),
        ("AreaAvoided", "Is", vec![31], vec![0, 1]),
        ("Links", "Get", vec![], vec![1, 0]),
        ("Simplify", "Get", vec![], vec![1, 0]),
        ("Reach", "Get", vec![], cells(&[&3.0, &0.0])),
        ("Budget", "Get", vec![], vec![0, i32::MAX]),
        ("MaxPoints", "Get", vec![], vec![0, 7]),
    ];
    let read = |profile: i32| {
        options
            .each_ref()
            .map(|(name, get, area, _)| script.call(&format!("A3D_{get}WalkProfile{name}"), &[&profile, area]))
    };
    let defaults = options.each_ref().map(|(.., values)| values[0]);
    for (index, (name, _, area, values)) in options.iter().enumerate() {
        for &value in values.iter().rev() {
            assert_eq!(script.call(&format!("A3D_SetWalkProfile{name}"), &[&changed, area, &value]), 1);
            let mut expected = defaults;
            expected[index] = value;
            assert_eq!([changed, other, 0].map(read), [expected, defaults, defaults], "{name}");
        }
    }
    server.assert_silent();
}

#[test]
fn a_dear_area_is_walked_round() {
    let server = Server::on_the_yard();
    let script = server.script();
    let profile = new_profile(&script);
    add_mud(&script);
    let length = || script.call_float("A3D_GetRouteLength", &[&walk(&script, [WEST, NORTH_WEST], 0, profile).0]);
    assert!((length() - 16.0).abs() < 0.05);
    script.call("A3D_SetWalkProfileAreaCost", &[&profile, &MUD, &10.0]);
    let round = 4.0 + 2.0 * f32::hypot(6.0, 2.0);
    assert!((length() - round).abs() < 0.2, "{} is not {round}", length());
}

#[test]
fn an_avoided_area_binds_points_rays_and_walks() {
    let server = Server::on_the_yard();
    let script = server.script();
    let (profile, middle, output) = (new_profile(&script), add_mud(&script), script.variables::<3>());
    script.call("A3D_SetWalkProfileAreaAvoided", &[&profile, &MUD, &1]);
    let is_clean = |[x, y, _]: [f32; 3]| (x - middle[0]).abs().max((y - middle[1]).abs()) > 1.95;

    assert_eq!(script.call("A3D_GetNearestWalkPoint", &[&middle, &output, &3.0, &0, &profile]), 1);
    assert!(is_clean(script.floats(output)));
    for _ in 0..100 {
        assert_eq!(script.call("A3D_GetRandomWalkPoint", &[&WEST, &9.0, &output, &0, &profile]), 1);
        assert!(is_clean(script.floats(output)));
    }
    assert_eq!(script.call("A3D_WalkRayCast", &[&WEST, &NORTH_WEST, &output, &0, &0]), 0);
    assert_eq!(script.call("A3D_WalkRayCast", &[&WEST, &NORTH_WEST, &output, &0, &profile]), 1);
    let (route, status) = walk(&script, [WEST, NORTH_WEST], 0, profile);
    assert!(status == COMPLETE && script.call_float("A3D_GetRouteLength", &[&route]) > 16.5);
}

#[test]
fn without_pulling_taut_a_walk_passes_the_middle_of_the_door() {
    let server = Server::on_the_yard();
    let script = server.script();
    let profile = new_profile(&script);
    let passes_the_middle = || {
        let points = points(&script, walk(&script, [WEST, EAST], 0, profile).0);
        points.iter().any(|&[x, y, _]| x.abs() < 0.6 && (y - (DOOR[0] + DOOR[1]) / 2.0).abs() < 0.15)
    };
    assert!(!passes_the_middle());
    script.call("A3D_SetWalkProfileSimplify", &[&profile, &0]);
    assert!(passes_the_middle());
}

#[test]
fn the_reach_bounds_snapping() {
    let server = Server::on_the_yard();
    let script = server.script();
    let (profile, aloft) = (new_profile(&script), [-10.0, 0.0, GROUND + 9.0]);
    assert_eq!(walk(&script, [aloft, EAST], 0, profile), (-1, START_OFF_MESH));
    script.call("A3D_SetWalkProfileReach", &[&profile, &5.0]);
    assert_eq!(walk(&script, [aloft, EAST], 0, profile).1, COMPLETE);
    assert_eq!(script.call("A3D_GetNearestWalkPoint", &[&aloft, &script.variables::<3>(), &3.0, &0, &profile]), 0);
}

#[test]
fn a_walk_that_is_cut_short_says_so_and_is_no_route_of_3dandreas() {
    let server = Server::on_the_yard();
    let script = server.script();
    let whole = points(&script, walk(&script, [WEST, EAST], 0, 0).0);
    for (option, limit, expected) in [("Budget", 1, OVER_BUDGET), ("MaxPoints", 2, TRUNCATED)] {
        let profile = new_profile(&script);
        script.call(&format!("A3D_SetWalkProfile{option}"), &[&profile, &limit]);
        let (route, status) = walk(&script, [WEST, EAST], 0, profile);
        assert_eq!((status, points(&script, route)[0]), (expected, whole[0]));
        assert!(status != TRUNCATED || points(&script, route) == whole[..2]);
        assert_eq!(script.call("A3D_FindRoute", &[&WEST, &EAST, &WALK, &-1.0, &300.0, &0, &profile]), -1);
        assert_eq!(script.call("A3D_CanWalk", &[&WEST, &EAST, &0, &profile]), 1);
    }
    server.assert_silent();
}
