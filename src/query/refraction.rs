//! The cheapest line through a corridor whose polygons differ in cost.
//!
//! The cost is convex in where the line crosses each portal, and each crossing bears only on the next, so Newton's
//! method needs one tridiagonal solve a step. Legs of no length are common, and would throw it off: lengths are
//! softened, less and less, and each leg's direction is followed as an unknown of its own (a primal-dual step).

use super::funnel::{Bend, Funnel};
use super::walker::{Spot, Walker};
use crate::geometry::{Vector, Xy, max, min};
use crate::mesh::{PlacedEdge, Turn};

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
struct Gate {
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

impl Gate {
    fn place(&self) -> Vector {
        self.origin + self.direction * self.along
    }
}

#[derive(Debug, Default)]
pub(super) struct Refraction {
    /// The places where the line bends but for a wall, each with the portal that it lies on.
    pub pins: Vec<(Xy, usize)>,
    gates: Vec<Gate>,
    best_corridor: Vec<PlacedEdge>,
    best: Vec<Gate>,
    spans: Vec<[usize; 2]>,
}

impl Refraction {
    /// Finds the pins, and leaves in `corridor` the edges that the line crosses.
    pub fn bend(&mut self, walker: &Walker<'_>, ends: [Spot; 2], corridor: &mut Vec<PlacedEdge>, funnel: &mut Funnel) {
        let mut least = f64::INFINITY;
        for _ in 0..MAX_DETOURS {
            let cost = self.solve(walker, ends, corridor);
            if cost >= least * 0.9995 {
                break;
            }
            least = cost;
            self.best.clone_from(&self.gates);
            self.best_corridor.clone_from(corridor);
            // The line fits the new corridor too, so the next can only be cheaper.
            funnel.bends.clear();
            for (portal, (gate, edge)) in self.gates[1..].iter().zip(&*corridor).enumerate() {
                let bend = match gate.along {
                    along if along < NEAR => Bend { place: edge.from, turn: Turn::Clockwise, portal },
                    along if along > gate.length - NEAR => Bend { place: edge.to, turn: Turn::Anticlockwise, portal },
                    _ => continue,
                };
                funnel.bends.push(bend);
            }
            if !funnel.reroute(walker, corridor, true) {
                break;
            }
        }
        corridor.clone_from(&self.best_corridor);
        self.find_pins(walker, corridor);
    }

    /// Places the gates, and gives the line's cost.
    fn solve(&mut self, walker: &Walker<'_>, [start, goal]: [Spot; 2], corridor: &[PlacedEdge]) -> f64 {
        let cheapest =
            corridor.iter().fold(walker.cost(goal.polygon), |least, edge| min(least, walker.cost(edge.polygon)));
        let rate = |polygon| min(walker.cost(polygon) / cheapest, 1e6);
        let end = |spot: Spot| Gate { origin: spot.place.real(), rate: rate(spot.polygon), ..Gate::default() };
        self.gates.clear();
        self.gates.push(end(start));
        self.gates.extend(corridor.iter().map(|edge| {
            let (origin, whole) = (edge.from.real(), (edge.to - edge.from).real());
            let (direction, length) = (whole.unit(), whole.length());
            Gate { origin, direction, length, along: length / 2.0, rate: rate(edge.polygon), ..Gate::default() }
        }));
        self.gates.push(end(goal));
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
            * self.gates.windows(2).map(|pair| pair[1].rate * (pair[1].place() - pair[0].place()).length()).sum::<f64>()
    }

    fn linearise(&mut self, softness: f64) {
        self.gates.iter_mut().for_each(|gate| (gate.slope, gate.curvature) = (0.0, 1e-9));
        for index in 1..self.gates.len() {
            let [before, gate] = &mut self.gates[index - 1..=index] else { continue };
            let leg = gate.place() - before.place();
            let per_length = 1.0 / (leg.length_squared() + softness * softness).sqrt();
            let (heading, dual, stiffness) = (leg * per_length, gate.dual, gate.rate * per_length);
            let curvature = |a: Vector, b: Vector| {
                stiffness * (a.dot(b) - 0.5 * (a.dot(dual) * b.dot(heading) + a.dot(heading) * b.dot(dual)))
            };
            before.slope -= gate.rate * heading.dot(before.direction);
            gate.slope += gate.rate * heading.dot(gate.direction);
            before.curvature += curvature(before.direction, before.direction);
            gate.curvature += curvature(gate.direction, gate.direction);
            gate.coupling = -curvature(before.direction, gate.direction);
        }
    }

    /// Newton's step, with the gates that it would push off their portals held at the ends.
    fn find_step(&mut self) {
        for gate in &mut self.gates {
            gate.is_held = (gate.along <= 0.0 && gate.slope >= 0.0) || (gate.along >= gate.length && gate.slope <= 0.0);
            gate.step = 0.0;
        }
        for _ in 0..4 {
            // Each step is first found as `step - carry * the next step`.
            let (mut step, mut carry) = (0.0, 0.0);
            for index in 0..self.gates.len() {
                let onward = self.gates.get(index + 1).map_or(0.0, |next| next.coupling);
                let gate = &mut self.gates[index];
                let per_pivot = 1.0 / max(gate.curvature - gate.coupling * carry, 1e-9);
                (step, carry) = if gate.is_held {
                    (gate.step, 0.0)
                } else {
                    (-(gate.slope + gate.coupling * step) * per_pivot, onward * per_pivot)
                };
                (gate.step, gate.carry) = (step, carry);
            }
            let (mut next, mut is_within) = (0.0, true);
            for gate in self.gates.iter_mut().rev() {
                next = gate.step - gate.carry * next;
                gate.step = min(max(next, -gate.along), gate.length - gate.along);
                if gate.step != next {
                    (gate.is_held, is_within) = (true, false);
                }
            }
            if is_within {
                break;
            }
        }
    }

    /// Takes as much of the step as lowers the softened cost, and gives the farthest that the step would move a gate.
    fn take_step(&mut self, softness: f64) -> f64 {
        let leg = |pair: &[Gate], share: f64| {
            let [from, to] = [&pair[0], &pair[1]].map(|gate| gate.place() + gate.direction * (gate.step * share));
            to - from
        };
        let length = |leg: Vector| (leg.length_squared() + softness * softness).sqrt();
        let cost = |share: f64| self.gates.windows(2).map(|pair| pair[1].rate * length(leg(pair, share))).sum::<f64>();
        let now = cost(0.0);
        let share = [1.0, 0.5, 0.2, 0.05, 0.01].into_iter().find(|&share| cost(share) <= now).unwrap_or(0.0);
        for index in 1..self.gates.len() {
            let pair = &self.gates[index - 1..=index];
            let (old, new) = (leg(pair, 0.0), leg(pair, share));
            let dual = (new - pair[1].dual * (old.dot(new - old) / length(old))) * (1.0 / length(old));
            // With no dual the next step is a cautious one, which is what a step that failed calls for.
            self.gates[index].dual = dual * (if share > 0.0 { 1.0 } else { 0.0 } / max(dual.length(), 1.0));
        }
        self.gates.iter_mut().fold(0.0, |farthest, gate| {
            gate.along = min(max(gate.along + gate.step * share, 0.0), gate.length);
            max(farthest, gate.step.abs())
        })
    }

    /// Keeps the crossings at which the line truly bends, but for those where it only rounds what it cannot cross.
    fn find_pins(&mut self, walker: &Walker<'_>, corridor: &[PlacedEdge]) {
        let gates = &self.best;
        self.pins.clear();
        self.spans.clear();
        self.spans.push([0, gates.len() - 1]);
        while let Some([first, last]) = self.spans.pop() {
            let aside =
                |index: usize| gates[index].place().distance_squared_to(gates[first].place(), gates[last].place());
            match (first + 1..last).max_by(|&a, &b| aside(a).total_cmp(&aside(b))) {
                Some(worst) if aside(worst) > NEAR * NEAR => self.spans.extend([[worst, last], [first, worst]]),
                _ if last + 1 == gates.len() => {}
                _ => {
                    let (place, edge) = (gates[last].place(), &corridor[last - 1]);
                    let is_here = |place_of: Vector| (place_of - place).length_squared() < 4.0 * NEAR * NEAR;
                    let arriving = gates[..=last].windows(2).rfind(|pair| !is_here(pair[0].place()));
                    let leaving = gates[last..].windows(2).find(|pair| !is_here(pair[1].place()));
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
