//! The meshes of 3DAndreas and Detour as inputs.

use a3dnav::detour::Link;
use serde_json::json;

use crate::detour::{file_of_3dandreas, tile_set, two_rooms, y_up};
use crate::test_folder::{TestFolder, assert_near};

#[test]
fn every_kind_of_file_gives_the_same_mesh_and_is_never_replaced() {
    let (dir, tiles) = (TestFolder::new(), two_rooms());
    let meshes = [file_of_3dandreas(&tiles), tile_set(&tiles, 4), tile_set(&tiles, 8)].map(|file| {
        dir.write("old.db", file);
        dir.succeed("old.db new.db");
        dir.read("new.db")
    });
    assert!(meshes[0] == meshes[1] && meshes[1] == meshes[2]);
    assert_near(&dir.json("query new.db path 31 0 11 54 0 11")["length"], &[23.0], 0.01);
    assert_eq!(dir.json("query new.db path 31 0 11 54 0 11 radius=0.5")["status"], "partial");
    assert!(dir.succeed("info new.db").0.contains("Margin    0.35 m"));
    dir.refuse("info old.db", 1, &["convert it first, with navbuild old.db"]);
    dir.refuse("old.db old.db", 1, &["old.db"]);
    dir.refuse("yard.obj old.db", 1, &["old.db"]);
}

#[test]
fn options_are_obeyed_or_refused() {
    let dir = TestFolder::new();
    dir.write("old.db", file_of_3dandreas(&two_rooms()));
    dir.write("map.pwn", "CreateObject(1, 0, 0, 0, 0, 0, 0);");
    for (options, named) in [
        ("--map map.pwn", "--map"),
        ("--omit-loose", "--omit-loose"),
        ("--up z", "--up"),
        ("--step 0.3", "--step"),
        ("--layers 1", "--layers"),
        ("--area 500 500 600 600", "--area"),
    ] {
        dir.refuse(&format!("old.db new.db {options}"), 1, &["old.db", named]);
    }
    dir.succeed("old.db new.db --area 1 1 2 2 --max-radius 2 --up y");
    assert_near(&dir.json("info new.db --json")["areas"][0]["size"], &[8.4 * 5.0], 0.01);
    assert_near(&dir.json("query new.db nearest 30 2 10 radius=2")["point"], &[31.65, 2.0, 10.0], 0.02);
}

#[test]
fn links_are_kept_and_what_is_left_out_is_counted() {
    let (dir, mut tiles) = (TestFolder::new(), two_rooms());
    let (from, to) = ([39.0, 4.0, 10.0], [46.0, 4.0, 10.0]);
    let link = Link { from: y_up(from), to: y_up(to), radius: 0.6, one_way: true, area: 5, flags: 8 };
    tiles[0].links = vec![link, Link { flags: 8 | 16, ..link }, Link { to: y_up([90.0, 4.0, 10.0]), ..link }];
    (tiles[0].polygons[0].area, tiles[1].polygons[1].flags) = (40, 0);
    dir.write("set.bin", tile_set(&tiles, 4));
    let (_, messages) = dir.succeed("set.bin new.db");
    for line in ["switch them off: 1", "become default: [40]", "left out: the end of the link, (90.00, 4.00"] {
        assert!(messages.contains(line), "{messages}");
    }
    let kept = json!([{"id": 1_000_000_001, "from": from, "to": to, "oneway": true, "cost": 1.0, "world": -1}]);
    assert_eq!(dir.json("info new.db --json")["links"], kept);
}

#[test]
fn a_cut_file_is_refused_with_its_name_and_offset() {
    let (dir, whole) = (TestFolder::new(), file_of_3dandreas(&two_rooms()));
    dir.write("old.db", &whole[..300]);
    dir.refuse("old.db new.db", 1, &["old.db", "tile 0, at byte 60", "cut short"]);
}
