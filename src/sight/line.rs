//! A line of sight, and where it meets each kind of shape.
//!
//! A hit is a fraction of the way from the start to the end. A solid that holds the start is never hit.

use crate::geometry::{Point, Vector3};
use crate::member::Shape;
use crate::world::Pose;

/// What a shape that is missed gives in place of a hit.
pub(super) const MISS: f64 = f64::INFINITY;
/// How far beyond its edges a triangle reaches, as a fraction of its size, so that no line slips between two.
const EDGE_OVERLAP: f64 = 1e-9;

#[derive(Clone, Copy)]
pub(super) struct Line {
    pub start: Vector3,
    /// From the start to the end.
    pub span: Vector3,
    /// A hit before this fraction does not count.
    pub first: f64,
}

/// The fractions at which a line enters and leaves a solid. The first is the greater if the line misses.
type Passage = [f64; 2];

const NO_PASSAGE: Passage = [MISS, -MISS];
const WHOLE_LINE: Passage = [-MISS, MISS];

fn overlap(a: Passage, b: Passage) -> Passage {
    [a[0].max(b[0]), a[1].min(b[1])]
}

/// The passage between two planes across one axis.
fn slab(start: f64, span: f64, [a, b]: [f64; 2]) -> Passage {
    if span == 0.0 {
        return if (a.min(b)..=a.max(b)).contains(&start) { WHOLE_LINE } else { NO_PASSAGE };
    }
    let [a, b] = [a, b].map(|plane| (plane - start) / span);
    [a.min(b), a.max(b)]
}

/// The passage through a ball about the origin.
fn ball(start: Vector3, span: Vector3, radius: f32) -> Passage {
    let (square, radius_squared) = (span.dot(span), f64::from(radius) * f64::from(radius));
    if square == 0.0 {
        return if start.dot(start) <= radius_squared { WHOLE_LINE } else { NO_PASSAGE };
    }
    let middle = -start.dot(span) / square;
    let nearest = start + span * middle;
    let half_squared = (radius_squared - nearest.dot(nearest)) / square;
    if half_squared < 0.0 { NO_PASSAGE } else { [middle - half_squared.sqrt(), middle + half_squared.sqrt()] }
}

impl Line {
    pub fn at(&self, fraction: f64) -> Vector3 {
        self.start + self.span * fraction
    }

    /// The same line in the space of a model that has this pose.
    #[inline]
    pub fn in_space_of(&self, pose: &Pose) -> Self {
        let turn_back = |vector: Vector3| Vector3::from(pose.axes().map(|axis| axis.dot(vector)));
        Self { start: turn_back(self.start - pose.position().into()), span: turn_back(self.span), first: self.first }
    }

    /// Hits either side of a triangle, by the method of Möller and Trumbore (1997).
    #[inline]
    pub fn hit_triangle(&self, corners: [Point; 3]) -> f64 {
        let [a, b, c] = corners.map(Vector3::from);
        let (side_b, side_c, offset) = (b - a, c - a, self.start - a);
        let across = self.span.cross(side_c);
        // For a line in the triangle's plane the weights are not finite, and fail the tests.
        let scale = 1.0 / side_b.dot(across);
        let weight_b = offset.dot(across) * scale;
        if !(-EDGE_OVERLAP..=1.0 + EDGE_OVERLAP).contains(&weight_b) {
            return MISS;
        }
        let normal = offset.cross(side_b);
        let (weight_c, fraction) = (self.span.dot(normal) * scale, side_c.dot(normal) * scale);
        let is_inside = weight_c >= -EDGE_OVERLAP && weight_b + weight_c <= 1.0 + EDGE_OVERLAP;
        if is_inside && fraction >= self.first { fraction } else { MISS }
    }

    /// Hits a box along the axes, which is given by two opposite corners.
    pub fn hit_box(&self, corners: [Point; 2]) -> f64 {
        let [start, span, a, b] = [self.start, self.span, corners[0].into(), corners[1].into()].map(<[f64; 3]>::from);
        self.entry((0..3).map(|axis| slab(start[axis], span[axis], [a[axis], b[axis]])).fold(WHOLE_LINE, overlap))
    }

    pub fn hit_sphere(&self, centre: Point, radius: f32) -> f64 {
        self.entry(ball(self.start - centre.into(), self.span, radius))
    }

    pub fn hit_obstacle(&self, shape: Shape) -> f64 {
        match shape {
            Shape::Box { centre, size, heading } => self
                .in_space_of(&Pose::with_heading(centre, heading % 360.0))
                .hit_box([-0.5, 0.5].map(|half| size.map(|side| half * side).into())),
            Shape::Cylinder { centre, radius, height } => {
                let (start, level) = (self.start - centre.into(), |vector| Vector3 { z: 0.0, ..vector });
                let heights = slab(start.z, self.span.z, [-0.5, 0.5].map(|half| half * f64::from(height)));
                self.entry(overlap(heights, ball(level(start), level(self.span), radius)))
            }
        }
    }

    fn entry(&self, [enters, leaves]: Passage) -> f64 {
        if self.first <= enters && enters <= leaves { enters } else { MISS }
    }
}
