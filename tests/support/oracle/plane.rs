//! Points, segments and convex outlines, seen from above.

use glam::{DVec2, DVec3};

/// How far along the segment, from 0 to 1, it comes nearest to the point.
pub fn nearest_fraction([a, b]: [DVec2; 2], point: DVec2) -> f64 {
    if a == b { 0.0 } else { ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0) }
}

pub fn distance_to(segment: [DVec2; 2], point: DVec2) -> f64 {
    segment[0].lerp(segment[1], nearest_fraction(segment, point)).distance(point)
}

/// Whether each segment has one end more than `depth` to the left of the other, and one as far to the right.
pub fn crosses(first: [DVec2; 2], second: [DVec2; 2], depth: f64) -> bool {
    let parts = |[a, b]: [DVec2; 2], ends: [DVec2; 2]| {
        let [p, q] = ends.map(|end| (b - a).normalize_or_zero().perp_dot(end - a));
        p.min(q) < -depth && p.max(q) > depth
    };
    parts(first, second) && parts(second, first)
}

pub fn distance_between(first: [DVec2; 2], second: [DVec2; 2]) -> f64 {
    if crosses(first, second, 0.0) {
        return 0.0;
    }
    let nearer_end = |segment, [a, b]: [DVec2; 2]| distance_to(segment, a).min(distance_to(segment, b));
    nearer_end(first, second).min(nearer_end(second, first))
}

/// For an anticlockwise convex outline, its rim included.
pub fn is_inside(point: DVec2, outline: &[DVec2]) -> bool {
    let mut before = outline[outline.len() - 1];
    for &corner in outline {
        if (corner - before).perp_dot(point - before) < 0.0 {
            return false;
        }
        before = corner;
    }
    true
}

/// The lowest and the highest corner of the box round some points.
pub fn bounds(points: impl IntoIterator<Item = DVec2>) -> [DVec2; 2] {
    points
        .into_iter()
        .fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[low, high], point| [low.min(point), high.max(point)])
}

/// Cuts a segment into equal pieces that are at most `longest` in plan.
pub fn pieces([a, b]: [DVec3; 2], longest: f64) -> impl Iterator<Item = [DVec3; 2]> {
    let count = ((b - a).truncate().length() / longest).ceil().max(1.0);
    (0..count as u32).map(move |index| [index, index + 1].map(|end| a.lerp(b, f64::from(end) / count)))
}
