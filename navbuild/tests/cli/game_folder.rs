//! The game's folder, and the databases made from it.

use std::fs;
use std::sync::Arc;

use a3dnav::scenery::{EVERYWHERE, Scenery, Stage};
use a3dnav::{Baker, Database, Mesh};
use navbuild::input::game;
use navbuild::town::{self, HILLTOP, PARLOUR, ROOF};
use navbuild::world_db::{Link, Placement, WorldDb};

use crate::formats::{self, binary_ipl, block, col, img};
use crate::test_folder::{TestFolder, assert_near};

pub const WATER: &str = "processed\r\n\
    100.0 100.0 0.0 0 0 0.25 0\t-100.9 -100.0 0.0 0 0 0.25 0\t-100.0 100.0 0.0 0 0 0.25 0\t100.0 -100.0 0.0 0 0 0 0  1\r\n";
pub const SURFACES: &str = "# name group\r\nTARMAC ROAD 1.0 -0.25 DEFAULT SPARKS \
    0 1 0 0  0 0 0 0  0 0 0 0  3 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0  1 SPARKS TARMAC\r\n";
pub const OBJECTS: &str = "; caf\u{e9}\r\nCARTON,\t20.0,\t20.0\t0.99, 0.03, 50.0, 0.0, 2.5, 0, 2, 1, 0, 0\r\n\
    m_door 5.0, 5.0 0.98, 0.1, 50.0, 0.0, 1.0, 0, 6, 0, 0, 0\r\n*** the game stops here\r\n\
    post 20.0, 20.0 0.99, 0.03, 50.0, 0.0, 2.5, 0, 2, 1, 0, 0\r\n";
pub const LIST: &str = "# the map\r\nIMG DATA\\SCRIPT\\SCRIPT.IMG\r\nIDE DATA\\MAPS\\TOWN.IDE\r\nSPLASH loadsc2\r\n\
    IPL DATA\\MAPS\\TOWN.IPL\r\nEXIT\r\nIPL DATA\\MAPS\\LOST.IPL\r\n";

pub fn upright(model: u16, position: [f32; 3]) -> Placement {
    Placement { model, interior: 0, position, inverse_rotation: [0.0, 0.0, 0.0, 1.0] }
}

pub fn text_ipl(placements: &[(Placement, i32)]) -> String {
    let row = |(Placement { model, interior, position: [x, y, z], inverse_rotation: [i, j, k, w] }, lod): &(_, _)| {
        format!("{model}, any, {}, {x}, {y}, {z}, {i}, {j}, {k}, {w}, {lod}\r\n", 1024 + u32::from(*interior))
    };
    format!("cull\r\n1, 2, 3\r\nend\r\ninst\r\n{}end\r\n", placements.iter().map(row).collect::<String>())
}

/// Writes the folder `game`, with each file's name in another letter case than the game's lists use.
fn install(dir: &TestFolder, ide: &str, ipl: &[(Placement, i32)], archive: &[(&str, Vec<u8>)]) {
    for (name, text) in [
        ("default.dat", ""),
        ("Gta.dat", LIST),
        ("maps/Town.ide", ide),
        ("maps/town.ipl", &text_ipl(ipl)),
        ("Water.dat", WATER),
        ("surfinfo.dat", SURFACES),
        ("object.dat", OBJECTS),
    ] {
        dir.write(&format!("game/Data/{name}"), text);
    }
    dir.write("game/MODELS/GTA3.IMG", img(archive));
    dir.write("game/MODELS/gta_int.img", img(&[]));
}

/// Models cycle through the four versions of COL, and placements alternate between text and binary IPL.
pub fn install_world(dir: &TestFolder, world: &WorldDb) {
    let (mut ide, mut collision) = ("objs\n".to_owned(), Vec::new());
    for (&id, (shapes, dynamics)) in &world.models {
        let name = if dynamics.is_some() { "M_Door".to_owned() } else { format!("M{id}") };
        ide += &format!("{id}, {}, generic, 299, 0\n", name.to_lowercase());
        collision.extend(col(1 + usize::from(id) % 4, &name, 100, shapes));
    }
    let [text, binary] =
        [0, 1].map(|first| world.placements[first..].iter().step_by(2).map(|&it| (it, -1)).collect::<Vec<_>>());
    install(dir, &ide, &text, &[("town.COL", collision), ("TOWN_stream0.ipl", binary_ipl(&binary))]);
}

/// The quaternion of an object turned by these degrees about X, Y and Z.
pub fn quaternion(degrees: [f32; 3]) -> [f32; 4] {
    let [(sx, cx), (sy, cy), (sz, cz)] = degrees.map(|angle| (angle.to_radians() / 2.0).sin_cos());
    [sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz, cx * cy * sz + sx * sy * cz, cx * cy * cz - sx * sy * sz]
}

#[test]
fn one_town_gives_the_same_walks_from_a_folder_a_world_db_a_cadb_and_a_map() {
    const SLAB: u16 = 900;
    // Two lie across the streets. The third hangs in the air, and its point (1, 2, 3) is in the middle of its top.
    let slabs = [
        ([-28.0, 12.0, 3.0], [100.0, 15.0, -20.0]),
        ([-3.0, 1.5, 4.5], [-80.0, 20.0, 70.0]),
        ([100.0, 200.0, 10.0], [30.0, 45.0, 60.0]),
    ];
    let (dir, mut town) = (TestFolder::new(), town::build());
    town.models.insert(SLAB, (block([-3.0, -2.0, 2.5], [5.0, 6.0, 3.0]), None));
    let save = |name, town: &WorldDb| town.write(&mut fs::File::create(dir.path(name)).unwrap()).unwrap();
    save("bare.db", &town);
    let mut map = String::new();
    for (position @ [x, y, z], angles @ [rx, ry, rz]) in slabs {
        let [i, j, k, w] = quaternion(angles);
        town.placements.push(Placement { inverse_rotation: [-i, -j, -k, w], ..upright(SLAB, position) });
        map += &format!("CreateObject({SLAB}, {x}, {y}, {z}, {rx}, {ry}, {rz});\n");
    }
    dir.write("slabs.pwn", map);
    dir.write("slabs.ipl", text_ipl(&Vec::from_iter(town.placements.iter().rev().take(3).map(|&slab| (slab, -1)))));
    dir.write("town.cadb", formats::cadb(&town));
    save("world.db", &town);
    install_world(&dir, &town);
    // A .cadb has no surface types. Their borders split polygons, so the .cadb is compared with a town that has none.
    for (shapes, _) in town.models.values_mut() {
        let (spheres, boxes) =
            (shapes.spheres.iter_mut().map(|it| &mut it.2), shapes.boxes.iter_mut().map(|it| &mut it.1));
        shapes.faces.iter_mut().map(|it| &mut it.1).chain(spheres).chain(boxes).for_each(|surface| *surface = 0);
    }
    save("plain.db", &town);

    let in_streets = [[-28.0, 18.0, 3.0], [-28.0, 2.0, 3.0], [4.0, 3.0, 3.0], [-14.0, 3.0, 3.0]].map(Into::into);
    let places = [&[HILLTOP, ROOF, PARLOUR][..], &in_streets].concat();
    let mut queries = String::new();
    for (from, to) in places.iter().flat_map(|from| places.iter().map(move |to| (from, to))) {
        queries += &format!("path {} {} {} {} {} {}\n", from.x, from.y, from.z, to.x, to.y, to.z);
    }
    let walks = |input: &str| -> Vec<(String, f64)> {
        dir.succeed(&format!("{input} mesh.db --keep doors --slope 55"));
        let answers = dir.run("query mesh.db", queries.as_bytes(), 0).0;
        let answers = answers.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        answers.map(|walk| (walk["status"].to_string(), walk["length"].as_f64().unwrap())).collect()
    };
    let differ = |a: &[(String, f64)], b: &[(String, f64)]| {
        a.iter().zip(b).filter(|(a, b)| a.0 != b.0 || (a.1 - b.1).abs() > 0.01).count()
    };
    let (bare, wanted) = (walks("bare.db"), walks("world.db"));
    let mesh = dir.read("mesh.db");
    assert!(differ(&bare, &wanted) >= 10, "the slabs are in the way of few walks: {bare:?}, {wanted:?}");
    assert_eq!(wanted.iter().filter(|walk| walk.0.contains("complete")).count(), 37, "the parlour alone is shut");
    let plain = walks("plain.db");
    for (input, wanted) in [
        ("game --save-world saved.db", &wanted),
        ("saved.db", &wanted),
        ("bare.db --map slabs.pwn", &wanted),
        ("bare.db --map slabs.ipl", &wanted),
        ("town.cadb --water game/Data/Water.dat", &plain),
    ] {
        let found = walks(input);
        assert_eq!(differ(&found, wanted), 0, "{input}: {found:?} are not {wanted:?}");
        assert!(!input.contains("saved") || dir.read("mesh.db") == mesh, "{input} bakes other bytes");
        let top = dir.json("query mesh.db nearest 100.5266 202.962 12.3");
        assert_near(&top["point"], &[100.5266, 202.962, 12.2247], 0.15);
    }
}

#[test]
fn the_folder_gives_what_the_game_collides_with() {
    let dir = TestFolder::new();
    let ide = "objs\n1, post, t, 100, 0\n2, lodpost, t, 299, 0\n3, glow, t, 1, 700, 0\n4, , , 299, 0\n5, ghost, t, 50, 0\nend\n\
        2dfx\n1, x\nend\ntobj\n6, explode, t, 100, 0, 20, 6\nend\nanim\n7, carton, t, file, 100, 0\nend\n";
    let at = |model, x| upright(model, [x, 0.0, 0.0]);
    let tilted = Placement { inverse_rotation: [0.04, 0.0, -0.599, 0.8], interior: 13, ..at(1, 1.0) };
    let rows = [(tilted, 1), (at(2, 2.0), -1), (at(2, 3.0), -1), (at(3, 4.0), -1), (at(5, 5.0), -1), (at(99, 6.0), 40)];
    let [small, large] = [1.0, 2.0].map(|size| block([0.0; 3], [size; 3]));
    let models = ["post", "lodpost", "glow", "explode", "unknown"].map(|name| col(2, name, 1, &small));
    let archive = [
        ("a.col", models.concat()),
        ("b.col", [col(3, "EXPLODE", 6, &large), col(3, "ghost", 5, &Default::default())].concat()),
        ("town_stream3.ipl", binary_ipl(&[(at(6, 7.0), 2), (at(7, 8.0), -1)])),
        ("barriers1.ipl", binary_ipl(&[(at(1, 9.0), -1)])),
    ];
    install(&dir, ide, &rows, &archive);
    dir.write("game/MODELS/gta_int.img", img(&[("A.col", col(2, "post", 1, &large))]));
    dir.write("game/Data/default.dat", "COLFILE 0 MODELS\\COLL\\LOOSE.COL");
    dir.write("game/MODELS/coll/loose.col", col(1, "carton", 0, &small));
    dir.write("game/samp/SAMP.IDE", "objs\n19379, wall, t, 299, 0\nend");
    dir.write("game/samp/samp.ipl", text_ipl(&[(at(19379, 10.0), -1)]));
    dir.write("game/samp/sampcol.img", img(&[("AllSAMPCOLs.col", col(3, "wall", 0, &large))]));
    dir.write("game/samp/custom.img", "");

    let game = game::read(&dir.path("game"), game::Scope::Geometry, false).unwrap();
    let placed: Vec<_> = game.placements.iter().map(|it| (it.model, it.position[0])).collect();
    assert_eq!(placed, [(1, 1.0), (6, 7.0), (7, 8.0), (19379, 10.0)]);
    let Placement { interior, inverse_rotation, .. } = game.placements[0];
    assert_near(&serde_json::json!(inverse_rotation), &[0.0, 0.0, -0.6, 0.8], 1e-6);
    assert_eq!((interior, &game.models[&1], &game.models[&6].0), (13, &(small, None), &large));

    let (_, messages) = dir.succeed("game mesh.db --omit-loose --region 2");
    for words in
        ["Town.ide:5: this row defines no model", "LOD beyond its 6 rows: 1", "Loose objects left out: 1", "SCRIPT.IMG"]
    {
        assert!(messages.contains(words), "{messages}");
    }
}

#[test]
fn a_name_in_a_code_page_finds_its_collision_unless_it_fits_two_models() {
    let dir = TestFolder::new();
    let mut collision = col(2, "abc", 0, &block([0.0; 3], [9.0, 9.0, 1.0]));
    collision[8..11].copy_from_slice(b"\xE4\xEE\xEC");
    install(&dir, "", &[(upright(1, [0.0, 0.0, 5.0]), -1)], &[("a.col", collision)]);
    dir.write("game/Data/maps/Town.ide", b"objs\n1 \xE4\xEE\xEC t 99 0");
    assert!(dir.succeed("game mesh.db").1.contains("Placements used: 1"));
    dir.write("game/Data/maps/Town.ide", b"objs\n1 \xE4\xEE\xEC t 99 0\n2 \xEB\xE5\xF1 t 99 0");
    dir.refuse("game other.db", 1, &["a.col", "is not UTF-8, and fits several models"]);
}

#[test]
fn a_saved_world_db_has_the_surfaces_and_both_path_graphs() {
    let dir = TestFolder::new();
    let [a, b, c, d] = [[0.0, 0.0, 1.0], [12.0, 5.0, 1.0], [0.0, 9.0, 1.5], [3.0, 13.0, 1.5]];
    let first = formats::nodes(&[(a, 1 << 13, &[(9, 0, 0)])], &[(c, 0, &[(9, 1, 3), (20, 0, 0)])]);
    let collision = col(2, "yard", 1, &block([0.0; 3], [9.0, 9.0, 1.0]));
    install(&dir, "objs\n1 yard t 99 0", &[(upright(1, a), -1)], &[("a.col", collision), ("NODES0.DAT", first)]);
    dir.write(
        "game/Data/Paths/NODES9.DAT",
        formats::nodes(&[(b, 1 << 5 | 1 << 7, &[(0, 0, 0)])], &[(d, 0, &[(0, 1, 1)])]),
    );

    let game = game::read(&dir.path("game"), game::Scope::Everything, false).unwrap();
    let found = game
        .graphs
        .each_ref()
        .map(|graph| graph.iter().map(|it| (it.position, it.flags, it.links.clone())).collect::<Vec<_>>());
    let link = |target, length, lanes, flags| vec![Link { target, length, lanes, flags }];
    assert_eq!(found[0], [(a, 1, link(1, 13.0, 2, 0)), (b, 6, link(0, 13.0, 0, 0))]);
    assert_eq!(found[1], [(c, 0, link(1, 5.0, 1, 3)), (d, 0, link(0, 5.0, 1, 1))]);

    let (_, messages) = dir.succeed("game mesh.db --save-world world.db");
    assert!(messages.contains("get no paths: 62") && messages.contains("lead to no node: 1"), "{messages}");
    let (floats, words) = (formats::floats, formats::words);
    let surface = [b"\x06TARMAC\x04ROAD".into(), floats(&[1.0, -0.25]), words(&[1 << 1 | 1 << 12 | 1 << 28])].concat();
    let start = [b"PHDB".into(), words(&[2, 1, 1, 1, 1]), surface].concat();
    let nodes = [words(&[2, 2]), floats(&c), vec![0, 16], floats(&d), vec![0, 16], words(&[0, 1, 2])].concat();
    let end = [nodes, words(&[1]), floats(&[5.0]), vec![1, 3], words(&[0]), floats(&[5.0]), vec![1, 1]].concat();
    assert!(dir.read("world.db").starts_with(&start) && dir.read("world.db").ends_with(&end));
    dir.refuse("game mesh.db --save-world yard.obj", 1, &["yard.obj", "not a world.db"]);
    dir.refuse("game new.db --save-world new.db", 1, &["same file"]);
}

#[test]
fn a_damaged_file_of_the_game_is_named_with_the_place_in_it() {
    let collision = col(3, "yard", 1, &block([0.0; 3], [9.0; 3]));
    let patched = |mut bytes: Vec<u8>, at: usize, value| {
        bytes[at..at + 4].copy_from_slice(&u32::to_le_bytes(value));
        bytes
    };
    let (archive, stream) = (img(&[("a.col", collision.clone())]), binary_ipl(&[(upright(1, [0.0; 3]), -1)]));
    let mut far = block([0.0; 3], [1.0; 3]);
    far.faces.push(([[300.0; 3]; 3], 0));
    let image = "game/MODELS/GTA3.IMG";
    let cases: [(_, Vec<u8>, &[&str]); _] = [
        (image, patched(archive.clone(), 4, u32::MAX), &["GTA3.IMG", "at byte 8", "4294967295 entries"]),
        (image, archive[..2048].into(), &["GTA3.IMG", "at byte 2048", "a.col", "cut short"]),
        (image, patched(archive.clone(), 0, 0), &["GTA3.IMG", "VER2"]),
        (image, patched(archive.clone(), 2048 + 4, 5000), &["\"a.col\" in", "at byte 2048", "\"yard\""]),
        (image, patched(archive.clone(), 2048 + 74, 999), &["\"a.col\" in", "at byte 2168", "999 boxes"]),
        (image, patched(archive, 2048 + 120, u32::MAX), &["\"yard\"", "at byte 2048", "NaN"]),
        (image, img(&[("a.col", col(1, "yard", 1, &far))]), &["game", "model 1", "256 m"]),
        (
            image,
            img(&[("town_stream0.ipl", patched(stream.clone(), 4, 1 << 31))]),
            &["town_stream0.ipl", "at byte 2124"],
        ),
        (
            image,
            img(&[("town_stream0.ipl", patched(stream, 76, u32::MAX))]),
            &["at byte 2124", "model 1 stands at (NaN"],
        ),
        (
            image,
            img(&[("nodes5.dat", formats::words(&[9999, 9999, 0, 0, 0]))]),
            &["nodes5.dat", "at byte 2068", "9999 nodes"],
        ),
        ("game/Data/Water.dat", WATER.replace('.', ",").into(), &["Water.dat", "line 2", "comma"]),
        ("game/Data/object.dat", "carton heavy".into(), &["object.dat", "line 1", "\"heavy\""]),
        ("game/Data/Gta.dat", "\nIDE DATA\\LOST.IDE".into(), &["Gta.dat:2", "LOST.IDE"]),
    ];
    for (file, content, words) in cases {
        let dir = TestFolder::new();
        install(&dir, "objs\n1 yard t 99 0", &[], &[("a.col", collision.clone())]);
        dir.write(file, content);
        dir.refuse("game mesh.db --save-world world.db", 1, words);
    }
}

/// The model and X of each placement that the folder gives.
fn placed(dir: &TestFolder) -> Vec<(u16, f32)> {
    let game = game::read(&dir.path("game"), game::Scope::Geometry, false).unwrap();
    game.placements.iter().map(|it| (it.model, it.position[0])).collect()
}

/// A square of ground 20 m wide, with its top at the origin.
fn slab() -> a3dnav::scenery::Collision {
    block([-10.0, -10.0, -1.0], [10.0, 10.0, 0.0])
}

fn has_ground(dir: &TestFolder, place: &str) -> bool {
    dir.json(&format!("query mesh.db nearest {place} reach=0.5"))["status"] == "found"
}

/// Asserts that a server would bake the tiles round a place as the mesh has them.
fn assert_rebakes(dir: &TestFolder, database: &str, [x, y]: [f32; 2]) {
    let mesh = Mesh::open(dir.path("mesh.db")).unwrap();
    let scenery =
        Scenery::from_origin(Arc::new(Database::from_bytes(dir.read(database)).unwrap()), mesh.origin()).unwrap();
    let (mut stage, tiles) = (Stage::default(), Vec::from_iter(mesh.settings().tiles_reading([x, y, x, y])));
    scenery.lay(&mut stage, scenery.removed(), EVERYWHERE).unwrap();
    let keys = Baker::new(stage.world(), mesh.settings()).threads(1).keys(&tiles).unwrap();
    assert_eq!(keys, Vec::from_iter(tiles.iter().map(|&tile| mesh.tile(tile).unwrap().key())));
}

#[test]
fn the_buildings_that_samp_opens_get_its_collision() {
    let (dir, ids) = (TestFolder::new(), [4587, 4605, 3781, 6391]);
    let [shut, open] = [1.0, 2.0].map(|size| block([0.0; 3], [size; 3]));
    let ide: String = ids.map(|id| format!("{id}, m{id}, t, 150, 0\n")).concat();
    install(
        &dir,
        &format!("objs\n{ide}"),
        &[],
        &[("a.col", ids.map(|id| col(3, &format!("m{id}"), id, &shut)).concat())],
    );
    let collisions = || {
        Vec::from_iter(
            game::read(&dir.path("game"), game::Scope::Geometry, false).unwrap().models.into_values().map(|it| it.0),
        )
    };
    assert_eq!(collisions(), vec![shut; 4]);
    let names = ["LSOffice1", "LSOffice1Glass", "LSOffice1Floors", "LSBeachSide"];
    dir.write("game/SAMP/SAMPCOL.img", img(&[("AllSAMPCOLs.col", names.map(|name| col(3, name, 0, &open)).concat())]));
    assert_eq!(collisions(), vec![open; 4]);
}

#[test]
fn the_crack_factory_stands_in_place_of_its_ruin() {
    let dir = TestFolder::new();
    let collision = ("a.col", ["ruin", "factory", "farm"].map(|name| col(3, name, 0, &slab())).concat());
    let stream = |name, model, x| (name, binary_ipl(&[(upright(model, [x, 0.0, 0.0]), -1)]));
    let ide = "objs\n11088 ruin t 180 0\n11085 factory t 100 0\n3261 farm t 100 0";
    let ruin = [(upright(11088, [1.0, 0.0, 0.0]), -1)];
    install(&dir, ide, &ruin, &[collision, stream("Crack.ipl", 11085, 2.0), stream("truthsfarm.ipl", 3261, 3.0)]);
    assert_eq!(placed(&dir), [(11085, 2.0)]);
}

#[test]
fn a_cadb_loses_what_only_missions_show_and_still_rebakes() {
    let (dir, mut world) = (TestFolder::new(), WorldDb::default());
    let things = [
        (3261, [-1023.0, -1632.0, 75.0], false),
        (3409, [-990.0, -1700.0, 75.0], false),
        (17946, [2534.0, -1290.0, 37.0], false),
        (11088, [-2167.0, -236.0, 41.0], false),
        (11085, [-2164.0, -238.0, 50.0], true),
        (3261, [-1100.0, -1090.0, 128.0], true),
    ];
    world.models.extend(things.map(|thing| (thing.0, (slab(), None))));
    world.placements.extend(things.map(|(model, position, _)| upright(model, position)));
    dir.write("a.cadb", formats::cadb(&world));
    dir.write("map.pwn", "RemoveBuildingForPlayer(id, 1, 0, 0, 0, 1);");
    let (_, messages) = dir.succeed("a.cadb mesh.db --map map.pwn");
    assert!(messages.contains("missions show them: 4") && messages.contains("Placements removed: 0,"), "{messages}");
    for (model, [x, y, z], is_shown) in things {
        assert_eq!(has_ground(&dir, &format!("{x} {y} {z}")), is_shown, "{model}");
    }
    assert_rebakes(&dir, "a.cadb", [-1023.0, -1632.0]);
}

#[test]
fn a_pool_drowns_its_own_bed_and_not_the_ground_far_beneath() {
    let dir = TestFolder::new();
    let rows = [[0.0, 0.0, 10.0], [30.0, 0.0, 24.0], [60.0, 0.0, 10.0]].map(|at| (upright(1, at), -1));
    install(&dir, "objs\n1 yard t 99 0", &rows, &[("a.col", col(3, "yard", 1, &slab()))]);
    let water = |west: i32, east: i32, flags| {
        let corners = [(west, -20), (east, -20), (west, 20), (east, 20)].map(|(x, y)| format!("{x} {y} 30 0 0 0 0 "));
        format!("{}{flags}\n", corners.concat())
    };
    dir.write("game/Data/Water.dat", water(-20, 44, 3) + &water(46, 80, 1));
    let world = game::read(&dir.path("game"), game::Scope::Geometry, false).unwrap();
    dir.write("a.cadb", formats::cadb(&world));
    for (input, database) in [
        ("game --save-world world.db", "world.db"),
        ("world.db", "world.db"),
        ("a.cadb --water game/Data/Water.dat", "a.cadb"),
    ] {
        dir.succeed(&format!("{input} mesh.db --region 2"));
        assert_eq!(["0 0 10", "30 0 24", "60 0 10"].map(|at| has_ground(&dir, at)), [true, false, false], "{input}");
        assert_rebakes(&dir, database, [0.0, 0.0]);
    }
}

#[test]
fn distant_models_that_are_nobodys_lod_are_named_and_can_be_kept() {
    let dir = TestFolder::new();
    let ide = "objs\n1 yard t 99 0\n2 avenue t 450 0\n3 faryard t 900 0\n4 glow t 900 0";
    let rows = [(1, 0.0, 2), (2, 30.0, -1), (3, 60.0, -1), (3, 90.0, -1), (4, 120.0, -1), (9, 0.0, -1)];
    let collision = ["yard", "avenue", "faryard"].map(|name| col(3, name, 0, &slab())).concat();
    install(&dir, ide, &rows.map(|(model, x, lod)| (upright(model, [x, 0.0, 9.0]), lod)), &[("a.col", collision)]);
    let ground = || [0, 30, 60, 90].map(|x| has_ground(&dir, &format!("{x} 0 9")));
    let (_, messages) = dir.succeed("game mesh.db");
    assert!(messages.contains("(--keep distant keeps them): 1, of avenue\n"), "{messages}");
    assert!(messages.contains("no IDE defines their models: 1, of 9\n"), "{messages}");
    assert_eq!(ground(), [true, false, false, false]);
    assert!(!dir.succeed("game mesh.db --keep distant").1.contains("avenue"));
    assert_eq!(ground(), [true, true, false, false]);
    dir.refuse("yard.obj mesh.db --keep distant", 1, &["only the game's folder"]);
}

#[test]
fn all_that_a_folder_lacks_is_named_at_once() {
    let dir = TestFolder::new();
    dir.write("game/data/gta.dat", "IDE a.ide\nIPL b.ipl\nCOLFILE 0 c.col");
    let names = ["gta3.img", "gta_int.img", "default.dat", "object.dat", "water.dat", "a.ide", "b.ipl", "c.col"];
    dir.refuse("game mesh.db", 1, &[&names[..], &["8 files are missing"]].concat());
}

#[test]
fn a_bad_row_of_an_ipl_is_a_warning_and_keeps_its_place_among_the_lods() {
    let dir = TestFolder::new();
    install(&dir, "objs\n1 yard t 99 0", &[], &[("a.col", col(3, "yard", 1, &slab()))]);
    let row = |x, lod| format!("1, a, 0, {x}, 0, 9, 0, 0, 0, 1, {lod}\n");
    let rows = [row("1,5", -1), row("2", 2), row("3", -1), row("4", -1), row("far", -1).repeat(20)];
    dir.write("game/Data/maps/town.ipl", format!("inst\n{}", rows.concat()));
    assert_eq!(placed(&dir), [(1, 2.0), (1, 4.0)]);
    let (_, messages) = dir.succeed("game mesh.db");
    assert!(messages.contains("town.ipl:2: this row places nothing: a placement has 11 fields"), "{messages}");
    assert!(messages.contains("town.ipl: more such rows: 16"), "{messages}");
}

#[test]
fn any_padding_may_follow_the_last_model_of_a_col_but_no_model_is_lost_in_it() {
    let (dir, model) = (TestFolder::new(), col(3, "yard", 1, &slab()));
    install(&dir, "objs\n1 yard t 99 0", &[(upright(1, [7.0, 0.0, 9.0]), -1)], &[]);
    dir.write("game/Data/default.dat", "COLFILE 0 a.col");
    let mut sector = [&model[..], b"scraps of COL3"].concat();
    sector.resize(2048, 0xCD);
    for content in [[&model[..], &[0xCD; 3000]].concat(), sector] {
        dir.write("game/a.col", content);
        assert_eq!(placed(&dir), [(1, 7.0)]);
    }
    dir.write("game/a.col", [&model[..], b"damage", &model].concat());
    dir.refuse("game mesh.db", 1, &["a.col", &format!("at byte {}", model.len())]);
}
