//! A portal at which the cost of the ground changes. Strings bend there, so they start anew from the whole of it.
//!
//! The cost of coming to the portal is convex along it, and is kept as a few straight strips. From each, strings leave
//! in one direction, by Snell's law.

use crate::geometry::{Vector, max, min};

/// A strip is halved, at most so often, while its middle is off by more than the cost of so many lattice units.
const MAX_HALVINGS: u32 = 6;
const TOLERANCE: f64 = 6.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Strip {
    /// How far along the portal it starts and ends.
    span: [f64; 2],
    /// The cost at its start, and what each unit along it adds.
    cost: f64,
    slope: f64,
    /// The sine and cosine of the angle from square at which strings leave it.
    sine: f64,
    cosine: f64,
}

/// Adds the strips of a portal of some `length`, beyond which a unit costs `rate`.
pub(crate) fn lay(strips: &mut Vec<Strip>, length: f64, rate: f64, cost_at: impl Fn(f64) -> f64) {
    halve(strips, [0.0, length].map(|along| (along, cost_at(along))), rate, &cost_at, MAX_HALVINGS);
}

fn halve(strips: &mut Vec<Strip>, ends: [(f64, f64); 2], rate: f64, cost_at: &impl Fn(f64) -> f64, halvings: u32) {
    let [(start, first), (end, last)] = ends;
    let middle = (0.5 * (start + end), cost_at(0.5 * (start + end)));
    if halvings > 0 && (0.5 * (first + last) - middle.1).abs() > TOLERANCE * rate {
        halve(strips, [ends[0], middle], rate, cost_at, halvings - 1);
        halve(strips, [middle, ends[1]], rate, cost_at, halvings - 1);
    } else {
        let slope = (last - first) / (end - start);
        let sine = min(max(slope / rate, -1.0), 1.0);
        strips.push(Strip { span: [start, end], cost: first, slope, sine, cosine: (1.0 - sine * sine).sqrt() });
    }
}

/// Where the cheapest string to `place` crosses a portal that runs from its right end along `axis`, with the cost of
/// coming there and the direction in which strings leave.
pub(crate) fn crossing(strips: &[Strip], right: Vector, axis: Vector, place: Vector) -> (Vector, f64, Vector) {
    let (along, aside) = (axis.dot(place - right), axis.cross(place - right).abs());
    // Where it is dearer to come along a strip than to walk beside it, strings leave from its cheap end.
    let foot = |strip: &Strip| {
        if strip.cosine > 0.0 { along - aside * strip.sine / strip.cosine } else { -strip.sine * f64::INFINITY }
    };
    let strip = strips.iter().find(|strip| foot(strip) < strip.span[1]).unwrap_or(&strips[strips.len() - 1]);
    let at = min(max(foot(strip), strip.span[0]), strip.span[1]);
    (right + axis * at, strip.cost + strip.slope * (at - strip.span[0]), axis * strip.sine - axis.left() * strip.cosine)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_crossing_is_much_cheaper_than_the_one_found() {
        let (right, axis, source) = (Vector::default(), Vector::new(0.0, 1.0), Vector::new(-200.0, 700.0));
        for [before, after] in [[1.0, 4.0], [3.0, 0.5], [1.0, 0.9]] {
            let (cost_at, mut strips) = (|along: f64| before * (axis * along - source).length(), Vec::new());
            lay(&mut strips, 2000.0, after, cost_at);
            for place in
                [(0.0, 1900.0), (300.0, 100.0), (40.0, -900.0), (900.0, 3000.0)].map(|(x, y)| Vector::new(x, y))
            {
                let whole = |along: i32| cost_at(along.into()) + after * (place - axis * along.into()).length();
                let (best, (at, cost, _)) =
                    ((0..=2000).map(whole).fold(1e9, f64::min), crossing(&strips, right, axis, place));
                assert!(((cost + after * (place - at).length()) / best - 1.0).abs() < 0.02, "{place:?} {after}");
            }
        }
    }
}
