//! What a mesh keeps of its bake, so that a server can bake a tile again.

use std::sync::Arc;

use a3dnav::scenery::{Buildings, EVERYWHERE, Scenery, Stage};
use a3dnav::{Baker, Database, Mesh, Point, TileCoord};
use navbuild::town::{self, island};

use crate::formats::{block, cadb, dff};
use crate::game_folder::WATER;
use crate::test_folder::TestFolder;

const CALLS: [&str; 6] = [
    "AddSimpleModel(-1, 1, -1001, \"hut.dff\", \"hut.txd\");",
    "CreateObject(-1001, 5.0, -20.0, 2.5, 0.0, 10.0, 30.0);",
    "CreateObject(1000, -28.0, -65.0, 2.6, 0.0, 0.0, 0.0);",
    "CreateObject(1000, -28.0, -73.0, 2.6, 0.0, 0.0, 0.0);",
    "RemoveBuildingForPlayer(playerid, 1001, -28.0, -87.0, 2.6, 0.25);",
    "RemoveBuildingForPlayer(playerid, -1, -28.0, -14.0, 2.5, 1.0);",
];
pub const EVERYTHING: &str = "--map map.pwn --volumes volumes.txt --water water.dat --keep doors --omit-loose";

/// With the town as `world.db` and as `town.cadb`, and the files of [`EVERYTHING`].
pub fn mapped_town() -> TestFolder {
    let dir = TestFolder::with_town();
    dir.write("town.cadb", cadb(&town::build()));
    dir.write("map.pwn", CALLS.join("\n"));
    dir.write("hut.dff", dff(Some(&block([0.0; 3], [3.0; 3]))));
    dir.write("volumes.txt", "box -20 0 3 30 5 4 20 area=rock\ncylinder -10 0 3 6 4 area=area12");
    dir.write("water.dat", WATER);
    dir
}

fn key(scenery: &Scenery, stage: &mut Stage, mesh: &Mesh, coord: TileCoord) -> u64 {
    scenery.lay(stage, scenery.removed(), mesh.settings().read_by(coord)).unwrap();
    Baker::new(stage.world(), mesh.settings()).threads(1).keys(&[coord]).unwrap()[0]
}

#[test]
fn the_order_of_the_calls_and_calls_with_no_effect_do_not_show() {
    let dir = mapped_town();
    dir.succeed("world.db one.db --map map.pwn");
    let idle = ["CreateObject(555, 0, 0, 0, 0, 0, 0);", "RemoveBuildingForPlayer(p, 555, 0, 0, 0, 9);", CALLS[4]];
    dir.write("map.pwn", Vec::from_iter(CALLS.into_iter().rev().chain(idle)).join("\n"));
    dir.succeed("world.db other.db --map map.pwn");
    assert!(dir.read("one.db") == dir.read("other.db"));
}

#[test]
fn the_database_and_the_origin_give_each_tile_again_from_what_is_near_it() {
    let dir = mapped_town();
    for (input, options) in
        [("world.db", ""), ("world.db", EVERYTHING), ("town.cadb", "--map map.pwn"), ("town.cadb", EVERYTHING)]
    {
        dir.succeed(format!("{input} mesh.db {options}").trim());
        let mesh = Mesh::open(dir.path("mesh.db")).unwrap();
        let scenery =
            Scenery::from_origin(Arc::new(Database::from_bytes(dir.read(input)).unwrap()), mesh.origin()).unwrap();
        assert_eq!(scenery.origin(), mesh.origin());
        let mut stage = Stage::default();
        for coord in mesh.settings().tiles_reading([-120.0, -120.0, 120.0, 120.0]) {
            assert_eq!(key(&scenery, &mut stage, &mesh, coord), mesh.tile(coord).unwrap().key(), "{input} {coord:?}");
        }
    }
    dir.succeed("yard.obj mesh.db");
    assert_eq!(Mesh::open(dir.path("mesh.db")).unwrap().origin(), [0_u8; 0]);
}

#[test]
fn a_removal_changes_the_sea_of_a_cadb_only_near_it() {
    let database = Arc::new(Database::from_bytes(cadb(&town::build())).unwrap());
    let (mut scenery, settings) = (Scenery::new(Some(database), Default::default()), Default::default());
    let coords: Vec<_> = a3dnav::Settings::tiles_reading(&settings, [-200.0, -200.0, 200.0, 200.0]).collect();
    let keys = |scenery: &Scenery| {
        let mut stage = Stage::default();
        scenery.lay(&mut stage, scenery.removed(), EVERYWHERE).unwrap();
        Baker::new(stage.world(), &settings).threads(1).keys(&coords).unwrap()
    };
    let before = keys(&scenery);
    let island = Buildings { model: -1, centre: Point::from(island::MIDDLE), radius: 1.0, interior: -1 };
    let swayed: Vec<_> =
        scenery.find(island).flat_map(|index| settings.tiles_reading(scenery.swayed_by(index))).collect();
    assert!(scenery.remove(island));
    let changed: Vec<_> =
        coords.iter().zip(before.iter().zip(keys(&scenery))).filter(|(_, (old, new))| *old != new).collect();
    assert!(changed.len() > 1 && changed.iter().all(|(coord, _)| swayed.contains(coord)), "{changed:?}");
    assert!(swayed.len() <= 2 * 9);
}
