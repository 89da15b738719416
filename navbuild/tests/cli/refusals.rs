//! An error names its cause, and changes no file.

use crate::test_folder::{TestFolder, YARD};

#[test]
fn a_wrong_command_line_names_the_option_and_ends_with_2() {
    let dir = TestFolder::new();
    for options in [
        "--cell 0",
        "--cell abc",
        "--cell -0.2",
        "--height nan",
        "--step 2",
        "--slope 90",
        "--max-radius 9",
        "--detail 4",
        "--detail 4 0",
        "--simplify -1 24",
        "--region -1",
        "--area 5 0 1 1",
        "--area 0 0 1 1 --area 0 0 2 2",
        "--threads 0",
        "--thread 2",
        "--up x",
        "--keep windows",
        "--layers 0",
        "--save-world world.db",
    ] {
        dir.refuse(&format!("yard.obj yard.db {options}"), 2, &[options.split(' ').next().unwrap()]);
    }
    dir.refuse("yard.obj yard.db --map-world 3", 2, &["--map <PATH>"]);
    dir.refuse("yard.obj", 2, &["OUTPUT"]);
    dir.refuse("", 2, &["Usage"]);
}

#[test]
fn a_bad_input_is_named_with_the_place_in_it() {
    let dir = TestFolder::with_town();
    let town = dir.read("world.db");
    dir.write("cut.db", &town[..town.len() - 40]);
    dir.write("commas.obj", YARD.replace("v 30 2 0", "v 30,5 2 0"));
    dir.write("empty.obj", "");
    dir.write("notes.txt", "Dear diary\n");
    dir.write("map.cadb", b"cadf\x02\0\0\0\x01\0\0\0");
    dir.write("map.pwn", "CreateObject(700, 1.0, 2.0, 3.0, 0.0, 0.0, 0.0);");
    dir.write("noise.bin", [7, 200, 0, 1]);
    dir.refuse("cut.db new.db", 1, &["cut.db", "the pedestrian graph, at byte", "cut short"]);
    dir.refuse("commas.obj new.db", 1, &["commas.obj", "line 3", "comma"]);
    dir.refuse("empty.obj new.db", 1, &["empty.obj", "is empty"]);
    dir.refuse("notes.txt new.db", 1, &["notes.txt", "line 1", "the input must be"]);
    dir.refuse("map.cadb new.db", 1, &["map.cadb", "placement 0, at byte 12", "cut short"]);
    dir.refuse("map.pwn new.db", 1, &["map.pwn", "--map"]);
    dir.refuse("yard.obj new.db --layers 1", 1, &["yard.obj", "--layers"]);
    dir.refuse("noise.bin new.db", 1, &["noise.bin", "unknown kind"]);
    dir.refuse("missing.db new.db", 1, &["missing.db"]);
    dir.refuse(". new.db", 1, &["folder"]);
    dir.refuse("world.db new.db --up y", 1, &["world.db", "--up"]);
}

#[test]
fn a_file_of_another_kind_is_never_replaced() {
    let dir = TestFolder::baked();
    dir.write("notes.txt", "Dear diary\n");
    dir.refuse("yard.db yard.obj", 1, &["yard.obj", "not a navigation mesh"]);
    dir.refuse("yard.obj ./yard.obj", 1, &["same file"]);
    dir.refuse("yard.db yard.db", 1, &["same file"]);
    dir.refuse("yard.obj yard.db --dump notes.txt", 1, &["notes.txt", "not a dump"]);
    dir.refuse("yard.obj new.db --dump new.db", 1, &["same file"]);
    dir.refuse("draw yard.db yard.obj", 1, &["yard.obj", "not an OBJ export"]);
}

#[test]
fn the_output_is_checked_before_the_input_is_read() {
    let dir = TestFolder::new();
    dir.refuse("missing.db yard.obj", 1, &["yard.obj"]);
    dir.refuse("missing.db nowhere/yard.db", 1, &["nowhere"]);
    dir.refuse("missing.db nowhere/", 1, &["nowhere"]);
    dir.refuse("missing.db .", 1, &["folder"]);
}

#[test]
fn a_damaged_mesh_is_refused_by_every_command_and_can_be_baked_over() {
    let dir = TestFolder::baked();
    let whole = dir.read("yard.db");
    dir.write("yard.db", &whole[..whole.len() - 1]);
    for command in ["verify yard.db", "info yard.db", "query yard.db", "draw yard.db yard.png"] {
        dir.refuse(command, 1, &["cannot load yard.db"]);
    }
    dir.succeed("yard.obj yard.db");
    assert!(dir.read("yard.db") == whole);
}

#[cfg(unix)]
#[test]
fn a_rebake_keeps_links_and_permissions() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let dir = TestFolder::baked();
    let mode = |name| fs::metadata(dir.path(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!(mode("yard.db"), mode("yard.obj"), "a new mesh is as readable as any new file");

    symlink("yard.db", dir.path("link.db")).unwrap();
    fs::set_permissions(dir.path("yard.db"), Permissions::from_mode(0o640)).unwrap();
    dir.succeed("yard.obj link.db --region 5");
    assert_eq!(dir.json("info yard.db --json")["settings"]["region"], 5);
    assert_eq!(mode("yard.db"), 0o640);

    fs::set_permissions(dir.path("yard.db"), Permissions::from_mode(0o444)).unwrap();
    dir.refuse("yard.obj yard.db", 1, &["read-only"]);
}

#[test]
fn a_reader_that_has_gone_ends_the_run_quietly() {
    let dir = TestFolder::baked();
    for arguments in ["info yard.db", "query yard.db nearest 5 5 3", "yard.obj new.db --json"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = dir.command(arguments).stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(status.code(), Some(0), "{arguments}");
    }
    assert!(dir.read("new.db") == dir.read("yard.db"));
}
