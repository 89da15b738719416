//! The water of a `.cadb`, and `.pnav` files.

use navbuild::world_db::WorldDb;

use crate::formats::{block, cadb};
use crate::game_folder::upright;
use crate::test_folder::{TestFolder, assert_near};

/// Two squares of 10 m with Y up: a road on layer 1 at height 2, and east of it a lawn on layer 2.
pub const PNAV: &str = "pnav 1 # two squares\n\
    v 0 2 0\nv 10 2 0\nv 10 2 -10\nv 0 2 -10\nv 20 2 0\nv 20 2 -10\n\
    tri 0 1 2 area=2 layers=1\ntri 0 3 2 area=2 layers=1\ntri 1 4 5 area=4 mask=0x2\ntri 1 2 5 area=4 layers=2,3\n\
    link 1 2 -1 19 2 -1 cost=2 snap=0.5 bidirectional=false layers=2\n";

#[test]
fn a_cadb_has_sea_under_the_open_sky_until_it_is_given_water() {
    let (dir, mut world) = (TestFolder::new(), WorldDb::default());
    world.models.insert(1, (block([-10.0, -10.0, -1.0], [10.0, 10.0, 0.0]), None));
    // A sea bed, the floor and roof of a tunnel at sea level, and the bed of a lake.
    world.placements =
        [[0.0, 0.0, -3.0], [30.0, 0.0, -3.0], [30.0, 0.0, 6.0], [60.0, 0.0, 20.0]].map(|at| upright(1, at)).into();
    dir.write("map.cadb", cadb(&world));
    dir.write("water.dat", "45 -50 25 0 0 0 0  45 50 25 0 0 0 0  150 0 25 0 0 0 0  1");
    for (options, dry) in [("", [false, true, true]), ("--water water.dat", [true, true, false])] {
        let (_, messages) = dir.succeed(&format!("map.cadb mesh.db {options}"));
        assert_eq!(messages.contains("the sea is taken to lie at height 0"), options.is_empty(), "{messages}");
        let is_dry = |at| dir.json(&format!("query mesh.db nearest {at} reach=1"))["status"] == "found";
        assert_eq!(["0 0 -2", "30 0 -2", "60 0 21"].map(is_dry), dry, "{options}");
    }
    assert!(dir.succeed("map.cadb mesh.db --omit-loose").1.contains("does not say which objects are loose"));
    dir.refuse("map.cadb mesh.db --water yard.obj", 1, &["yard.obj", "not a water.dat"]);
}

#[test]
fn a_pnav_is_ground_up_to_its_edges_with_its_areas_and_layers() {
    let dir = TestFolder::new();
    dir.write("level.txt", format!("\u{feff}{}", PNAV.replace('\n', "\r\n")));
    let areas = |options: &str| {
        dir.succeed(&format!("level.txt mesh.db {options}"));
        let info = dir.json("info mesh.db --json");
        info["areas"]
            .as_array()
            .unwrap()
            .iter()
            .map(|area| area["name"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(areas("--layers 2"), ["grass"]);
    assert_eq!(areas(""), ["road", "grass"]);
    assert_near(&dir.json("query mesh.db path 1 5 3 19 5 3")["length"], &[18.0], 0.01);
    assert_near(&dir.json("query mesh.db nearest 5 11 2 radius=0")["point"], &[5.0, 10.0, 2.0], 0.1);
    dir.refuse("level.txt mesh.db --layers 9", 1, &["level.txt", "--layers"]);
    dir.refuse("level.txt mesh.db --up z", 1, &["level.txt", "line 8", "--up"]);
}
