//! A way that an input gives between two points, other than over the ground.

use a3dnav::Point;

/// An off-mesh link, in the game's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub from: Point,
    pub to: Point,
    pub one_way: bool,
    /// Multiplies its length.
    pub cost: f32,
    /// Metres across, within which each end must find ground.
    pub reach: f32,
}
