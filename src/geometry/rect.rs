//! Axis-aligned rectangles on the lattice.

use super::lattice::Xy;
use super::vector::{Vector, max};

/// An axis-aligned rectangle that includes its boundary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub min: Xy,
    pub max: Xy,
}

impl Rect {
    /// The bounding rectangle of the points. With no points it is inverted, and contains and meets nothing.
    pub fn around(points: impl IntoIterator<Item = Xy>) -> Self {
        let empty = Self { min: Xy::new(i32::MAX, i32::MAX), max: Xy::new(i32::MIN, i32::MIN) };
        points.into_iter().fold(empty, |Self { min, max }, Xy { x, y }| Self {
            min: Xy::new(min.x.min(x), min.y.min(y)),
            max: Xy::new(max.x.max(x), max.y.max(y)),
        })
    }

    /// A square that contains a disc. Its coordinates saturate, so any radius is safe.
    pub fn about(centre: Vector, radius: f64) -> Self {
        let half = Vector::new(radius + 1.0, radius + 1.0);
        Self { min: (centre - half).round(), max: (centre + half).round() }
    }

    pub fn widened(self, margin: i32) -> Self {
        Self { min: self.min - Xy::new(margin, margin), max: self.max + Xy::new(margin, margin) }
    }

    pub fn contains(self, point: Xy) -> bool {
        self.meets(Self { min: point, max: point })
    }

    pub fn meets(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: Xy::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Xy::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: Xy::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            max: Xy::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y)),
        }
    }

    /// How many lattice points the rectangle contains.
    pub fn lattice_points(self) -> f64 {
        let size = (self.max - self.min + Xy::new(1, 1)).real();
        size.x * size.y
    }

    pub fn distance_squared_to(self, point: Vector) -> f64 {
        let (below, above) = (self.min.real() - point, point - self.max.real());
        Vector::new(max(max(below.x, above.x), 0.0), max(max(below.y, above.y), 0.0)).length_squared()
    }
}
