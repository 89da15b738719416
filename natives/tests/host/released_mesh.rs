//! The plugin loads and rebakes a mesh of release 0.1.0. The fixture's README describes its ground.

use crate::mock::{DATABASE_PATH, MESH_PATH, Script, Server};
use crate::yard::assert_near;

pub const MESH: &[u8] = include_bytes!("../../../navbuild/tests/fixtures/release-0.1.0/navmesh.db");
pub const DATABASE: &[u8] = include_bytes!("../../../navbuild/tests/fixtures/release-0.1.0/world.db");

const WALL_MODEL: i32 = 2;
const BRIDGE_MODEL: i32 = 3;
const WEST: [f32; 3] = [-30.0, 0.0, 11.0];
const EAST: [f32; 3] = [20.0, 0.0, 11.0];
const BEHIND_THE_WALL: [f32; 3] = [28.0, 0.0, 11.0];
const ISLAND: [f32; 3] = [65.0, 0.0, 11.0];

/// Asserts that the rebake succeeds, and bakes a tile.
#[track_caller]
fn rebake(server: &Server, script: &Script) {
    assert_eq!(script.call("A3D_RebakeWalkMesh", &[&script.string("OnWalk"), &script.string("")]), 1);
    let mut result = Vec::new();
    server.run_callbacks(1, |call| result = call.arguments.clone());
    assert!(result[0] == 1 && result[1] > 0, "{result:?}: {:?}", server.log());
}

pub fn remove_the_east_wall(server: &Server, script: &Script) {
    assert_eq!(script.call("A3D_RemoveWalkBuilding", &[&WALL_MODEL, &[25.0, 0.0, 10.0], &1.0]), 1);
    rebake(server, script);
}

fn can_walk(script: &Script, from: [f32; 3], to: [f32; 3], world: i32) -> bool {
    script.call("A3D_CanWalk", &[&from, &to, &world]) == 1
}

#[track_caller]
fn assert_has_its_mapping_volume_and_links(script: &Script) {
    let is_blocked = |ends: [[f32; 3]; 2]| script.call("A3D_WalkRayCast", &[&ends, &script.variables::<3>()]) == 1;
    assert!(!is_blocked([WEST, EAST]), "the west wall is removed, and the bridge is there");
    assert!(is_blocked([[8.0, 6.0, 11.0], [20.0, 6.0, 11.0]]), "the pillar is there");
    let areas = [-3.0, -1.0, 1.0, 3.0].map(|x| {
        let [area] = script.variables();
        assert_eq!(script.call("A3D_GetWalkArea", &[&[x, 0.0, 11.0], &area]), 1);
        script.integer(area)
    });
    assert_eq!(areas, [0, 12, 12, 0]);
    let walks = [(BEHIND_THE_WALL, ISLAND, 0), (ISLAND, BEHIND_THE_WALL, 0), (ISLAND, WEST, 3)];
    assert_eq!(walks.map(|(from, to, world)| can_walk(script, from, to, world)), [true, false, true]);
}

#[test]
fn a_mesh_of_version_1_keeps_its_mapping_volume_and_links_through_a_scripts_rebakes() {
    let server = Server::start(&[(MESH_PATH, MESH), (DATABASE_PATH, DATABASE)]);
    let script = server.script();
    assert_has_its_mapping_volume_and_links(&script);
    assert!(!can_walk(&script, WEST, BEHIND_THE_WALL, 0));

    remove_the_east_wall(&server, &script);
    assert_has_its_mapping_volume_and_links(&script);
    assert!(can_walk(&script, WEST, BEHIND_THE_WALL, 0));

    // Piers on both sides of the west bank and the island, so that every tile has been baked again.
    let piers = [[-20.0, -11.5], [-20.0, 11.5], [77.0, -11.5], [77.0, 11.5]];
    let are_piers_there = || {
        piers.map(|[x, y]| {
            script.call("A3D_WalkRayCast", &[&[x, 0.0, 11.0], &[x, y, 11.0], &script.variables::<3>()]) == 0
        })
    };
    assert_eq!(are_piers_there(), [false; 4]);
    for [x, y] in piers {
        script.call("A3D_CreateWalkObject", &[&BRIDGE_MODEL, &[x, y, 10.0], &[0.0; 3], &-1]);
    }
    rebake(&server, &script);
    assert_has_its_mapping_volume_and_links(&script);
    assert_eq!(are_piers_there(), [true; 4]);

    assert_eq!(script.call("A3D_RestoreWalkBuilding", &[&WALL_MODEL, &[-20.0, 0.0, 10.0], &1.0]), 1);
    rebake(&server, &script);
    let stop = script.variables::<3>();
    assert_eq!(script.call("A3D_WalkRayCast", &[&WEST, &EAST, &stop]), 1, "the wall that the map removed is back");
    assert_near(script.floats(stop), [-20.85, 0.0, 10.0], 0.1);
    let log = server.log();
    assert!(log.iter().all(|line| line.contains("[INFO]")), "{log:?}");
}
