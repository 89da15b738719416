//! Moves and doors: the bake's flags, the queries' options, and the game's own doors.

use navbuild::town;
use serde_json::{Value, json};

use crate::game_folder::install_world;
use crate::test_folder::{TestFolder, assert_near};

/// From the demo town's pen to the top of its crate.
const PEN_TO_CRATE: &str = "-66 -26 2.5 -52 -27 3.7";
const STREET_TO_INTERIOR: &str = "-50 0 2.5 56 -62 1000";

/// A shop's two markers, a second entrance, a marker that leads nowhere, and a row that is cut short.
const MARKERS: &str = "enex\r\n\
    -12, 2, 2.5, 0, 1, 1, 8, -12, 0, 2.5, 90, 0, 4, \"SHOP\", 0, 2, 0, 24\r\n\
    56, -60, 1000, 0, 1, 1, 8, 56, -62, 1000, 90, 6, 0, \"shop\", 0, 2, 0, 24\r\n\
    54, 30, 10.5, 0, 1, 1, 8, 54, 28, 10.5, 90, 0, 4, \"SHOP\", 0, 2, 0, 24\r\n\
    -30, 2, 2.5, 0, 1, 1, 8, -30, 0, 2.5, 90, 0, 4, \"SHUT\", 0, 2, 0, 24\r\n\
    -30, 2, 2.5, 0\r\nend\r\n";

fn kinds(path: &Value) -> Value {
    json!([path["status"], path["links"].as_array().into_iter().flatten().map(|it| &it["kind"]).collect::<Vec<_>>()])
}

#[test]
fn a_path_names_its_moves_and_why_offers_them() {
    let dir = TestFolder::with_town();
    dir.succeed("world.db town.db");
    let path = dir.json(&format!("query town.db path {PEN_TO_CRATE} climb=1.3"));
    assert_eq!(kinds(&path), json!(["complete", ["vault", "climb"]]));
    assert_near(&path["links"][1]["apex"], &[3.75], 0.1);
    assert_eq!(kinds(&dir.json(&format!("query town.db path {PEN_TO_CRATE}"))), json!(["partial", []]));

    let (answer, _) = dir.succeed(&format!("why town.db {PEN_TO_CRATE} reach=0.5 climb=1"));
    let limit = answer.split_once("With climb=").unwrap_or_else(|| panic!("{answer}")).1.split(' ').next().unwrap();
    assert!((1.2..1.3).contains(&limit.parse::<f64>().unwrap()) && answer.contains("is a vault"), "{answer}");
}

#[test]
fn a_query_cannot_ask_for_more_than_the_bake_has_found() {
    let dir = TestFolder::with_town();
    dir.succeed("world.db town.db --climb 1.15 --jump 0");
    let path = dir.json(&format!("query town.db path {PEN_TO_CRATE} climb=1.15"));
    assert!(path["links"].as_array().unwrap().iter().all(|link| link["kind"] == "vault"), "{path}");
    for (option, words) in
        [("climb=1.3", ["climb", "1.15"]), ("jump=1", ["jump", "0"]), ("cost.drop=-1", ["cost", "-1"])]
    {
        let (answer, _) = dir.run("query town.db", format!("path {PEN_TO_CRATE} {option}\n").as_bytes(), 0);
        assert!(answer.contains("error") && words.iter().all(|word| answer.contains(word)), "{answer}");
    }
    for (flag, limit) in [("--climb=11", "10"), ("--drop=-1", "50"), ("--jump=nan", "10")] {
        dir.refuse(&format!("world.db other.db {flag}"), 2, &[&flag[2..6], limit]);
    }
}

#[test]
fn the_games_doors_come_from_its_folder_whatever_the_input() {
    let dir = TestFolder::with_town();
    install_world(&dir, &town::build());
    dir.write("game/Data/maps/town.ipl", dir.text("game/Data/maps/town.ipl") + MARKERS);
    for input in ["game", "world.db --doors game"] {
        let (_, log) = dir.succeed(&format!("{input} town.db"));
        assert_eq!(log.matches("a marker has 18 fields").count(), 1, "{log}");
        assert!(dir.succeed("info town.db").0.contains("Doors     2"));
        let path = dir.json(&format!("query town.db path {STREET_TO_INTERIOR} doors=on"));
        assert_eq!(kinds(&path), json!(["complete", ["door"]]));
        assert_near(&path["points"][path["links"][0]["from"].as_u64().unwrap() as usize], &[-12.0, 0.0, 2.5], 0.1);
        assert_eq!(kinds(&dir.json(&format!("query town.db path {STREET_TO_INTERIOR}"))), json!(["partial", []]));
        assert_eq!(kinds(&dir.json("query town.db path -12 0 2.5 54 28 10.5 doors=on")), json!(["complete", []]));
        assert!(dir.succeed(&format!("why town.db {STREET_TO_INTERIOR}")).0.contains("With doors=on"));
    }
    dir.refuse("world.db other.db --doors nowhere", 1, &["nowhere"]);
}

#[test]
fn an_agent_follows_through_a_door_into_its_world() {
    let dir = TestFolder::with_town();
    dir.succeed("world.db town.db");
    let lines = "door -12 0 2.5 56 -62 1000 to_world=7 to_interior=6\nbody 58 -62 1000 0.4 world=7\n\
        agent -20 0 2.5 speed=5\nchase 3 2\nstep 6\n";
    let (output, _) = dir.run("query town.db", lines.as_bytes(), 0);
    let agent = &serde_json::from_str::<Value>(output.lines().last().unwrap()).unwrap()["agents"][0];
    assert_eq!(json!([agent["state"], agent["world"], agent["interior"]]), json!(["arrived", 7, 6]), "{output}");
}
