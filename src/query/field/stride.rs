//! Cuts a leg to the length of one step, and where the ground bends too much for a straight line. All lengths are metres.

use crate::geometry::{Metres, Point, Vector};

/// A shorter leg is not worth a step of its own. It is an exact `f32`, as the points that it is compared with are.
pub(crate) const MIN_LEG: Metres = Metres(0.05_f32 as f64);
/// A step ignores a change of slope that is this near to its start in plan, and within [`KERB_HEIGHT`] in height.
const KERB_RUN: f32 = 0.25;
const KERB_HEIGHT: f32 = 0.35;
/// A step passes the changes of slope that are at most this far above or below its line.
const HEIGHT_TOLERANCE: f32 = 0.2;

/// Where a step along a leg ends.
#[derive(Clone, Copy)]
pub(crate) enum Stride {
    /// At the end of the leg.
    Whole(Point),
    /// Short of the end, at a change of slope or at the stride's length.
    Cut(Point),
}

impl Stride {
    pub fn point(self) -> Point {
        let (Self::Whole(point) | Self::Cut(point)) = self;
        point
    }
}

pub(crate) fn plan_distance(from: Point, to: Point) -> f32 {
    Vector::new((to.x - from.x).into(), (to.y - from.y).into()).length() as f32
}

/// How far one step of at most `stride` gets along `points`, which are in line in plan.
pub(crate) fn within_stride(points: &[Point], stride: f32) -> Stride {
    let (origin, mut reached) = (points[0], points[0]);
    // The range of slopes from the origin that pass near every point so far.
    let (mut min_slope, mut max_slope) = (f32::NEG_INFINITY, f32::INFINITY);
    for &next in &points[1..] {
        let (done, whole) = (plan_distance(origin, reached), plan_distance(origin, next));
        let is_kerb = done <= MIN_LEG.to_f32() || (done <= KERB_RUN && (reached.z - origin.z).abs() <= KERB_HEIGHT);
        if !is_kerb {
            let [low, high] = [-HEIGHT_TOLERANCE, HEIGHT_TOLERANCE].map(|slack| (reached.z - origin.z + slack) / done);
            (min_slope, max_slope) = (min_slope.max(low), max_slope.min(high));
        }
        let share = if whole > stride { (stride - done) / (whole - done) } else { 1.0 };
        let between = |from: f32, to: f32| if share < 1.0 { from + (to - from) * share } else { to };
        let next = Point::new(between(reached.x, next.x), between(reached.y, next.y), between(reached.z, next.z));
        if !is_kerb && !(min_slope..=max_slope).contains(&((next.z - origin.z) / whole.min(stride))) {
            return Stride::Cut(reached);
        } else if share < 1.0 {
            return Stride::Cut(next);
        }
        reached = next;
    }
    Stride::Whole(reached)
}
