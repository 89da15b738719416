//! Approximates an arc by a circumscribed polyline. Recursive bisection needs square roots but no trigonometry.

use crate::geometry::Vector;
use crate::mesh::Turn;

/// How closely the polyline follows the arc.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    /// Turns up to 120 degrees at a vertex, for an arc too small to matter. A vertex lies up to twice the radius from
    /// the centre.
    Mitre,
    /// Turns up to 50 degrees at a vertex, so a square corner takes two. The vertices lie up to 10% outside the arc.
    Coarse,
    /// Turns up to 22.5 degrees at a vertex, as a 16-gon does. The vertices lie under 2% outside the arc.
    Fine,
}

/// Calls `emit` with the polyline's vertices round the unit circle, between the tangents whose unit normals are `from`
/// and `to`.
pub(crate) fn vertices(from: Vector, to: Vector, turn: Turn, fit: Fit, emit: &mut impl FnMut(Vector)) {
    let (cosine, sine) = (from.dot(to), from.cross(to) * turn.sign());
    let min_cosine = match fit {
        Fit::Mitre => -0.5,
        Fit::Coarse => 0.6427,
        Fit::Fine => 0.9238,
    };
    if cosine >= min_cosine && sine > -1e-6 {
        return emit((from + to) * (1.0 / (1.0 + cosine)));
    }
    // The perpendicular to the chord bisects an arc of any size, even one of more than half a circle.
    let middle = (from - to).left().unit() * turn.sign();
    vertices(from, middle, turn, fit, emit);
    vertices(middle, to, turn, fit, emit);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(to: Vector, turn: Turn, fit: Fit) -> Vec<Vector> {
        let mut points = Vec::new();
        vertices(Vector::new(1.0, 0.0), to, turn, fit, &mut |point| points.push(point));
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
