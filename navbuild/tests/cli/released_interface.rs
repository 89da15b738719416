//! Every subcommand, flag, query and JSON field of release 0.1.0 still works. Add to these lists, and never change an
//! entry.

use navbuild::town;
use serde_json::{Value, json};

use crate::game_folder::{WATER, install_world};
use crate::other_inputs::PNAV;
use crate::released_meshes::release_folder;

/// Together they have every subcommand, flag and named value of a flag.
const COMMAND_LINES: [&str; 33] = [
    "--help",
    "-h",
    "--version",
    "-V",
    "help",
    "help draw",
    "world.db out.db --threads 1 --area -40 -20 40 20 --cell 0.25 --detail 3 0.4 --simplify 1.5 20 --region 8",
    "world.db out.db --height 2 --step 0.5 --slope 40 --max-radius 0.8 --no-areas",
    "world.db out.db --volumes volumes.txt --links links.txt --update --dump dump.txt --json",
    "world.db out.db --map map.pwn --map map.pwn --map-world 3 --water water.dat",
    "world.db out.db --keep doors,road-blocks --omit-loose",
    "game out.db --save-world saved.db --area 1 1 2 2",
    "yard.obj out.db --up y",
    "upright.obj out.db --up z",
    "level.pnav out.db --layers 1,2",
    "query navmesh.db",
    "query navmesh.db --time nearest 0 0 11",
    "info navmesh.db",
    "info navmesh.db --json",
    "verify navmesh.db",
    "draw navmesh.db out.obj",
    "draw navmesh.db out.png --size 200 --area -40 -20 40 20 --heights 9 11",
    "draw navmesh.db out.svg --radius 0.5 --path -30 0 11 20 0 11",
    "draw navmesh.db out.svg --colour height",
    "draw navmesh.db out.svg --colour area",
    "draw navmesh.db out.svg --colour island",
    "draw navmesh.db out.svg --color island",
    "why navmesh.db -30 0 11 20 0 11",
    "why navmesh.db -30 0 11 20 0 11 radius=0.5 max_length=60 --draw why.svg",
    "why navmesh.db -30 0 11 30 0 11 --edits edits.txt",
    "check navmesh.db walks.txt",
    "demo",
    "demo elsewhere",
];

/// Asserts that `found` has each field of `shape`, with a value of the same type.
///
/// The first element of an array in `shape` stands for all. An integer there demands an integer.
#[track_caller]
fn assert_has_shape(found: &Value, shape: &Value) {
    fn has_shape(found: &Value, shape: &Value) -> bool {
        match (found, shape) {
            (Value::Object(found), Value::Object(shape)) => {
                shape.iter().all(|(name, shape)| found.get(name).is_some_and(|found| has_shape(found, shape)))
            }
            (Value::Array(found), Value::Array(shape)) => {
                found.len() >= shape.len() && found.iter().all(|found| has_shape(found, &shape[0]))
            }
            (Value::Number(found), Value::Number(shape)) => shape.is_f64() || !found.is_f64(),
            _ => std::mem::discriminant(found) == std::mem::discriminant(shape),
        }
    }
    assert!(has_shape(found, shape), "{found} lacks the shape {shape}");
}

#[test]
fn each_released_command_line_succeeds() {
    let dir = release_folder();
    install_world(&dir, &town::build());
    dir.write("water.dat", WATER);
    dir.write("level.pnav", PNAV);
    dir.write("upright.obj", "v 0 0 2\nv 30 0 2\nv 30 30 2\nf 1 2 3");
    dir.write("edits.txt", "link 20 0 11 30 0 11");
    dir.write("walks.txt", "path -30 0 11 20 0 11 radius=0.5 max_length=60");
    for line in COMMAND_LINES {
        dir.succeed(line);
    }
    for file in ["dump.txt", "saved.db", "out.obj", "out.png", "why.svg", "demo/navmesh.png", "elsewhere/world.db"] {
        assert!(!dir.read(file).is_empty(), "{file}");
    }
}

#[test]
fn a_bakes_summary_and_info_have_their_released_fields() {
    let dir = release_folder();
    let summary = json!({"tiles": 0, "rebuilt": 0, "polygons": 0, "bytes": 0, "seconds": 0.0});
    assert_has_shape(&dir.json("world.db out.db --json"), &summary);
    let mapped = dir.json("world.db out.db --json --map map.pwn --area -40 -20 40 20");
    assert_has_shape(&mapped, &summary);
    assert_has_shape(&mapped, &json!({"objects": 0, "removals": 0, "unreadable": 0}));
    assert_has_shape(&dir.json("info out.db --json"), &json!({"settings": {"area": [0.0, 0.0, 0.0, 0.0]}}));

    let point = [0.0; 3];
    let info = json!({
        "settings": {
            "cell": 0.0, "height": 0.0, "step": 0.0, "slope": 0.0, "max_radius": 0.0, "margin": 0.0,
            "detail": [0.0, 0.0], "simplify": [0.0, 0.0], "region": 0, "area": null, "no_areas": false,
        },
        "tiles": 0, "polygons": 0, "memory": 0,
        "areas": [{"name": "", "size": 0.0, "polygons": 0}],
        "islands": [{"size": 0.0, "polygons": 0, "runs_on": false, "min": point, "max": point}],
        "links": [{"id": 0, "from": point, "to": point, "oneway": false, "cost": 0.0, "world": 0}],
    });
    assert_has_shape(&dir.json("info navmesh.db --json"), &info);
}

#[test]
fn each_released_query_and_option_gives_its_released_status_and_fields() {
    let xyz = [0.0; 3];
    let (bare, point, id) = (&json!({}), &json!({"point": xyz}), &json!({"id": 0}));
    let path = &json!({"points": [xyz], "length": 0.0});
    let linked_path = &json!({"points": [xyz], "length": 0.0, "links": [{"id": 0, "from": 0}]});
    let exchanges = [
        ("nearest 0 0 11", "found", point),
        ("nearest 45 0 11", "none", bare),
        ("nearest 45 0 11 reach=12 radius=0.5", "found", point),
        ("random 0 0 11 20 min=5 seed=1", "found", point),
        ("random 45 0 11 2", "none", bare),
        ("ray -30 0 11 20 0 11", "clear", bare),
        ("ray 20 0 11 30 0 11", "blocked", point),
        ("path -30 0 11 20 0 11 simplify=off cost.road=2 cost.12=3", "complete", path),
        ("path -30 0 11 20 0 11 avoid=road,area12", "partial", path),
        ("path 45 0 11 20 0 11", "start_off_mesh", bare),
        ("path 20 0 11 45 0 11", "goal_off_mesh", bare),
        ("path -30 8 11 20 6 11 budget=1", "over_budget", path),
        ("path -30 8 11 20 6 11 max_points=2", "truncated", path),
        ("path -30 0 11 80 0 11 world=3", "complete", linked_path),
        ("reachable 28 0 11 65 0 11", "yes", bare),
        ("reachable 28 0 11 65 0 11 links=off", "no", bare),
        ("box 70 0 11 6 1 2 0 world=7", "ok", id),
        ("move 1 0 0 11 heading=90", "ok", bare),
        ("reachable -30 0 11 20 0 11 world=7", "no", bare),
        ("switch 1 off", "ok", bare),
        ("reachable -30 0 11 20 0 11 world=7", "yes", bare),
        ("switch 1 on", "ok", bare),
        ("remove 1", "ok", bare),
        ("box 70 0 11 2 2 3 0 area=grass", "ok", id),
        ("cylinder 70 0 11 1 2 world=7", "ok", id),
        ("cylinder 70 0 11 1 2 area=sand", "ok", id),
        ("link 20 0 11 30 0 11 world=7 oneway=on cost=2", "ok", id),
        ("nonsense", "error", &json!({"message": ""})),
    ];
    let lines = exchanges.map(|(line, ..)| line).join("\n");
    let (output, _) = release_folder().run("query navmesh.db --time", lines.as_bytes(), 0);
    assert_eq!(output.lines().count(), exchanges.len());
    for (answer, (line, status, shape)) in output.lines().zip(exchanges) {
        let answer: Value = serde_json::from_str(answer).unwrap();
        assert_eq!(answer["status"], status, "{line}: {answer}");
        assert_has_shape(&answer, shape);
        assert!(status == "error" || answer["ns"].is_u64(), "{line}: {answer}");
    }
}
