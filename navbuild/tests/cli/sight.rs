//! The `sight` query.

use serde_json::{Value, json};

use crate::test_folder::{TestFolder, assert_near};

/// From the pier, over the sea, to beyond the island's warehouse.
const TO_THE_FAR_SHORE: &str = "sight -28 -60 4 -28 -94 4";

#[test]
fn sight_is_stopped_by_buildings_by_the_map_and_by_the_obstacles_of_its_world() {
    let dir = TestFolder::with_town();
    dir.write("map.pwn", "RemoveBuildingForPlayer(p, 1001, -28.0, -87.0, 2.6, 1.0);\nCreateObject(1002, -28.0, -92.0, 3.5, 0.0, 0.0, 0.0);");
    dir.succeed("world.db town.db");
    dir.succeed("world.db mapped.db --map map.pwn");
    let stop = |mesh| dir.json(&format!("query {mesh} --database world.db {TO_THE_FAR_SHORE}"))["point"].clone();
    assert_near(&stop("town.db"), &[-28.0, -84.0, 4.0], 0.001);
    assert_near(&stop("mapped.db"), &[-28.0, -91.5, 4.0], 0.001);

    let lines = "cylinder -28 -70 4 1 2 world=3\nsight -28 -60 4 -28 -80 4\nsight -28 -60 4 -28 -80 4 world=3";
    let (output, _) = dir.run("query town.db --database world.db", lines.as_bytes(), 0);
    let answers: Vec<Value> = output.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(answers, [json!({"status": "clear"}), json!({"status": "blocked", "point": [-28.0, -69.0, 4.0]})]);
}

#[test]
fn sight_without_a_database_or_beyond_the_world_is_an_error_that_says_so() {
    let dir = TestFolder::with_town();
    dir.succeed("world.db town.db");
    for (option, line, reason) in [
        ("", TO_THE_FAR_SHORE, "needs --database"),
        ("--database town.db", TO_THE_FAR_SHORE, "cannot read town.db"),
        ("--database world.db", "sight 0 0 0 1e9 0 0", "20000 m"),
        ("--database world.db", "sight 0 0 0 1 0 0 radius=1", "it takes world"),
    ] {
        let (output, _) = dir.run(&format!("query town.db {option}"), line.as_bytes(), 0);
        assert!(output.contains("\"error\"") && output.contains(reason), "{output}");
    }
}
