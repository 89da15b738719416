//! Points and directions in three dimensions, for the geometry of models.
//!
//! Only operations whose result IEEE 754 fixes are used, so every target computes the same bits.

use std::ops::{Add, Mul, Sub};

use super::point::Point;
use super::vector::{max, min};

/// A point or direction in metres, with more precision than a [`Point`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vector3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl Vector3 {
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    /// The normal on the side from which the triangle runs anticlockwise. Its length is twice the triangle's area.
    pub fn normal_of([a, b, c]: [Self; 3]) -> Self {
        (b - a).cross(c - a)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The same direction with length 1; NaN for the zero vector.
    pub fn unit(self) -> Self {
        self * (1.0 / self.length())
    }

    /// The lesser of each coordinate.
    pub fn min(self, other: Self) -> Self {
        Self::new(min(self.x, other.x), min(self.y, other.y), min(self.z, other.z))
    }

    /// The greater of each coordinate.
    pub fn max(self, other: Self) -> Self {
        Self::new(max(self.x, other.x), max(self.y, other.y), max(self.z, other.z))
    }

    /// Rounds each coordinate to `f32`.
    pub fn to_point(self) -> Point {
        Point::new(self.x as f32, self.y as f32, self.z as f32)
    }
}

impl From<Point> for Vector3 {
    fn from(Point { x, y, z }: Point) -> Self {
        Self::new(x.into(), y.into(), z.into())
    }
}

impl From<[f64; 3]> for Vector3 {
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Vector3> for [f64; 3] {
    fn from(Vector3 { x, y, z }: Vector3) -> Self {
        [x, y, z]
    }
}

impl Add for Vector3 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vector3 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f64> for Vector3 {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}
