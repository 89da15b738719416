//! What a bake makes of its input and options.

use a3dnav::Point;
use navbuild::town;
use serde_json::json;

use crate::test_folder::{TestFolder, YARD, assert_near};

const FLAT_WITH_Z_UP: &str = "v 0 0 0\nv 30 0 0\nv 30 30 0\nv 0 30 0\nf 1 2 3 4\n";

#[test]
fn the_summary_is_all_that_standard_output_gets() {
    let dir = TestFolder::new();
    assert_eq!(dir.succeed("yard.obj yard.db").0, "");
    let (summary, info) = (dir.json("yard.obj yard.db --json"), dir.json("info yard.db --json"));
    assert_eq!(summary["bytes"], dir.read("yard.db").len());
    assert_eq!((&summary["tiles"], &summary["polygons"]), (&info["tiles"], &info["polygons"]));
    assert!(summary["rebuilt"].as_u64() >= summary["tiles"].as_u64() && summary["seconds"].is_number(), "{summary}");
}

#[test]
fn neither_threads_nor_the_inputs_name_change_the_bytes() {
    let dir = TestFolder::with_town();
    dir.write("town.obj", dir.read("world.db"));
    dir.succeed("world.db one.db --threads 1");
    dir.succeed("town.obj five.db --threads 5");
    assert!(dir.read("one.db") == dir.read("five.db"));
}

#[test]
fn an_update_writes_what_a_fresh_bake_does_from_any_earlier_file() {
    let dir = TestFolder::with_town();
    let rebuilt =
        |more: &str| dir.json(&format!("world.db town.db --update --json {more}"))["rebuilt"].as_u64().unwrap();
    let all = rebuilt("");
    assert!(all > 4 && rebuilt("") == 0);
    dir.write("volume.txt", "box 10 10 0 2 2 20 0 area=12");
    dir.succeed("world.db fresh.db --volumes volume.txt");
    assert!(rebuilt("--volumes volume.txt") == 1 && dir.read("town.db") == dir.read("fresh.db"));

    dir.write("town.db", &dir.read("town.db")[..500]);
    assert!(dir.succeed("world.db town.db --update --volumes volume.txt").1.contains("town.db is of no use"));
    assert!(dir.read("town.db") == dir.read("fresh.db"));
}

#[test]
fn every_setting_reaches_the_mesh() {
    let dir = TestFolder::new();
    dir.succeed(
        "--area -1e-05 -.5 20 21 yard.obj yard.db --cell 0.25 --detail 3 0.4 --simplify 1.5 12 --region 8 \
         --height 2.1 --step 0.3 --slope 40 --max-radius 0.7 --climb 2 --drop 4 --jump 1",
    );
    let wanted = json!({
        "cell": 0.25, "height": 2.1, "step": 0.3, "slope": 40.0, "max_radius": 0.7, "margin": 0.0, "detail": [3.0, 0.4],
        "simplify": [1.5, 12.0], "region": 8, "area": [-1e-5, -0.5, 20.0, 21.0], "no_areas": false,
        "climb": 2.0, "drop": 4.0, "jump": 1.0,
    });
    assert_eq!(dir.json("info yard.db --json")["settings"], wanted);
}

#[test]
fn a_warning_names_its_option_and_the_bake_goes_on() {
    let dir = TestFolder::new();
    let (_, messages) = dir.succeed("yard.obj yard.db --cell 0.6");
    assert!(messages.starts_with("[WARN] --cell: ") && dir.path("yard.db").exists(), "{messages}");
}

#[test]
fn the_dump_lists_anticlockwise_polygons_that_cover_the_ground() {
    let dir = TestFolder::with_town();
    dir.succeed("world.db town.db --dump town.txt");
    let mut total = 0.0;
    for line in dir.text("town.txt").lines() {
        let numbers: Vec<f64> =
            line.strip_prefix("poly ").unwrap().split(' ').map(|word| word.parse().unwrap()).collect();
        let (corners, rest) = numbers.as_chunks::<3>();
        assert!(rest.is_empty() && (3..=6).contains(&corners.len()), "{line}");
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        total += sides.map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f64>() / 2.0;
    }
    let info = dir.json("info town.db --json");
    let ground: f64 = info["areas"].as_array().unwrap().iter().map(|area| area["size"].as_f64().unwrap()).sum();
    assert!((total / ground - 1.0).abs() < 0.001, "{total} dumped of {ground}");
}

#[test]
fn doors_block_only_when_they_are_kept() {
    let dir = TestFolder::with_town();
    let Point { x, y, z } = town::PARLOUR;
    for (options, status) in [("", "yes"), ("--keep road-blocks", "yes"), ("--keep road-blocks,doors", "no")] {
        let (_, messages) = dir.succeed(&format!("world.db town.db --area -20 -5 0 20 {options}"));
        assert_eq!(messages.contains("Doors left out: 13"), status == "yes", "{messages}");
        assert_eq!(dir.json(&format!("query town.db reachable {x} 0 {z} {x} {y} {z}"))["status"], status);
    }
}

#[test]
fn up_z_takes_the_files_axes_as_the_games() {
    let dir = TestFolder::new();
    dir.write("flat.obj", FLAT_WITH_Z_UP);
    dir.succeed("flat.obj flat.db --up z");
    assert_near(&dir.json("query flat.db nearest 5 25 1")["point"], &[5.0, 25.0, 0.0], 0.03);
}

#[test]
fn a_bake_with_no_ground_writes_nothing_and_says_why() {
    let dir = TestFolder::baked();
    dir.write("sideways.obj", FLAT_WITH_Z_UP);
    dir.write("reversed.obj", YARD.replace("f -4 -3 -2 -1", "f -1 -2 -3 -4"));
    dir.write("tiny.obj", FLAT_WITH_Z_UP.replace("30", "0.3"));
    dir.refuse("sideways.obj yard.db", 1, &["sideways.obj", "--up z"]);
    dir.refuse("yard.obj yard.db --up z", 1, &["--up y"]);
    dir.refuse("reversed.obj yard.db", 1, &["winding"]);
    dir.refuse("tiny.obj yard.db --up z", 1, &["0.09 square metres", "scale"]);
    dir.refuse("yard.obj yard.db --area 500 500 600 600", 1, &["--area lies outside"]);
}

#[test]
fn a_file_on_its_side_gets_a_warning_even_if_a_wall_was_baked() {
    let dir = TestFolder::new();
    dir.write("walled.obj", format!("{FLAT_WITH_Z_UP}v 0 0 3\nv 30 0 3\nf 1 5 6 2\n"));
    assert!(dir.succeed("walled.obj walled.db").1.contains("try --up z"));
    assert!(!dir.succeed("walled.obj walled.db --up z").1.contains("WARN"));
}

#[test]
fn a_volume_that_touches_no_ground_is_named() {
    let dir = TestFolder::new();
    // A ramp that rises from 0 to 10 m.
    dir.write("ramp.obj", "v 0 0 0\nv 30 10 0\nv 30 10 -30\nv 0 0 -30\nf 1 2 3 4");
    let volumes = [
        "box 15 15 5 2 2 1 30",
        "cylinder 15 15 7 1 2",
        "box 3 15 8 2 2 2 0",
        "cylinder 27 15 3 1 2",
        "box 35 35 10 20 1 4 135",
        "box 35 35 10 20 1 4 45",
    ];
    dir.write("volumes.txt", volumes.map(|volume| format!("{volume} area=area12\n")).concat());
    let named = |options| {
        let (_, messages) = dir.succeed(&format!("ramp.obj ramp.db --volumes volumes.txt {options}"));
        Vec::from_iter((1..=6).filter(|line| messages.contains(&format!("line {line}: the volume touches no ground"))))
    };
    assert_eq!(named(""), [3, 4, 5]);
    assert_eq!(named("--area 0 0 10 30"), [3]);
}
