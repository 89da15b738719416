//! All background work keeps to one memory budget, and what a script leaves behind is freed.

use crate::background::AsyncSearcher;
use crate::fields::{update, update_and_wait};
use crate::lane::{self, END, MIDDLE, START, add_crates, crate_place};
use crate::links::link_to_island;
use crate::mock::{Script, Server, wait_until};
use crate::obstacles::gate;
use crate::queries::{COMPLETE, PARTIAL, walk};
use crate::surroundings::{MEMORY, statistic};
use crate::yard::{EAST, ISLAND, WEST};

fn largest_field(script: &Script) -> i32 {
    let field = script.call("A3D_CreateWalkField", &[&1000.0, &0, &0]);
    assert_eq!(script.call("A3D_SetWalkFieldTarget", &[&field, &0, &MIDDLE]), 1);
    field
}

fn serves(script: &Script, field: i32, at: [f32; 3]) -> bool {
    let free = script.free_memory().start;
    let step = script.call("A3D_GetWalkFieldStep", &[&field, &at, &script.variables::<9>(), &10.0]);
    script.release(free);
    step != 0
}

#[test]
fn fields_beyond_the_budget_are_refused_while_those_in_use_and_searches_go_on() {
    let server = lane::serve("3dandreas.navmesh_memory 64");
    let script = server.script();
    let fields = [(); 256].map(|()| largest_field(&script));
    let accepted = fields.iter().filter(|&&field| update(&script, field, 0) == 1).count();
    server.run_callbacks(accepted, |_| assert!(statistic(&script, MEMORY) < 48 << 10));
    let (served, refused): (Vec<_>, Vec<_>) = fields.iter().partition(|&&field| serves(&script, field, MIDDLE));
    assert!(served.len() > 1 && !refused.is_empty(), "{} are served", served.len());
    let log = server.log();
    assert!(!log.is_empty() && log.iter().all(|line| line.contains("3dandreas.navmesh_memory of 64")), "{log:?}");

    update_and_wait(&server, &script, served[0]);
    AsyncSearcher::new(&script).ask_for([START, END], 0, 0, 0);
    server.run_callbacks(1, |call| assert_eq!(call.arguments[1], COMPLETE));
    server.assert_silent();

    served.iter().for_each(|field| _ = script.call("A3D_DestroyWalkField", &[field]));
    wait_until(|| statistic(&script, MEMORY) < 8 << 10);
    update_and_wait(&server, &script, refused[0]);
    assert!(serves(&script, refused[0], MIDDLE));
}

#[test]
fn a_field_that_outgrows_the_budget_stops_and_keeps_its_last_result() {
    let server = lane::serve("3dandreas.navmesh_memory 4");
    let script = server.script();
    let field = largest_field(&script);
    script.call("A3D_SetWalkFieldTarget", &[&field, &0, &START]);
    update_and_wait(&server, &script, field);
    server.assert_silent();
    for (id, x) in [-2000.0, 0.0, 2000.0].into_iter().enumerate() {
        script.call("A3D_SetWalkFieldTarget", &[&field, &(id as i32), &[x, MIDDLE[1], MIDDLE[2]]]);
    }
    update_and_wait(&server, &script, field);
    server.assert_logged(&["A3D_UpdateWalkField", "3dandreas.navmesh_memory of 4"]);
    assert_eq!([START, MIDDLE].map(|at| serves(&script, field, at)), [true, false]);
}

#[test]
fn searches_beyond_the_budget_are_refused_until_some_are_answered() {
    let server =
        Server::on_the_yard_with(&[("server.cfg", b"3dandreas.navmesh_memory 1\n3dandreas.navmesh_queue 100000")]);
    let script = server.script();
    let searcher = AsyncSearcher::new(&script);
    let accepted = (0..100_000).take_while(|_| searcher.ask(0) != -1).count();
    assert!((100..100_000).contains(&accepted), "{accepted}");
    server.assert_logged(&["A3D_FindWalkAsync", "3dandreas.navmesh_memory of 1"]);
    assert_ne!(gate(&script, 7), -1);
    server.run_callbacks(accepted, |call| _ = script.call("A3D_DestroyRoute", &[&call.arguments[0]]));
    assert_ne!(searcher.ask(0), -1);
}

#[test]
fn a_queued_search_holds_only_the_edits_since_the_one_before_and_still_sees_its_own_moment() {
    const SEARCHES: usize = 200;
    let server = lane::serve("3dandreas.navmesh_workers 2");
    let script = server.script();
    let (searcher, crates) = (AsyncSearcher::new(&script), add_crates(&script, -1));
    let barrier = script.call("A3D_CreateWalkObstacleBox", &[&[-2980.0, 10.0, 11.0], &[0.3, 30.0, 2.0], &0.0, &-1]);
    // These keep the workers busy, and are cancelled once the queue has been measured.
    let ahead: Vec<_> = (0..1500).map(|_| searcher.ask_for([START, END], 0, 0, -1)).collect();
    let (before, mut searches) = (statistic(&script, MEMORY), Vec::new());
    for round in 0..SEARCHES {
        for (nth, handle) in crates.iter().enumerate() {
            script.call("A3D_MoveWalkObstacle", &[handle, &crate_place(nth, 0.01 * (round + 1) as f32)]);
        }
        script.call("A3D_SetWalkObstacleEnabled", &[&barrier, &(round as i32 % 2)]);
        searches.push(searcher.ask_for([START, [-2970.0, 2.0, 11.0]], 0, 0, round as i32));
    }
    let each = (statistic(&script, MEMORY) - before) / SEARCHES as i32;
    assert!(each < 100, "{each} kB for each search");

    for search in ahead.iter().chain(searches.iter().step_by(5)) {
        assert_eq!(script.call("A3D_CancelWalkSearch", &[search]), 1);
    }
    server.run_callbacks(SEARCHES / 5 * 4, |call| {
        assert_eq!(call.arguments[1], [COMPLETE, PARTIAL][call.arguments[2] as usize % 2]);
    });
    server.assert_silent();
}

#[test]
fn obstacles_that_would_exhaust_the_process_are_refused() {
    let server = Server::on_the_yard_with(&[("server.cfg", b"3dandreas.navmesh_memory 1")]);
    let script = server.script();
    let add = |world: &i32| script.call("A3D_CreateWalkObstacleBox", &[&WEST, &[500.0; 3], &45.0, world]) != -1;
    assert!((0..100_000).take_while(add).count() < 100_000);
    server.assert_logged(&["A3D_CreateWalkObstacleBox", "3dandreas.navmesh_memory"]);
    assert!((257 << 10..258 << 10).contains(&statistic(&script, MEMORY)));
}

#[test]
fn a_script_with_many_obstacles_unloads_and_leaves_the_rest_as_they_were() {
    unload_among_others(0);
}

#[test]
fn a_script_with_most_of_the_links_unloads_and_leaves_the_rest_as_they_were() {
    unload_among_others(100);
}

fn unload_among_others(links: usize) {
    let server = Server::on_the_yard();
    let (gamemode, filterscript) = (server.script(), server.script());
    let [shut, open] = [7, 8].map(|world| gate(&filterscript, world));
    filterscript.call("A3D_SetWalkObstacleEnabled", &[&open, &0]);
    link_to_island(&filterscript);
    let before = statistic(&filterscript, MEMORY);
    let gates: Vec<_> = (0..5000).map(|world| gate(&gamemode, world)).collect();
    (0..links).for_each(|_| _ = link_to_island(&gamemode));
    let searcher = AsyncSearcher::new(&filterscript);
    searcher.ask_for([WEST, EAST], 9, 0, PARTIAL);
    gamemode.announce("AmxUnload");
    gamemode.announce("AmxLoad");
    searcher.ask_for([WEST, EAST], 9, 0, COMPLETE);

    assert!(gates.iter().all(|gate| gamemode.call("A3D_IsValidWalkObstacle", &[gate]) == 0));
    assert_eq!([shut, open].map(|gate| gamemode.call("A3D_IsWalkObstacleEnabled", &[&gate])), [1, 0]);
    assert_eq!([7, 8, 9].map(|world| walk(&gamemode, [WEST, ISLAND], world, 0).1), [PARTIAL, COMPLETE, COMPLETE]);
    assert!(gate(&gamemode, 0) > gates[4999], "a stale handle names nothing new");
    server.run_callbacks(2, |call| assert_eq!(call.arguments[1], call.arguments[2]));
    wait_until(|| statistic(&filterscript, MEMORY) < before + 512);
    server.assert_silent();
}
