//! Integer points in plan, and exact predicates on them.
//!
//! The world's extent at the smallest cell spans under 2^26 units, so a product of two differences takes 52 bits. Every
//! cross and dot product of lattice points is therefore exact, in `i64` and also in `f64`.

use std::ops::{Add, Sub};

use super::vector::Vector;

/// A point of the lattice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Xy {
    pub x: i32,
    pub y: i32,
}

impl Xy {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    pub fn cross(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.y) - i64::from(self.y) * i64::from(other.x)
    }

    /// The same point as a real vector, exactly.
    pub fn real(self) -> Vector {
        Vector::new(f64::from(self.x), f64::from(self.y))
    }
}

impl Add for Xy {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Xy {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// Rounds down, and saturates. `f64::floor` would be a library call on targets without SSE4.
fn floor(value: f64) -> i32 {
    let truncated = value as i32;
    truncated.saturating_sub(i32::from(value < f64::from(truncated)))
}

impl Vector {
    pub fn floor(self) -> Xy {
        Xy::new(floor(self.x), floor(self.y))
    }

    /// The nearest lattice point.
    pub fn round(self) -> Xy {
        (self + Self::new(0.5, 0.5)).floor()
    }

    /// The four corners of the lattice square that contains this point.
    pub fn surrounding(self) -> [Xy; 4] {
        let corner = self.floor();
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| corner + Xy::new(x, y))
    }
}

/// Twice the signed area of the triangle: positive when `c` lies left of the line from `a` to `b`.
pub(crate) fn cross(a: Xy, b: Xy, c: Xy) -> i64 {
    (b - a).cross(c - a)
}

/// Whether `point` lies on the closed segment.
pub(crate) fn is_on_segment(point: Xy, a: Xy, b: Xy) -> bool {
    cross(a, b, point) == 0 && (a - point).dot(b - point) <= 0
}

/// Whether two segments cross at a point interior to both. Touching and overlapping do not count.
pub(crate) fn segments_cross([a, b]: [Xy; 2], [c, d]: [Xy; 2]) -> bool {
    cross(a, b, c).signum() * cross(a, b, d).signum() < 0 && cross(c, d, a).signum() * cross(c, d, b).signum() < 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::point::WORLD_EXTENT;
    use crate::geometry::scale::{Scale, TILE};

    #[test]
    fn orientation_is_exact_across_the_whole_world_at_the_smallest_cell() {
        let far = Scale::new(0.05).units(WORLD_EXTENT) as i32 + TILE;
        assert!(2 * far < 1 << 26);
        let (a, b, c) = (Xy::new(-far, -far), Xy::new(far, far - 1), Xy::new(far - 1, far - 2));
        assert_eq!(cross(a, b, c), -1);
        assert_eq!((b - a).real().cross((c - a).real()), -1.0);
    }

    #[test]
    fn segments_that_only_touch_do_not_cross() {
        let base = [Xy::new(0, 0), Xy::new(10, 0)];
        assert!(segments_cross(base, [Xy::new(5, -1), Xy::new(5, 1)]));
        assert!(!segments_cross(base, [Xy::new(5, 0), Xy::new(5, 1)]));
        assert!(is_on_segment(Xy::new(10, 0), base[0], base[1]));
        assert!(!is_on_segment(Xy::new(11, 0), base[0], base[1]));
    }
}
