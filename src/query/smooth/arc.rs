//! Straight edges drawn round the outside of an arc, with square roots for the only arithmetic.

use crate::geometry::Vector;
use crate::mesh::Turn;

/// How closely the edges follow the arc.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    /// Up to 120 degrees at a point, for an arc too small to matter. It stands up to twice as far out.
    Mitre,
    /// Up to 50 degrees at a point, so two points for a square corner. They stand up to 10% outside the arc.
    Coarse,
    /// Up to 22.5 degrees at a point, as on a 16-gon. They stand under 2% outside the arc.
    Fine,
}

/// Calls `emit` with the points between the tangents at two unit normals, for a circle of radius 1 about the origin.
pub(crate) fn corners(from: Vector, to: Vector, turn: Turn, fit: Fit, emit: &mut impl FnMut(Vector)) {
    let (cosine, sine) = (from.dot(to), from.cross(to) * turn.sign());
    let least = match fit {
        Fit::Mitre => -0.5,
        Fit::Coarse => 0.6427,
        Fit::Fine => 0.9238,
    };
    if cosine >= least && sine > -1e-6 {
        return emit((from + to) * (1.0 / (1.0 + cosine)));
    }
    // Square to the chord, which finds the middle of an arc of any size.
    let middle = (from - to).left().unit() * turn.sign();
    corners(from, middle, turn, fit, emit);
    corners(middle, to, turn, fit, emit);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(to: Vector, turn: Turn, fit: Fit) -> Vec<Vector> {
        let mut points = Vec::new();
        corners(Vector::new(1.0, 0.0), to, turn, fit, &mut |point| points.push(point));
        points
    }

    #[test]
    fn a_square_corner_takes_two_coarse_points_or_four_fine_ones() {
        assert_eq!(points(Vector::new(0.0, 1.0), Turn::Anticlockwise, Fit::Coarse).len(), 2);
        assert_eq!(points(Vector::new(0.0, -1.0), Turn::Clockwise, Fit::Fine).len(), 4);
    }

    #[test]
    fn fine_edges_stay_outside_the_circle_and_within_two_percent_of_it() {
        let points = points(Vector::new(0.0, 1.0), Turn::Clockwise, Fit::Fine);
        assert_eq!(points.len(), 16);
        for pair in points.windows(2) {
            assert!(pair[0].length() < 1.02 && pair[0].cross(pair[1]) < 0.0);
            assert!(Vector::default().distance_squared_to(pair[0], pair[1]) > 1.0 - 1e-9);
        }
    }
}
