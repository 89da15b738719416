//! Real-valued points and directions in plan, for positions that need not lie on the lattice.
//!
//! Only operations whose result IEEE 754 fixes are used, so every target computes the same bits.

use std::ops::{Add, Mul, Sub};

/// A point or direction in plan, in lattice units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vector {
    pub x: f64,
    pub y: f64,
}

/// The lesser of two numbers. Faster than `f64::min`, because it does not treat NaN specially.
#[inline]
pub(crate) fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The greater of two numbers. Faster than `f64::max`, because it does not treat NaN specially.
#[inline]
pub(crate) fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

impl Vector {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub fn length_squared(self) -> f64 {
        self.dot(self)
    }

    pub fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    /// The same direction with length 1; east for the zero vector.
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 0.0 { self * (1.0 / length) } else { Self::new(1.0, 0.0) }
    }

    /// The vector rotated 90 degrees anticlockwise.
    pub fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// How far along the segment from `a` to `b`, from 0 to 1, the nearest point to `self` lies.
    pub fn fraction_along(self, a: Self, b: Self) -> f64 {
        let (along, whole) = ((self - a).dot(b - a), (b - a).length_squared());
        if along <= 0.0 {
            0.0
        } else if along >= whole {
            1.0
        } else {
            along / whole
        }
    }

    pub fn nearest_on(self, a: Self, b: Self) -> Self {
        a + (b - a) * self.fraction_along(a, b)
    }

    pub fn distance_squared_to(self, a: Self, b: Self) -> f64 {
        (self.nearest_on(a, b) - self).length_squared()
    }

    /// Whether the squared distance to the segment from `a` to `b` is below `limit_squared`. Uses no division.
    pub fn is_near(self, a: Self, b: Self, limit_squared: f64) -> bool {
        let (edge, offset) = (b - a, self - a);
        let (along, whole) = (offset.dot(edge), edge.length_squared());
        if along <= 0.0 {
            offset.length_squared() < limit_squared
        } else if along >= whole {
            (self - b).length_squared() < limit_squared
        } else {
            let across = edge.cross(offset);
            across * across < limit_squared * whole
        }
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
