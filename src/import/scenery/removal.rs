//! Selecting the game's buildings to remove, as `RemoveBuildingForPlayer` does.

use crate::geometry::Point;

/// The wildcard for a virtual world, a model id or an interior.
pub const ANY: i32 = -1;

/// Selects the game's placements whose origins lie in a sphere. The model and the interior may each be [`ANY`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Buildings {
    pub model: i32,
    pub centre: Point,
    pub radius: f32,
    pub interior: i32,
}
