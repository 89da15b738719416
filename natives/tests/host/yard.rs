//! The scene: a yard split by a wall with one door, and an island beside it.

use std::sync::LazyLock;

use a3dnav::{Area, Baker, Model, Point, Settings, World};

use crate::graphs::{Graph, world_db};

pub const GROUND: f32 = 10.0;
/// Pedestrians' positions, on either side of the wall.
pub const WEST: [f32; 3] = [-10.0, 0.0, GROUND + 1.0];
pub const EAST: [f32; 3] = [10.0, 0.0, GROUND + 1.0];
pub const NORTH_WEST: [f32; 3] = [-10.0, 16.0, GROUND + 1.0];
pub const DOORWAY: [f32; 3] = [0.0, 10.0, GROUND + 1.0];
pub const ISLAND: [f32; 3] = [45.0, 0.0, GROUND + 1.0];
pub const SKY: [f32; 3] = [0.0, 0.0, 300.0];
/// The yard reaches this far from the origin.
pub const EDGE: f32 = 20.0;
/// The wall lies along the Y axis, and reaches this far to each side of it.
pub const WALL: f32 = 0.2;
/// The door's posts, as Y: too close together for a radius of 0.9.
pub const DOOR: [f32; 2] = [9.2, 10.8];

/// The bytes of its `navmesh.db`.
pub static MESH: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut model = Model::new();
    for (min, max) in [
        ([-EDGE, -EDGE, GROUND - 1.0], [EDGE, EDGE, GROUND]),
        ([-WALL, -EDGE, GROUND], [WALL, DOOR[0], GROUND + 4.0]),
        ([-WALL, DOOR[1], GROUND], [WALL, EDGE, GROUND + 4.0]),
        ([40.0, -5.0, GROUND - 1.0], [50.0, 5.0, GROUND]),
    ] {
        model.add_box(min.into(), max.into(), Area::DEFAULT);
    }
    let mut world = World::new();
    world.add(model).unwrap();
    Baker::new(&world, &Settings::default()).threads(1).run().unwrap().to_bytes()
});

/// The bytes of its `world.db`, which has one path, straight through the wall.
pub static DATABASE: LazyLock<Vec<u8>> =
    LazyLock::new(|| world_db(&Graph::default(), &Graph::default().line(&[feet(WEST), feet(EAST)], 0)));

pub fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    Point::from(a).distance(b.into())
}

/// The ground under a pedestrian.
pub fn feet([x, y, _]: [f32; 3]) -> [f32; 3] {
    [x, y, GROUND]
}

#[track_caller]
pub fn assert_near(found: [f32; 3], expected: [f32; 3], within: f32) {
    assert!(distance(found, expected) <= within, "{found:?} is not within {within} of {expected:?}");
}
