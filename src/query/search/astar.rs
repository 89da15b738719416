//! A* over directed edges and links, which finds the corridor that a path runs through.
//!
//! Each edge is entered at the point that makes the way on to the goal shortest, not at its middle, so large polygons
//! do not mislead it. That point may slide along its edge again once the next one is known.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::heuristic::{Bearing, Heuristic};
use super::portal_crossing;
use super::reachability::Reachability;
use crate::geometry::Vector;
use crate::mesh::{PolygonGraph, PolygonId, PolygonSet};
use crate::query::blockages::Blockages;
use crate::query::corridor::{Corridor, CorridorLink};
use crate::query::links::LinkEnds;
use crate::query::walker::{Direction, Location, Walker};

const NONE: u32 = u32::MAX;
/// After this many nodes, the flood from the goal gets a step for every `FLOOD_SHARE` more.
const FLOOD_DELAY: u32 = 48;
const FLOOD_SHARE: u32 = 8;

/// How a node is reached from its parent's polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Via {
    /// The node is a start, and has no parent.
    Start,
    /// The edge with this number.
    Edge(u8),
    /// The link end with this number in [`LinkEnds::all`].
    Link(u32),
    /// The last leg, to the goal within the parent's polygon.
    Goal,
}

/// A crossing of one edge or link.
#[derive(Clone, Copy, Debug)]
struct Node {
    /// Where it enters its polygon.
    place: Vector,
    /// That of the way from the start to `place`.
    cost: f64,
    /// The bits of the least that the whole way can cost, but for the last few, so that rounding parts no equals;
    /// 0 once expanded.
    estimate: u64,
    parent: u32,
    /// Another node that leaves the same polygon.
    sibling: u32,
    via: Via,
    into: PolygonId,
}

/// The last leg to a node.
#[derive(Clone, Copy, Debug, Default)]
struct Approach {
    from: Vector,
    /// That of the way from the start to `from`.
    cost: f64,
    rate: f64,
    /// The edge along which the node may slide.
    edge: Option<[Vector; 2]>,
}

/// A polygon that has been expanded.
#[derive(Clone, Copy, Debug)]
struct Visit {
    /// The node that came first.
    entry: u32,
    /// The last node that leaves it.
    leaving: u32,
    bearing: Bearing,
}

pub(crate) enum Outcome {
    Found,
    /// The nodes ran out. The place nearest to the goal that the search had reached.
    OverBudget(Location),
    /// The goal cannot be reached, and the prospect now knows it.
    CutOff,
}

#[derive(Debug, Default)]
pub(crate) struct AStar {
    /// The node at which the last run found its goal.
    last_node: u32,
    pub reachability: Reachability,
    pub blockages: Blockages,
    /// How many more nodes may be expanded.
    pub budget: u32,
    /// That of the way which the last run found, before it is pulled taut.
    pub cost: f64,
    pub heuristic: Heuristic,
    link_ends: LinkEnds,
    nodes: Vec<Node>,
    approaches: Vec<Approach>,
    /// Each estimate with its node's complement: of equals, the latest is tried first.
    open: BinaryHeap<Reverse<(u64, u32)>>,
    /// By hop, the node that takes it. A polygon may have too many for a list.
    link_nodes: Vec<u32>,
    visited: PolygonSet,
    visits: Vec<Visit>,
}

impl AStar {
    /// Forgets the last query.
    pub fn start(&mut self, walker: &Walker, start: PolygonId, direction: Direction, budget: Option<u32>) {
        self.reachability.start(walker, start, direction);
        self.blockages.clear();
        self.budget = budget.unwrap_or(u32::MAX);
        if self.reachability.has_links {
            self.link_ends.clear();
        }
    }

    /// Prepares to run, and tells whether no link can beat a straight walk from the first start on the cheapest ground.
    pub fn aim(&mut self, walker: &Walker, starts: &[Location], goal: Location) -> bool {
        self.heuristic.aim(walker, starts, goal, self.reachability.has_links, self.reachability.direction);
        let Location { polygon, place } = starts[0];
        self.heuristic.is_straight()
            || self.heuristic.estimate(self.heuristic.bearing(walker, polygon), place.real()) + 1.0
                >= walker.cheapest() * (goal.place - place).real().length()
    }

    /// Has the prospect find all that can be reached, unless it knows that already.
    pub fn flood(&mut self, walker: &mut Walker, start: PolygonId) {
        if self.reachability.all_reachable().is_none() {
            self.reachability.flood_ahead(walker, &mut self.link_ends, start);
        }
    }

    /// The polygons that the last run expanded.
    pub fn visited(&self) -> &[PolygonId] {
        self.visited.members()
    }

    /// Finds the corridor to `goal` from whichever of the `starts` is best. It must have been aimed.
    pub fn run(&mut self, walker: &mut Walker, starts: &[Location], goal: Location) -> Outcome {
        self.run_below(walker, starts, goal, f64::INFINITY)
    }

    /// Finds a corridor with no links, quickly, unless it would cost more than `most`. The estimates count `greed` times.
    pub fn run_stage(&mut self, walker: &mut Walker, [start, goal]: [Location; 2], greed: f64, most: f64) -> Outcome {
        self.reachability.start(walker, start.polygon, Direction::Forward);
        self.reachability.has_links = false;
        self.heuristic.set_straight(goal, greed * walker.cheapest());
        match self.run_below(walker, &[start], goal, greed * most) {
            Outcome::Found if self.cost > most => Outcome::OverBudget(goal),
            outcome => outcome,
        }
    }

    fn run_below(&mut self, walker: &mut Walker, starts: &[Location], goal: Location, ceiling: f64) -> Outcome {
        self.nodes.clear();
        self.approaches.clear();
        self.open.clear();
        self.visited.clear();
        self.visits.clear();
        self.link_nodes.clear();
        for start in starts {
            let (place, into, bearing) =
                (start.place.real(), start.polygon, self.heuristic.bearing(walker, start.polygon));
            if bearing.is_none() && starts.len() == 1 {
                self.reachability.follow_links(walker, into);
                return Outcome::CutOff;
            }
            let node = Node { place, cost: 0.0, estimate: 0, parent: NONE, sibling: NONE, via: Via::Start, into };
            self.offer(None, node, Approach::default(), bearing);
        }
        self.reachability.begin_flood(walker, goal.polygon);

        // On ground of one cost, with no link that pays, no way that is still open can beat the first to arrive.
        let is_plain = !walker.has_costs() && self.heuristic.is_straight() && !self.blockages.has_gaps();
        let (mut expanded, mut nearest) = (0, (f64::INFINITY, starts[0]));
        while let Some(Reverse((estimate, complement))) = self.open.pop() {
            let index = !complement;
            let node = self.nodes[index as usize];
            if node.estimate != estimate {
                continue;
            }
            if node.via == Via::Goal || (node.into == goal.polygon && is_plain) {
                self.cost = node.cost + walker.cheapest() * (goal.place.real() - node.place).length();
                self.last_node = index;
                return Outcome::Found;
            }
            let visit = self.visited.insert(node.into);
            if visit == self.visits.len() {
                self.visits.push(Visit {
                    entry: index,
                    leaving: NONE,
                    bearing: self.heuristic.bearing(walker, node.into),
                });
            }
            let left = f64::from_bits(node.estimate) - node.cost;
            if left < nearest.0 {
                nearest = (left, Location { polygon: node.into, place: node.place.round() });
            }
            let budget = self.budget.checked_sub(1).filter(|_| f64::from_bits(estimate) <= ceiling);
            let Some(budget) = budget else { return Outcome::OverBudget(nearest.1) };
            (self.budget, expanded) = (budget, expanded + 1);
            self.nodes[index as usize].estimate = 0;
            self.expand(walker, index, visit, goal);

            let reached =
                |polygon| self.visited.contains(polygon) || starts.iter().any(|start| start.polygon == polygon);
            if expanded > FLOOD_DELAY
                && expanded % FLOOD_SHARE == 0
                && self.reachability.finds_goal_sealed(walker, &mut self.link_ends, reached)
            {
                return Outcome::CutOff;
            }
        }
        // The goal's own polygon may have been entered on the wrong side of a gap.
        self.reachability.seal(goal.polygon);
        self.reachability.reach_only(self.visited.members());
        Outcome::CutOff
    }

    fn expand(&mut self, walker: &mut Walker, index: u32, visit: usize, goal: Location) {
        let (node, bearing, view) = (self.nodes[index as usize], self.visits[visit].bearing, walker.view);
        let (rate, heading) = (walker.cost(node.into), self.heuristic.heading(bearing, node.place));
        // Both polygons are convex, so going straight back helps only to get off dearer ground for a while.
        let behind = matches!(node.via, Via::Edge(_)).then(|| self.nodes[node.parent as usize].into);
        let behind = behind.filter(|&behind| walker.cost(behind) <= rate);
        let leg_to = |this: &Self, via, place, into| {
            let approach = this.approach(index, rate, place);
            let cost = approach.cost + rate * (place - approach.from).length();
            (Node { place, cost, estimate: 0, parent: index, sibling: NONE, via, into }, approach)
        };

        // By the middles of edges, since the places aimed at are often the very corners that gaps start from.
        let is_parted = |this: &Self, place| {
            this.blockages.has_gaps() && {
                let entry = match node.via {
                    Via::Edge(number) => Some(view.edge(this.nodes[node.parent as usize].into, number)),
                    _ => None,
                };
                this.blockages.part(
                    node.into,
                    entry.map_or(node.place, |edge| (edge.from + edge.to).real() * 0.5),
                    place,
                )
            }
        };
        // Otherwise a strip along a wall could promise cheap or allowed ground that has no room.
        let minds_areas = walker.has_costs() || walker.filter().avoided != 0;
        for edge in view.edges(node.into) {
            let Some(into) = walker.through(&edge).filter(|&into| Some(into) != behind) else { continue };
            let (via, ends) = (Via::Edge(edge.number), [edge.from.real(), edge.to.real()]);
            if self.blockages.portals.contains(&edge)
                || is_parted(self, (ends[0] + ends[1]) * 0.5)
                || (minds_areas && walker.is_kept_off(&edge))
                || self.leaving_by(visit, via).is_some_and(|known| self.nodes[known].estimate == 0)
            {
                continue;
            }
            let place = if walker.has_costs() {
                let cross = |from| portal_crossing::refracted(from, ends, heading, [rate, walker.cheapest()]);
                cross(self.approach(index, rate, cross(node.place)).from)
            } else {
                portal_crossing::straight(node.place, ends, heading)
            };
            let (next, approach) = leg_to(self, via, place, into);
            self.offer(Some(visit), next, Approach { edge: Some(ends), ..approach }, bearing);
        }
        if node.into == goal.polygon && !is_parted(self, goal.place.real()) {
            let (next, approach) = leg_to(self, Via::Goal, goal.place.real(), goal.polygon);
            self.offer(Some(visit), next, approach, bearing);
        }
        let mut next_hop = self.reachability.has_links.then(|| self.link_ends.first_at(walker, node.into)).flatten();
        while let Some(number) = next_hop {
            let hop = &self.link_ends.all[number];
            let (near, toll, may_leave) =
                (hop.near, hop.link.cost, walker.may_leave_by(&hop.link, hop.end, self.reachability.direction));
            next_hop = hop.next;
            let may_leave = may_leave
                && !is_parted(self, near.place.real())
                && self.leaving_by(visit, Via::Link(number as u32)).is_none_or(|known| self.nodes[known].estimate != 0);
            if let Some(far) = may_leave.then(|| self.link_ends.far_location(walker, number)).flatten() {
                let (next, approach) = leg_to(self, Via::Link(number as u32), near.place.real(), far.polygon);
                let next = Node { place: far.place.real(), cost: next.cost + toll, ..next };
                self.offer(Some(visit), next, approach, self.heuristic.bearing(walker, far.polygon));
            }
        }
    }

    /// The cheapest leg from a node to `place`, over ground that costs `rate`.
    #[inline]
    fn approach(&self, index: u32, rate: f64, place: Vector) -> Approach {
        let node = &self.nodes[index as usize];
        match self.approaches[index as usize] {
            Approach { from: before, cost, rate: earlier, edge: Some(edge) } => {
                let from = portal_crossing::refracted(before, edge, place, [earlier, rate]);
                Approach { from, cost: cost + earlier * (from - before).length(), rate, edge: None }
            }
            _ => Approach { from: node.place, cost: node.cost, rate, edge: None },
        }
    }

    #[inline]
    fn leaving_by(&self, visit: usize, via: Via) -> Option<usize> {
        if let Via::Link(hop) = via {
            return self.link_nodes.get(hop as usize).filter(|&&node| node != NONE).map(|&node| node as usize);
        }
        let mut known = self.visits[visit].leaving as usize;
        while self.nodes.get(known)?.via != via {
            known = self.nodes[known].sibling as usize;
        }
        Some(known)
    }

    /// Opens a node, unless one that leaves the same polygon the same way is as good.
    #[inline(always)]
    fn offer(&mut self, visit: Option<usize>, node: Node, approach: Approach, bearing: Bearing) {
        let estimate = (node.cost + self.heuristic.estimate(bearing, node.place)).to_bits() | 0xFF;
        let index = match visit.and_then(|visit| self.leaving_by(visit, node.via)) {
            Some(known) if self.nodes[known].estimate <= estimate => return,
            Some(known) => {
                self.nodes[known] = Node { estimate, sibling: self.nodes[known].sibling, ..node };
                known
            }
            None => {
                let index = self.nodes.len();
                let last = match (node.via, visit) {
                    (Via::Link(hop), _) => {
                        self.link_nodes.resize(self.link_ends.all.len(), NONE);
                        Some(&mut self.link_nodes[hop as usize])
                    }
                    (_, visit) => visit.map(|visit| &mut self.visits[visit].leaving),
                };
                let sibling = last.map_or(NONE, |last| std::mem::replace(last, index as u32));
                self.nodes.push(Node { estimate, sibling, ..node });
                index
            }
        };
        self.approaches.resize(self.nodes.len(), approach);
        self.approaches[index] = approach;
        self.open.push(Reverse((estimate, !(index as u32))));
    }

    /// Writes the corridor by which the last run first reached one of its visited polygons.
    pub fn trace_to(&mut self, walker: &mut Walker, polygon: PolygonId, corridor: &mut Corridor) {
        self.trace_node(walker, self.visited.number_of(polygon).map_or(0, |visit| self.visits[visit].entry), corridor);
    }

    /// Writes the corridor of a run that has found its goal.
    pub fn trace(&mut self, walker: &mut Walker, corridor: &mut Corridor) {
        self.trace_node(walker, self.last_node, corridor);
    }

    /// The index of the start from which a run has found its goal.
    pub fn origin(&self) -> usize {
        let parent = |&node: &u32| Some(self.nodes[node as usize].parent).filter(|&parent| parent != NONE);
        std::iter::successors(Some(self.last_node), parent).last().map_or(0, |start| start as usize)
    }

    fn trace_node(&mut self, walker: &mut Walker, mut index: u32, corridor: &mut Corridor) {
        corridor.clear();
        let Corridor { portals, links } = corridor;
        loop {
            let Node { via, parent, .. } = self.nodes[index as usize];
            match via {
                Via::Start => break,
                Via::Edge(number) => portals.push(walker.view.edge(self.nodes[parent as usize].into, number)),
                Via::Link(number) => {
                    let end = &self.link_ends.all[number as usize];
                    let (id, entry, portals_before) = (end.link.id, end.near, portals.len());
                    let exit = self.link_ends.far_location(walker, number as usize);
                    links.extend(exit.map(|exit| CorridorLink { portals_before, id, entry, exit }));
                }
                Via::Goal => {}
            }
            index = parent;
        }
        portals.reverse();
        links.reverse();
        links.iter_mut().for_each(|link| link.portals_before = portals.len() - link.portals_before);
    }
}
