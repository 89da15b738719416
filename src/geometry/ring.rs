//! Convex rings of lattice points, anticlockwise.

use super::lattice::{Xy, cross};
use super::vector::Vector;

/// Each side of a ring. Two points have two sides, there and back.
pub(crate) fn sides<T: Copy>(ring: &[T]) -> impl Iterator<Item = [T; 2]> + Clone {
    ring.iter().enumerate().map(|(index, &from)| [from, *ring.get(index + 1).unwrap_or(&ring[0])])
}

/// The least ring that holds the points. No three of its corners lie in a line.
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

/// Whether two rings have no point in common.
pub(crate) fn are_apart(a: &[Xy], b: &[Xy]) -> bool {
    let separates = |a: &[Xy], b: &[Xy]| sides(a).any(|[from, to]| b.iter().all(|&point| cross(from, to, point) < 0));
    separates(a, b) || separates(b, a)
}

/// The part of the segment, as fractions of it, that lies at least `depth` inside a ring.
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

/// The part of an interval of a segment where no quantity is negative, each being given at the segment's two ends.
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

/// The part of a convex polygon where a linear quantity is not negative. `zero_on` gives the corner where a side is
/// cut, from its ends and the quantity at each.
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
