//! Three-dimensional arithmetic in `f64`, using only operations whose results IEEE 754 fixes.

use crate::Point;

pub(super) type Vector = [f64; 3];

pub(super) fn widen(point: Point) -> Vector {
    <[f32; 3]>::from(point).map(f64::from)
}

pub(super) fn narrow(vector: Vector) -> Point {
    vector.map(|value| value as f32).into()
}

pub(super) fn add(a: Vector, b: Vector) -> Vector {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

pub(super) fn subtract(a: Vector, b: Vector) -> Vector {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

pub(super) fn scale(a: Vector, factor: f64) -> Vector {
    a.map(|value| value * factor)
}

pub(super) fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(super) fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

pub(super) fn length(a: Vector) -> f64 {
    dot(a, a).sqrt()
}

pub(super) fn unit(a: Vector) -> Vector {
    scale(a, 1.0 / length(a))
}

/// Points to the open side of an anticlockwise triangle, and is as long as twice its area.
pub(super) fn normal([a, b, c]: [Vector; 3]) -> Vector {
    cross(subtract(b, a), subtract(c, a))
}
