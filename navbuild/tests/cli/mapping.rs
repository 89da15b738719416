//! A server's own objects, removals and models.

use a3dnav::{Mesh, Point, Pose, World};
use navbuild::input::mapping::sources;
use navbuild::world_db::{Dynamics, Placement, WorldDb};

use crate::formats::{binary_ipl, block, col, dff};
use crate::game_folder::{quaternion, text_ipl, upright};
use crate::test_folder::TestFolder;

/// Ground from (0, -10) to (100, 10) at height 10, with a post, model 2, at x = 10, 20 and 30; the last is in interior
/// 3.
/// Model 3 is a door and model 4 is loose.
fn street() -> TestFolder {
    let (dir, mut world) = (TestFolder::new(), WorldDb::default());
    let dynamics =
        |response| Some(Dynamics { physics: [5.0, 5.0, 1.0, 0.1, 50.0, 0.0, 1.0], behaviour: [0, response, 0, 0] });
    world.models.insert(1, (block([0.0, -10.0, 9.0], [100.0, 10.0, 10.0]), None));
    world.models.extend([(2, None), (3, dynamics(6)), (4, dynamics(0))].map(|(id, dynamics)| (id, (post(), dynamics))));
    world.placements = vec![upright(1, [0.0; 3]), upright(2, [10.0, 0.0, 10.0]), upright(2, [20.0, 0.0, 10.0])];
    world.placements.push(Placement { interior: 3, ..upright(2, [30.0, 0.0, 10.0]) });
    let mut bytes = Vec::new();
    world.write(&mut bytes).unwrap();
    dir.write("world.db", bytes);
    dir
}

fn post() -> a3dnav::scenery::Collision {
    block([-1.0, -1.0, 0.0], [1.0, 1.0, 3.0])
}

/// Bakes, and returns the multiples of 10 m along the street at which something stands, and the messages.
fn posts(dir: &TestFolder, options: &str) -> (Vec<u32>, String) {
    let (_, messages) = dir.succeed(&format!("world.db mesh.db {options}"));
    let rays: String = (1..10).map(|tens| format!("ray {tens}0 -5 11 {tens}0 5 11\n")).collect();
    let answers = dir.run("query mesh.db", rays.as_bytes(), 0).0;
    ((10..).step_by(10).zip(answers.lines()).filter(|it| it.1.contains("blocked")).map(|it| it.0).collect(), messages)
}

fn object(model: i32, x: u32, world: &str) -> String {
    format!("CreateDynamicObject({model}, {x}.0, 0.0, 10.0, 0.0, 0.0, 0.0, {world});\n")
}

#[track_caller]
fn assert_says(messages: &str, lines: &[&str]) {
    for line in lines {
        assert!(messages.replace('\\', "/").contains(line), "{line} is not in {messages}");
    }
}

#[test]
fn a_removal_takes_the_games_origins_within_its_sphere_and_no_objects() {
    let dir = street();
    let mta = |more| format!("<map><removeWorldObject posX='25' posY='0' posZ='10' radius='5' {more}/></map>");
    for (map, left) in [
        ("RemoveBuildingForPlayer(playerid, 2, 10.0, 3.0, 14.0, 5.0);".to_owned(), &[20, 30][..]),
        ("RemoveBuildingForPlayer(playerid, 2, 10.0, 3.0, 14.1, 5.0);".to_owned(), &[10, 20, 30]),
        ("RemoveBuildingForPlayer(playerid, 3, 10.0, 0.0, 10.0, 50.0);".to_owned(), &[10, 20, 30]),
        (object(2, 40, "-1") + "RemoveBuildingForPlayer(playerid, -1, 30.0, 0.0, 10.0, 15.0);", &[10, 40]),
        (mta("model='2'"), &[10, 30]),
        (mta("model='2' interior='3'"), &[10, 20]),
        (mta("model='7' lodModel='2' interior='-1'"), &[10]),
    ] {
        dir.write("map.txt", &map);
        assert_eq!(posts(&dir, "--map map.txt").0, left, "{map}");
    }
}

#[test]
fn options_choose_among_the_objects() {
    let dir = street();
    let objects = [(2, 40, "-1"), (2, 50, "0"), (2, 60, "7"), (2, 70, "BANK"), (3, 80, "-1"), (4, 90, "-1")];
    dir.write("map.pwn", objects.map(|(model, x, world)| object(model, x, world)).concat());
    let (found, messages) = posts(&dir, "--map map.pwn");
    assert_eq!(found[3..], [40, 50, 70, 90]);
    assert_says(&messages, &["map.pwn:4: the world \"BANK\"", "placed: 4 of 6", "--map-world: 1", "swing: 1"]);
    assert_eq!(posts(&dir, "--map map.pwn --map-world 7 --keep doors --omit-loose").0[3..], [40, 60, 70, 80]);
}

#[test]
fn a_folder_is_read_by_content_and_the_report_names_what_was_left() {
    let dir = street();
    dir.write(
        "maps/a.map",
        object(2, 40, "-1") + &object(555, 50, "-1").repeat(3) + "CreateObject(2, x, y, z, 0, 0, 0);",
    );
    dir.write("maps/deep/b.pwn", "<map>\n<object model='2' posX='60' posY='0' posZ='10'/>\n<object model='2' posX='1e6' posY='0' posZ='0'/></map>");
    dir.write(
        "maps/c.inc",
        "RemoveBuildingForPlayer(id, 2, 10, 0, 10, 1); RemoveBuildingForPlayer(id, 9, 0, 0, 0, 1);",
    );
    dir.write("maps/.git/old.pwn", object(2, 70, "-1"));
    dir.write("maps/meta.xml", "<meta><map src='a.map'/></meta>");
    dir.write("maps/mode.amx", b"\x38\x01\0\0\xE0\xF1\x08\x08\x04\0\x08\0\x60\0\0\0");
    let options = "--map maps --map ./maps/a.map";
    let (found, messages) = posts(&dir, options);
    assert_eq!(found, [20, 30, 40, 60]);
    assert_says(
        &messages,
        &[
            "maps/a.map:2: model 555 has no collision: the input has none for it (and at 2 more)",
            "maps/a.map:5: not read: CreateObject: x is \"x\"",
            "maps/deep/b.pwn:3: not read: a face reaches (999999.00",
            "Objects placed: 2 of 5",
            "Placements removed: 1, by 2 removals",
        ],
    );
    let summary = dir.json(&format!("world.db mesh.db --json {options}"));
    assert_eq!(["objects", "removals", "unreadable"].map(|field| summary[field].as_u64()), [5, 2, 2].map(Some));
    assert_eq!(dir.json("world.db mesh.db --json").get("objects"), None);

    assert_says(&posts(&dir, "--map yard.obj").1, &["yard.obj holds no objects"]);
    dir.refuse("world.db mesh.db --map maps/mode.amx", 1, &["mode.amx", "neither Pawn"]);
    dir.refuse("world.db mesh.db --map lost.pwn", 1, &["lost.pwn"]);
}

#[test]
fn custom_models_bring_their_collision_from_dff_or_col() {
    let dir = street();
    let add = |world, id, name| format!("AddSimpleModel({world}, 2, {id}, \"{name}.dff\", \"any.txd\");\n");
    dir.write(
        "models/artconfig.txt",
        [add(-1, -1001, "inside"), add(0, -1002, "beside"), add(5, -1003, "inside")].concat(),
    );
    let script =
        [add(-1, -1004, "Huts\\\\Deep"), add(-1, -1005, "bare"), add(-1, -1006, "lost"), add(-1, -1001, "bare")];
    let objects: String = (1..=7).map(|number| object(-1000 - number, 30 + 10 * number as u32, "-1")).collect();
    dir.write("gamemodes/mode.pwn", script.concat() + &objects);
    for (name, content) in [
        ("inside.dff", dff(Some(&post()))),
        ("inside.col", col(3, "inside", 0, &Default::default())),
        ("beside.dff", dff(None)),
        ("BESIDE.col", col(2, "beside", 0, &post())),
        ("huts/deep.DFF", dff(Some(&post()))),
        ("bare.dff", dff(None)),
    ] {
        dir.write(&format!("models/{name}"), content);
    }
    let options = "--map models/artconfig.txt --map gamemodes/mode.pwn";
    let (found, messages) = posts(&dir, options);
    assert_eq!(found[3..], [40, 50, 70]);
    assert_says(
        &messages,
        &[
            "mode.pwn:4: model -1001 is taken from models/artconfig.txt:1",
            "mode.pwn:7: model -1003 has no collision: models/artconfig.txt:3 adds it to another virtual world",
            "mode.pwn:9: model -1005 has no collision: bare.dff holds none",
            "mode.pwn:10: model -1006 has no collision: its file lost.dff was not found",
            "mode.pwn:11: model -1007 has no collision: no AddSimpleModel",
        ],
    );
    dir.write("models/inside.dff", &dff(Some(&post()))[..100]);
    dir.refuse(&format!("world.db mesh.db {options}"), 1, &["mode.pwn:5", "inside.dff", "at byte 12", "cut short"]);
    let (found, messages) = posts(&dir, "--map models --map gamemodes");
    assert_eq!(found[3..], [50, 70]);
    assert_says(&messages, &["mode.pwn:5: model -1001 has no collision: cannot read models/inside.dff"]);
}

#[test]
fn however_it_is_saved_a_map_means_the_same() {
    let dir = street();
    let pawn = format!("// NOTE\n{}\n{}", object(2, 40, "-1"), object(555, 50, "-1"));
    let mta = "<map name='NOTE'>\n<object model='2' posX='40' posY='0' posZ='10'/>\n\n<object model='555' posX='0' posY='0' posZ='0'/></map>\n";
    for text in [&pawn, mta] {
        let noted = |note: &[u8]| text.split("NOTE").map(str::as_bytes).collect::<Vec<_>>().join(note);
        let forms: [Vec<u8>; _] = [
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace(' ', "\t").trim_end().into(),
            format!("\u{feff}{text}").into(),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            noted(b"\xc4\xee\xec \xff caf\xe9"),
        ];
        for form in forms {
            dir.write("map", &form);
            let (found, messages) = posts(&dir, "--map map");
            assert!(
                found == [10, 20, 30, 40] && messages.contains("map:4: model 555"),
                "{}: {messages}",
                form.escape_ascii()
            );
        }
    }
}

#[test]
fn a_map_with_a_stray_control_character_is_read_and_its_damage_named() {
    let dir = street();
    dir.write("maps/a.pwn", object(2, 40, "-1") + &object(2, 50, "-1").replace("50", "5\x010"));
    let (found, messages) = posts(&dir, "--map maps");
    assert_eq!(found, [10, 20, 30, 40]);
    assert_says(&messages, &["maps/a.pwn:2: not read"]);
}

#[test]
fn text_with_nuls_is_refused_by_name_and_reported_in_a_folder() {
    let dir = street();
    let pawn = object(2, 40, "-1");
    let unmarked = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    for form in [
        unmarked(&format!("// дом\n{pawn}"), u16::to_le_bytes),
        unmarked("<map><object model='2' posX='40' posY='0' posZ='10'/></map>", u16::to_be_bytes),
        format!("\0{pawn}").into(),
    ] {
        dir.write("maps/a", form);
        for options in ["maps/a mesh.db", "world.db mesh.db --map maps/a", "world.db mesh.db --links maps/a"] {
            dir.refuse(options, 1, &["maps/a", "NUL characters", "save it as UTF-8"]);
        }
        let (found, messages) = posts(&dir, "--map maps");
        assert_eq!(found, [10, 20, 30]);
        assert_says(&messages, &["maps/a:1: not read: the whole file", "NUL characters", "save it as UTF-8"]);
    }
}

#[test]
fn a_map_of_25_000_objects_is_read_whole_in_any_layout() {
    let dir = street();
    let places = || (0..25_000).map(|index| (200 + index % 160 * 3, index / 160 * 3));
    let calls: Vec<_> = places().map(|(x, y)| format!("CreateObject(2, {x}.0, {y}.0, 10.0, 0.0, 0.0, 0.0)")).collect();
    let elements: String =
        places().map(|(x, y)| format!("<object model='2' posX='{x}' posY='{y}' posZ='9'/>")).collect();
    for text in [calls.join(";\n"), calls.join(", "), format!("<map>{elements}</map>")] {
        dir.write("map", text);
        assert_says(&dir.succeed("world.db mesh.db --map map --area 1 1 2 2").1, &["placed: 25000 of 25000"]);
    }
}

#[test]
fn constants_and_wrappers_come_from_any_file_that_is_not_excluded() {
    let dir = street();
    dir.write("maps/a.pwn", object(2, 40, "ARENA") + "Post(50.0 + STEP);");
    dir.write("z/defs.inc", "#define ARENA 7\nconst STEP = 10;\nPost(Float:x) { CreateObject(2, x, 0, 10, 0, 0, 0); }");
    let (found, messages) = posts(&dir, "--map maps --map z");
    assert!(found[3..] == [60] && !messages.contains("WARN"), "{found:?} {messages}");
    assert_eq!(posts(&dir, "--map maps --map z --exclude defs.inc").0[3..], [40]);
}

#[test]
fn an_ipl_is_a_map_without_its_lods() {
    let dir = street();
    let at = |x| upright(2, [x, 0.0, 10.0]);
    dir.write("maps/a.txt", text_ipl(&[(at(40.0), 1), (at(40.5), -1)]) + "inst\n2, cut short");
    dir.write("maps/b", binary_ipl(&[(at(60.0), 0), (at(70.0), 2), (at(80.0), -1)]));
    let (found, messages) = posts(&dir, "--map maps");
    assert_eq!(found[3..], [40, 60, 70, 80], "the LODs of a stream are rows of another file");
    assert_says(&messages, &["a.txt: objects 1 of 2, not read 1", "a.txt:9: not read: a placement", "are LODs: 1"]);
}

#[test]
fn an_ipls_rotation_is_kept_even_at_a_quarter_turn_about_x() {
    let corners = |angles| {
        let mut world = World::new();
        let model = world.add_model(block([1.0, 2.0, 3.0], [5.0, 7.0, 9.0]).to_model()).unwrap();
        world.place(model, Pose::with_angles(Point::new(0.0, 0.0, 0.0), angles)).unwrap();
        Vec::from_iter(world.triangles().flat_map(|face| face.0))
    };
    for angles in [[0.0, 0.0, 200.0], [30.0, 45.0, 60.0], [90.0, 20.0, 70.0], [-90.0, 90.0, 10.0], [170.0, -100.0, 0.0]]
    {
        let [x, y, z, w] = quaternion(angles);
        let ipl = text_ipl(&[(Placement { inverse_rotation: [-x, -y, -z, w], ..upright(2, [0.0; 3]) }, -1)]);
        let found = sources::parse(&ipl).unwrap().unwrap().objects[0].angles;
        assert!(corners(found).iter().zip(corners(angles)).all(|(a, b)| a.distance(b) < 1e-3), "{angles:?}: {found:?}");
    }
}

#[test]
fn mapping_in_other_forms_is_named_and_a_damaged_file_in_a_folder_is_a_warning() {
    let dir = street();
    dir.write("maps/a.pwn", object(2, 40, "-1"));
    dir.write("maps/b.json", "[{\"model\": 700, \"position\": [1, 2, 3]},\n{\"model\": 700, \"position\": [4, 5, 6]}]");
    dir.write("maps/c.xml", "<level>\n<object model=\"700\" x=\"1\"/></level>");
    dir.write("maps/d.map", "<map>\n<object model='2' posX='50' posY='0' posZ='10'/>\n<obj");
    #[cfg(unix)]
    std::os::unix::fs::symlink("nowhere", dir.path("maps/e.pwn")).unwrap();
    let (found, messages) = posts(&dir, "--map maps");
    assert_eq!(found[3..], [40]);
    let said = ["b.json:1: not read: a row of data", "c.xml:2: not read", "d.map: not read: the whole file: line 3"];
    assert_says(&messages, &said);
    assert_says(&messages, &["Calls not read: 4", if cfg!(unix) { "e.pwn: not read" } else { "" }]);
    dir.refuse("world.db mesh.db --map maps --map maps/d.map", 1, &["d.map", "line 3"]);
}

#[test]
fn the_report_counts_by_file_and_groups_repeats_unless_it_is_verbose() {
    let dir = street();
    for file in 0..12 {
        let calls = (0..50).map(|index| format!("CreateObject(2, x{index}, 0, 0, 0, 0, 0);\n"));
        dir.write(&format!("maps/{file:02}.pwn"), String::from_iter(calls) + &object(2, 40 + file, "-1"));
    }
    let lines = |options| dir.succeed(&format!("world.db mesh.db --map maps {options}")).1;
    let (grouped, verbose) = (lines(""), lines("--verbose"));
    let counted = "maps/11.pwn: objects 1 of 1, not read 50";
    assert_says(&grouped, &[counted, "(and at 49 more)", "the like at 100 more places", "Calls not read: 600"]);
    assert_eq!([grouped, verbose].map(|messages| messages.matches(": not read: ").count()), [10, 600]);
}

#[test]
fn a_gate_that_another_file_moves_is_named_and_can_be_left_out() {
    let dir = street();
    dir.write("maps/a.pwn", format!("Load() {{\n{}gate = {}}}", object(2, 40, "-1"), object(2, 50, "-1")));
    dir.write("maps/b.pwn", "Open() { MoveDynamicObject(gate, 50.0, 0.0, 0.0, 2.0); }");
    let (found, messages) = posts(&dir, "--map maps");
    assert_eq!(found[3..], [40, 50]);
    assert_says(&messages, &["a.pwn:3: objects that a script moves", "gate (line 3)"]);
    let (found, messages) = posts(&dir, "--map maps --omit-moved");
    assert!(found[3..] == [40] && !messages.contains("WARN") && messages.contains("moves them: 1"), "{messages}");
}

#[test]
fn backups_are_named_and_exclude_leaves_out_files_and_folders() {
    let dir = street();
    let far = String::from_iter((200..205).map(|x| object(2, x, "-1")));
    for (name, text) in [
        ("old_town.pwn", object(2, 40, "-1") + &far),
        ("a.pwn.OLD", object(2, 50, "-1")),
        ("not used/b.pwn", object(2, 60, "-1")),
        ("[events]/c.pwn", object(2, 70, "-1")),
        ("town2.pwn", object(2, 80, "-1") + &far),
    ] {
        dir.write(&format!("maps/{name}"), text);
    }
    let (found, messages) = posts(&dir, "--map maps");
    assert_eq!((&found[3..], messages.matches("backup").count()), (&[40, 50, 60, 70, 80][..], 3), "{messages}");
    let repeat = "town2.pwn: 5 of its objects are also in maps/old_town.pwn";
    assert_says(&messages, &["a.pwn.OLD: by its name", "not used/b.pwn: by its name", repeat]);
    let excluded =
        "--exclude *.old --exclude not?used/ --exclude [events] --exclude .\\maps\\town2.pwn --exclude own.pwn";
    let (found, messages) = posts(&dir, &format!("--map maps {excluded}"));
    assert_eq!((&found[3..], messages.matches("WARN").count()), (&[40][..], 1), "{messages}");
    assert_says(&messages, &["--exclude own.pwn matches nothing"]);
}

#[test]
fn a_custom_model_is_stored_only_if_it_reaches_a_tile_of_the_area() {
    let dir = street();
    dir.write("long.dff", dff(Some(&block([-200.0, -1.0, 0.0], [0.0, 1.0, 3.0]))));
    let origin = |x| {
        dir.write(
            "map.pwn",
            "AddSimpleModel(-1, 2, -1001, \"long.dff\", \"a.txd\");".to_owned() + &object(-1001, x, "-1"),
        );
        let (_, messages) = dir.succeed("world.db mesh.db --map map.pwn --area 1 1 2 2");
        (Mesh::open(dir.path("mesh.db")).unwrap().origin().len(), messages.contains("does not store: 1"))
    };
    dir.succeed("world.db mesh.db");
    let bare = Mesh::open(dir.path("mesh.db")).unwrap().origin().len();
    assert_eq!(origin(400), (bare, true));
    // The tile ends at 38.4 m, and reads a margin beyond that.
    assert!(matches!(origin(239), (size, false) if size > bare));
}
