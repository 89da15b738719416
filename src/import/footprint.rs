//! Rectangles in plan.

use crate::geometry::Point;
use crate::world::bounds_of;

/// West, south, east and north, in metres.
pub type Footprint = [f32; 4];

/// It meets every other.
pub const EVERYWHERE: Footprint = [f32::NEG_INFINITY, f32::NEG_INFINITY, f32::INFINITY, f32::INFINITY];
/// Metres added round a model: more than rounding moves a corner by, to `f32` or to the coarsest lattice.
const SLACK: f32 = 0.05;

/// Whether they overlap or touch.
pub fn meet(a: Footprint, b: Footprint) -> bool {
    a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3]
}

/// The least that holds the two.
pub fn around_both(a: Footprint, b: Footprint) -> Footprint {
    [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
}

pub(super) fn around(points: impl IntoIterator<Item = Point>) -> Footprint {
    let [min, max] = bounds_of(points.into_iter().map(Into::into));
    [min[0] - SLACK, min[1] - SLACK, max[0] + SLACK, max[1] + SLACK]
}
