//! Convex polygons as anticlockwise rings of corners: hulls, overlap tests and clipping.

use super::lattice::{Xy, cross};
use super::vector::Vector;

/// The ends of each side of a ring. A ring of two points has two sides, one in each direction.
pub(crate) fn sides<T: Copy>(ring: &[T]) -> impl Iterator<Item = [T; 2]> + Clone {
    ring.iter().enumerate().map(|(index, &from)| [from, *ring.get(index + 1).unwrap_or(&ring[0])])
}

/// The convex hull, by Andrew's monotone chain algorithm (1979). No three of its corners are collinear.
pub(crate) fn hull(mut points: Vec<Xy>) -> Vec<Xy> {
    points.sort_unstable();
    points.dedup();
    let mut ring: Vec<Xy> = Vec::new();
    for _ in 0..2 {
        let kept = ring.len();
        for &point in &points {
            while matches!(ring[kept..], [.., a, b] if cross(a, b, point) <= 0) {
                ring.pop();
            }
            ring.push(point);
        }
        ring.pop();
        points.reverse();
    }
    ring
}

/// Whether two rings have no point in common, by the separating axis test.
pub(crate) fn are_apart(a: &[Xy], b: &[Xy]) -> bool {
    let separates = |a: &[Xy], b: &[Xy]| sides(a).any(|[from, to]| b.iter().all(|&point| cross(from, to, point) < 0));
    separates(a, b) || separates(b, a)
}

/// The part of a segment that lies at least `depth` inside a ring, as fractions of the segment (Cyrus-Beck clipping).
pub(crate) fn part_inside(ring: &[Xy], ends: [Vector; 2], depth: f64) -> Option<[f64; 2]> {
    let depths = sides(ring).map(|[from, to]| {
        let side = (to - from).real();
        ends.map(|end| side.cross(end - from.real()) - depth * side.length())
    });
    clip([0.0, 1.0], depths)
}

/// Whether a place lies at least `depth` inside a ring.
pub(crate) fn lies_inside(ring: &[Xy], place: Vector, depth: f64) -> bool {
    part_inside(ring, [place; 2], depth).is_some()
}

/// Narrows an interval of a segment, given as fractions, to where no linear function is negative.
///
/// Each of the `quantities` is one function's values at the two ends of the whole segment.
#[inline]
pub(crate) fn clip([mut first, mut last]: [f64; 2], quantities: impl Iterator<Item = [f64; 2]>) -> Option<[f64; 2]> {
    for [at_start, at_end] in quantities {
        match (at_start < 0.0, at_end < 0.0) {
            (true, true) => return None,
            (true, false) => first = first.max(at_start / (at_start - at_end)),
            (false, true) => last = last.min(at_start / (at_start - at_end)),
            (false, false) => {}
        }
    }
    (first < last).then_some([first, last])
}

/// Clips a convex polygon to where a linear `quantity` is not negative: one step of Sutherland-Hodgman clipping (1974).
///
/// `zero_on` makes the new corner on a side that is cut, from the side's ends and the quantity at each.
pub(crate) fn part_where<T: Copy>(
    corners: Vec<T>,
    quantity: impl Fn(T) -> f64,
    zero_on: impl Fn([(T, f64); 2]) -> T,
) -> Vec<T> {
    if corners.iter().all(|&corner| quantity(corner) >= 0.0) {
        return corners;
    }
    let mut kept = Vec::new();
    for side in sides(&corners) {
        let ends @ [(from, here), (_, there)] = side.map(|end| (end, quantity(end)));
        kept.extend((here >= 0.0).then_some(from));
        kept.extend((here * there < 0.0).then(|| zero_on(ends)));
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn square() -> Vec<Xy> {
        hull([(0, 0), (5, 0), (10, 0), (4, 4), (10, 10), (0, 10), (0, 0)].map(|(x, y)| Xy::new(x, y)).into())
    }

    #[test]
    fn a_hull_has_only_true_corners() {
        assert_eq!(square(), [(0, 0), (10, 0), (10, 10), (0, 10)].map(|(x, y)| Xy::new(x, y)));
    }

    #[test]
    fn rings_that_touch_are_not_apart() {
        assert!(!are_apart(&square(), &[Xy::new(8, 12), Xy::new(12, 8)]));
        assert!(are_apart(&square(), &[Xy::new(9, 12), Xy::new(12, 9)]));
    }

    #[test]
    fn a_segment_is_cut_at_the_given_depth() {
        let ends = [Vector::new(-5.0, 5.0), Vector::new(15.0, 5.0)];
        assert_eq!(part_inside(&square(), ends, 3.0), Some([0.4, 0.6]));
        assert_eq!(part_inside(&square(), ends, 6.0), None);
    }
}
