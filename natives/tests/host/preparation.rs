//! Search tables are prepared on a worker, for the profiles and worlds that scripts make and use.

use crate::lane::{self, END, START, add_crates, crate_place};
use crate::mock::{MESH_PATH, Script, Server, wait_until};
use crate::queries::{COMPLETE, walk};
use crate::surroundings::{TABLES, UNPREPARED, statistic};

/// Ticks until the plugin has nothing left to prepare.
pub fn await_preparation(server: &Server, script: &Script) {
    wait_until(|| {
        server.tick();
        statistic(script, UNPREPARED) == 0
    });
}

fn new_profile(script: &Script, number: i32) -> i32 {
    let profile = script.call("A3D_CreateWalkProfile", &[&0.35]);
    assert_eq!(script.call("A3D_SetWalkProfileAreaCost", &[&profile, &12, &(2.0 + number as f32)]), 1);
    profile
}

/// The kilobytes of tables that a walk along the whole lane has to build.
fn built_by_walk(script: &Script, world: i32, profile: i32) -> i32 {
    let before = statistic(script, TABLES);
    assert_eq!(walk(script, [START, END], world, profile).1, COMPLETE);
    statistic(script, TABLES) - before
}

#[test]
fn the_default_profile_is_ready_with_the_mesh_and_another_before_its_first_search() {
    let server = lane::serve("");
    let script = server.script();
    assert_eq!(built_by_walk(&script, 0, 0), 0);
    assert!(built_by_walk(&script, 0, new_profile(&script, 0)) > 0, "with no tick, nothing is prepared");
    let profile = new_profile(&script, 1);
    await_preparation(&server, &script);
    assert_eq!(built_by_walk(&script, 0, profile), 0);
    server.assert_silent();
}

#[test]
fn worlds_edits_and_a_loaded_mesh_are_prepared_for_the_profiles_in_use() {
    let server = lane::serve("");
    let script = server.script();
    let (profile, crates) = (new_profile(&script, 0), add_crates(&script, 7));
    script.call("A3D_CanWalk", &[&START, &START, &7, &profile]);
    let assert_prepared = || {
        await_preparation(&server, &script);
        assert_eq!([0, profile].map(|profile| built_by_walk(&script, 7, profile)), [0; 2]);
    };
    assert_prepared();
    for (nth, handle) in crates.iter().enumerate() {
        script.call("A3D_MoveWalkObstacle", &[handle, &crate_place(nth, 0.5)]);
    }
    assert_prepared();
    script.call("A3D_LoadWalkMesh", &[&script.string(MESH_PATH), &script.string("OnWalk"), &script.string("")]);
    server.run_callbacks(1, |call| assert_eq!(call.arguments[0], 1));
    assert_prepared();
}

#[test]
fn with_more_profiles_than_fit_the_tables_stay_within_their_share_and_preparing_ends() {
    let server = lane::serve("3dandreas.navmesh_memory 6");
    let script = server.script();
    await_preparation(&server, &script);
    let one_profile = statistic(&script, TABLES);
    let profiles: Vec<_> = (0..40).map(|number| new_profile(&script, number)).collect();
    assert!(16 * one_profile > 1536, "{one_profile}");
    wait_until(|| {
        profiles.iter().for_each(|profile| _ = script.call("A3D_CanWalk", &[&START, &START, &0, profile]));
        server.tick();
        statistic(&script, UNPREPARED) == 0
    });
    assert!(statistic(&script, TABLES) <= 1536);
    assert_eq!(built_by_walk(&script, 0, profiles[0]), 0);
    server.assert_silent();
}
