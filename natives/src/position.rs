//! Points in `f64`, for the plugin's own geometry on routes and on the path graph.

use a3dnav::Point;

/// X, Y and Z in metres.
pub type Position = [f64; 3];

pub fn widen(point: Point) -> Position {
    <[f32; 3]>::from(point).map(f64::from)
}

pub fn narrow(position: Position) -> Point {
    position.map(|value| value as f32).into()
}

pub fn distance(a: Position, b: Position) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
}
