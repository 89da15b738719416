//! Handles, scripts and the plugin itself come and go without leaving anything behind.

use crate::links::link_to_island;
use crate::mock::{MESH_PATH, Script, Server};
use crate::obstacles::gate;
use crate::yard::{self, EAST, ISLAND, WEST};

/// A new route and a new profile.
fn create(script: &Script, status: i32) -> [i32; 2] {
    [script.call("A3D_FindWalk", &[&WEST, &EAST, &status]), script.call("A3D_CreateWalkProfile", &[&0.5])]
}

fn validity(script: &Script, [route, profile]: [i32; 2]) -> [i32; 2] {
    [script.call("A3D_IsValidRoute", &[&route]), script.call("A3D_IsValidWalkProfile", &[&profile])]
}

#[test]
fn a_destroyed_handle_does_not_name_a_later_thing() {
    let server = Server::on_the_yard();
    let script = server.script();
    let [status] = script.variables();
    let stale @ [route, profile] = create(&script, status);
    assert_eq!(
        [script.call("A3D_DestroyRoute", &[&route]), script.call("A3D_DestroyWalkProfile", &[&profile])],
        [1, 1]
    );
    assert_eq!(validity(&script, create(&script, status)), [1, 1]);
    assert_eq!(validity(&script, stale), [0, 0]);
    server.assert_silent();
}

#[test]
fn a_variable_never_assigned_is_no_route_and_the_default_profile() {
    let server = Server::on_the_yard();
    let script = server.script();
    create(&script, script.variables::<1>()[0]);
    assert_eq!(validity(&script, [0, 0]), [0, 1]);
}

#[test]
fn handles_are_shared_and_go_with_the_script_that_made_them() {
    let server = Server::on_the_yard();
    let (gamemode, filterscript) = (server.script(), server.script());
    let [of_gamemode, of_filterscript] =
        [&gamemode, &filterscript].map(|script| create(script, script.variables::<1>()[0]));
    assert_eq!(validity(&filterscript, of_gamemode), [1, 1]);

    gamemode.reload();
    create(&gamemode, gamemode.variables::<1>()[0]);
    assert_eq!(validity(&gamemode, of_gamemode), [0, 0]);
    assert_eq!(validity(&gamemode, of_filterscript), [1, 1]);
}

const FIXTURES: [&str; 3] = ["Obstacle", "Volume", "Link"];

/// One of each of [`FIXTURES`]: the door is shut, and the island can be reached.
fn create_edits(script: &Script) -> [i32; 3] {
    [
        gate(script, -1),
        script.call("A3D_CreateWalkVolumeCylinder", &[&3, &EAST, &1.0, &1.0, &-1]),
        link_to_island(script),
    ]
}

fn call_for_each(script: &Script, verb: &str, handles: [i32; 3]) -> [i32; 3] {
    [0, 1, 2].map(|kind| script.call(&format!("A3D_{verb}Walk{}", FIXTURES[kind]), &[&handles[kind]]))
}

#[test]
fn obstacles_volumes_and_links_go_with_their_script_and_their_numbers_stay_dead() {
    let server = Server::on_the_yard();
    let (gamemode, filterscript) = (server.script(), server.script());
    let ways = || [WEST, ISLAND].map(|goal| filterscript.call("A3D_CanWalk", &[&EAST, &goal]));
    let destroyed = create_edits(&gamemode);
    assert_eq!(call_for_each(&filterscript, "Destroy", destroyed), [1; 3]);
    let unloaded = create_edits(&gamemode);
    filterscript.reload();
    assert_eq!((ways(), call_for_each(&filterscript, "IsValid", unloaded)), ([0, 1], [1; 3]));

    gamemode.reload();
    assert_eq!(ways(), [1, 0]);
    create_edits(&gamemode);
    assert_eq!([destroyed, unloaded, [0; 3]].map(|stale| call_for_each(&gamemode, "IsValid", stale)), [[0; 3]; 3]);
    server.assert_silent();
}

#[test]
fn a_plugin_listed_twice_loads_one_mesh() {
    let server = Server::start(&[(MESH_PATH, &yard::MESH)]);
    server.load();
    let script = server.script();
    script.announce("AmxLoad");
    assert_eq!(script.call("A3D_CanWalk", &[&WEST, &EAST]), 1);
    script.announce("AmxUnload");
    server.unload();
    server.assert_logged(&["loaded"]);
}

#[test]
fn unloading_at_once_waits_for_the_loader() {
    let server = Server::start(&[(MESH_PATH, &yard::MESH)]);
    for _ in 0..50 {
        server.unload();
        server.assert_logged(&["loaded"]);
        server.load();
    }
}

#[test]
fn a_native_called_after_unloading_fails() {
    let server = Server::on_the_yard();
    let script = server.script();
    server.unload();
    server.tick();
    assert_eq!(script.call("A3D_CanWalk", &[&WEST, &EAST]), 0);
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod leaks {
    use super::*;
    use crate::background::{AsyncSearcher, with_one_worker};
    use crate::mock::process::{alone, heap_in_use, threads};
    use crate::preparation::await_preparation;

    /// An overlay's history of edits grows and shrinks with this period, so it has the same size before and after.
    const ROUNDS: usize = 1024;

    /// A leak of the smallest block that `malloc` has, 16 bytes a round, is twice what this allows.
    fn assert_flat(server: &Server, script: &Script, round: impl Fn()) {
        (0..ROUNDS).for_each(|_| _ = script.call("A3D_DestroyWalkObstacle", &[&gate(script, 7)]));
        (0..20).for_each(|_| round());
        await_preparation(server, script);
        let before = heap_in_use();
        (0..ROUNDS).for_each(|_| round());
        await_preparation(server, script);
        let grown = heap_in_use().saturating_sub(before);
        assert!(grown < 8 * ROUNDS, "{grown} bytes more after {ROUNDS} rounds");
    }

    fn use_everything(server: &Server, script: &Script, status: i32) {
        assert_eq!(validity(script, create(script, status)), [1, 1]);
        assert_eq!(call_for_each(script, "IsValid", create_edits(script)), [1; 3]);
        script.call("A3D_SetRandomWalkSeed", &[&1]);
        script.call("A3D_DestroyRoute", &[&-1]);
        assert!(!server.log().is_empty());
    }

    #[test]
    fn reloading_a_script_leaks_nothing() {
        alone(|| {
            let server = Server::on_the_yard();
            let script = server.script();
            let [status] = script.variables();
            assert_flat(&server, &script, || {
                use_everything(&server, &script, status);
                script.reload();
            });
        });
    }

    #[test]
    fn reloading_a_script_with_500_searches_waiting_leaks_nothing() {
        alone(|| {
            let server = with_one_worker();
            let script = server.script();
            let searcher = AsyncSearcher::new(&script);
            assert_flat(&server, &script, || {
                let profile = script.call("A3D_CreateWalkProfile", &[&0.35]);
                assert!((0..500).all(|_| searcher.ask_for([WEST, EAST], 0, profile, 0) != -1));
                gate(&script, 7);
                script.reload();
                // Once this search is answered, the worker holds nothing of the old script's.
                searcher.ask(1);
                server.run_callbacks(1, |call| assert_eq!(call.arguments[2], 1));
            });
        });
    }

    #[test]
    fn an_obstacle_for_each_query_leaks_nothing() {
        alone(|| {
            let server = Server::on_the_yard();
            let script = server.script();
            assert_flat(&server, &script, || {
                let handles = create_edits(&script);
                assert_eq!(script.call("A3D_CanWalk", &[&WEST, &EAST]), 0);
                assert_eq!(call_for_each(&script, "Destroy", handles), [1; 3]);
            });
        });
    }

    #[test]
    fn shutting_down_frees_the_mesh_and_leaves_no_thread() {
        alone(|| {
            let server = Server::on_the_yard();
            let script = server.script();
            let ([status], searcher) = (script.variables(), AsyncSearcher::new(&script));
            server.unload();
            let threads_without_plugin = threads();
            assert_flat(&server, &script, || {
                server.load();
                script.announce("AmxLoad");
                use_everything(&server, &script, status);
                assert!((0..20).all(|_| searcher.ask(0) != -1));
                server.unload();
                server.load();
                server.unload();
                assert!(threads() <= threads_without_plugin);
                server.log();
            });
        });
    }
}
