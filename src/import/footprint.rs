//! Bounding rectangles in plan, in metres, which select the part of the world to rebuild.

use crate::geometry::Point;
use crate::world::bounds_of;

/// West, south, east and north, in metres.
pub type Footprint = [f32; 4];

/// The whole plane, which meets every other rectangle.
pub const EVERYWHERE: Footprint = [f32::NEG_INFINITY, f32::NEG_INFINITY, f32::INFINITY, f32::INFINITY];
/// Metres added round a model. Rounding to `f32`, or to the coarsest lattice, moves a corner by less.
const SLACK: f32 = 0.05;

/// Whether two rectangles overlap or touch.
pub fn meet(a: Footprint, b: Footprint) -> bool {
    a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3]
}

/// The smallest rectangle that contains both.
pub fn around_both(a: Footprint, b: Footprint) -> Footprint {
    [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
}

/// The bounding rectangle of the points, widened by [`SLACK`].
pub(super) fn around(points: impl IntoIterator<Item = Point>) -> Footprint {
    let [min, max] = bounds_of(points.into_iter().map(Into::into));
    [min[0] - SLACK, min[1] - SLACK, max[0] + SLACK, max[1] + SLACK]
}
