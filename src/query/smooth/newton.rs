//! Newton's method for the cheapest line through a fixed sequence of portals. This is the weighted region problem
//! (Mitchell and Papadimitriou, 1991), so the line obeys Snell's law at each portal.
//!
//! The cost is convex in the positions of the crossings, and each crossing is coupled only to its neighbours, so
//! Newton's method needs one tridiagonal solve a step. Legs of zero length are common, and the cost has no derivative
//! there. So a length `l` is softened to `sqrt(l² + s²)` with a shrinking `s`, and each leg's direction is a separate
//! unknown (a primal-dual step).

use crate::geometry::{Vector, max, min};

/// Where the line crosses a portal, and the leg that arrives there. The line's two ends are portals of zero length.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PortalCrossing {
    origin: Vector,
    direction: Vector,
    pub length: f64,
    pub along: f64,
    /// The leg's cost per unit of length.
    pub rate: f64,
    /// The dual variable of the leg's direction.
    dual: Vector,
    /// With `curvature` and `coupling`, the crossing's row of the Newton system: the first derivative of the cost, the
    /// second, and the mixed derivative with the previous crossing.
    gradient: f64,
    curvature: f64,
    coupling: f64,
    is_clamped: bool,
    step: f64,
    carry: f64,
}

impl PortalCrossing {
    /// A crossing of the segment between two places, at the segment's midpoint.
    pub fn new([from, to]: [Vector; 2], rate: f64) -> Self {
        let length = (to - from).length();
        let direction = (to - from) * (1.0 / max(length, 1.0));
        Self { origin: from, direction, length, along: length / 2.0, rate, ..Self::default() }
    }

    pub fn place(&self) -> Vector {
        self.origin + self.direction * self.along
    }

    pub fn move_nearest_to(&mut self, place: Vector) {
        self.along = min(max(self.direction.dot(place - self.origin), 0.0), self.length);
    }
}

/// Takes one step with a softening in lattice units, and returns the saving. The first and last crossings stay put.
pub(super) fn improve(crossings: &mut [PortalCrossing], softening: f64) -> f64 {
    linearise(crossings, softening);
    find_step(crossings);
    take_step(crossings, softening)
}

fn linearise(crossings: &mut [PortalCrossing], softening: f64) {
    crossings.iter_mut().for_each(|crossing| (crossing.gradient, crossing.curvature) = (0.0, 1e-9));
    for index in 1..crossings.len() {
        let [before, crossing] = &mut crossings[index - 1..=index] else { continue };
        let leg = crossing.place() - before.place();
        let per_length = 1.0 / (leg.length_squared() + softening * softening).sqrt();
        let (heading, dual, stiffness) = (leg * per_length, crossing.dual, crossing.rate * per_length);
        let curvature = |a: Vector, b: Vector| {
            stiffness * (a.dot(b) - 0.5 * (a.dot(dual) * b.dot(heading) + a.dot(heading) * b.dot(dual)))
        };
        before.gradient -= crossing.rate * heading.dot(before.direction);
        crossing.gradient += crossing.rate * heading.dot(crossing.direction);
        before.curvature += curvature(before.direction, before.direction);
        crossing.curvature += curvature(crossing.direction, crossing.direction);
        crossing.coupling = -curvature(before.direction, crossing.direction);
    }
}

/// Solves for Newton's step by the Thomas algorithm. A crossing that would leave its portal is clamped to the
/// portal's end, and the system is solved again.
fn find_step(crossings: &mut [PortalCrossing]) {
    for crossing in crossings.iter_mut() {
        crossing.is_clamped = (crossing.along <= 0.0 && crossing.gradient >= 0.0)
            || (crossing.along >= crossing.length && crossing.gradient <= 0.0);
        crossing.step = 0.0;
    }
    for end in [0, crossings.len() - 1] {
        crossings[end].is_clamped = true;
    }
    for _ in 0..4 {
        // Forward elimination expresses each step as `step - carry * next step`.
        let (mut step, mut carry) = (0.0, 0.0);
        for index in 0..crossings.len() {
            let onward = crossings.get(index + 1).map_or(0.0, |next| next.coupling);
            let crossing = &mut crossings[index];
            let per_pivot = 1.0 / max(crossing.curvature - crossing.coupling * carry, 1e-9);
            (step, carry) = if crossing.is_clamped {
                (crossing.step, 0.0)
            } else {
                (-(crossing.gradient + crossing.coupling * step) * per_pivot, onward * per_pivot)
            };
            (crossing.step, crossing.carry) = (step, carry);
        }
        let (mut next, mut is_within) = (0.0, true);
        for crossing in crossings.iter_mut().rev() {
            next = crossing.step - crossing.carry * next;
            crossing.step = min(max(next, -crossing.along), crossing.length - crossing.along);
            if crossing.step != next {
                (crossing.is_clamped, is_within) = (true, false);
            }
        }
        if is_within {
            break;
        }
    }
}

/// A backtracking line search on the softened cost. Returns the saving, which is infinite if the step has failed and
/// must be tried again.
fn take_step(crossings: &mut [PortalCrossing], softening: f64) -> f64 {
    let leg = |pair: &[PortalCrossing], share: f64| {
        let [from, to] =
            [&pair[0], &pair[1]].map(|crossing| crossing.place() + crossing.direction * (crossing.step * share));
        to - from
    };
    let length = |leg: Vector| (leg.length_squared() + softening * softening).sqrt();
    let cost = |share: f64| crossings.windows(2).map(|pair| pair[1].rate * length(leg(pair, share))).sum::<f64>();
    let now = cost(0.0);
    let mut trials = [1.0, 0.5, 0.2, 0.05, 0.01].into_iter().map(|share| (share, now - cost(share)));
    let (share, saving) = trials.find(|&(_, saving)| saving >= 0.0).unwrap_or((0.0, f64::INFINITY));
    for index in 1..crossings.len() {
        let pair = &crossings[index - 1..=index];
        let (old, new) = (leg(pair, 0.0), leg(pair, share));
        let dual = (new - pair[1].dual * (old.dot(new - old) / length(old))) * (1.0 / length(old));
        // After a failed step the dual is reset to zero, which makes the next step a cautious one.
        crossings[index].dual = dual * (if share > 0.0 { 1.0 } else { 0.0 } / max(dual.length(), 1.0));
    }
    for crossing in crossings {
        crossing.along = min(max(crossing.along + crossing.step * share, 0.0), crossing.length);
    }
    saving
}
