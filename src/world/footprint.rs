//! Rectangles in plan.

use super::model::Model;
use super::point_tree::bounds_of;
use super::pose::Pose;
use super::shapes;
use super::vector;
use crate::geometry::Point;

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

pub(crate) fn around(points: impl Iterator<Item = Point>) -> Footprint {
    let [min, max] = bounds_of(points.map(Into::into));
    [min[0] - SLACK, min[1] - SLACK, max[0] + SLACK, max[1] + SLACK]
}

/// What is known of a model without its shapes at hand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bulk {
    /// They hold those of every part.
    bounds: [Point; 2],
    pub faces: u64,
}

impl Bulk {
    /// The model must have been checked.
    pub fn of(model: &Model) -> Self {
        let faces = model.face_count();
        let bounds = if faces == 0 { [[0.0; 3]; 2] } else { bounds_of(model.extremes().map(Into::into)) };
        Self { bounds: bounds.map(Point::from), faces }
    }

    pub fn corners(&self, pose: &Pose) -> [Point; 8] {
        shapes::box_corners(self.bounds).map(|corner| vector::narrow(pose.apply(corner)))
    }

    pub fn footprint(&self, pose: &Pose) -> Footprint {
        around(self.corners(pose).into_iter())
    }
}
