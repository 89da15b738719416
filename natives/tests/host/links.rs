//! Links, made by a script or baked, and the routes that take them.

use a3dnav::{Link, Mesh};

use crate::include::INCLUDE;
use crate::mock::{MESH_PATH, Script, Server};
use crate::queries::{COMPLETE, points, walk};
use crate::yard::{self, EAST, GROUND, ISLAND, NORTH_WEST, SKY, WEST, assert_near};

/// From the yard's east side to the island.
const FERRY: [[f32; 3]; 2] = [[18.0, 0.0, GROUND], [42.0, 0.0, GROUND]];
/// Over the wall.
const LADDER: [[f32; 3]; 2] = [[-2.0, 0.0, GROUND], [2.0, 0.0, GROUND]];

pub fn link_to_island(script: &Script) -> i32 {
    script.call("A3D_CreateWalkLink", &[&FERRY, &0, &1.0, &-1])
}

fn can_cross(script: &Script, world: i32, profile: i32) -> [i32; 2] {
    [[EAST, ISLAND], [ISLAND, EAST]].map(|ends| script.call("A3D_CanWalk", &[&ends, &world, &profile]))
}

#[test]
fn a_route_names_its_links_and_holds_their_ends() {
    let server = Server::on_the_yard();
    let script = server.script();
    let (link_to_island, ladder) =
        (link_to_island(&script), script.call("A3D_CreateWalkLink", &[&LADDER, &0, &1.0, &-1]));
    let (route, status) = walk(&script, [WEST, ISLAND], 0, 0);
    assert_eq!((status, script.call("A3D_GetRouteLinkCount", &[&route])), (COMPLETE, 2));

    let (points, [index], given) = (points(&script, route), script.variables(), script.variables::<6>());
    let mut starting = vec![-1; points.len()];
    for (nth, link, ends) in [(0, ladder, LADDER), (1, link_to_island, FERRY)] {
        assert_eq!(script.call("A3D_GetRouteLink", &[&route, &nth, &index]), link);
        let index = script.integer(index) as usize;
        assert_near(points[index], ends[0], 0.1);
        assert_near(points[index + 1], ends[1], 0.1);
        starting[index] = link;
        assert_eq!(script.call("A3D_GetWalkLinkEnds", &[&link, &given]), 1);
        assert_eq!(script.floats(given), ends.as_flattened());
    }
    let at_point = |index| script.call("A3D_GetRouteLinkAtPoint", &[&route, &(index as i32)]);
    assert_eq!((0..points.len()).map(at_point).collect::<Vec<_>>(), starting);
    server.assert_silent();
}

#[test]
fn a_link_keeps_to_its_direction_and_world_and_a_profile_can_refuse_it() {
    let server = Server::on_the_yard();
    let script = server.script();
    script.call("A3D_CreateWalkLink", &[&FERRY, &1, &1.0, &1]);
    script.call("A3D_CreateWalkLink", &[&FERRY, &0, &1.0, &2]);
    assert_eq!([0, 1, 2].map(|world| can_cross(&script, world, 0)), [[0, 0], [1, 0], [1, 1]]);
    let profile = script.call("A3D_CreateWalkProfile", &[&0.35]);
    script.call("A3D_SetWalkProfileLinks", &[&profile, &0]);
    assert_eq!(can_cross(&script, 2, profile), [0, 0]);
}

#[test]
fn a_dear_link_loses_to_the_long_way_round() {
    let server = Server::on_the_yard();
    let script = server.script();
    let taken = [(1, 1.0), (2, 10.0)].map(|(world, cost)| {
        script.call("A3D_CreateWalkLink", &[&LADDER, &0, &cost, &world]);
        script.call("A3D_GetRouteLinkCount", &[&walk(&script, [WEST, EAST], world, 0).0])
    });
    assert_eq!(taken, [1, 0]);
}

#[test]
fn a_link_that_is_off_blocked_or_gone_spoils_new_routes_and_old() {
    let server = Server::on_the_yard();
    let script = server.script();
    let link = link_to_island(&script);
    let (route, _) = walk(&script, [EAST, ISLAND], 0, 0);
    let state = || [can_cross(&script, 0, 0)[0], script.call("A3D_IsRouteWalkable", &[&route, &0])];
    for is_on in [0, 1] {
        assert_eq!(script.call("A3D_SetWalkLinkEnabled", &[&link, &is_on]), 1);
        assert_eq!((script.call("A3D_IsWalkLinkEnabled", &[&link]), state()), (is_on, [is_on; 2]));
    }
    let buoy = script.call("A3D_CreateWalkObstacleCylinder", &[&[30.0, 0.0, GROUND], &1.0, &4.0, &-1]);
    assert_eq!(state(), [0, 0]);
    script.call("A3D_DestroyWalkObstacle", &[&buoy]);
    assert_eq!(state(), [1, 1]);
    assert_eq!((script.call("A3D_DestroyWalkLink", &[&link]), state()), (1, [0, 0]));
    assert_eq!(script.call("A3D_GetRouteLink", &[&route, &0, &script.variables::<1>()]), link);
    server.assert_silent();
}

#[test]
fn the_log_names_the_end_that_found_no_ground() {
    let server = Server::on_the_yard();
    let script = server.script();
    for (ends, which) in [([SKY, WEST], "the start of the link"), ([WEST, SKY], "the end of the link")] {
        assert_eq!(script.call("A3D_CreateWalkLink", &[&ends, &0, &1.0, &-1]), -1);
        server.assert_logged(&["A3D_CreateWalkLink", which, "300", "no ground"]);
    }
}

#[test]
fn a_walker_under_the_line_of_a_link_is_not_taken_to_be_on_it() {
    let server = Server::on_the_yard();
    let script = server.script();
    // The route walks south to WEST, from where the link leads back past its start.
    let (start, landing) = ([-10.0, 4.0, GROUND], [-10.5, 18.0, GROUND]);
    script.call("A3D_CreateWalkLink", &[&WEST, &landing, &1, &0.01, &-1]);
    let (route, _) = walk(&script, [start, NORTH_WEST], 0, 0);
    assert_eq!(script.call("A3D_GetRouteLinkCount", &[&route]), 1);
    let outputs @ [_, _, next, ..] = script.variables::<5>();
    for (walker, expected) in [([-10.1, 3.0, GROUND], 1), (points(&script, route)[1], 2), (landing, 3)] {
        script.call("A3D_GetRouteProgress", &[&route, &walker, &outputs]);
        assert_eq!(script.integer(next), expected, "{walker:?}");
    }
}

#[test]
fn a_baked_link_is_named_by_its_number_and_can_be_switched_but_not_destroyed() {
    let mut mesh = Mesh::from_bytes(&yard::MESH).unwrap();
    for [from, to] in [LADDER, FERRY] {
        mesh.add_link(Link::new(from.into(), to.into())).unwrap();
    }
    let server = Server::on_the_yard_with(&[(MESH_PATH, &mesh.to_bytes())]);
    let (script, other) = (server.script(), server.script());
    let base = INCLUDE.split_once("#define A3D_BAKED_LINK(%0) (WalkLink:(").unwrap().1.split_once(" + ").unwrap().0;
    let baked = |number: i32| base.parse::<i32>().unwrap() + number;
    assert_eq!([0, 1, 2, 3].map(|number| script.call("A3D_IsValidWalkLink", &[&baked(number)])), [0, 1, 1, 0]);
    assert_eq!(script.call("A3D_IsValidWalkObstacle", &[&baked(1)]), 0);

    let (route, ends) = (walk(&script, [EAST, ISLAND], 0, 0).0, script.variables::<6>());
    assert_eq!(script.call("A3D_GetRouteLink", &[&route, &0, &script.variables::<1>()]), baked(2));
    script.call("A3D_GetWalkLinkEnds", &[&baked(2), &ends]);
    assert_eq!(script.floats(ends), FERRY.as_flattened());
    assert_eq!(script.call("A3D_DestroyWalkLink", &[&baked(2)]), 0);
    server.assert_logged(&["A3D_DestroyWalkLink", "A3D_BAKED_LINK(2)"]);

    assert_eq!(script.call("A3D_SetWalkLinkEnabled", &[&baked(2), &0]), 1);
    other.reload();
    assert_eq!(can_cross(&other, 0, 0), [0, 0]);
    // With so many obstacles to remove, unloading builds a new overlay.
    (1..100).for_each(|world| _ = crate::obstacles::gate(&other, world));
    other.reload();
    assert_eq!(can_cross(&other, 0, 0), [0, 0]);
    script.reload();
    assert_eq!(can_cross(&other, 0, 0), [1, 1]);
}
