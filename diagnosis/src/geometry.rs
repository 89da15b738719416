//! Points, segments, bounds and solids. "2D" and "in plan" mean seen from above, with Z ignored.

use a3dnav::{Point, Shape};

/// The edges of a closed polygon.
pub fn edges<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// The distance in plan, in metres.
pub fn distance_2d(a: Point, b: Point) -> f32 {
    Point { z: 0.0, ..a }.distance(Point { z: 0.0, ..b })
}

pub fn lerp([a, b]: [Point; 2], fraction: f32) -> Point {
    Point::new(a.x + (b.x - a.x) * fraction, a.y + (b.y - a.y) * fraction, a.z + (b.z - a.z) * fraction)
}

/// The point of a segment that is closest in plan to `point`.
pub fn closest_on_segment(segment @ [a, b]: [Point; 2], point: Point) -> Point {
    let (x, y) = (b.x - a.x, b.y - a.y);
    let fraction = ((point.x - a.x) * x + (point.y - a.y) * y) / (x * x + y * y).max(f32::MIN_POSITIVE);
    lerp(segment, fraction.clamp(0.0, 1.0))
}

/// The bounding rectangle, as minimum X, minimum Y, maximum X and maximum Y.
pub fn bounds_2d(points: impl Iterator<Item = [f32; 2]>) -> [f32; 4] {
    points
        .fold([f32::MAX, f32::MAX, f32::MIN, f32::MIN], |[a, b, c, d], [x, y]| [a.min(x), b.min(y), c.max(x), d.max(y)])
}

/// An obstacle's place and size.
pub struct Solid {
    pub centre: Point,
    pub height: f32,
    shape: Shape,
}

impl Solid {
    pub fn of(shape: Shape) -> Self {
        match shape {
            Shape::Box { centre, size: [.., height], .. } | Shape::Cylinder { centre, height, .. } => {
                Self { centre, height, shape }
            }
            _ => unreachable!("an overlay has only boxes and cylinders"),
        }
    }

    /// Whether the solid reaches between two heights.
    pub fn spans(&self, [low, high]: [f32; 2]) -> bool {
        self.centre.z + self.height / 2.0 >= low && self.centre.z - self.height / 2.0 <= high
    }

    /// How far in plan a point is outside the solid, or inside it if negative. Off a box's corner, it is the distance
    /// along the box's axis that is the greater.
    pub fn gap_to(&self, point: Point) -> f32 {
        match self.shape {
            Shape::Box { centre, size, heading } => {
                let ((sin, cos), x, y) = (libm::sincosf(heading.to_radians()), point.x - centre.x, point.y - centre.y);
                ((x * cos + y * sin).abs() - size[0] / 2.0).max((y * cos - x * sin).abs() - size[1] / 2.0)
            }
            Shape::Cylinder { centre, radius, .. } => distance_2d(centre, point) - radius,
            _ => unreachable!("an overlay has only boxes and cylinders"),
        }
    }
}
