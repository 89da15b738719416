//! Moves and doors, as a script uses them.

use crate::mock::{Script, Server};
use crate::queries::{COMPLETE, walk};
use crate::town::serve;
use crate::yard::{EAST, ISLAND, WEST};

const CLIMB: i32 = 2;
const VAULT: i32 = 3;
const DROP: i32 = 4;
const DOOR: i32 = 6;

const CRATE_TOP: [f32; 3] = [-52.0, -27.0, 3.7];
const PEN: [f32; 3] = [-66.0, -26.0, 2.5];

/// The kinds of the links of a walk, or `None` if the walk does not arrive.
fn kinds(script: &Script, ends: [[f32; 3]; 2], profile: i32) -> Option<Vec<i32>> {
    let ((route, status), [index]) = (walk(script, ends, 0, profile), script.variables());
    let link = |nth| script.call("A3D_GetRouteLink", &[&route, &nth, &index]);
    let kinds = (0..script.call("A3D_GetRouteLinkCount", &[&route])).map(link);
    (status == COMPLETE).then(|| kinds.map(|link| script.call("A3D_GetWalkLinkKind", &[&link])).collect())
}

#[test]
fn a_route_names_the_moves_that_its_profile_allows() {
    let server = serve(&[]);
    let script = server.script();
    let (profile, limits) = (script.call("A3D_CreateWalkProfile", &[&0.35]), script.variables::<3>());
    assert_eq!((script.call("A3D_GetWalkMeshMoves", &[&limits]), script.floats(limits)), (1, [2.5, 6.0, 3.0]));
    assert_eq!(kinds(&script, [PEN, CRATE_TOP], profile), None);
    assert_eq!(script.call("A3D_SetWalkProfileMoves", &[&profile, &[1.5, 2.0, 0.0]]), 1);
    script.call("A3D_GetWalkProfileMoves", &[&profile, &limits]);
    assert_eq!(script.floats(limits), [1.5, 2.0, 0.0]);
    assert_eq!(kinds(&script, [PEN, CRATE_TOP], profile), Some(vec![VAULT, CLIMB]));
    assert_eq!(kinds(&script, [CRATE_TOP, PEN], profile), Some(vec![DROP, VAULT]));
    server.assert_silent();
}

#[test]
fn a_limit_beyond_the_meshs_or_a_cost_of_no_move_is_refused() {
    let server = Server::on_the_yard();
    let script = server.script();
    let (profile, limits) = (script.call("A3D_CreateWalkProfile", &[&0.35]), script.variables::<3>());
    assert_eq!(script.call("A3D_SetWalkProfileMoves", &[&profile, &[1.0, 7.0, 0.0]]), 0);
    server.assert_logged(&["A3D_SetWalkProfileMoves", "drop", "7", "6"]);
    script.call("A3D_GetWalkProfileMoves", &[&profile, &limits]);
    assert_eq!(script.floats(limits), [0.0; 3]);
    assert_eq!(script.call("A3D_SetWalkProfileMoveCost", &[&profile, &DOOR, &1.0]), 0);
    server.assert_logged(&["A3D_SetWalkProfileMoveCost", "the kind is 6"]);
}

#[test]
fn a_door_is_a_link_that_only_a_profile_with_doors_takes() {
    let server = Server::on_the_yard();
    let script = server.script();
    let profile = script.call("A3D_CreateWalkProfile", &[&0.35]);
    let door = script.call("A3D_CreateWalkDoor", &[&EAST, &ISLAND, &-1, &5, &-1, &0, &0]);
    assert_eq!(kinds(&script, [WEST, ISLAND], profile), None);
    assert_eq!(script.call("A3D_SetWalkProfileDoors", &[&profile, &1]), 1);
    assert_eq!(kinds(&script, [WEST, ISLAND], profile), Some(vec![DOOR]));
    assert_eq!(script.call("A3D_DestroyWalkLink", &[&door]), 1);
    assert_eq!((kinds(&script, [WEST, ISLAND], profile), script.call("A3D_GetWalkLinkKind", &[&door])), (None, 0));
    server.assert_silent();
}
