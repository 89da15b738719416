//! Obstacles, volumes and links, in queries and in bakes.

use serde_json::{Value, json};

use crate::test_folder::{TestFolder, assert_near};

const TO_THE_LAWN: &str = "path 5 5 3 45 5 6";

fn answers(dir: &TestFolder, lines: &[&str]) -> Vec<Value> {
    let (out, _) = dir.run("query yard.db", lines.join("\n").as_bytes(), 0);
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn edits_hold_for_the_lines_that_follow() {
    let script = [
        ("box 15 15 3 0.2 40 2 0 world=7", "ok"),
        ("reachable 5 5 3 25 5 3", "yes"),
        ("reachable 5 5 3 25 5 3 world=7", "no"),
        ("switch 1 off", "ok"),
        ("ray 5 5 3 25 5 3 world=7", "clear"),
        ("switch 1 on", "ok"),
        ("move 1 15 15 3 heading=90", "ok"),
        ("ray 5 5 3 25 5 3 world=7", "clear"),
        ("cylinder 15 5 3 2 2 area=12", "ok"),
        ("ray 5 5 3 25 5 3 avoid=12", "blocked"),
        ("link 29 5 2 41 5 5 oneway=on cost=2", "ok"),
        (TO_THE_LAWN, "complete"),
        ("path 45 5 6 5 5 3", "partial"),
        ("path 5 5 3 45 5 6 links=off", "partial"),
        ("path 5 5 3 45 5 6 max_points=2", "truncated"),
        ("move 3 0 0 0", "error"),
        ("remove 3", "ok"),
        ("remove 3", "error"),
        ("link 29 5 2 90 5 5", "error"),
    ];
    let found = answers(&TestFolder::baked(), &script.map(|(line, _)| line));
    assert_eq!(Vec::from_iter(found.iter().map(|it| it["status"].as_str().unwrap())), script.map(|(_, status)| status));
    assert_eq!((&found[10]["id"], &found[11]["links"]), (&json!(3), &json!([{"id": 3, "from": 1, "kind": "link"}])));
    assert!(
        found[18]["message"].as_str().unwrap().starts_with("the end of the link, (90.00, 5.00, 5.00), has no ground")
    );
}

#[test]
fn listed_links_and_volumes_are_baked_in_however_their_files_were_saved() {
    let (dir, links) = (TestFolder::new(), "# A ladder\n\nlink\t29 5 2  41 5 5 oneway=on // up only");
    dir.write("volumes.txt", "box 15 15 2 10 4 1 0 area=stairs\n");
    let with_crlf = links.replace('\n', "\r\n");
    let utf_16 = [0xFEFF].into_iter().chain(with_crlf.encode_utf16()).flat_map(u16::to_le_bytes);
    let meshes =
        [links.into(), utf_16.collect(), [b"\xEF\xBB\xBF#\xE9\n", links.as_bytes()].concat()].map(|file: Vec<u8>| {
            dir.write("links.txt", file);
            dir.succeed("yard.obj yard.db --links links.txt --volumes volumes.txt --no-areas");
            dir.read("yard.db")
        });
    assert!(meshes[0] == meshes[1] && meshes[1] == meshes[2]);
    assert_eq!(answers(&dir, &[TO_THE_LAWN])[0]["links"], json!([{"id": 1_000_000_001, "from": 1, "kind": "link"}]));
    let info = dir.json("info yard.db --json");
    assert_eq!(
        [&info["areas"][1]["name"], &info["areas"][2], &info["settings"]["no_areas"]],
        [&json!("stairs"), &Value::Null, &json!(true)]
    );
    assert_near(&info["areas"][1]["size"], &[40.0], 2.0);
}

#[test]
fn a_slip_in_a_list_is_refused_by_file_and_line() {
    let dir = TestFolder::baked();
    for (option, line, complaint) in [
        ("--links", "link 90 5 2 41 5 5", "the start of the link"),
        ("--links", "link 29,5 5 2 41 5 5", "has a comma"),
        ("--links", "box 0 0 0 1 1 1 0", "link X Y Z X Y Z"),
        ("--volumes", "box 0 0 0 1 1 1 0", "with an area"),
        ("--volumes", "box 0 0 0 1 1 1 0 area=sand world=2", "every world"),
        ("--volumes", "cylinder 0 0 0 900 1 area=sand", "at most 250 m"),
    ] {
        dir.write("list.txt", format!("\n{line}\n"));
        dir.refuse(&format!("yard.obj yard.db {option} list.txt"), 1, &["list.txt", "line 2", complaint]);
    }
}
