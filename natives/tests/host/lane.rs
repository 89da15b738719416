//! A scene that is long enough to need search tables: a lane of 6 km, with a pillar every few metres.

use std::sync::LazyLock;

use a3dnav::{Area, Baker, Model, Settings, World};

use crate::mock::{MESH_PATH, Script, Server};

pub const START: [f32; 3] = [-2990.0, 2.0, 11.0];
pub const MIDDLE: [f32; 3] = [0.0, 2.0, 11.0];
/// On the other side of the pillars, so that no walk from the start is straight.
pub const END: [f32; 3] = [2990.0, 19.3, 11.0];

static MESH: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut world = World::new();
    for x in (-3000..3000).step_by(30).map(|x| x as f32) {
        let mut model = Model::new();
        model.add_box([x, 0.0, 9.0].into(), [x + 30.0, 20.0, 10.0].into(), Area::DEFAULT);
        for number in 0..15 {
            let (x, y) = (x + 2.0 * number as f32, 5.0 + (number * 7 % 12) as f32);
            model.add_box([x, y, 10.0].into(), [x + 0.6, y + 0.6, 14.0].into(), Area::DEFAULT);
        }
        world.add(model).unwrap();
    }
    Baker::new(&world, &Settings::default()).threads(1).run().unwrap().to_bytes()
});

/// With these lines as `server.cfg`, and nothing in the log.
pub fn serve(settings: &str) -> Server {
    let server = Server::start(&[(MESH_PATH, &MESH), ("server.cfg", settings.as_bytes())]);
    assert_eq!(server.script().call("A3D_IsWalkMeshLoaded", &[]), 1, "{:?}", server.log());
    server.assert_logged(&["loaded"]);
    server
}

/// Where the nth of 500 crates stands.
pub fn crate_place(nth: usize, shift: f32) -> [f32; 3] {
    [-2985.0 + 11.9 * nth as f32 + shift, 18.0, 11.0]
}

pub fn add_crates(script: &Script, world: i32) -> Vec<i32> {
    let add = |nth| script.call("A3D_CreateWalkObstacleBox", &[&crate_place(nth, 0.0), &[1.0; 3], &0.0, &world]);
    (0..500).map(add).collect()
}
