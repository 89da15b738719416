//! The plugin says why a walk or an order fails, and gives an agent's route.

use crate::agents::{Director, fresh_body};
use crate::links::link_to_island;
use crate::mock::{Script, Server, cells};
use crate::obstacles::gate;
use crate::queries::points;
use crate::town::{self, CAUSEWAY, CRATE, FAR_SHORE, LANDING, MIDDLE, Mapper, PIER, STREET, WAREHOUSE};
use crate::tracking::{obstacle, slide, tick_until, track};
use crate::yard::{EAST, ISLAND, SKY, WEST, assert_near, distance, feet};

/// Through a doorway of 1.3 m due north of [`STREET`].
const PARLOUR: [f32; 3] = [-12.0, 12.0, 2.5];
const DOORWAY: [f32; 3] = [-12.0, 8.0, 2.5];

fn ask(server: &Server, script: &Script, native: &str, arguments: Vec<i32>) -> String {
    assert_eq!(script.call(native, &[&arguments, &script.string("OnWalk"), &script.string("")]), 1);
    let mut text = String::new();
    server.run_callbacks(1, |call| {
        let letters = (call.arguments[0]..).step_by(4).map(|address| script.integer(address) as u8);
        text = letters.take_while(|&letter| letter != 0).map(char::from).collect();
    });
    text
}

fn explain(server: &Server, script: &Script, ends: [[f32; 3]; 2], world: i32) -> String {
    ask(server, script, "A3D_ExplainWalk", cells(&[&ends, &world, &0]))
}

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "expected {parts:?} in {text}");
}

#[test]
fn the_obstacle_that_shuts_the_way_is_named_among_others_and_only_in_its_world() {
    let server = Server::on_the_yard();
    let script = server.script();
    for y in [-9.0, -3.0, 3.0, 15.0] {
        script.call("A3D_CreateWalkObstacleCylinder", &[&[-5.0, y, 11.0], &1.0, &2.0, &-1]);
    }
    let name = format!("Obstacle {}, whose centre is (0.00, 10.00, 11.00)", gate(&script, 4));
    assert_says(&explain(&server, &script, [WEST, EAST], 4), &["The walk fails", &name, "world=4"]);
    assert_says(&explain(&server, &script, [WEST, EAST], 0), &["The walk succeeds"]);
}

#[test]
fn with_no_callback_the_explanation_is_logged() {
    let server = Server::on_the_yard();
    let (script, mut log) = (server.script(), Vec::new());
    assert_eq!(script.call("A3D_ExplainWalk", &[&WEST, &SKY, &[0, 0], &[script.string(""); 2]]), 1);
    tick_until(&server, || {
        log.extend(server.log());
        !log.is_empty()
    });
    assert_says(&log.join("\n"), &["[INFO] The walk fails", "from any ground"]);
}

#[test]
fn an_object_is_named_by_the_id_that_its_script_knows_whether_it_is_baked_in_or_moves() {
    let server = town::serve(&[]);
    let mapper @ Mapper { script, .. } = &Mapper::new(&server);
    // These lie on the way too, and can be walked round.
    (1..=3).for_each(|key| track(script, key, CRATE, [-12.0, key as f32 * 2.0 - 0.5, 2.5], -1));
    let dynamic_object = 100_000_042;
    track(script, dynamic_object, CRATE, DOORWAY, -1);
    mapper.rebake();
    let text = explain(&server, script, [STREET, PARLOUR], 0);
    assert_says(&text, &["Dynamic object 42, of model 1002 at (-12.00, 8.00, 2.50), shuts the way"]);
    assert!(!text.contains("there stands"), "{text}");

    slide(script, dynamic_object, [-12.0, 8.1, 2.5]);
    mapper.rebake();
    let mover =
        format!("(-12.00, 8.10, 2.50), which moves as obstacle {}", obstacle(script, dynamic_object, 0).unwrap());
    assert_says(&explain(&server, script, [STREET, PARLOUR], 0), &["Dynamic object 42", &mover]);
}

#[test]
fn an_object_is_named_also_on_ground_that_other_objects_have_made() {
    let server = town::serve(&[]);
    let mapper @ Mapper { script, .. } = &Mapper::new(&server);
    mapper.build_causeway(3);
    let barrier = mapper.add(WAREHOUSE, [-28.0, -69.0, 2.6], 3);
    mapper.rebake();
    assert_says(
        &explain(&server, script, [PIER, LANDING], 3),
        &[&format!("stands walk object {barrier}, of model 1001")],
    );
    let elsewhere = explain(&server, script, [PIER, LANDING], 0);
    assert!(elsewhere.contains("different islands") && !elsewhere.contains("object"), "{elsewhere}");
}

#[test]
fn a_removal_that_takes_the_ground_away_is_named() {
    let server = town::serve(&[]);
    let mapper @ Mapper { script, .. } = &Mapper::new(&server);
    script.call("A3D_RemoveWalkBuilding", &[&-1, &MIDDLE, &0.25]);
    script.call("A3D_RemoveWalkBuilding", &[&CAUSEWAY, &FAR_SHORE, &0.25]);
    script.call("A3D_RemoveWalkBuilding", &[&-1, &[20.0, 0.0, 2.5], &4.0]);
    mapper.rebake();
    let text = explain(&server, script, [STREET, [54.0, 28.0, 10.5]], 0);
    assert_says(&text, &["succeeds without the scripts' objects and removals", "model -1 at (20.00, 0.00, 2.50)"]);
}

#[test]
fn an_order_is_explained_to_any_script_from_its_start_to_after_its_failure() {
    let server = Server::on_the_yard();
    let (director, admin, body) = (Director::new(&server), server.script(), 7);
    let why = || ask(&server, &admin, "A3D_ExplainWalkOrder", vec![body]);
    assert_says(&why(), &["No script has given NPC 7 an order"]);
    let (agent, name) = (director.add_as(body, WEST), format!("Obstacle {},", gate(&director.script, -1)));
    assert_says(&why(), &["There is no order for NPC 7"]);
    director.configure(agent, 0, 2000);
    director.send(agent, EAST);
    director.pass(500);
    assert_says(&why(), &["The order of NPC 7 is to go to (10.00, 0.00, 11.00).", "on its way", &name]);
    director.pass(3000);
    director.fetch(true);
    assert_says(&why(), &["waits for a way to open", &name]);
    director.pass(2100);
    director.fetch(true);
    assert_says(&why(), &["has failed: it was blocked for longer than its patience", &name]);
    director.send(agent, WEST);
    assert_says(&why(), &["The walk succeeds"]);
}

#[test]
fn the_stop_of_a_patrol_that_has_no_ground_is_found() {
    let server = Server::on_the_yard();
    let (director, body) = (Director::new(&server), fresh_body());
    let (agent, script) = (director.add_as(body, WEST), &director.script);
    let stops = [0, 1, 2].map(|axis| script.array([WEST, [-9.0, 0.0, 11.0], SKY].map(|stop| stop[axis])));
    assert_eq!(script.call("A3D_WalkAgentAlong", &[&agent, &stops, &0, &3]), 1);
    director.run(1500);
    let text = ask(&server, script, "A3D_ExplainWalkOrder", vec![body]);
    assert_says(&text, &["to patrol 3 stops, has failed", "The goal, (0.00, 0.00, 300.00), is"]);
}

#[test]
fn the_route_of_an_agent_is_the_rest_of_its_way_with_its_links() {
    let server = Server::on_the_yard();
    let (director, body) = (Director::new(&server), fresh_body());
    let (agent, script) = (director.add_as(body, WEST), &director.script);
    let (link, copy) = (link_to_island(script), || script.call("A3D_CopyWalkOrderRoute", &[&body]));
    director.send(agent, ISLAND);
    let mut length = f32::MAX;
    for _ in 0..8 {
        director.run(500);
        let route = copy();
        let (rest, points) = (script.call_float("A3D_GetRouteLength", &[&route]), points(script, route));
        assert!(rest < length - 2.0 && distance(points[0], director.position(agent)) < 1.0, "{rest} {points:?}");
        assert_near(points[points.len() - 1], feet(ISLAND), 0.05);
        assert_eq!(script.call("A3D_GetRouteLink", &[&route, &0, &script.variables::<1>()]), link);
        assert_eq!(script.call("A3D_IsRouteWalkable", &[&route, &0]), 1);
        length = rest;
    }
    script.call("A3D_StopWalkAgent", &[&agent]);
    assert_eq!(copy(), -1);
    server.assert_silent();
}

#[test]
fn requests_beyond_the_limit_are_refused_and_those_of_an_unloaded_script_never_call_back() {
    let server = Server::on_the_yard();
    let script = server.script();
    let callback = [script.string("OnWalk"), script.string("")];
    let request = || script.call("A3D_ExplainWalk", &[&WEST, &ISLAND, &[0, 0], &callback]);
    assert_eq!((0..65).map(|_| request()).sum::<i32>(), 64);
    server.assert_logged(&["A3D_ExplainWalk", "64 explanations and saves"]);
    script.reload();
    assert_says(&explain(&server, &script, [WEST, EAST], 0), &["The walk succeeds"]);
}
