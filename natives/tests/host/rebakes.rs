//! The mesh follows scripts' objects and removals.

use std::fmt::Write;
use std::fs;

use a3dnav::scenery::Collision;
use a3dnav::{Area, Mesh, Point, Profile, Scratch, Shape};
use navbuild::input::Options;
use navbuild::town;

use crate::formats::{block, cadb, col, dff};
use crate::mock::{DATABASE_PATH, MESH_PATH, Server, wait_until};
use crate::queries::{points, walk};
use crate::town::{
    CAUSEWAY, CRATE, DATABASE, FAR_SHORE, LANDING, MESH, MIDDLE, Mapper, PIER, SPANS, STREET, WAREHOUSE, bake, serve,
};
use crate::yard;

const SHUT: [bool; 2] = [false, false];
const OPEN: [bool; 2] = [true, true];

fn slab() -> Collision {
    block([-2.0, -12.0, -0.5], [2.0, 4.0, 0.0])
}

#[test]
fn nothing_changes_and_no_database_is_read_before_a_rebake_has_something_to_bake() {
    let server = serve(&[]);
    let mapper = Mapper::new(&server);
    assert_eq!(mapper.rebake(), Some(0));
    mapper.build_causeway(-1);
    mapper.demolish();
    (0..20).for_each(|_| server.tick());
    server.assert_silent();
    assert!(mapper.ask(0));
    wait_until(|| {
        assert_eq!(mapper.ways(0), SHUT);
        server.tick_running(|_| assert_eq!(mapper.ways(0), OPEN)) == 1
    });
    server.assert_logged(&["read the collision in", DATABASE_PATH]);
    assert_eq!(mapper.rebake(), Some(0));
}

#[test]
fn an_object_can_be_moved_turned_and_destroyed_in_its_own_world() {
    let server = serve(&[]);
    let mapper = Mapper::new(&server);
    let [_, span] = mapper.build_causeway(7);
    let reached = |native, values: [f32; 3]| {
        assert_eq!(mapper.script.call(native, &[&span, &values]), 1);
        assert!(mapper.rebake().is_some());
        [7, 0, 8].map(|world| mapper.ways(world)[0])
    };
    assert_eq!(reached("A3D_TurnWalkObject", [0.0, 0.0, 180.0]), [true, false, false]);
    assert_eq!(reached("A3D_TurnWalkObject", [0.0, 0.0, 90.0]), [false; 3]);
    assert_eq!(reached("A3D_TurnWalkObject", [0.0; 3]), [true, false, false]);
    assert_eq!(reached("A3D_MoveWalkObject", [60.0, -80.0, 2.6]), [false; 3]);
    assert_eq!(reached("A3D_MoveWalkObject", SPANS[1]), [true, false, false]);
    assert_eq!(reached("A3D_DestroyWalkObject", [0.0; 3]), [false; 3]);
    assert_eq!(mapper.script.call("A3D_IsValidWalkObject", &[&span]), 0);

    // An object added to every world also appears in a world that has its own tiles at that place.
    mapper.add(CAUSEWAY, SPANS[1], -1);
    mapper.demolish();
    mapper.rebake();
    assert_eq!([mapper.ways(7), mapper.ways(0)], [OPEN, [false, true]]);
    assert_eq!(mapper.warnings(), [""; 0]);
}

#[test]
fn the_latest_call_that_matches_a_building_holds_even_against_the_bakes_own_removal() {
    let map = b"RemoveBuildingForPlayer(playerid, 1001, -28.0, -87.0, 2.6, 1.0);";
    let server = serve(&[(MESH_PATH, &bake(&DATABASE, &[("map.pwn", map)], Options::default()))]);
    let mapper = Mapper::new(&server);
    let above = [MIDDLE[0], MIDDLE[1], MIDDLE[2] + 4.0];
    for (verb, model, centre, radius, can_cross) in [
        ("Restore", CRATE, MIDDLE, 50.0, true),
        ("Restore", -1, MIDDLE, 0.0, false),
        ("Remove", WAREHOUSE, above, 3.9, false),
        ("Remove", WAREHOUSE, above, 4.1, true),
        ("Restore", -1, MIDDLE, 0.0, false),
    ] {
        assert_eq!(mapper.script.call(&format!("A3D_{verb}WalkBuilding"), &[&model, &centre, &radius]), 1);
        assert!(mapper.rebake().is_some());
        assert_eq!(mapper.ways(0)[1], can_cross, "{verb} {model} {radius}");
    }
    // Model -1 matches every building, so the island is removed too.
    mapper.script.call("A3D_RemoveWalkBuilding", &[&-1, &MIDDLE, &1.0]);
    mapper.rebake();
    assert_eq!(mapper.script.call("A3D_GetNearestWalkPoint", &[&LANDING, &mapper.script.variables::<3>(), &3.0]), 0);
}

/// Every third object is baked in with a model, a volume and options, and a script adds the rest in several rebakes.
#[test]
fn rebakes_answer_as_a_fresh_bake_of_the_same_mapping_does() {
    let scatter = |index: i32, step: i32, span: i32| (index * step % span) as f32;
    let objects: Vec<_> = (0..90)
        .map(|index| {
            let place = [scatter(index, 37, 140) - 70.0, scatter(index, 53, 145) - 95.0, 2.5];
            let angles = [scatter(index, 7, 25), scatter(index, 11, 20), scatter(index, 29, 360)];
            ([CAUSEWAY, CRATE, -1001, WAREHOUSE][index as usize % 4], place, angles)
        })
        .collect();
    let map = |step: usize, more: &str| {
        let mut text = format!("AddSimpleModel(-1, 1, -1001, \"slab.dff\", \"slab.txd\");\n{more}");
        for (model, [x, y, z], [rx, ry, rz]) in objects.iter().step_by(step) {
            writeln!(text, "CreateObject({model}, {x:?}, {y:?}, {z:?}, {rx:?}, {ry:?}, {rz:?});").unwrap();
        }
        text
    };
    let mut options = Options::default();
    options.database.keep_doors = true;
    let volume = Shape::Box { centre: Point::new(-20.0, 0.0, 3.0), size: [30.0, 5.0, 4.0], heading: 20.0 };
    options.volumes.push((volume, Area::RAILWAY));

    for (path, database) in
        [(DATABASE_PATH, DATABASE.clone()), ("scriptfiles/colandreas/ColAndreas.cadb", cadb(&town::build()))]
    {
        let bake = |map: String| {
            bake(&database, &[("map.pwn", map.as_bytes()), ("slab.dff", &dff(Some(&slab())))], options.clone())
        };
        let fresh =
            Mesh::from_bytes(&bake(map(1, "RemoveBuildingForPlayer(p, -1, -28.0, -20.0, 2.5, 16.0);"))).unwrap();
        let server = Server::start(&[(MESH_PATH, &bake(map(3, ""))), (path, &database)]);
        let mapper = Mapper::new(&server);
        for (index, (model, place, angles)) in objects.iter().enumerate().filter(|(index, _)| index % 3 != 0) {
            let object = mapper.script.call("A3D_CreateWalkObject", &[model, &STREET, angles, &[-1, 5][index % 2]]);
            if index % 20 == 0 {
                assert!(mapper.rebake().is_some(), "{:?}", server.log());
            }
            mapper.script.call("A3D_MoveWalkObject", &[&object, place]);
        }
        mapper.script.call("A3D_RemoveWalkBuilding", &[&-1, &[-28.0, -20.0, 2.5], &16.0]);
        assert!(mapper.rebake().is_some(), "{:?}", server.log());

        let (mut scratch, mut lengths) = (Scratch::new(), 0);
        let mut query = fresh.query(&Profile::default(), &mut scratch).unwrap();
        for pair in objects.windows(2) {
            let ends = [pair[0].1, pair[1].1];
            let expected: Vec<[f32; 3]> =
                query.path(ends[0].into(), ends[1].into()).unwrap().points.iter().map(|&point| point.into()).collect();
            let memory = mapper.script.free_memory();
            let (route, _) = walk(&mapper.script, ends, 5, 0);
            assert_eq!(if route == -1 { Vec::new() } else { points(&mapper.script, route) }, expected, "{ends:?}");
            mapper.script.release(memory.start);
            lengths += expected.len();
        }
        assert!(lengths > 300, "{lengths}");
        assert_eq!(mapper.warnings(), [""; 0]);
    }
}

#[test]
fn obstacles_links_and_routes_outlast_a_rebake_and_a_load() {
    let server = serve(&[]);
    let mapper = Mapper::new(&server);
    let script = &mapper.script;
    let gate = script.call("A3D_CreateWalkObstacleBox", &[&SPANS[0], &[6.0, 1.0, 3.0], &0.0, &3]);
    let link = script.call("A3D_CreateWalkLink", &[&LANDING, &FAR_SHORE, &0, &1.0, &3]);
    let (route, _) = walk(script, [STREET, PIER], 0, 0);
    mapper.build_causeway(-1);
    for step in [&|| mapper.rebake(), &|| mapper.load(MESH_PATH)] as [&dyn Fn() -> Option<i32>; 2] {
        assert!(step().is_some());
        assert_eq!([mapper.ways(0), mapper.ways(3)], [[true, false], [false, true]]);
        assert_eq!(script.call("A3D_IsRouteWalkable", &[&route, &0]), 1);
    }
    assert_eq!(
        [script.call("A3D_DestroyWalkObstacle", &[&gate]), script.call("A3D_DestroyWalkLink", &[&link])],
        [1, 1]
    );
    assert_eq!(mapper.ways(3), [true, false]);
}

#[test]
fn edits_and_requests_made_during_a_rebake_are_served_in_order() {
    let server = serve(&[]);
    let mapper = Mapper::new(&server);
    let spans = mapper.build_causeway(-1);
    assert!(mapper.ask(1));
    server.tick();
    mapper.script.call("A3D_DestroyWalkObject", &[&spans[0]]);
    mapper.demolish();
    assert!((2..=100).all(|tag| mapper.ask(tag)));
    let mut seen = Vec::new();
    server.run_callbacks(100, |call| seen.push((call.arguments[0], call.arguments[2], mapper.ways(0))));
    assert_eq!(seen[0], (1, 1, [true, false]));
    assert_eq!(seen[1..], Vec::from_iter((2..=100).map(|tag| (1, tag, [false, true]))));
}

#[test]
fn a_rebake_needs_no_callback_and_counts_as_an_edit() {
    let server = serve(&[]);
    let mapper = Mapper::new(&server);
    let (edits, empty) = (|| mapper.script.call("A3D_GetWalkEditCount", &[]), mapper.script.string(""));
    let before = edits();
    mapper.build_causeway(-1);
    assert!((0..20_000).all(|_| mapper.script.call("A3D_RebakeWalkMesh", &[&empty, &empty]) == 1));
    wait_until(|| server.tick_running(|_| ()) == 0 && edits() != before);
    assert!(mapper.ways(0)[0]);
    assert_eq!((0..10_001).filter(|_| mapper.ask(0)).count(), 10_000);
    mapper.assert_warns(&["A3D_RebakeWalkMesh", "10000 rebakes"]);
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn rebakes_and_loads_leak_nothing() {
    use crate::mock::process::{alone, heap_in_use};
    use crate::preparation::await_preparation;
    alone(|| {
        let server = serve(&[]);
        let mapper = Mapper::new(&server);
        let free = mapper.script.free_memory().start;
        let round = |world: i32| {
            let spans = mapper.build_causeway(world);
            mapper.demolish();
            assert!(mapper.rebake().is_some() && mapper.load(MESH_PATH).is_some());
            spans.iter().for_each(|span| _ = mapper.script.call("A3D_DestroyWalkObject", &[span]));
            mapper.script.release(free);
            assert!(mapper.rebake().is_some() && mapper.rebake().is_some() && mapper.warnings().is_empty());
        };
        (0..10).for_each(round);
        await_preparation(&server, &mapper.script);
        let before = heap_in_use();
        (10..110).for_each(round);
        await_preparation(&server, &mapper.script);
        // The allowance for each round is less than the smallest tile, so a leaked tile would exceed it.
        assert!(heap_in_use() < before + 100 * 200, "{} bytes after {before}", heap_in_use());
    });
}

#[test]
fn a_scripts_edits_go_with_it_and_its_callback_never_comes() {
    let server = serve(&[]);
    let (gamemode, filterscript) = (Mapper::new(&server), Mapper::new(&server));
    filterscript.demolish();
    let [span, _] = gamemode.build_causeway(-1);
    assert!(gamemode.rebake() > Some(0));
    assert!(gamemode.ask(0));
    gamemode.script.reload();
    assert_eq!(gamemode.script.call("A3D_IsValidWalkObject", &[&span]), 0);
    wait_until(|| server.tick_running(|_| ()) == 0 && filterscript.ways(0) == [false, true]);
    gamemode.build_causeway(-1);
    assert_eq!((gamemode.rebake(), gamemode.ways(0)), (Some(0), OPEN));
    filterscript.script.reload();
    wait_until(|| server.tick_running(|_| ()) == 0 && filterscript.ways(0) == [true, false]);
}

#[test]
fn many_worlds_each_have_their_own_furniture_and_those_alike_are_baked_once() {
    let server = serve(&[("server.cfg", b"3dandreas.navmesh_cache_size 0")]);
    let mapper = Mapper::new(&server);
    let place = |world: i32| [-60.0 + (world % 10) as f32 * 2.0, -1.0 - 0.1 * (world % 20 / 10) as f32, 2.5];
    for world in 0..1000 {
        mapper.add(CRATE, place(world), world);
    }
    let baked = mapper.rebake().unwrap();
    assert!((20..=80).contains(&baked), "{baked}");
    let stop = mapper.script.variables::<3>();
    let is_blocked = |world: i32, [x, _, z]: [f32; 3]| {
        mapper.script.call("A3D_WalkRayCast", &[&[x, 3.0, z], &[x, -3.0, z], &stop, &world]) == 1
    };
    assert!((0..1000).all(|world| is_blocked(world, place(world)) && !is_blocked(world, place(world + 1))));
    for world in 1000..=2000 {
        mapper.add(CRATE, STREET, world);
    }
    assert_eq!(mapper.rebake(), None);
    mapper.assert_warns(&["at most 2000 virtual worlds"]);
}

#[test]
fn custom_models_come_from_the_art_config_or_a_native_and_a_hollow_one_is_logged_once() {
    let art = b"AddSimpleModel(-1, 1, -1001, \"Deep\\\\Slab.dff\", \"a.txd\");\nAddSimpleModel(4, 1, -1002, \"bare.dff\", \"a.txd\");";
    let server = serve(&[
        ("server.cfg", b"artpath art"),
        ("art/artconfig.txt", art),
        ("art/deep/slab.dff", &dff(Some(&slab()))),
        ("art/bare.dff", &dff(None)),
        ("art/bare.col", &col(3, "bare", 0, &slab())),
        ("art/cut.dff", &dff(Some(&slab()))[..100]),
    ]);
    let mapper = Mapper::new(&server);
    let add_model = |file| mapper.script.call("A3D_AddWalkModel", &[&-1003, &mapper.script.string(file), &-1]);
    let reached = || mapper.rebake().map(|_| [1, 2, 3, 4].map(|world| mapper.ways(world)[0]));
    add_model("cut.dff");
    for (model, world) in [(-1001, 1), (-1002, -1), (-1003, 3)] {
        mapper.add(model, SPANS[0], world);
    }
    assert_eq!(reached(), Some([true, false, false, true]));
    mapper.assert_warns(&["model -1003 has no collision", "cut.dff", "cut short"]);
    add_model("bare.dff");
    assert_eq!(reached(), Some([true, false, true, true]));

    for (model, reason) in [(555, "world.db has none"), (-2000, "artconfig.txt"), (-1002, "world 2 does not have it")] {
        for _ in 0..2 {
            mapper.add(model, SPANS[0], 2);
            assert_eq!(reached(), Some([true, false, true, true]));
        }
        mapper.assert_warns(&[&format!("model {model} has no collision"), reason]);
    }
}

#[test]
fn huge_and_far_off_objects_are_baked_or_named() {
    let ball = Collision { spheres: vec![([0.0; 3], 50.0, 0); 100], ..Collision::default() };
    let server = serve(&[
        ("models/plain.col", &col(3, "plain", 0, &block([-9000.0, -9000.0, 0.0], [9000.0, 9000.0, 1.0]))),
        ("models/ball.col", &col(3, "ball", 0, &ball)),
    ]);
    let mapper = Mapper::new(&server);
    for (id, file) in [(-1001, "plain.col"), (-1002, "ball.col")] {
        mapper.script.call("A3D_AddWalkModel", &[&id, &mapper.script.string(file), &-1]);
    }
    let far = [-19_000.0, 19_000.0, 500.0];
    mapper.add(CAUSEWAY, far, -1);
    mapper.add(-1001, [0.0, 0.0, 100.0], -1);
    assert!(mapper.rebake() > Some(0));
    mapper.assert_warns(&["model -1001", "over 2000 m wide"]);
    assert_eq!(mapper.script.call("A3D_GetNearestWalkPoint", &[&far, &mapper.script.variables::<3>(), &1.0]), 1);

    mapper.add(CAUSEWAY, [19_999.0, 0.0, 0.0], -1);
    assert_eq!(mapper.rebake(), Some(0));
    mapper.assert_warns(&["model 1000", "the world ends"]);
    assert_eq!(mapper.add(CAUSEWAY, [20_001.0, 0.0, 0.0], -1), -1);
    mapper.assert_warns(&["A3D_CreateWalkObject", "20001"]);
    assert_eq!(mapper.add(65_536, STREET, -1), -1);
    mapper.assert_warns(&["65536 is not a model"]);

    let ball = mapper.add(-1002, STREET, 6);
    mapper.build_causeway(-1);
    assert_eq!((mapper.rebake(), mapper.ways(0)), (None, SHUT));
    mapper.assert_warns(&["virtual world 6", "512024 faces"]);
    mapper.script.call("A3D_DestroyWalkObject", &[&ball]);
    assert!(mapper.rebake().is_some() && mapper.ways(0)[0]);
}

#[test]
fn a_database_that_is_missing_damaged_or_another_is_named_until_the_right_one_is_uploaded() {
    let (mut other, mut moved) = (town::build(), Vec::new());
    other.placements.iter_mut().find(|it| i32::from(it.model) == WAREHOUSE).unwrap().position[0] += 0.5;
    other.write(&mut moved).unwrap();
    let server = serve(&[]);
    let mapper = Mapper::new(&server);
    mapper.build_causeway(-1);
    fs::remove_file(DATABASE_PATH).unwrap();
    assert_eq!([mapper.rebake(), mapper.rebake()], [None; 2]);
    mapper.assert_warns(&["there is no", DATABASE_PATH, "ColAndreas.cadb"]);
    for (bytes, reason) in [(&DATABASE[..999], "cut short"), (&moved, "does not match the mesh near (-19, -96)")] {
        fs::write(DATABASE_PATH, bytes).unwrap();
        assert_eq!((mapper.rebake(), mapper.ways(0)), (None, SHUT));
        mapper.assert_warns(&[DATABASE_PATH, reason]);
    }
    // A trailing byte changes only the file's length, which reveals the upload even where timestamps are coarse.
    fs::write(DATABASE_PATH, [&DATABASE[..], &[0]].concat()).unwrap();
    assert!(mapper.rebake().is_some() && mapper.ways(0)[0]);
}

#[test]
fn a_load_keeps_the_edits_and_a_failed_one_keeps_the_mesh() {
    let map = b"RemoveBuildingForPlayer(playerid, 1001, -28.0, -87.0, 2.6, 1.0);";
    let cleared = bake(&DATABASE, &[("map.pwn", map)], Options::default());
    let server = serve(&[("maps/cleared.db", &cleared), ("cut.db", &MESH[..MESH.len() - 1]), ("yard.db", &yard::MESH)]);
    let mapper = Mapper::new(&server);
    let spans = mapper.build_causeway(2);
    assert!(mapper.load("maps\\cleared.db") > Some(0));
    assert!(server.log().last().unwrap().contains("loaded maps"));
    for (file, reason) in [("lost%s.db", "os error 2"), ("cut.db", "damaged"), ("yard.db", "baked from something else")]
    {
        assert_eq!(mapper.load(file), None);
        mapper.assert_warns(&["cannot load", file, reason]);
        assert_eq!([mapper.ways(2), mapper.ways(0)], [OPEN, [false, true]]);
    }
    assert_eq!((mapper.rebake(), mapper.ways(2)), (Some(0), OPEN));
    spans.iter().for_each(|span| _ = mapper.script.call("A3D_DestroyWalkObject", &[span]));
    assert_eq!(mapper.load("yard.db"), Some(0));
    assert_eq!(mapper.script.call("A3D_CanWalk", &[&yard::WEST, &yard::EAST]), 1);
    assert_eq!(mapper.script.call("A3D_CanWalk", &[&STREET, &PIER]), 0);
}

#[test]
fn a_server_that_started_with_no_mesh_can_load_one() {
    let server = Server::start(&[("town.db", &MESH), (DATABASE_PATH, &DATABASE)]);
    let mapper = Mapper::new(&server);
    mapper.build_causeway(-1);
    assert_eq!(mapper.rebake(), None);
    assert!(server.log().last().unwrap().contains("no mesh is loaded"));
    assert!(mapper.load("town.db").is_some() && mapper.ways(0)[0]);
    assert_eq!(mapper.script.call("A3D_IsWalkMeshLoaded", &[]), 1);
}

#[test]
fn an_area_bounds_what_is_loaded_and_rebaked() {
    let server = serve(&[("config.json", br#"{"3dandreas": {"navmesh_area": "-30, -90, -25, -50"}}"#)]);
    let mapper = Mapper::new(&server);
    let point = mapper.script.variables::<3>();
    let has_ground = |place: [f32; 3]| mapper.script.call("A3D_GetNearestWalkPoint", &[&place, &point, &3.0]) == 1;
    assert!(has_ground(PIER) && !has_ground(STREET));
    mapper.add(CAUSEWAY, STREET, -1);
    assert_eq!(mapper.rebake(), Some(0));
    mapper.build_causeway(-1);
    assert!(mapper.load(MESH_PATH).is_some() && mapper.ways(0)[0] && !has_ground(STREET));
    drop(mapper);
    drop(server);

    for (area, complaint) in [("5 5 1 1", "is ignored"), ("1 2 3", "is ignored"), ("900 900 950 950", "no tile lies")] {
        let setting = format!("3dandreas.navmesh_area {area}");
        let server = Server::start(&[(MESH_PATH, &MESH), ("server.cfg", setting.as_bytes())]);
        let mapper = Mapper::new(&server);
        assert_eq!(mapper.script.call("A3D_IsWalkMeshLoaded", &[]), i32::from(complaint == "is ignored"));
        mapper.assert_warns(&["3dandreas.navmesh_area", complaint]);
    }
}

#[test]
fn unloading_abandons_a_long_rebake() {
    const CACHE: &str = "scriptfiles/3dandreas/cache";
    let server = serve(&[]);
    let mapper = Mapper::new(&server);
    let tiles = 20_000;
    for index in 0..tiles {
        mapper.add(CAUSEWAY, [index % 200, index / 200, 1].map(|step| 19.2 + 38.4 * step as f32), -1);
    }
    assert!(mapper.ask(0));
    server.tick();
    wait_until(|| fs::exists(CACHE).unwrap());
    server.unload();
    assert!(fs::read_dir(CACHE).unwrap().count() < tiles / 2);
}
