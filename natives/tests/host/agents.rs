//! Agents and bodies. The tests set the crowd's clock, so none depends on the machine's speed.

use std::cell::Cell;
use std::sync::atomic::{AtomicI32, Ordering};

use crate::fields::update_and_wait;
use crate::links::link_to_island;
use crate::mock::{Script, Server, wait_until};
use crate::obstacles::gate;
use crate::yard::{DOORWAY, EAST, ISLAND, NORTH_WEST, SKY, WEST, assert_near, distance, feet};

// Members of `A3D_EVENT`.
const ARRIVE: i32 = 2;
const BLOCKED: i32 = 3;
const LINK: i32 = 4;
const NO_WAY: i32 = 5;
const TARGET_GONE: i32 = 8;
const ERROR: i32 = 10;
// Members of `A3D_AGENT`.
const IDLE: i32 = 1;
const WALKING: i32 = 2;

/// An id that no other body has, and that is no player's.
pub fn fresh_body() -> i32 {
    static NEXT: AtomicI32 = AtomicI32::new(100_000);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// A script that keeps the crowd's clock.
pub struct Director<'a> {
    pub script: Script<'a>,
    clock: Cell<i32>,
    outputs: [i32; 6],
}

impl<'a> Director<'a> {
    pub fn new(server: &'a Server) -> Self {
        // The clock wraps round in the first second.
        let (script, clock) = (server.script(), Cell::new(i32::MAX - 500));
        script.call("A3D_SetWalkClock", &[&clock.get()]);
        Self { outputs: script.variables(), script, clock }
    }

    fn add(&self, place: [f32; 3]) -> i32 {
        self.add_as(fresh_body(), place)
    }

    pub fn add_as(&self, body: i32, place: [f32; 3]) -> i32 {
        let agent = self.script.call("A3D_CreateWalkAgent", &[&body, &place, &0]);
        self.configure(agent, 0, -1);
        agent
    }

    pub fn configure(&self, agent: i32, profile: i32, patience: i32) {
        assert_eq!(self.script.call("A3D_ConfigureWalkAgent", &[&agent, &5.0, &profile, &patience, &[0, 1, 0]]), 1);
    }

    pub fn send(&self, agent: i32, goal: [f32; 3]) {
        assert_eq!(self.script.call("A3D_WalkAgentTo", &[&agent, &goal]), 1);
    }

    /// Advances the clock, and fetches no event.
    pub fn pass(&self, milliseconds: i32) {
        for _ in 0..milliseconds / 25 {
            self.clock.update(|clock| clock.wrapping_add(25));
            wait_until(|| self.script.call("A3D_SetWalkClock", &[&self.clock.get()]) == 1);
        }
    }

    pub fn fetch(&self, of_players: bool) -> Vec<i32> {
        let (of_players, time) = (i32::from(of_players), self.outputs[5]);
        let next = || self.script.call("A3D_GetNextWalkEvent", &[&self.outputs, &of_players, &time]);
        std::iter::repeat_with(next).take_while(|&event| event != 0).collect()
    }

    /// Advances the clock, and returns the events.
    pub fn run(&self, milliseconds: i32) -> Vec<i32> {
        let step = |_| {
            self.pass(25);
            self.fetch(false)
        };
        (0..milliseconds / 25).flat_map(step).collect()
    }

    pub fn position(&self, agent: i32) -> [f32; 3] {
        let [x, y, z, heading, ..] = self.outputs;
        assert_eq!(self.script.call("A3D_GetWalkAgentPos", &[&agent, &[x, y, z, heading]]), 1);
        self.script.floats([x, y, z])
    }

    /// The state, and the obstacle in the way.
    fn state(&self, agent: i32) -> [i32; 2] {
        let [target, obstacle, body, ..] = self.outputs;
        [self.script.call("A3D_GetWalkAgentState", &[&agent, &[target, obstacle, body]]), self.script.integer(obstacle)]
    }
}

#[test]
fn an_agent_walks_in_real_time_when_no_script_sets_the_clock() {
    let server = Server::on_the_yard();
    drop(Director::new(&server));
    let script = server.script();
    let director = Director { outputs: script.variables(), script, clock: Cell::new(0) };
    let agent = director.add(DOORWAY);
    director.send(agent, [2.0, 10.0, 11.0]);
    wait_until(|| {
        server.tick();
        director.fetch(false) == [ARRIVE]
    });
    assert_near(director.position(agent), [2.0, 10.0, 10.0], 0.05);
}

#[test]
fn an_event_comes_when_the_agent_is_there_and_not_when_the_worker_is() {
    let server = Server::on_the_yard();
    let director = Director::new(&server);
    let agent = director.add(WEST);
    director.send(agent, NORTH_WEST);
    assert_eq!(director.run(3100), [0; 0]);
    while director.run(25).is_empty() {
        assert!(distance(director.position(agent), feet(NORTH_WEST)) > 0.001);
    }
    assert_near(director.position(agent), feet(NORTH_WEST), 0.02);
    assert_eq!(director.state(agent), [IDLE, -1]);
}

#[test]
fn no_event_of_an_order_reaches_the_next() {
    let server = Server::on_the_yard();
    let director = Director::new(&server);
    // The first order ends in a job that is running, in the future of the trail, or unfetched in the past.
    for (goal, delay) in
        [WEST, SKY, [-10.0, 1.0, 11.0]].into_iter().flat_map(|it| [0, 25, 150, 500].map(|delay| (it, delay)))
    {
        let agent = director.add(WEST);
        director.send(agent, goal);
        director.pass(delay);
        director.clock.update(|clock| clock.wrapping_add(50));
        director.script.call("A3D_SetWalkClock", &[&director.clock.get()]);
        director.send(agent, NORTH_WEST);
        assert_eq!((director.run(1000), director.state(agent)), (vec![], [WALKING, -1]), "{goal:?} after {delay}");
        assert_eq!(director.run(3000), [ARRIVE]);
        director.script.call("A3D_DestroyWalkAgent", &[&agent]);
    }
}

#[test]
fn a_pause_just_before_the_goal_loses_no_arrival() {
    let server = Server::on_the_yard();
    let director = Director::new(&server);
    let agent = director.add(WEST);
    director.send(agent, NORTH_WEST);
    while distance(director.position(agent), feet(NORTH_WEST)) > 0.3 {
        director.pass(25);
    }
    director.script.call("A3D_PauseWalkAgent", &[&agent, &1]);
    let place = director.position(agent);
    assert_eq!(director.run(1000), [0; 0]);
    assert_near(director.position(agent), place, 0.01);
    director.script.call("A3D_PauseWalkAgent", &[&agent, &0]);
    assert_eq!(director.run(1000), [ARRIVE]);
}

#[test]
fn an_agent_names_a_gate_follows_edits_and_runs_out_of_patience() {
    let server = Server::on_the_yard();
    let director = Director::new(&server);
    let agent = director.add(WEST);
    director.send(agent, EAST);
    assert_eq!(director.run(500), [0; 0]);
    let gate = gate(&director.script, -1);
    assert_eq!((director.run(4000), director.state(agent)[1]), (vec![BLOCKED], gate));
    director.script.call("A3D_SetWalkObstacleEnabled", &[&gate, &0]);
    assert_eq!(director.run(4000), [ARRIVE]);

    director.configure(agent, 0, 2000);
    director.send(agent, ISLAND);
    assert_eq!(director.run(3000), [BLOCKED]);
    assert_eq!(director.run(2000), [NO_WAY]);
    server.assert_silent();
}

#[test]
fn an_agent_waits_at_a_link_until_the_script_has_heard_of_it() {
    let server = Server::on_the_yard();
    let director = Director::new(&server);
    let (link, agent) = (link_to_island(&director.script), director.add(EAST));
    director.send(agent, ISLAND);
    director.pass(6000);
    assert!(director.position(agent)[0] < 20.0);
    assert_eq!((director.fetch(false), director.script.integer(director.outputs[2])), (vec![LINK], link));
    assert_eq!(director.run(6000), [ARRIVE]);
}

#[test]
fn a_chaser_is_not_blocked_before_its_field_has_been_updated() {
    let server = Server::on_the_yard();
    let director = Director::new(&server);
    let (script, agent) = (&director.script, director.add(WEST));
    let field = script.call("A3D_CreateWalkField", &[&100.0, &0, &0]);
    script.call("A3D_WalkAgentByField", &[&agent, &field, &1.5]);
    assert_eq!((director.run(1000), director.state(agent)), (vec![], [WALKING, -1]));
    update_and_wait(&server, script, field);
    assert_eq!(director.run(1000), [BLOCKED], "the field has no targets");
    script.call("A3D_SetWalkFieldTarget", &[&field, &-4, &NORTH_WEST]);
    update_and_wait(&server, script, field);
    assert_eq!(director.run(4000), [ARRIVE]);
    script.call("A3D_DestroyWalkField", &[&field]);
    assert_eq!(director.run(100), [TARGET_GONE]);
}

#[test]
fn an_agent_follows_its_profile_and_fails_with_it() {
    let server = Server::on_the_yard();
    let director = Director::new(&server);
    let (script, agent) = (&director.script, director.add(WEST));
    let profile = script.call("A3D_CreateWalkProfile", &[&0.3]);
    director.configure(agent, profile, -1);
    director.send(agent, EAST);
    director.pass(500);
    script.call("A3D_SetWalkProfileRadius", &[&profile, &0.9]);
    assert_eq!(director.run(5000), [BLOCKED]);
    script.call("A3D_DestroyWalkProfile", &[&profile]);
    assert_eq!(director.run(100), [ERROR]);
}

#[test]
fn a_target_lasts_while_any_script_has_it_as_a_body_or_an_agent() {
    let server = Server::on_the_yard();
    let (director, other, target) = (Director::new(&server), server.script(), fresh_body());
    let (script, chaser) = (&director.script, director.add(WEST));
    [script, &other].into_iter().for_each(|it| _ = it.call("A3D_SetWalkBodyDisc", &[&target, &EAST, &0.3, &0]));
    script.call("A3D_WalkAgentAfterBody", &[&chaser, &target, &1.5]);
    assert_eq!(script.call("A3D_RemoveWalkBody", &[&target]), 1);
    assert_eq!(director.run(500), [0; 0]);

    let agent = other.call("A3D_CreateWalkAgent", &[&target, &NORTH_WEST, &0]);
    assert_eq!(director.run(5000), [ARRIVE]);
    assert_near(director.position(chaser), feet(NORTH_WEST), 1.6);
    drop(other);
    assert_eq!(script.call("A3D_IsValidWalkAgent", &[&agent]), 0);
    assert_eq!(director.run(300), [TARGET_GONE]);
    server.assert_silent();
}

#[test]
fn events_go_to_their_script_and_those_of_players_are_fetched_apart() {
    let server = Server::on_the_yard();
    let (director, other) = (Director::new(&server), server.script());
    for (body, place) in [(9_999, WEST), (10_000, EAST)] {
        director.send(director.add_as(body, place), place);
    }
    director.pass(500);
    assert_eq!(other.call("A3D_GetNextWalkEvent", &[&other.variables::<6>(), &0, &other.variables::<1>()]), 0);
    for (of_players, body) in [(true, 9_999), (false, 10_000)] {
        assert_eq!((director.fetch(of_players), director.script.integer(director.outputs[1])), (vec![ARRIVE], body));
    }
}

#[test]
fn an_agent_keeps_only_its_latest_events() {
    let server = Server::on_the_yard();
    let director = Director::new(&server);
    let (script, agent) = (&director.script, director.add(WEST));
    let stops = [[-10.0; 2], [0.0, 0.5], [11.0; 2]].map(|axis| script.array(axis));
    assert_eq!(script.call("A3D_WalkAgentAlong", &[&agent, &stops, &0, &2]), 1);
    director.pass(10_000);
    assert!((14..=16).contains(&director.fetch(false).len()));
}

#[test]
fn wrong_ids_and_too_many_agents_are_refused() {
    let server = Server::on_the_yard();
    let script = server.script();
    let create = |body: i32| script.call("A3D_CreateWalkAgent", &[&body, &WEST, &0]);
    assert_eq!(create(-3), -1);
    server.assert_logged(&["bodyid is -3"]);
    let agent = create(0);
    assert_eq!(create(0), -1);
    server.assert_logged(&["body 0 already has an agent"]);
    assert_eq!(script.call("A3D_WalkAgentAfterBody", &[&agent, &0, &1.0]), 0);
    server.assert_logged(&["no body 0"]);
    assert_eq!((1..=10_000).map(create).filter(|&agent| agent != -1).count(), 9_999);
    server.assert_logged(&["at most 10000 walk agents"]);
    let set = |&body: &i32| script.call("A3D_SetWalkBodyDisc", &[&body, &WEST, &0.3, &0]) == 1;
    assert_eq!((0..=10_000).filter(set).count(), 10_000);
    server.assert_logged(&["at most 10000 walk bodies"]);
}
