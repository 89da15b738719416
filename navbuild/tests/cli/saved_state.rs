//! The commands take a server's saved state.

use std::sync::Arc;

use a3dnav::scenery::{ANY, Buildings, Object};
use a3dnav::{Area, Id, Mesh, Point, Profile, Shape};
use a3dnav_diagnosis::mapping::{Mapping, ObjectName, Removal, ScriptObject};
use a3dnav_diagnosis::{Scene, state};
use navbuild::town::island::{CRATE, MIDDLE, WAREHOUSE};

use crate::test_folder::TestFolder;

/// Through a doorway that a crate shuts in world 7.
const INTO_THE_PARLOUR: &str = "-12 0 2.5 -12 12 2.5";
/// Over the bridge, which obstacle 3 shuts.
const TO_THE_HILL: &str = "-12 0 2.5 54 28 10.5";
const ACROSS_THE_ISLAND: &str = "-28 -80 2.6 -28 -94 2.6";

/// Holds `town.db` and `state.jsonl`. The tiles of the state come from bakes of the same mapping.
pub fn with_state() -> TestFolder {
    let dir = TestFolder::with_town();
    dir.write("all.pwn", "RemoveBuildingForPlayer(playerid, 1001, -28.0, -87.0, 2.6, 0.25);");
    dir.write("own.pwn", "CreateObject(1002, -12.0, 8.0, 2.5, 0.0, 0.0, 0.0);");
    let bake = |name: &str, maps: &str| {
        dir.succeed(&format!("world.db {name} --area -40 -100 60 30 {maps}"));
        Arc::new(Mesh::open(dir.path(name)).unwrap())
    };
    let mut scene = Scene::new(bake("town.db", ""));
    let own = bake("own.db", "--map all.pwn --map own.pwn");
    scene.overlay.set_meshes(bake("all.db", "--map all.pwn"), [(7, own)].into()).unwrap();
    let gate = Shape::Box { centre: Point::new(20.0, 0.0, 5.0), size: [1.0, 10.0, 4.0], heading: 0.0 };
    scene.overlay.restore(Id(3), a3dnav::PlainMember::Obstacle(gate, -1), true).unwrap();

    let object = Object { model: CRATE.into(), position: Point::new(-12.0, 8.0, 2.5), angles: [0.0; 3] };
    let buildings = Buildings { model: WAREHOUSE.into(), centre: MIDDLE.into(), radius: 0.25, interior: ANY };
    scene.mapping = Arc::new(Mapping {
        objects: vec![ScriptObject { name: ObjectName::Key(5), object, world: 7, obstacle: None }],
        model_bounds: [(object.model, [Point::new(-0.5, -0.5, 0.0), Point::new(0.5, 0.5, 1.0)])].into(),
        removals: vec![Removal { buildings, restores: false }],
        ..Mapping::default()
    });
    let (mut wide, mut bytes) = (Profile::default(), Vec::new());
    wide.radius = 0.8;
    wide.areas.set_cost(Area::ROAD, 2.5).unwrap();
    state::write(&scene, [(4, &wide)].into_iter(), None, &mut bytes).unwrap();
    dir.write("state.jsonl", bytes);
    dir
}

#[test]
fn queries_see_the_obstacles_mapping_and_profiles_of_the_state() {
    let dir = with_state();
    let ask = |query: &str| dir.json(&format!("query town.db --state state.jsonl --database world.db {query}"));
    for (query, status) in [
        (format!("path {TO_THE_HILL}"), "partial"),
        (format!("path {ACROSS_THE_ISLAND}"), "complete"),
        (format!("path {INTO_THE_PARLOUR}"), "complete"),
        (format!("path {INTO_THE_PARLOUR} world=7"), "partial"),
        (format!("path {INTO_THE_PARLOUR} profile=4"), "partial"),
        (format!("path {INTO_THE_PARLOUR} profile=4 radius=0.3"), "complete"),
        ("sight -12 0 3 -12 12 3".to_owned(), "clear"),
        ("sight -12 0 3 -12 12 3 world=7".to_owned(), "blocked"),
        ("sight -28 -80 4 -28 -94 4".to_owned(), "clear"),
    ] {
        assert_eq!(ask(&query)["status"], status, "{query}");
    }
    assert_eq!(ask("box 0 0 0 1 1 1 0")["id"], 4);
    assert_eq!(ask("path -12 0 2.5 -28 -60 2.6 profile=4"), ask("path -12 0 2.5 -28 -60 2.6 radius=0.8 cost.road=2.5"));
    dir.refuse("query town.db --state state.jsonl nearest 0 0 0 profile=9", 2, &["no profile 9", "the state has 4"]);
    dir.refuse("query town.db nearest 0 0 0 --state state.jsonl", 2, &["give --state before the query"]);
}

#[test]
fn why_check_and_draw_name_and_show_what_the_scripts_have_done() {
    let dir = with_state();
    let why = |walk: &str| dir.succeed(&format!("why town.db {walk} --state state.jsonl")).0;
    assert!(why(TO_THE_HILL).contains("Obstacle 3,"));
    assert!(
        why(&format!("{INTO_THE_PARLOUR} world=7")).contains("Object 5, of model 1002 at (-12.00, 8.00, 2.50), shuts")
    );

    dir.write("walks.txt", format!("path {ACROSS_THE_ISLAND}\nswitch 3 off\npath {TO_THE_HILL} profile=4"));
    dir.succeed("check town.db walks.txt --state state.jsonl");

    let polygons = |mesh: &str| {
        dir.succeed(&format!("draw {mesh} out.obj"));
        dir.text("out.obj")
    };
    assert!(polygons("town.db --state state.jsonl --world 7") == polygons("own.db"));
    assert!(polygons("town.db --state state.jsonl") == polygons("all.db"));
}

#[test]
fn a_bake_takes_the_objects_of_a_state_that_is_named_but_not_of_one_in_a_folder() {
    let dir = with_state();
    let bake = |options: &str| {
        let message = dir.succeed(&format!("world.db new.db --area -40 -100 60 30 {options}")).1;
        (dir.read("new.db"), message)
    };
    assert!(bake("--map state.jsonl --map-world 7").0 == dir.read("own.db"));
    dir.write("server/scriptfiles/state.jsonl", dir.read("state.jsonl"));
    let (bytes, message) = bake("--map server");
    assert!(bytes == dir.read("town.db") && message.contains("only if --map names it"), "{message}");

    let (answer, warning) = dir.succeed(&format!("query own.db --state state.jsonl path {TO_THE_HILL}"));
    assert!(
        answer.contains("partial") && warning.contains("another mesh") && warning.contains("left out"),
        "{warning}"
    );
}

#[test]
fn a_damaged_state_is_refused_with_its_line_and_one_from_a_text_editor_is_read() {
    let dir = with_state();
    let text = dir.text("state.jsonl");
    for (damaged, words) in [
        (text.replace("\"end\"\n", ""), "cut short"),
        (text[..text.len() - 100].to_owned(), "cut short"),
        (text.repeat(2), "has ended before this line"),
        (text.replace("\"version\":1", "\"version\":2"), "line 1: it has version 2"),
        (text.replace("radius=0.8", "radius=wide"), "line 2: radius"),
        (text.replace("\"heading\"", "\"haeding\""), "line 3: unknown field `haeding`"),
        (text.replace("[1.0,10.0,4.0]", "[1.0,-10.0,4.0]"), "line 3: "),
        (text.replacen("\"bytes\":\"", "\"bytes\":\"AAAA", 1), "the tile is damaged"),
        ("box 0 0 0 1 1 1 0".to_owned(), "not a state"),
    ] {
        dir.write("bad.jsonl", damaged);
        dir.refuse("query town.db --state bad.jsonl nearest 0 0 0", 1, &["bad.jsonl", words]);
    }
    let edited = format!("\u{FEFF}{}\r\n", text.replace('\n', " \r\n"));
    dir.write("edited.jsonl", Vec::from_iter(edited.encode_utf16().flat_map(u16::to_le_bytes)));
    assert_eq!(dir.json(&format!("query town.db --state edited.jsonl path {ACROSS_THE_ISLAND}"))["status"], "complete");
}

/// The file is never written again.
#[test]
fn a_state_of_version_1_still_gives_a_bake_its_mapping_and_a_query_its_obstacle() {
    let dir = TestFolder::with_town();
    dir.write("old.jsonl", include_bytes!("../fixtures/state-1.jsonl"));
    dir.succeed("world.db new.db --area -40 -100 60 30 --map old.jsonl --map-world 7");
    let status = |line: &str| dir.json(&format!("query new.db {line}"))["status"].clone();
    assert_eq!(status("path -12 0 2.5 -28 -94 2.6"), "complete");
    assert_eq!(status(&format!("ray {ACROSS_THE_ISLAND}")), "clear");
    assert_eq!(status(&format!("path {INTO_THE_PARLOUR}")), "complete");
    assert_eq!(status(&format!("--state old.jsonl path {INTO_THE_PARLOUR} profile=1")), "partial");
}
