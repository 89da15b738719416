//! Positions in metres, at the precision that many small steps need.

use crate::geometry::{Point, Vector};

/// Two walkers whose feet differ in height by this much are on different floors.
const FLOOR_GAP: f64 = 1.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Position {
    pub plan: Vector,
    pub z: f64,
}

impl Position {
    /// The straight distance, height included.
    pub fn distance(self, other: Self) -> f64 {
        ((other.plan - self.plan).length_squared() + (other.z - self.z) * (other.z - self.z)).sqrt()
    }

    pub fn plan_distance(self, other: Self) -> f64 {
        (other.plan - self.plan).length()
    }

    pub fn is_level_with(self, other: Self) -> bool {
        (self.z - other.z).abs() < FLOOR_GAP
    }

    /// The position `distance` along the straight line to `to`, or `to` if that is nearer.
    pub fn towards(self, to: Self, distance: f64) -> Self {
        let whole = self.distance(to);
        if distance >= whole {
            return to;
        }
        let share = distance / whole;
        Self { plan: self.plan + (to.plan - self.plan) * share, z: self.z + (to.z - self.z) * share }
    }

    pub fn shifted(self, offset: Vector) -> Self {
        Self { plan: self.plan + offset, ..self }
    }

    pub fn point(self) -> Point {
        Point::new(self.plan.x as f32, self.plan.y as f32, self.z as f32)
    }
}

impl From<Point> for Position {
    fn from(point: Point) -> Self {
        Self { plan: Vector::new(point.x.into(), point.y.into()), z: point.z.into() }
    }
}
