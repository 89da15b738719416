//! `demo` and its town.

use a3dnav::Point;
use navbuild::town::{HILLTOP, INTERIOR, PARLOUR, ROOF};

use crate::test_folder::{TestFolder, assert_near};

fn words(point: Point) -> String {
    format!("{} {} {}", point.x, point.y, point.z)
}

#[test]
fn the_demo_makes_a_town_that_can_be_walked_and_may_be_run_again() {
    let dir = TestFolder::new();
    let (printed, _) = dir.succeed("demo");
    assert_eq!(dir.succeed("demo").0, printed);
    assert!(tiny_skia::Pixmap::decode_png(&dir.read("demo/navmesh.png")).is_ok());
    let suggested = printed.rsplit_once("navbuild ").unwrap().1;
    assert_eq!(dir.json(suggested)["status"], "complete");

    let ask = |query: String| dir.json(&format!("query demo/navmesh.db {query}"));
    for (place, status) in [(ROOF, "yes"), (PARLOUR, "yes"), (Point::new(-28.0, -60.0, 3.0), "yes"), (INTERIOR, "no")] {
        assert_eq!(ask(format!("reachable {} {}", words(HILLTOP), words(place)))["status"], status, "{place}");
    }
    assert_near(&ask(format!("nearest {}", words(INTERIOR)))["point"][2], &[1000.0], 0.03);
    assert_eq!(ask("ray 0 20 3 40 20 3".into())["status"], "blocked", "the river can be waded");

    let info = dir.json("info demo/navmesh.db --json");
    let names: Vec<_> = info["areas"].as_array().unwrap().iter().map(|area| &area["name"]).collect();
    for name in ["road", "pavement", "grass", "sand", "stairs", "water"] {
        assert!(names.iter().any(|found| *found == name), "no {name} in {names:?}");
    }
}

#[test]
fn the_demo_replaces_neither_a_real_world_nor_a_real_mesh() {
    let dir = TestFolder::new();
    dir.succeed("yard.obj navmesh.db");
    dir.refuse("demo .", 1, &["navmesh.db", "did not make"]);
    dir.write("world.db", [&b"PHDB\x01"[..], &[0; 19]].concat());
    dir.refuse("demo .", 1, &["world.db", "not the demo's"]);
}
