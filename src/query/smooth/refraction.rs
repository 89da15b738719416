//! The cheapest line through a corridor whose polygons differ in cost.
//!
//! The cost is convex in where the line crosses each portal, and each crossing bears only on the next, so Newton's
//! method needs one tridiagonal solve a step. Legs of no length are common, and would throw it off: lengths are
//! softened, less and less, and each leg's direction is followed as an unknown of its own (a primal-dual step).

use super::funnel::{Bend, Funnel, Line};
use crate::geometry::{Vector, Xy, max, min};
use crate::mesh::{PlacedEdge, Turn};
use crate::query::walker::{Location, Walker};

/// The softening at first and at last, in lattice units.
const SOFTEST: f64 = 512.0;
const HARDEST: f64 = 2.0;
const MAX_STEPS: usize = 40;
/// How often the corridor is moved to the other side of the vertices that the line catches on.
const MAX_DETOURS: usize = 12;
/// A crossing this near to the end of its portal is at that end, and one this near to the line without it is no bend.
const NEAR: f64 = 8.0;

/// Where the line crosses a portal, with the leg that comes to it. The line's two ends are portals of no length.
#[derive(Clone, Copy, Debug, Default)]
struct PortalCrossing {
    origin: Vector,
    direction: Vector,
    length: f64,
    along: f64,
    /// What a unit of the leg costs, and the dual of its direction.
    rate: f64,
    dual: Vector,
    /// Its row of the system: the cost's slope, its curvature, and that shared with the gate before.
    slope: f64,
    curvature: f64,
    coupling: f64,
    is_held: bool,
    step: f64,
    carry: f64,
}

impl PortalCrossing {
    fn place(&self) -> Vector {
        self.origin + self.direction * self.along
    }
}

#[derive(Debug, Default)]
pub(crate) struct Refraction {
    /// The places where the line bends but for a wall, each with the portal that it lies on.
    pub pins: Vec<(Xy, usize)>,
    crossings: Vec<PortalCrossing>,
    best_corridor: Vec<PlacedEdge>,
    best: Vec<PortalCrossing>,
    spans: Vec<[usize; 2]>,
}

impl Refraction {
    /// Finds the pins, and leaves in `corridor` the edges that the line crosses.
    pub fn bend(&mut self, walker: &Walker, ends: [Location; 2], corridor: &mut Vec<PlacedEdge>, funnel: &mut Funnel) {
        let mut least = f64::INFINITY;
        for _ in 0..MAX_DETOURS {
            let cost = self.solve(walker, ends, corridor);
            if cost >= least * 0.9995 {
                break;
            }
            least = cost;
            self.best.clone_from(&self.crossings);
            self.best_corridor.clone_from(corridor);
            // The line fits the new corridor too, so the next can only be cheaper.
            funnel.bends.clear();
            for (portal, (crossing, edge)) in self.crossings[1..].iter().zip(&*corridor).enumerate() {
                let bend = match crossing.along {
                    along if along < NEAR => Bend { place: edge.from, turn: Turn::Clockwise, portal },
                    along if along > crossing.length - NEAR => {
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
        self.find_pins(walker, corridor);
    }

    /// Places the gates, and gives the line's cost.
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
        let mut softness = SOFTEST;
        for _ in 0..MAX_STEPS {
            self.linearise(softness);
            self.find_step();
            if self.take_step(softness) < 0.5 && softness == HARDEST {
                break;
            }
            softness = max(softness * 0.5, HARDEST);
        }
        cheapest
            * self
                .crossings
                .windows(2)
                .map(|pair| pair[1].rate * (pair[1].place() - pair[0].place()).length())
                .sum::<f64>()
    }

    fn linearise(&mut self, softness: f64) {
        self.crossings.iter_mut().for_each(|crossing| (crossing.slope, crossing.curvature) = (0.0, 1e-9));
        for index in 1..self.crossings.len() {
            let [before, crossing] = &mut self.crossings[index - 1..=index] else { continue };
            let leg = crossing.place() - before.place();
            let per_length = 1.0 / (leg.length_squared() + softness * softness).sqrt();
            let (heading, dual, stiffness) = (leg * per_length, crossing.dual, crossing.rate * per_length);
            let curvature = |a: Vector, b: Vector| {
                stiffness * (a.dot(b) - 0.5 * (a.dot(dual) * b.dot(heading) + a.dot(heading) * b.dot(dual)))
            };
            before.slope -= crossing.rate * heading.dot(before.direction);
            crossing.slope += crossing.rate * heading.dot(crossing.direction);
            before.curvature += curvature(before.direction, before.direction);
            crossing.curvature += curvature(crossing.direction, crossing.direction);
            crossing.coupling = -curvature(before.direction, crossing.direction);
        }
    }

    /// Newton's step, with the gates that it would push off their portals held at the ends.
    fn find_step(&mut self) {
        for crossing in &mut self.crossings {
            crossing.is_held = (crossing.along <= 0.0 && crossing.slope >= 0.0)
                || (crossing.along >= crossing.length && crossing.slope <= 0.0);
            crossing.step = 0.0;
        }
        for _ in 0..4 {
            // Each step is first found as `step - carry * the next step`.
            let (mut step, mut carry) = (0.0, 0.0);
            for index in 0..self.crossings.len() {
                let onward = self.crossings.get(index + 1).map_or(0.0, |next| next.coupling);
                let crossing = &mut self.crossings[index];
                let per_pivot = 1.0 / max(crossing.curvature - crossing.coupling * carry, 1e-9);
                (step, carry) = if crossing.is_held {
                    (crossing.step, 0.0)
                } else {
                    (-(crossing.slope + crossing.coupling * step) * per_pivot, onward * per_pivot)
                };
                (crossing.step, crossing.carry) = (step, carry);
            }
            let (mut next, mut is_within) = (0.0, true);
            for crossing in self.crossings.iter_mut().rev() {
                next = crossing.step - crossing.carry * next;
                crossing.step = min(max(next, -crossing.along), crossing.length - crossing.along);
                if crossing.step != next {
                    (crossing.is_held, is_within) = (true, false);
                }
            }
            if is_within {
                break;
            }
        }
    }

    /// Takes as much of the step as lowers the softened cost, and gives the farthest that the step would move a gate.
    fn take_step(&mut self, softness: f64) -> f64 {
        let leg = |pair: &[PortalCrossing], share: f64| {
            let [from, to] =
                [&pair[0], &pair[1]].map(|crossing| crossing.place() + crossing.direction * (crossing.step * share));
            to - from
        };
        let length = |leg: Vector| (leg.length_squared() + softness * softness).sqrt();
        let cost =
            |share: f64| self.crossings.windows(2).map(|pair| pair[1].rate * length(leg(pair, share))).sum::<f64>();
        let now = cost(0.0);
        let share = [1.0, 0.5, 0.2, 0.05, 0.01].into_iter().find(|&share| cost(share) <= now).unwrap_or(0.0);
        for index in 1..self.crossings.len() {
            let pair = &self.crossings[index - 1..=index];
            let (old, new) = (leg(pair, 0.0), leg(pair, share));
            let dual = (new - pair[1].dual * (old.dot(new - old) / length(old))) * (1.0 / length(old));
            // With no dual the next step is a cautious one, which is what a step that failed calls for.
            self.crossings[index].dual = dual * (if share > 0.0 { 1.0 } else { 0.0 } / max(dual.length(), 1.0));
        }
        self.crossings.iter_mut().fold(0.0, |farthest, crossing| {
            crossing.along = min(max(crossing.along + crossing.step * share, 0.0), crossing.length);
            max(farthest, crossing.step.abs())
        })
    }

    /// Keeps the crossings at which the line truly bends, but for those where it only rounds what it cannot cross.
    fn find_pins(&mut self, walker: &Walker, corridor: &[PlacedEdge]) {
        let crossings = &self.best;
        self.pins.clear();
        self.spans.clear();
        self.spans.push([0, crossings.len() - 1]);
        while let Some([first, last]) = self.spans.pop() {
            let aside = |index: usize| {
                crossings[index].place().distance_squared_to(crossings[first].place(), crossings[last].place())
            };
            match (first + 1..last).max_by(|&a, &b| aside(a).total_cmp(&aside(b))) {
                Some(worst) if aside(worst) > NEAR * NEAR => self.spans.extend([[worst, last], [first, worst]]),
                _ if last + 1 == crossings.len() => {}
                _ => {
                    let (place, edge) = (crossings[last].place(), &corridor[last - 1]);
                    let is_here = |place_of: Vector| (place_of - place).length_squared() < 4.0 * NEAR * NEAR;
                    let arriving = crossings[..=last].windows(2).rfind(|pair| !is_here(pair[0].place()));
                    let leaving = crossings[last..].windows(2).find(|pair| !is_here(pair[1].place()));
                    let is_wall = |end: Xy| is_here(end.real()) && walker.bends_at(edge.polygon, end);
                    if arriving
                        .zip(leaving)
                        .is_some_and(|(a, b)| a[1].rate != b[1].rate || !(is_wall(edge.from) || is_wall(edge.to)))
                    {
                        self.pins.push((place.round(), last - 1));
                    }
                }
            }
        }
    }
}
