//! Three-dimensional arithmetic in `f64`, using only operations whose results IEEE 754 fixes.

use crate::geometry::Point;

pub(crate) type Vector3 = [f64; 3];

pub(crate) fn widen(point: Point) -> Vector3 {
    <[f32; 3]>::from(point).map(f64::from)
}

pub(crate) fn narrow(vector: Vector3) -> Point {
    vector.map(|value| value as f32).into()
}

pub(crate) fn add(a: Vector3, b: Vector3) -> Vector3 {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

pub(crate) fn subtract(a: Vector3, b: Vector3) -> Vector3 {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

pub(crate) fn scale(a: Vector3, factor: f64) -> Vector3 {
    a.map(|value| value * factor)
}

pub(crate) fn dot(a: Vector3, b: Vector3) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(crate) fn cross(a: Vector3, b: Vector3) -> Vector3 {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

pub(crate) fn length(a: Vector3) -> f64 {
    dot(a, a).sqrt()
}

pub(crate) fn unit(a: Vector3) -> Vector3 {
    scale(a, 1.0 / length(a))
}

/// Points to the open side of an anticlockwise triangle, and is as long as twice its area.
pub(crate) fn normal([a, b, c]: [Vector3; 3]) -> Vector3 {
    cross(subtract(b, a), subtract(c, a))
}
