//! One triangle of a model.

use crate::area::Area;
use crate::geometry::{Point, Vector3};

/// How far rounding may have moved a corner, in metres. The game stores corners in steps of this size.
pub(super) const ROUNDING: f64 = 1.0 / 128.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Face {
    /// Anticlockwise seen from the open side, in model space.
    pub corners: [Point; 3],
    pub area: Area,
    /// False for surfaces that are never walked on, whatever their slope.
    pub walkable: bool,
    /// False for surfaces that no move climbs.
    pub climbable: bool,
}

impl Face {
    pub(super) fn vectors(&self) -> [Vector3; 3] {
        self.corners.map(Vector3::from)
    }

    pub(super) fn has_area(&self) -> bool {
        Vector3::normal_of(self.vectors()) != Vector3::default()
    }

    /// A sort key from the face's contents, so that results do not depend on the order of the input.
    pub(super) fn key(&self) -> impl Ord + use<> {
        (self.corners.map(position_key), self.area, self.walkable, self.climbable)
    }
}

/// A key that is equal exactly when two positions are equal. Adding zero turns -0 into 0.
pub(super) fn position_key(point: Point) -> [u32; 3] {
    <[f32; 3]>::from(point).map(|value| (value + 0.0).to_bits())
}
