//! Wavefronts: portals where the area cost changes. Paths refract there, so the whole portal acts as a new source.
//!
//! The cost of reaching the portal is convex along the portal, and is kept as a piecewise linear function. By Snell's
//! law, all the paths from one piece leave in the same direction.

use crate::geometry::{Vector, max, min};

/// How often a piece may be halved.
const MAX_HALVINGS: u32 = 6;
/// A piece is halved while the error at its midpoint exceeds the cost of this many lattice units.
const TOLERANCE: f64 = 6.0;

/// A stretch of a portal, over which the cost of reaching the portal is taken as linear.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LinearPiece {
    /// Where the piece starts and ends, as distances along the portal.
    span: [f64; 2],
    /// The cost at the piece's start.
    cost: f64,
    /// The cost that each unit along the piece adds.
    slope: f64,
    /// The sine and cosine of the angle from the portal's normal at which paths leave the piece.
    sine: f64,
    cosine: f64,
}

/// Appends the pieces that approximate `cost_at` over a portal of some `length`. The ground beyond the portal costs
/// `rate`.
pub(crate) fn approximate(pieces: &mut Vec<LinearPiece>, length: f64, rate: f64, cost_at: impl Fn(f64) -> f64) {
    subdivide(pieces, [0.0, length].map(|along| (along, cost_at(along))), rate, &cost_at, MAX_HALVINGS);
}

fn subdivide(
    pieces: &mut Vec<LinearPiece>,
    ends: [(f64, f64); 2],
    rate: f64,
    cost_at: &impl Fn(f64) -> f64,
    halvings: u32,
) {
    let [(start, first), (end, last)] = ends;
    let middle = (0.5 * (start + end), cost_at(0.5 * (start + end)));
    if halvings > 0 && (0.5 * (first + last) - middle.1).abs() > TOLERANCE * rate {
        subdivide(pieces, [ends[0], middle], rate, cost_at, halvings - 1);
        subdivide(pieces, [middle, ends[1]], rate, cost_at, halvings - 1);
    } else {
        let slope = (last - first) / (end - start);
        let sine = min(max(slope / rate, -1.0), 1.0);
        pieces.push(LinearPiece { span: [start, end], cost: first, slope, sine, cosine: (1.0 - sine * sine).sqrt() });
    }
}

/// Where the cheapest path to `place` crosses a portal that runs from its `right` end along `axis`. Also returns the
/// cost of reaching that crossing, and the direction in which paths leave the crossing's piece.
pub(crate) fn crossing(pieces: &[LinearPiece], right: Vector, axis: Vector, place: Vector) -> (Vector, f64, Vector) {
    let (along, aside) = (axis.dot(place - right), axis.cross(place - right).abs());
    // Where the cost rises faster along a piece than the ground beyond costs, paths leave from the piece's cheap end.
    let foot = |piece: &LinearPiece| {
        if piece.cosine > 0.0 { along - aside * piece.sine / piece.cosine } else { -piece.sine * f64::INFINITY }
    };
    let piece = pieces.iter().find(|piece| foot(piece) < piece.span[1]).unwrap_or(&pieces[pieces.len() - 1]);
    let at = min(max(foot(piece), piece.span[0]), piece.span[1]);
    (right + axis * at, piece.cost + piece.slope * (at - piece.span[0]), axis * piece.sine - axis.left() * piece.cosine)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_crossing_is_much_cheaper_than_the_one_found() {
        let (right, axis, source) = (Vector::default(), Vector::new(0.0, 1.0), Vector::new(-200.0, 700.0));
        for [before, after] in [[1.0, 4.0], [3.0, 0.5], [1.0, 0.9]] {
            let (cost_at, mut pieces) = (|along: f64| before * (axis * along - source).length(), Vec::new());
            approximate(&mut pieces, 2000.0, after, cost_at);
            for place in
                [(0.0, 1900.0), (300.0, 100.0), (40.0, -900.0), (900.0, 3000.0)].map(|(x, y)| Vector::new(x, y))
            {
                let whole = |along: i32| cost_at(along.into()) + after * (place - axis * along.into()).length();
                let (best, (at, cost, _)) =
                    ((0..=2000).map(whole).fold(1e9, f64::min), crossing(&pieces, right, axis, place));
                assert!(((cost + after * (place - at).length()) / best - 1.0).abs() < 0.02, "{place:?} {after}");
            }
        }
    }
}
