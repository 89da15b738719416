//! The demo town as navbuild bakes it, and a script that adds objects to it.

use std::fs;
use std::sync::LazyLock;

use a3dnav::{Baker, Settings};
use navbuild::input::{Input, Options};
pub use navbuild::town::island::MIDDLE;
use navbuild::town::{self, island};

use crate::mock::{DATABASE_PATH, MESH_PATH, Script, Server};

pub const CAUSEWAY: i32 = island::CAUSEWAY as i32;
pub const WAREHOUSE: i32 = island::WAREHOUSE as i32;
pub const CRATE: i32 = island::CRATE as i32;
pub const PIER: [f32; 3] = [-28.0, -60.0, 2.6];
pub const LANDING: [f32; 3] = [-28.0, -80.0, 2.6];
pub const FAR_SHORE: [f32; 3] = [-28.0, -94.0, 2.6];
pub const STREET: [f32; 3] = [-12.0, 0.0, 2.5];
/// Where the causeway's two slabs go.
pub const SPANS: [[f32; 3]; 2] = [[-28.0, -65.0, 2.6], [-28.0, -73.0, 2.6]];

pub static DATABASE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut bytes = Vec::new();
    town::write_world_db(&mut bytes).unwrap();
    bytes
});
pub static MESH: LazyLock<Vec<u8>> = LazyLock::new(|| bake(&DATABASE, &[], Options::default()));

/// With these files in a folder that `--map` names.
pub fn bake(database: &[u8], maps: &[(&str, &[u8])], mut options: Options) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [("database", database)].iter().chain(maps) {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    options.maps.push(folder.path().into());
    let input = Input::open(&folder.path().join("database"), &options).unwrap();
    let mut mesh = Baker::new(&input.world, &Settings::default()).threads(1).run().unwrap();
    mesh.set_origin(input.origin);
    mesh.to_bytes()
}

/// With more files, or others in place of the town's, and nothing in the log.
pub fn serve(files: &[(&str, &[u8])]) -> Server {
    let server = Server::start(&[&[(MESH_PATH, &MESH[..]), (DATABASE_PATH, &DATABASE)], files].concat());
    assert_eq!(server.script().call("A3D_IsWalkMeshLoaded", &[]), 1, "{:?}", server.log());
    server.log();
    server
}

pub struct Mapper<'a> {
    server: &'a Server,
    pub script: Script<'a>,
    callback_format_and_tag: [i32; 3],
}

impl<'a> Mapper<'a> {
    pub fn new(server: &'a Server) -> Self {
        let script = server.script();
        let callback_format_and_tag = [script.string("OnWalk"), script.string("i"), script.array([0])];
        Self { server, script, callback_format_and_tag }
    }

    pub fn add(&self, model: i32, position: [f32; 3], world: i32) -> i32 {
        self.script.call("A3D_CreateWalkObject", &[&model, &position, &[0.0; 3], &world])
    }

    pub fn build_causeway(&self, world: i32) -> [i32; 2] {
        SPANS.map(|span| self.add(CAUSEWAY, span, world))
    }

    pub fn demolish(&self) {
        assert_eq!(self.script.call("A3D_RemoveWalkBuilding", &[&WAREHOUSE, &MIDDLE, &0.25]), 1);
    }

    /// Whether the island can be reached, and whether it can be crossed.
    pub fn ways(&self, world: i32) -> [bool; 2] {
        [[PIER, LANDING], [LANDING, FAR_SHORE]].map(|ends| self.script.call("A3D_CanWalk", &[&ends, &world]) == 1)
    }

    pub fn ask(&self, tag: i32) -> bool {
        self.script.write(self.callback_format_and_tag[2], tag);
        self.script.call("A3D_RebakeWalkMesh", &[&self.callback_format_and_tag]) == 1
    }

    /// How many tiles were baked, unless it failed.
    pub fn rebake(&self) -> Option<i32> {
        assert!(self.ask(0));
        self.answer()
    }

    pub fn load(&self, file: &str) -> Option<i32> {
        assert_eq!(
            self.script.call("A3D_LoadWalkMesh", &[&self.script.string(file), &self.callback_format_and_tag]),
            1
        );
        self.answer()
    }

    pub fn answer(&self) -> Option<i32> {
        let mut result = None;
        self.server.run_callbacks(1, |call| result = (call.arguments[0] == 1).then_some(call.arguments[1]));
        result
    }

    /// The lines since the last look that are warnings or errors.
    pub fn warnings(&self) -> Vec<String> {
        self.server.log().into_iter().filter(|line| !line.contains("[INFO]")).collect()
    }

    #[track_caller]
    pub fn assert_warns(&self, parts: &[&str]) {
        let log = self.warnings();
        assert!(log.len() == 1 && parts.iter().all(|part| log[0].contains(part)), "expected {parts:?} in {log:?}");
    }
}
