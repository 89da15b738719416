//! Choosing the lattice point at which to split a wall.

use super::lattice::{Xy, cross};
use super::rect::Rect;
use super::vector::Vector;

/// A lattice point in `bounds` and within about `spread` units of `near`, that lies on the segment from `a` to `b` or
/// as little to its right as possible.
///
/// The ground is on a wall's left, so splitting the wall there adds no reflex corner for paths to turn at.
pub(crate) fn lattice_point_right_of([a, b]: [Xy; 2], near: Vector, spread: i32, bounds: Rect) -> Option<Xy> {
    let direction = (b - a).real().unit();
    (-spread..=spread)
        .flat_map(|step| (near + direction * f64::from(step)).surrounding())
        .filter(|&point| bounds.contains(point) && cross(a, b, point) <= 0 && (a - point).dot(b - point) < 0)
        .min_by_key(|&point| (-cross(a, b, point), (point.real() - near).length_squared() as i64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_split_point_lies_under_one_unit_behind_its_wall() {
        let wall = [Xy::new(3, 7), Xy::new(1000, 411)];
        let near = wall[0].real() + (wall[1] - wall[0]).real() * 0.37;
        let point = lattice_point_right_of(wall, near, 2, Rect::around(wall)).unwrap();
        assert!((-1076..=0).contains(&cross(wall[0], wall[1], point)));
    }
}
