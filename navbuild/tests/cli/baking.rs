//! What a bake makes of its input and options.

use a3dnav::Point;
use navbuild::town;
use serde_json::json;

use crate::workshop::{Workshop, YARD, assert_near};

const FLAT_WITH_Z_UP: &str = "v 0 0 0\nv 30 0 0\nv 30 30 0\nv 0 30 0\nf 1 2 3 4\n";

#[test]
fn the_summary_is_all_that_standard_output_gets() {
    let shop = Workshop::new();
    assert_eq!(shop.succeed("yard.obj yard.db").0, "");
    let (summary, info) = (shop.json("yard.obj yard.db --json"), shop.json("info yard.db --json"));
    assert_eq!(summary["bytes"], shop.read("yard.db").len());
    assert_eq!((&summary["tiles"], &summary["polygons"]), (&info["tiles"], &info["polygons"]));
    assert!(summary["rebuilt"].as_u64() >= summary["tiles"].as_u64() && summary["seconds"].is_number(), "{summary}");
}

#[test]
fn neither_threads_nor_the_inputs_name_change_the_bytes() {
    let shop = Workshop::with_town();
    shop.write("town.obj", shop.read("world.db"));
    shop.succeed("world.db one.db --threads 1");
    shop.succeed("town.obj five.db --threads 5");
    assert!(shop.read("one.db") == shop.read("five.db"));
}

#[test]
fn an_update_writes_what_a_fresh_bake_does_from_any_earlier_file() {
    let shop = Workshop::with_town();
    let rebuilt =
        |more: &str| shop.json(&format!("world.db town.db --update --json {more}"))["rebuilt"].as_u64().unwrap();
    let all = rebuilt("");
    assert!(all > 4 && rebuilt("") == 0);
    shop.write("volume.txt", "box 10 10 0 2 2 20 0 area=12");
    shop.succeed("world.db fresh.db --volumes volume.txt");
    assert!(rebuilt("--volumes volume.txt") == 1 && shop.read("town.db") == shop.read("fresh.db"));

    shop.write("town.db", &shop.read("town.db")[..500]);
    assert!(shop.succeed("world.db town.db --update --volumes volume.txt").1.contains("town.db is of no use"));
    assert!(shop.read("town.db") == shop.read("fresh.db"));
}

#[test]
fn every_setting_reaches_the_mesh() {
    let shop = Workshop::new();
    shop.succeed(
        "--area -1e-05 -.5 20 21 yard.obj yard.db --cell 0.25 --detail 3 0.4 --simplify 1.5 12 --region 8 \
         --height 2.1 --step 0.3 --slope 40 --max-radius 0.7",
    );
    let wanted = json!({
        "cell": 0.25, "height": 2.1, "step": 0.3, "slope": 40.0, "max_radius": 0.7, "margin": 0.0, "detail": [3.0, 0.4],
        "simplify": [1.5, 12.0], "region": 8, "area": [-1e-5, -0.5, 20.0, 21.0], "no_areas": false,
    });
    assert_eq!(shop.json("info yard.db --json")["settings"], wanted);
}

#[test]
fn a_warning_names_its_option_and_the_bake_goes_on() {
    let shop = Workshop::new();
    let (_, messages) = shop.succeed("yard.obj yard.db --cell 0.6");
    assert!(messages.starts_with("[WARN] --cell: ") && shop.path("yard.db").exists(), "{messages}");
}

#[test]
fn the_dump_lists_anticlockwise_polygons_that_cover_the_ground() {
    let shop = Workshop::with_town();
    shop.succeed("world.db town.db --dump town.txt");
    let mut total = 0.0;
    for line in shop.text("town.txt").lines() {
        let numbers: Vec<f64> =
            line.strip_prefix("poly ").unwrap().split(' ').map(|word| word.parse().unwrap()).collect();
        let (corners, rest) = numbers.as_chunks::<3>();
        assert!(rest.is_empty() && (3..=6).contains(&corners.len()), "{line}");
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        total += sides.map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f64>() / 2.0;
    }
    let info = shop.json("info town.db --json");
    let ground: f64 = info["areas"].as_array().unwrap().iter().map(|area| area["size"].as_f64().unwrap()).sum();
    assert!((total / ground - 1.0).abs() < 0.001, "{total} dumped of {ground}");
}

#[test]
fn doors_block_only_when_they_are_kept() {
    let shop = Workshop::with_town();
    let Point { x, y, z } = town::PARLOUR;
    for (options, status) in [("", "yes"), ("--keep road-blocks", "yes"), ("--keep road-blocks,doors", "no")] {
        let (_, messages) = shop.succeed(&format!("world.db town.db --area -20 -5 0 20 {options}"));
        assert_eq!(messages.contains("Doors left out: 13"), status == "yes", "{messages}");
        assert_eq!(shop.json(&format!("query town.db reachable {x} 0 {z} {x} {y} {z}"))["status"], status);
    }
}

#[test]
fn up_z_takes_the_files_axes_as_the_games() {
    let shop = Workshop::new();
    shop.write("flat.obj", FLAT_WITH_Z_UP);
    shop.succeed("flat.obj flat.db --up z");
    assert_near(&shop.json("query flat.db nearest 5 25 1")["point"], &[5.0, 25.0, 0.0], 0.03);
}

#[test]
fn a_bake_with_no_ground_writes_nothing_and_says_why() {
    let shop = Workshop::baked();
    shop.write("sideways.obj", FLAT_WITH_Z_UP);
    shop.write("reversed.obj", YARD.replace("f -4 -3 -2 -1", "f -1 -2 -3 -4"));
    shop.write("tiny.obj", FLAT_WITH_Z_UP.replace("30", "0.3"));
    shop.refuse("sideways.obj yard.db", 1, &["sideways.obj", "--up z"]);
    shop.refuse("yard.obj yard.db --up z", 1, &["--up y"]);
    shop.refuse("reversed.obj yard.db", 1, &["winding"]);
    shop.refuse("tiny.obj yard.db --up z", 1, &["0.09 square metres", "scale"]);
    shop.refuse("yard.obj yard.db --area 500 500 600 600", 1, &["--area lies outside"]);
}

#[test]
fn a_file_on_its_side_gets_a_warning_even_if_a_wall_was_baked() {
    let shop = Workshop::new();
    shop.write("walled.obj", format!("{FLAT_WITH_Z_UP}v 0 0 3\nv 30 0 3\nf 1 5 6 2\n"));
    assert!(shop.succeed("walled.obj walled.db").1.contains("try --up z"));
    assert!(!shop.succeed("walled.obj walled.db --up z").1.contains("WARN"));
}
