//! No parser panics on a damaged file. The targets in `fuzz/` search far longer for one that does.

use std::cell::RefCell;
use std::io::Cursor;
use std::sync::Arc;

use a3dnav::detour::DetourMesh;
use a3dnav::scenery::{Collision, EVERYWHERE, Scenery, Stage};
use a3dnav::{Database, DatabaseError, Mesh, Settings};
use navbuild::input::binary::FileSlice;
use navbuild::input::game::{ide, img, ipl, lists, paths, tables};
use navbuild::input::mapping::{models, sources};
use navbuild::input::pnav::{self, Layers};
use navbuild::input::text::{decode, from_file};
use navbuild::input::{Up, obj};
use navbuild::world_db::{Water, WorldDb};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::RngCore;

use crate::game_folder::{self, upright};
use crate::{detour, formats, origin, other_inputs, test_folder};

const ROUNDS: usize = 3000;
const PAWN: &str = "#if A // a\n#define B() CreateObject(\\\n1)\n#else\no[0] = CreateDynamicObjectEx(1, 1.5, -2, 3e1, 0, 0, \
    Float:0x1, .worlds = {1, W});\n#endif\nAttachPlayerObjectToVehicle(p, o[0], '\"'); /* b */ 1,2,3,4,5,6,7;\n\
    enum (<<= 1) { W = 1, V } const Float:H[] = {1.5, W % 2};\n#define C(%0) D(%0, V)\n\
    D(m, Float:x = 1) { if (m) return 0; o[m] = CreateObject(m, x / H[0], 0, 0, 0, 0, 0); } E() { C(7); MoveObject(o[1]); }\n\
    {\"model\": 700, \"x\": 1} RemoveBuildingForPlayer(p, -1, 1, 2, 3, 4); AddSimpleModel(_, 1, -2, \"a\\\\b.dff\", \\\"c\");";
const MTA: &str = "<?xml version='1.0'?><map edf:a='b'><!-- c -->\r\n<object model='1' posX='1' posY='2' posZ='3' scale='2'>\
    </object><removeWorldObject model='1' posX='1' posY='2' posZ='3' radius=\"4\"/>&amp;</map>";

fn mutate(bytes: &mut Vec<u8>, rng: &mut Pcg32) {
    let mut below = |count: usize| rng.next_u32() as usize % count.max(1);
    let (at, other) = (below(bytes.len()), below(bytes.len()));
    let stretch = |start: usize, length: usize| start..bytes.len().min(start + length);
    let (removed, inserted) = match below(6) {
        0 => (at..bytes.len(), Vec::new()),
        1 => (stretch(at, below(9)), Vec::new()),
        2 => (at..at, bytes[stretch(other, below(33))].into()),
        3 => (stretch(at, 4), [0, 1, 0x7F7F_FFFF, 1 << 31, u32::MAX][below(5)].to_le_bytes().into()),
        4 => (stretch(at, 1), bytes[stretch(other, 1)].into()),
        _ => (stretch(at, 1), vec![below(256) as u8]),
    };
    bytes.splice(removed, inserted);
}

/// The parser must accept the sample, refuse some of its mutants and accept others.
#[track_caller]
fn try_mutants<T, E>(sample: impl AsRef<[u8]>, parse: impl Fn(&[u8]) -> Result<T, E>) {
    assert!(parse(sample.as_ref()).is_ok());
    let (mut rng, mut refused) = (Pcg32::new(1, 1), 0);
    for round in 0..ROUNDS {
        let mut bytes = sample.as_ref().to_vec();
        (0..=round % 3).for_each(|_| mutate(&mut bytes, &mut rng));
        refused += usize::from(parse(&bytes).is_err());
    }
    assert!(0 < refused && refused < ROUNDS, "{refused} were refused");
}

fn shapes() -> Collision {
    let face = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
    Collision { spheres: vec![([0.0; 3], 1.0, 1)], faces: vec![(face, 2); 2], ..formats::block([0.0; 3], [1.0; 3]) }
}

#[test]
fn databases_survive() {
    let water = vec![Water::Triangle([[1.0; 3]; 3])];
    let mut world = WorldDb { placements: vec![upright(1, [5.0; 3])], water, ..WorldDb::default() };
    world.models.insert(1, (shapes(), None));
    let mut bytes = Vec::new();
    world.write(&mut bytes).unwrap();
    try_mutants(bytes, |bytes| Database::from_bytes(bytes)?.to_world(&Default::default()));
    try_mutants(formats::cadb(&world), |bytes| Database::from_bytes(bytes));
    world.graphs = navbuild::town::build().graphs;
    let mut bytes = Vec::new();
    world.write(&mut bytes).unwrap();
    try_mutants(bytes, Database::path_graphs);
}

#[test]
fn origins_survive() {
    let dir = origin::mapped_town();
    dir.succeed(&format!("world.db mesh.db {}", origin::EVERYTHING));
    let database = Arc::new(Database::from_bytes(dir.read("world.db")).unwrap());
    let stage = RefCell::new(Stage::default());
    try_mutants(Mesh::open(dir.path("mesh.db")).unwrap().origin(), |bytes| {
        let scenery = Scenery::from_origin(Arc::clone(&database), bytes)?;
        // Whatever is accepted must also be usable without a panic.
        Ok::<_, DatabaseError>(scenery.lay(&mut stage.borrow_mut(), scenery.removed(), EVERYWHERE).unwrap())
    });
}

#[test]
fn meshes_of_detour_survive() {
    for sample in [detour::file_of_3dandreas(&detour::two_rooms()), detour::tile_set(&detour::two_rooms(), 4)] {
        try_mutants(sample, |bytes| anyhow::Ok(DetourMesh::from_bytes(bytes)?.convert(&Settings::default(), 1)?));
    }
}

#[test]
fn the_games_files_survive() {
    for version in 1..=4 {
        try_mutants(formats::col(version, "a", 1, &shapes()), models::parse);
    }
    try_mutants(formats::dff(Some(&shapes())), models::parse);
    try_mutants(formats::img(&[("a.col", vec![1]), ("b.ipl", Vec::new())]), |bytes| {
        img::extract(Cursor::new(bytes), |_| true)
    });
    let placements = [(upright(1, [5.0; 3]), 0)];
    for sample in [formats::binary_ipl(&placements), game_folder::text_ipl(&placements).into()] {
        try_mutants(sample, |bytes| {
            ipl::in_archive(FileSlice::of_file(bytes))?.into_iter().try_for_each(|row| row.instance.map(drop))
        });
    }
    let nodes = formats::nodes(&[([0.0; 3], 0, &[(0, 0, 0)])], &[([1.0; 3], 0, &[(0, 1, 1)])]);
    try_mutants(nodes, |bytes| paths::parse(FileSlice::of_file(bytes)).map(|square| paths::join(&[square])));
    try_mutants("objs\n1, a, b, 1, 50, 0\nend\nanim\n2, a, b, c, 99, 0\nend", |bytes| ide::parse(&from_file(bytes)?));
    try_mutants(game_folder::LIST, |bytes| lists::parse(&from_file(bytes)?));
    try_mutants(game_folder::WATER, |bytes| tables::water(&from_file(bytes)?));
    try_mutants(game_folder::SURFACES, |bytes| tables::surfaces(&from_file(bytes)?));
    try_mutants(game_folder::OBJECTS, |bytes| tables::dynamics(&from_file(bytes)?));
}

#[test]
fn maps_and_levels_survive() {
    for sample in [PAWN, MTA] {
        try_mutants(sample, |bytes| {
            sources::parse(&decode(bytes)).ok().flatten().filter(|map| map.removals.len() == 1).ok_or(())
        });
    }
    try_mutants(game_folder::text_ipl(&[(upright(1, [5.0; 3]), -1)]), |bytes| {
        sources::parse(&decode(bytes)).ok().flatten().filter(|map| map.objects.len() == 1).ok_or(())
    });
    try_mutants(test_folder::YARD, |bytes| obj::parse(&from_file(bytes)?, Up::Y));
    try_mutants(other_inputs::PNAV, |bytes| pnav::parse(&from_file(bytes)?, Up::Y, Layers::ALL));
}
