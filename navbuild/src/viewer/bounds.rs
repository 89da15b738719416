//! An axis-aligned bounding box.

use a3dnav::Point;
use serde::Serialize;

#[derive(Clone, Copy, Serialize)]
pub struct Bounds {
    pub min: [f32; 3],
    pub max: [f32; 3],
}

impl Bounds {
    pub const EMPTY: Self = Self { min: [f32::MAX; 3], max: [f32::MIN; 3] };

    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.join(Self { min: point.into(), max: point.into() }))
    }

    pub fn join(self, other: Self) -> Self {
        Self {
            min: std::array::from_fn(|axis| self.min[axis].min(other.min[axis])),
            max: std::array::from_fn(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    pub fn centre(self) -> Point {
        std::array::from_fn(|axis| self.min[axis].midpoint(self.max[axis])).into()
    }

    /// Whether the boxes are at most `gap` apart along every axis.
    pub fn is_near(self, other: Self, gap: f32) -> bool {
        (0..3).all(|axis| self.min[axis] <= other.max[axis] + gap && other.min[axis] <= self.max[axis] + gap)
    }
}
