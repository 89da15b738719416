//! `check`.

use crate::plan::Plan;
use crate::test_folder::TestFolder;

const WALKS: &str = "\
# The lawn
path 5 10 1 10 15 1
path 5 10 1 25 10 1                 # to the café
path 5 10 1 25 10 1 max_length=21   // by the middle door
";

fn check(dir: &TestFolder, walks: impl AsRef<[u8]>, status: i32) -> (String, String) {
    dir.write("walks.txt", walks);
    dir.run("check plan.db walks.txt", b"", status)
}

#[test]
fn mapping_that_shuts_a_door_fails_the_walks_through_it() {
    assert_eq!(check(&Plan::walled(&[[1.0, 3.0], [9.0, 11.0]]).bake(), WALKS, 0).0, "Walks that succeed: 3 of 3\n");

    let (out, message) = check(&Plan::walled(&[[1.0, 3.0]]).bake(), WALKS, 1);
    assert!(
        out.starts_with("walks.txt, line 4: ") && out.contains("by the middle door\n  The walk is too long"),
        "{out}"
    );
    assert!(message.contains("1 of 3"), "{message}");

    let dir = Plan::walled(&[]).bake();
    let (out, message) = check(&dir, WALKS, 1);
    let reasons = dir.succeed("why plan.db 5 10 1 25 10 1").0.trim_end().replace('\n', "\n  ");
    assert!(reasons.contains("different islands") && out.contains(&format!("café\n  {reasons}\n")), "{out}");
    assert!(message.contains("2 of 3") && !out.contains("line 2"), "{message}");
}

#[test]
fn an_edit_holds_for_the_walks_that_follow_it() {
    let walk = "path 5 10 1 25 10 1";
    let walks = [walk, "box 15 10 1 1 3 2 0", walk, "remove 1", walk].join("\n");
    let (out, message) = check(&Plan::walled(&[[9.0, 11.0]]).bake(), walks, 1);
    assert!(out.starts_with("walks.txt, line 3") && out.contains("Obstacle 1") && message.contains("1 of 3"), "{out}");
}

#[test]
fn the_walks_are_the_same_however_their_file_was_saved() {
    let (dir, with_crlf) = (Plan::walled(&[]).bake(), WALKS.replace('\n', "\r\n"));
    let utf_16: Vec<_> = [0xFEFF].into_iter().chain(with_crlf.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let plain = check(&dir, WALKS, 1);
    for saved in [utf_16, format!("\u{FEFF}{with_crlf}").into(), WALKS.replace('\n', "\r").into()] {
        assert_eq!(check(&dir, saved, 1), plain);
    }
}

#[test]
fn a_failure_keeps_its_status_when_nobody_reads_the_reasons() {
    let dir = TestFolder::baked();
    dir.write("walks.txt", "path 5 5 3 45 5 6");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(dir.command("check yard.db walks.txt").stdout(writer).output().unwrap().status.code(), Some(1));
}

#[test]
fn a_slip_is_refused_by_file_and_line_and_so_is_a_file_with_no_walk() {
    let dir = TestFolder::baked();
    for (line, complaint) in [
        ("5 5 3 9 9 3", "path X Y Z X Y Z"),
        ("ray 5 5 3 9 9 3", "path X Y Z X Y Z"),
        ("path 5 5 3 9 9", "6 numbers"),
        ("path 5,5 5 3 9 9 3", "has a comma"),
        ("path 5 5 3 9 9 3 radius=2", "from 0 to 1 m"),
        ("remove 7", "7"),
    ] {
        dir.write("walks.txt", format!("path 5 5 3 9 9 3\n{line}\n"));
        dir.refuse("check yard.db walks.txt", 1, &["walks.txt", "line 2", complaint]);
    }
    for text in ["", "# path 5 5 3 9 9 3", "box 0 0 0 1 1 1 0"] {
        dir.write("walks.txt", text);
        dir.refuse("check yard.db walks.txt", 1, &["walks.txt has no walk"]);
    }
}
