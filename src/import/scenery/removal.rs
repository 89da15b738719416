//! Selecting the game's buildings to remove, as `RemoveBuildingForPlayer` does.

use crate::geometry::Point;

/// The virtual world, model or interior that stands for all.
pub const ANY: i32 = -1;

/// Names the game's placements whose origins lie in a sphere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Buildings {
    pub model: i32,
    pub centre: Point,
    pub radius: f32,
    pub interior: i32,
}
