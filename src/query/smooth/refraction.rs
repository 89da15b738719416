//! The cheapest line through a corridor whose polygons differ in cost. This is the weighted region problem (Mitchell
//! and Papadimitriou, 1991) for a fixed sequence of edges, so the line obeys Snell's law at each portal.
//!
//! The cost is convex in the positions of the crossings, and each crossing is coupled only to its neighbours, so
//! Newton's method needs one tridiagonal solve a step. Legs of zero length are common, and the cost has no derivative
//! there. So a length `l` is softened to `sqrt(l² + s²)` with a shrinking `s`, and each leg's direction is a separate
//! unknown (a primal-dual step).

use super::funnel::{Bend, Funnel, Line};
use crate::geometry::{Vector, Xy, max, min};
use crate::mesh::{Location, PlacedEdge, Turn};
use crate::query::walker::Walker;

/// The softening of the first Newton step, in lattice units. Each step halves it, down to [`LAST_SOFTENING`].
const FIRST_SOFTENING: f64 = 512.0;
const LAST_SOFTENING: f64 = 2.0;
const MAX_STEPS: usize = 40;
/// How often the corridor may be rerouted round the vertices that the line touches.
const MAX_REROUTES: usize = 12;
/// In lattice units. A crossing this near to an end of its portal counts as at that end, and a crossing this near to
/// the simplified line is not a bend.
const TOLERANCE: f64 = 8.0;

/// Where the line crosses a portal, and the leg that arrives there. The line's two ends are portals of zero length.
#[derive(Clone, Copy, Debug, Default)]
struct PortalCrossing {
    origin: Vector,
    direction: Vector,
    length: f64,
    along: f64,
    /// The leg's cost per unit of length.
    rate: f64,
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
    fn place(&self) -> Vector {
        self.origin + self.direction * self.along
    }
}

/// A place where the cheapest line bends for another reason than a wall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RefractionPoint {
    pub place: Xy,
    /// The index in the corridor of the portal that the point lies on.
    pub portal: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Refraction {
    pub points: Vec<RefractionPoint>,
    crossings: Vec<PortalCrossing>,
    best_corridor: Vec<PlacedEdge>,
    best: Vec<PortalCrossing>,
    ranges: Vec<[usize; 2]>,
}

impl Refraction {
    /// Finds the refraction points, and leaves in `corridor` the portals that the line crosses.
    pub fn refract(
        &mut self,
        walker: &Walker,
        ends: [Location; 2],
        corridor: &mut Vec<PlacedEdge>,
        funnel: &mut Funnel,
    ) {
        let mut least = f64::INFINITY;
        for _ in 0..MAX_REROUTES {
            let cost = self.solve(walker, ends, corridor);
            if cost >= least * 0.9995 {
                break;
            }
            least = cost;
            self.best.clone_from(&self.crossings);
            self.best_corridor.clone_from(corridor);
            // The line also fits the rerouted corridor, so the next solution can only be cheaper.
            funnel.bends.clear();
            for (portal, (crossing, edge)) in self.crossings[1..].iter().zip(&*corridor).enumerate() {
                let bend = match crossing.along {
                    along if along < TOLERANCE => Bend { place: edge.from, turn: Turn::Clockwise, portal },
                    along if along > crossing.length - TOLERANCE => {
                        Bend { place: edge.to, turn: Turn::Anticlockwise, portal }
                    }
                    _ => continue,
                };
                funnel.bends.push(bend);
            }
            if !funnel.reroute(walker, corridor, Line::Refracted) {
                break;
            }
        }
        corridor.clone_from(&self.best_corridor);
        self.find_points(walker, corridor);
    }

    /// Places the crossings, and returns the line's cost.
    fn solve(&mut self, walker: &Walker, [start, goal]: [Location; 2], corridor: &[PlacedEdge]) -> f64 {
        let cheapest =
            corridor.iter().fold(walker.cost(goal.polygon), |least, edge| min(least, walker.cost(edge.polygon)));
        let rate = |polygon| min(walker.cost(polygon) / cheapest, 1e6);
        let end = |location: Location| PortalCrossing {
            origin: location.place.real(),
            rate: rate(location.polygon),
            ..PortalCrossing::default()
        };
        self.crossings.clear();
        self.crossings.push(end(start));
        self.crossings.extend(corridor.iter().map(|edge| {
            let (origin, whole) = (edge.from.real(), (edge.to - edge.from).real());
            let (direction, length) = (whole.unit(), whole.length());
            PortalCrossing {
                origin,
                direction,
                length,
                along: length / 2.0,
                rate: rate(edge.polygon),
                ..PortalCrossing::default()
            }
        }));
        self.crossings.push(end(goal));
        let mut softening = FIRST_SOFTENING;
        for _ in 0..MAX_STEPS {
            self.linearise(softening);
            self.find_step();
            if self.take_step(softening) < 0.5 && softening == LAST_SOFTENING {
                break;
            }
            softening = max(softening * 0.5, LAST_SOFTENING);
        }
        cheapest
            * self
                .crossings
                .windows(2)
                .map(|pair| pair[1].rate * (pair[1].place() - pair[0].place()).length())
                .sum::<f64>()
    }

    fn linearise(&mut self, softening: f64) {
        self.crossings.iter_mut().for_each(|crossing| (crossing.gradient, crossing.curvature) = (0.0, 1e-9));
        for index in 1..self.crossings.len() {
            let [before, crossing] = &mut self.crossings[index - 1..=index] else { continue };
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
    fn find_step(&mut self) {
        for crossing in &mut self.crossings {
            crossing.is_clamped = (crossing.along <= 0.0 && crossing.gradient >= 0.0)
                || (crossing.along >= crossing.length && crossing.gradient <= 0.0);
            crossing.step = 0.0;
        }
        for _ in 0..4 {
            // Forward elimination expresses each step as `step - carry * next step`.
            let (mut step, mut carry) = (0.0, 0.0);
            for index in 0..self.crossings.len() {
                let onward = self.crossings.get(index + 1).map_or(0.0, |next| next.coupling);
                let crossing = &mut self.crossings[index];
                let per_pivot = 1.0 / max(crossing.curvature - crossing.coupling * carry, 1e-9);
                (step, carry) = if crossing.is_clamped {
                    (crossing.step, 0.0)
                } else {
                    (-(crossing.gradient + crossing.coupling * step) * per_pivot, onward * per_pivot)
                };
                (crossing.step, crossing.carry) = (step, carry);
            }
            let (mut next, mut is_within) = (0.0, true);
            for crossing in self.crossings.iter_mut().rev() {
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

    /// A backtracking line search on the softened cost. Returns the farthest that the full step would move a crossing.
    fn take_step(&mut self, softening: f64) -> f64 {
        let leg = |pair: &[PortalCrossing], share: f64| {
            let [from, to] =
                [&pair[0], &pair[1]].map(|crossing| crossing.place() + crossing.direction * (crossing.step * share));
            to - from
        };
        let length = |leg: Vector| (leg.length_squared() + softening * softening).sqrt();
        let cost =
            |share: f64| self.crossings.windows(2).map(|pair| pair[1].rate * length(leg(pair, share))).sum::<f64>();
        let now = cost(0.0);
        let share = [1.0, 0.5, 0.2, 0.05, 0.01].into_iter().find(|&share| cost(share) <= now).unwrap_or(0.0);
        for index in 1..self.crossings.len() {
            let pair = &self.crossings[index - 1..=index];
            let (old, new) = (leg(pair, 0.0), leg(pair, share));
            let dual = (new - pair[1].dual * (old.dot(new - old) / length(old))) * (1.0 / length(old));
            // After a failed step the dual is reset to zero, which makes the next step a cautious one.
            self.crossings[index].dual = dual * (if share > 0.0 { 1.0 } else { 0.0 } / max(dual.length(), 1.0));
        }
        self.crossings.iter_mut().fold(0.0, |farthest, crossing| {
            crossing.along = min(max(crossing.along + crossing.step * share, 0.0), crossing.length);
            max(farthest, crossing.step.abs())
        })
    }

    /// Simplifies the line by Douglas-Peucker, and keeps the remaining crossings as refraction points. A crossing where
    /// the line only rounds a wall, with no change of cost, is left to the radius offset.
    fn find_points(&mut self, walker: &Walker, corridor: &[PlacedEdge]) {
        let crossings = &self.best;
        self.points.clear();
        self.ranges.clear();
        self.ranges.push([0, crossings.len() - 1]);
        while let Some([first, last]) = self.ranges.pop() {
            let aside = |index: usize| {
                crossings[index].place().distance_squared_to(crossings[first].place(), crossings[last].place())
            };
            match (first + 1..last).max_by(|&a, &b| aside(a).total_cmp(&aside(b))) {
                Some(worst) if aside(worst) > TOLERANCE * TOLERANCE => {
                    self.ranges.extend([[worst, last], [first, worst]])
                }
                _ if last + 1 == crossings.len() => {}
                _ => {
                    let (place, edge) = (crossings[last].place(), &corridor[last - 1]);
                    let is_here = |place_of: Vector| (place_of - place).length_squared() < 4.0 * TOLERANCE * TOLERANCE;
                    let arriving = crossings[..=last].windows(2).rfind(|pair| !is_here(pair[0].place()));
                    let leaving = crossings[last..].windows(2).find(|pair| !is_here(pair[1].place()));
                    let is_wall = |end: Xy| is_here(end.real()) && walker.bends_at(edge.polygon, end);
                    if arriving
                        .zip(leaving)
                        .is_some_and(|(a, b)| a[1].rate != b[1].rate || !(is_wall(edge.from) || is_wall(edge.to)))
                    {
                        self.points.push(RefractionPoint { place: place.round(), portal: last - 1 });
                    }
                }
            }
        }
    }
}
