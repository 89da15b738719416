//! Integer points in plan, and exact predicates on them.
//!
//! The world's extent at the smallest cell spans under 2^26 units, so a product of two differences takes 52 bits. Every
//! cross and dot product of lattice points is therefore exact, in `i64` and also in `f64`.

use std::ops::{Add, Sub};

use super::vector::{Vector, max};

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

/// Twice the signed area of the triangle: positive when `c` lies left of the line from `a` to `b`.
pub(crate) fn cross(a: Xy, b: Xy, c: Xy) -> i64 {
    (b - a).cross(c - a)
}

/// Whether `point` lies on the closed segment.
pub(crate) fn is_on_segment(point: Xy, a: Xy, b: Xy) -> bool {
    cross(a, b, point) == 0 && (a - point).dot(b - point) <= 0
}

/// Whether two segments cross at a point inside both.
pub(crate) fn segments_cross([a, b]: [Xy; 2], [c, d]: [Xy; 2]) -> bool {
    cross(a, b, c).signum() * cross(a, b, d).signum() < 0 && cross(c, d, a).signum() * cross(c, d, b).signum() < 0
}

/// A lattice point in `bounds`, within about `spread` units of `near`, that lies on the line from `a` to `b` or as
/// little to its right as possible. A wall split there gains no corner for paths to catch on.
pub(crate) fn lattice_point_right_of([a, b]: [Xy; 2], near: Vector, spread: i32, bounds: Rect) -> Option<Xy> {
    let direction = (b - a).real().unit();
    (-spread..=spread)
        .flat_map(|step| (near + direction * f64::from(step)).surrounding())
        .filter(|&point| bounds.contains(point) && cross(a, b, point) <= 0 && (a - point).dot(b - point) < 0)
        .min_by_key(|&point| (-cross(a, b, point), (point.real() - near).length_squared() as i64))
}

/// A closed rectangle along the axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub min: Xy,
    pub max: Xy,
}

impl Rect {
    /// The least rectangle that holds the points; of no points, one that holds and meets nothing.
    pub fn around(points: impl IntoIterator<Item = Xy>) -> Self {
        let empty = Self { min: Xy::new(i32::MAX, i32::MAX), max: Xy::new(i32::MIN, i32::MIN) };
        points.into_iter().fold(empty, |Self { min, max }, Xy { x, y }| Self {
            min: Xy::new(min.x.min(x), min.y.min(y)),
            max: Xy::new(max.x.max(x), max.y.max(y)),
        })
    }

    /// The square that holds a disc. Its sides saturate, so any radius will do.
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

    /// How many lattice points it holds.
    pub fn lattice_points(self) -> f64 {
        let size = (self.max - self.min + Xy::new(1, 1)).real();
        size.x * size.y
    }

    pub fn distance_squared_to(self, point: Vector) -> f64 {
        let (below, above) = (self.min.real() - point, point - self.max.real());
        Vector::new(max(max(below.x, above.x), 0.0), max(max(below.y, above.y), 0.0)).length_squared()
    }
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

    #[test]
    fn a_split_point_lies_under_one_unit_behind_its_wall() {
        let wall = [Xy::new(3, 7), Xy::new(1000, 411)];
        let near = wall[0].real() + (wall[1] - wall[0]).real() * 0.37;
        let point = lattice_point_right_of(wall, near, 2, Rect::around(wall)).unwrap();
        assert!((-1076..=0).contains(&cross(wall[0], wall[1], point)));
    }
}
