//! A mesh of each released version of the format opens whole. The files are never written again.

use std::fs;
use std::sync::Arc;

use a3dnav::scenery::Scenery;
use a3dnav::{Database, Mesh};
use serde_json::json;

use crate::test_folder::{TestFolder, assert_near};

/// The demo town without its warehouse, with a causeway 720 m to the south, seven slabs in the sky, a volume and two
/// links. It spans enough clusters to have entrances.
const VERSION_1: &[u8] = include_bytes!("../fixtures/version-1.db");
/// The demo town, with moves of up to 2, 5 and 2.5 m, a link to the island, and two doors.
const VERSION_2: &[u8] = include_bytes!("../fixtures/version-2.db");

#[test]
fn a_mesh_of_version_2_keeps_its_moves_perches_and_doors() {
    let dir = TestFolder::new();
    dir.write("old.db", VERSION_2);
    dir.succeed("verify old.db");
    let info = dir.json("info old.db --json");
    assert!(info["tiles"] == 21 && info["polygons"] == 395, "{info}");
    assert_eq!(json!(["climb", "drop", "jump"].map(|key| &info["settings"][key])), json!([2.0, 5.0, 2.5]));
    assert_eq!(info["moves"], json!({"climb": 36, "drop": 59, "jump": 0, "vault": 26}));
    assert_eq!(info["links"][2]["door"], json!({"to_world": 7, "interior": 1, "to_interior": 6}));
    assert!(info["links"][2]["world"] == 3 && info["links"][2]["oneway"] == true, "{info}");
    for (query, kinds) in [
        ("-66 -26 2.5 -52 -27 3.7 climb=1.3", json!(["vault", "climb"])),
        ("-42 11 6.5 -40 0 2.5 drop=5", json!(["drop"])),
        ("-40 0 2.5 -28 -94 2.6", json!(["link"])),
        ("-40 0 2.5 56 -62 1000 doors=on", json!(["door"])),
    ] {
        let path = dir.json(&format!("query old.db path {query}"));
        let found: Vec<_> = path["links"].as_array().unwrap().iter().map(|link| &link["kind"]).collect();
        assert!(path["status"] == "complete" && json!(found) == kinds, "{query}: {path}");
    }
}

#[test]
fn a_mesh_of_version_1_keeps_its_settings_ground_areas_and_links() {
    let dir = TestFolder::new();
    dir.write("old.db", VERSION_1);
    dir.succeed("verify old.db");
    let info = dir.json("info old.db --json");
    assert!(info["tiles"] == 53 && info["polygons"] == 473, "{info}");
    assert_eq!(json!(["climb", "drop", "jump"].map(|key| &info["settings"][key])), json!([0.0, 0.0, 0.0]));
    assert_near(&info["settings"]["max_radius"], &[1.2], 1e-6);
    assert_near(&info["settings"]["area"], &[-1500.0, -1500.0, 1500.0, 1500.0], 0.0);
    assert_near(&info["islands"][0]["size"], &[17_244.95], 0.01);

    let ask = |query: &str| dir.json(&format!("query old.db {query}"));
    assert_near(&ask("nearest 54 28 11")["point"], &[54.0, 28.0, 10.35], 0.01);
    assert_near(&ask("path 54 28 10.5 -42 11 6.5")["length"], &[144.3], 1.0);
    // The release's path is 777.4 m, and a search of all polygons finds one of 772 m.
    assert_near(&ask("path 54 28 10.5 -28 -700 3")["length"], &[774.7], 3.0);
    for (query, status) in [
        ("54 28 10.5 -28 -700 3 avoid=area12", "no"),
        ("54 28 10.5 400 500 1000", "yes"),
        ("400 500 1000 54 28 10.5", "no"),
        ("54 28 10.5 800 500 1000", "no"),
        ("54 28 10.5 800 500 1000 world=3", "yes"),
    ] {
        assert_eq!(ask(&format!("reachable {query}"))["status"], status, "{query}");
    }
}

#[test]
fn a_mesh_of_version_1_keeps_what_a_rebake_needs() {
    let mesh = Mesh::from_bytes(VERSION_1).unwrap();
    let database = Database::from_bytes(TestFolder::with_town().read("world.db")).unwrap();
    assert_eq!(Scenery::from_origin(Arc::new(database), mesh.origin()).unwrap().origin(), mesh.origin());

    let mut edit = mesh.edit();
    for coord in mesh.settings().tiles_reading([-100.0, -800.0, 100.0, 100.0]) {
        edit.unload(coord);
    }
    let emptied = edit.finish().unwrap();
    let mut edit = emptied.edit();
    for coord in mesh.settings().tiles_reading([-100.0, -800.0, 100.0, 100.0]) {
        edit.load(mesh.tile(coord).unwrap());
    }
    let sizes = [&emptied, &edit.finish().unwrap()].map(|mesh| mesh.islands()[0].size);
    assert!(sizes[0] < 32.0 && (sizes[1] - 17_244.95).abs() < 1.0, "{sizes:?}");
}

/// Holds the files of `fixtures/release-0.1.0`, whose README describes the ground.
pub fn release_folder() -> TestFolder {
    let (dir, fixture) = (TestFolder::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/release-0.1.0"));
    for entry in fs::read_dir(fixture).unwrap().map(Result::unwrap) {
        dir.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    dir
}

/// The expected numbers are those that release 0.1.0 gave.
fn assert_answers_as_released(dir: &TestFolder) {
    dir.succeed("verify navmesh.db");
    let info = dir.json("info navmesh.db --json");
    assert!(info["tiles"] == 8 && info["links"].as_array().unwrap().len() == 2, "{info}");
    assert!(info["areas"][1]["name"] == "area12" && info["links"][0]["cost"] == 2.0, "{info}");
    assert_near(&info["areas"][1]["size"], &[15.6], 0.5);

    let ask = |query: &str| dir.json(&format!("query navmesh.db {query}"));
    assert_near(&ask("nearest -20 0 11")["point"], &[-20.0, 0.0, 10.0], 0.01);
    assert_near(&ask("ray 8 6 11 20 6 11")["point"], &[10.65, 6.0, 10.0], 0.05);
    for (query, status, length, link) in [
        ("-30 0 11 20 0 11", "complete", 50.0, None),
        ("-30 0 11 30 0 11", "partial", 54.13, None),
        ("-30 0 11 20 0 11 avoid=area12", "partial", 27.99, None),
        ("28 0 11 65 0 11", "complete", 37.0, Some(1_000_000_001)),
        ("65 0 11 28 0 11", "partial", 9.6, None),
        ("-30 0 11 80 0 11 world=3", "complete", 126.0, Some(1_000_000_002)),
    ] {
        let path = ask(&format!("path {query}"));
        assert!(path["status"] == status && path["links"][0]["id"].as_u64() == link, "{query}: {path}");
        assert_near(&path["length"], &[length], 0.05);
    }
}

#[test]
fn a_mesh_of_release_0_1_0_keeps_its_mapping_volume_and_links_and_can_be_updated() {
    let dir = release_folder();
    assert_answers_as_released(&dir);
    dir.succeed("world.db navmesh.db --map map.pwn --volumes volumes.txt --links links.txt --update");
    assert_answers_as_released(&dir);
}
