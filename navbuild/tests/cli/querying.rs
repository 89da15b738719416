//! The query language.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::test_folder::{TestFolder, assert_near};

fn statuses(dir: &TestFolder, input: &[u8]) -> Vec<String> {
    let status = |line| serde_json::from_str::<Value>(line).unwrap()["status"].as_str().unwrap().to_owned();
    dir.run("query yard.db", input, 0).0.lines().map(status).collect()
}

#[test]
fn each_query_gets_its_status_and_fields() {
    let dir = TestFolder::baked();
    let ask = |query: &str| dir.json(&format!("query yard.db {query}"));
    assert_near(&ask("nearest 5 6 3")["point"], &[5.0, 6.0, 2.0], 0.03);
    assert_eq!(ask("nearest -5 6 3"), json!({"status": "none"}));
    assert_near(&ask("nearest -5 6 3 reach=7 radius=1")["point"], &[1.2, 6.0, 2.0], 0.25);
    assert_eq!(ask("ray 5 5 3 25 25 3"), json!({"status": "clear"}));
    assert_near(&ask("ray 5 5 3 45 5 3")["point"], &[29.45, 5.0, 2.0], 0.25);
    assert_eq!(ask("reachable 5 5 3 25 25 3"), json!({"status": "yes"}));
    assert_eq!(ask("reachable 5 5 3 45 5 6"), json!({"status": "no"}));
    assert_eq!(ask("path 5 5 3 45 5 6")["status"], "partial");
    assert_eq!(ask("path 5 5 3 5 5 99"), json!({"status": "goal_off_mesh", "points": [], "length": 0.0, "links": []}));

    let path = ask("path 5 5 3 8 9 3");
    assert_eq!((&path["status"], path["points"].as_array().unwrap().len()), (&json!("complete"), 2));
    assert_near(&path["length"], &[5.0], 0.03);
}

#[test]
fn a_budget_ends_a_search_early() {
    let dir = TestFolder::with_town();
    dir.succeed("world.db town.db");
    for (option, status) in [("", "complete"), ("budget=2", "over_budget")] {
        assert_eq!(dir.json(&format!("query town.db path -65 12 3 70 -25 3 {option}"))["status"], status);
    }
}

#[test]
fn a_seed_repeats_a_random_point_and_min_keeps_it_away() {
    let dir = TestFolder::baked();
    let points = |options: &str| {
        let answers = dir.run("query yard.db", format!("random 15 15 3 10 {options}\n").repeat(20).as_bytes(), 0).0;
        let point =
            |line| serde_json::from_value(serde_json::from_str::<Value>(line).unwrap()["point"].take()).unwrap();
        answers.lines().map(point).collect::<Vec<[f32; 3]>>()
    };
    assert_eq!(points("seed=7"), [points("seed=7")[0]; 20]);
    assert_ne!(points("seed=7"), points("seed=8"));
    let far = points("min=9");
    assert!(far.iter().any(|point| *point != far[0]), "without a seed, every point is the same");
    assert!(far.iter().all(|[x, y, _]| (8.98..=10.02).contains(&(x - 15.0).hypot(y - 15.0))), "{far:?}");
}

#[test]
fn a_printed_point_snaps_to_itself() {
    let dir = TestFolder::baked();
    let stop = dir.json("query yard.db ray 5 5 3 45 17 3")["point"].take();
    assert_eq!(dir.json(&format!("query yard.db nearest {} {} {}", stop[0], stop[1], stop[2]))["point"], stop);
}

#[test]
fn every_line_gets_one_answer_whatever_came_before() {
    let dir = TestFolder::baked();
    let long = format!("nearest 5 5 3{}x", " ".repeat(9000));
    let bad: [&[u8]; _] = [
        b"",
        b"fly",
        b"\xff\xc0",
        long.as_bytes(),
        b"nearest 5 5 3 radius=5",
        b"nearest 5 5 3 reach=-1",
        b"random 5 5 3 1 min=2",
    ];
    let input = bad.map(|line| [line, b"\nnearest 5 5 3"].concat()).join(&b"\r\n"[..]);
    assert_eq!(statuses(&dir, &input), ["error", "found"].repeat(bad.len()));
}

#[test]
fn a_file_of_queries_may_have_a_byte_order_mark() {
    let (dir, text) = (TestFolder::baked(), "\u{feff}nearest 5 5 3\r\nray 5 5 3 6 6 3\r\n");
    for input in [text.into(), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()] {
        assert_eq!(statuses(&dir, &input), ["found", "clear"]);
    }
}

#[test]
fn a_file_of_queries_may_have_any_line_ends() {
    let dir = TestFolder::baked();
    for end in ["\n", "\r\n", "\r", "\r\r\n"] {
        let input = format!("nearest 5 5 3{end}ray 5 5 3 6 6 3{end}");
        assert_eq!(statuses(&dir, input.as_bytes()), ["found", "clear"], "{end:?}");
    }
}

#[test]
fn an_answer_arrives_before_the_next_line_is_sent() {
    let dir = TestFolder::baked();
    let mut child = dir.command("query yard.db").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..2 {
        writeln!(child.stdin.as_mut().unwrap(), "ray 5 5 3 6 6 3").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), r#"{"status":"clear"}"#);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn time_may_stand_before_or_after_a_query_with_negative_numbers() {
    let dir = TestFolder::baked();
    for arguments in
        ["--time yard.db nearest -1e-05 5 3", "yard.db --time nearest -1 5 3", "yard.db nearest -.5 5 3 --time"]
    {
        let answer = dir.json(&format!("query {arguments}"));
        assert!(answer["status"] == "found" && answer["ns"].is_u64(), "{answer}");
    }
}

#[test]
fn a_bad_query_on_the_command_line_ends_with_2() {
    let dir = TestFolder::baked();
    assert!(dir.run("query yard.db ray 1 2", b"", 2).0.starts_with(r#"{"status":"error","message":"ray takes 6"#));
    dir.refuse("query yard.db nearest 5 5 3 --radius 1", 2, &["--radius", "radius="]);
}

#[test]
fn positions_may_be_pasted_from_pawn_or_from_a_save() {
    let dir = TestFolder::baked();
    dir.write("walks.txt", "path {5.0, 5.0, 3.0}, {9.0, 9.0, 3.0} // across\n");
    dir.succeed("check yard.db walks.txt");
    for command in ["query yard.db path", "why yard.db", "draw yard.db path.svg --path"] {
        let result = |positions: &[&str]| {
            let output = dir.command(command).args(positions).output().unwrap();
            assert!(output.status.success(), "{command} {positions:?}: {output:?}");
            if command.starts_with("draw") { dir.read("path.svg") } else { output.stdout }
        };
        let plain = result(&["5", "5", "3", "9", "9", "3"]);
        assert!(result(&["5.0,", "5.0,", "3.0,", "(9,9,3)"]) == plain, "{command}");
        let save = "AddPlayerClass(0,5.0000,5.0000,3.0000,270.1425,0,0,0,0,0,0); // home";
        assert!(result(&[save, "9.0, 9.0, 3.0"]) == plain, "{command}");
    }
}
