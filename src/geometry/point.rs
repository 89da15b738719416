//! Positions in metres, as the public interface takes and returns them.

use std::fmt;

/// How far the world reaches from the origin along each axis, in metres.
///
/// Geometry beyond the extent is an error. A query beyond the extent finds no ground.
pub const WORLD_EXTENT: f32 = 20_000.0;

/// A position in metres: X east, Y north, Z up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Metres east.
    pub x: f32,
    /// Metres north.
    pub y: f32,
    /// Metres up.
    pub z: f32,
}

impl Point {
    /// The point with these coordinates.
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }

    /// The straight distance to `other`, the same on every machine.
    pub fn distance(self, other: Self) -> f32 {
        let [x, y, z] =
            [(self.x, other.x), (self.y, other.y), (self.z, other.z)].map(|(a, b)| f64::from(a) - f64::from(b));
        (x * x + y * y + z * z).sqrt() as f32
    }

    /// Whether no coordinate is NaN or infinite.
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite() && self.z.is_finite()
    }

    /// Whether the point lies within [`WORLD_EXTENT`] of the origin along each axis. False if it is not finite.
    pub fn is_within_extent(self) -> bool {
        <[f32; 3]>::from(self).iter().all(|value| value.abs() <= WORLD_EXTENT)
    }

    /// The length of the straight legs from each point to the next, the same on every machine.
    pub fn length_along(points: &[Self]) -> f32 {
        points.windows(2).fold(0.0, |sum, leg| sum + f64::from(leg[0].distance(leg[1]))) as f32
    }
}

impl From<[f32; 3]> for Point {
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Point> for [f32; 3] {
    fn from(point: Point) -> Self {
        [point.x, point.y, point.z]
    }
}

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({:.2}, {:.2}, {:.2})", self.x, self.y, self.z)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_extent_holds_its_own_corners_and_nothing_that_is_not_finite() {
        assert!(Point::new(WORLD_EXTENT, -WORLD_EXTENT, WORLD_EXTENT).is_within_extent());
        for value in [WORLD_EXTENT.next_up(), -WORLD_EXTENT.next_up(), f32::INFINITY, f32::NAN] {
            let points = [[value, 0.0, 0.0], [0.0, value, 0.0], [0.0, 0.0, value]].map(Point::from);
            assert!(!points.into_iter().any(Point::is_within_extent), "{value}");
        }
    }
}
