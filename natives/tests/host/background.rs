//! A background search answers as a direct one would, once, and only to the script that asked.

use std::thread;
use std::time::Duration;

use crate::links::link_to_island;
use crate::mock::{Script, Server};
use crate::obstacles::gate;
use crate::queries::{COMPLETE, GOAL_OFF_MESH, PARTIAL, START_OFF_MESH, TRUNCATED, points, walk};
use crate::yard::{EAST, ISLAND, SKY, WEST};

/// Answers come in the order of the requests, so the arrival of one proves that an earlier one will never come.
pub fn with_one_worker() -> Server {
    Server::on_the_yard_with(&[("server.cfg", b"3dandreas.navmesh_workers 1")])
}

/// Asks for walks whose callbacks get one integer after the result.
pub struct AsyncSearcher<'a> {
    script: &'a Script<'a>,
    callback_format_and_tag: [i32; 3],
}

impl<'a> AsyncSearcher<'a> {
    pub fn new(script: &'a Script<'a>) -> Self {
        Self { script, callback_format_and_tag: [script.string("OnWalk"), script.string("i"), script.array([0])] }
    }

    pub fn ask(&self, tag: i32) -> i32 {
        self.ask_for([WEST, EAST], 0, 0, tag)
    }

    pub fn ask_for(&self, ends: [[f32; 3]; 2], world: i32, profile: i32, tag: i32) -> i32 {
        self.script.write(self.callback_format_and_tag[2], tag);
        self.script.call("A3D_FindWalkAsync", &[&ends, &world, &profile, &self.callback_format_and_tag])
    }
}

/// The tags of the next callbacks.
fn tags(server: &Server, count: usize) -> Vec<i32> {
    let mut tags = Vec::new();
    server.run_callbacks(count, |call| tags.push(call.arguments[2]));
    tags
}

#[test]
fn the_answer_is_that_of_a_direct_call_at_the_time_of_the_request() {
    let server = Server::on_the_yard();
    let script = server.script();
    let (searcher, profile) = (AsyncSearcher::new(&script), script.call("A3D_CreateWalkProfile", &[&0.35]));
    let (link, gate, mut expected) = (link_to_island(&script), gate(&script, 7), Vec::new());
    let describe = |(route, status): (i32, i32)| {
        let count = || script.call("A3D_GetRouteLinkCount", &[&route]);
        (status, (route != -1).then(|| (points(&script, route), count())))
    };
    for round in 0..40 {
        for (ends, world) in [([WEST, ISLAND], 7), ([ISLAND, WEST], 0), ([SKY, WEST], 0), ([WEST, SKY], 7)] {
            script.call("A3D_SetWalkObstacleEnabled", &[&gate, &(round % 2)]);
            script.call("A3D_SetWalkLinkEnabled", &[&link, &(round % 3)]);
            script.call("A3D_SetWalkProfileRadius", &[&profile, &(0.01 * round as f32)]);
            script.call("A3D_SetWalkProfileMaxPoints", &[&profile, &(round % 5 / 4 * 3)]);
            assert_ne!(searcher.ask_for(ends, world, profile, expected.len() as i32), -1);
            expected.push(Some(describe(walk(&script, ends, world, profile))));
        }
    }
    for status in [COMPLETE, PARTIAL, START_OFF_MESH, GOAL_OFF_MESH, TRUNCATED] {
        assert!(expected.iter().flatten().any(|answer| answer.0 == status), "none ends with {status}");
    }
    script.call("A3D_DestroyWalkProfile", &[&profile]);
    script.call("A3D_DestroyWalkLink", &[&link]);
    server.run_callbacks(expected.len(), |call| {
        let [route, status, tag] = call.arguments[..] else { panic!("{call:?}") };
        assert_eq!(Some(describe((route, status))), expected[tag as usize].take());
    });
    server.assert_silent();
}

#[test]
fn a_route_from_a_callback_knows_its_world_and_goes_with_its_script() {
    let server = Server::on_the_yard();
    let (script, mut route) = (server.script(), 0);
    AsyncSearcher::new(&script).ask_for([WEST, EAST], 7, 0, 0);
    let gate = gate(&script, 7);
    server.run_callbacks(1, |call| route = call.arguments[0]);
    assert_eq!(script.call("A3D_IsRouteWalkable", &[&route, &0]), 0);
    script.call("A3D_DestroyWalkObstacle", &[&gate]);
    assert_eq!(script.call("A3D_IsRouteWalkable", &[&route, &0]), 1);
    script.reload();
    assert_eq!(script.call("A3D_IsValidRoute", &[&route]), 0);
}

#[test]
fn a_cancelled_search_never_calls_back_even_when_a_callback_cancels_it() {
    let server = with_one_worker();
    let script = server.script();
    let searcher = AsyncSearcher::new(&script);
    let searches = [0, 1, 2, 3].map(|tag| searcher.ask(tag));
    let pending = || searches.map(|search| script.call("A3D_IsValidWalkSearch", &[&search]));
    assert_eq!(script.call("A3D_CancelWalkSearch", &[&searches[0]]), 1);
    assert_eq!(pending(), [0, 1, 1, 1]);
    let mut seen = Vec::new();
    server.run_callbacks(3, |call| {
        seen.push(call.arguments[2]);
        if call.arguments[2] == 1 {
            assert_eq!(pending(), [0, 0, 1, 1]);
            assert_eq!(script.call("A3D_CancelWalkSearch", &[&searches[2]]), 1);
            searcher.ask(4);
        }
    });
    assert_eq!((seen, pending()), (vec![1, 3, 4], [0; 4]));
    server.assert_silent();
    assert_eq!(script.call("A3D_CancelWalkSearch", &[&searches[1]]), 0);
    server.assert_logged(&["A3D_CancelWalkSearch", "answered or cancelled"]);
}

#[test]
fn no_callback_reaches_a_new_script_at_the_address_of_the_one_that_asked() {
    let server = with_one_worker();
    let (gamemode, filterscript) = (server.script(), server.script());
    let (of_gamemode, of_filterscript) = (AsyncSearcher::new(&gamemode), AsyncSearcher::new(&filterscript));
    let stale: Vec<_> = (0..500).map(|_| of_gamemode.ask(0)).collect();
    of_filterscript.ask(1);
    gamemode.announce("AmxUnload");
    gamemode.announce("AmxLoad");
    assert!(!stale.contains(&-1) && !stale.contains(&of_gamemode.ask(2)));
    assert!(stale.iter().all(|search| gamemode.call("A3D_IsValidWalkSearch", &[search]) == 0));
    let mut seen = Vec::new();
    server.run_callbacks(2, |call| seen.push((call.is_to(&gamemode), call.arguments[2])));
    assert_eq!(seen, [(false, 1), (true, 2)]);
}

#[test]
fn a_script_may_be_replaced_from_inside_its_own_callback() {
    let server = with_one_worker();
    let script = server.script();
    let (searcher, mut heap_of_new_script) = (AsyncSearcher::new(&script), 0);
    (0..100).for_each(|_| _ = searcher.ask(0));
    server.run_callbacks(1, |call| {
        script.announce("AmxUnload");
        script.announce("AmxLoad");
        script.variables::<8>();
        heap_of_new_script = script.free_memory().start;
        call.error = 4;
    });
    assert_eq!(script.free_memory().start, heap_of_new_script);
    searcher.ask(1);
    assert_eq!(tags(&server, 1), [1]);
    server.assert_silent();
}

#[test]
fn the_plugin_may_be_unloaded_from_inside_a_callback() {
    let server = Server::on_the_yard();
    let script = server.script();
    let searcher = AsyncSearcher::new(&script);
    (0..100).for_each(|_| _ = searcher.ask(0));
    server.run_callbacks(1, |_| server.unload());
    assert_eq!(server.tick_running(|_| ()), 0);
}

#[test]
fn a_tick_runs_a_bounded_number_of_callbacks_and_only_one_that_is_slow() {
    let server = Server::on_the_yard();
    let script = server.script();
    let searcher = AsyncSearcher::new(&script);
    (0..1000).for_each(|_| _ = searcher.ask(0));
    // Results pile up while these run.
    assert_eq!(server.run_callbacks(50, |_| thread::sleep(Duration::from_millis(2))), 1);
    assert!(server.run_callbacks(950, |_| ()) <= 32);
}

#[test]
fn a_full_queue_refuses_until_a_search_is_answered_or_cancelled() {
    for (files, limit) in [
        (&[][..], 2000),
        (&[("server.cfg", &b"3dandreas.navmesh_queue 5"[..])], 5),
        (&[("config.json", br#"{"3dandreas": {"navmesh_queue": 6}}"#)], 6),
        (&[("config.json", br#"{"3dandreas.navmesh_queue": "${A3DNAV_NEVER_SET:-7}"}"#)], 7),
    ] {
        let server = Server::on_the_yard_with(files);
        let script = server.script();
        let searcher = AsyncSearcher::new(&script);
        let fill = || (0..=limit).map(|_| searcher.ask(0)).take_while(|&search| search != -1).collect::<Vec<_>>();
        let searches = fill();
        assert_eq!(searches.len(), limit);
        server.assert_logged(&["A3D_FindWalkAsync", &format!("{limit} searches"), "3dandreas.navmesh_queue"]);
        script.call("A3D_CancelWalkSearch", &[&searches[0]]);
        assert_eq!(fill().len(), 1);
        server.run_callbacks(limit, |_| ());
        assert_eq!(fill().len(), limit);
    }
}

#[test]
fn a_result_that_would_pass_the_limit_on_routes_is_logged_and_still_calls_back() {
    let server = Server::on_the_yard();
    let script = server.script();
    let [status] = script.variables();
    AsyncSearcher::new(&script).ask(9);
    (0..100_000).for_each(|_| _ = script.call("A3D_FindWalk", &[&WEST, &WEST, &status]));
    server.run_callbacks(1, |call| assert_eq!(call.arguments, [-1, 0, 9]));
    server.assert_logged(&["A3D_FindWalkAsync", "at most 100000 routes"]);
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn the_workers_are_as_many_as_set_start_when_needed_and_end_with_the_plugin() {
    use crate::mock::process::{alone, threads};
    use crate::mock::wait_until;

    alone(|| {
        for (json, workers) in [("{}", 2), (r#"{"3dandreas": {"navmesh_workers": 5}}"#, 5)] {
            let server = Server::on_the_yard_with(&[("config.json", json.as_bytes())]);
            server.unload();
            let idle = threads();
            server.load();
            let script = server.script();
            gate(&script, 7);
            walk(&script, [WEST, EAST], 7, 0);
            wait_until(|| threads() <= idle);
            let (idle, searcher) = (threads(), AsyncSearcher::new(&script));
            (0..500).for_each(|_| _ = searcher.ask(0));
            assert_eq!(threads(), idle + workers);
            server.unload();
            assert_eq!(threads(), idle);
        }
    });
}
