//! A* over directed edges and links, which finds the corridor that a path runs through.
//!
//! Each edge is entered at the point that makes the way on to the goal shortest, not at its middle, so large polygons
//! do not mislead it. That point may slide along its edge again once the next one is known.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::aim;
use super::guide::{Bearing, Guide};
use super::hops::Hops;
use super::prospect::Prospect;
use super::snags::Snags;
use super::walker::{Spot, Walker};
use crate::Id;
use crate::geometry::Vector;
use crate::mesh::{MAX_CORNERS, PlacedEdge, PolygonId, PolygonSet, Terrain};

const NONE: u32 = u32::MAX;
/// After this many nodes, the flood from the goal gets a step for every `FLOOD_SHARE` more.
const FLOOD_DELAY: u32 = 48;
const FLOOD_SHARE: u32 = 8;

// How a node is come to, when that is not by the edge of that number.
const START: u32 = MAX_CORNERS as u32;
const ARRIVAL: u32 = START + 1;
const FIRST_HOP: u32 = START + 2;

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
    way: u32,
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

pub(super) enum Outcome {
    Found,
    /// The nodes ran out. The place nearest to the goal that the search had reached.
    OverBudget(Spot),
    /// The goal cannot be reached, and the prospect now knows it.
    CutOff,
}

/// The edges to cross, each seen from the polygon before it, and the links among them.
#[derive(Debug, Default)]
pub(super) struct Corridor {
    /// Which of the search's starts it leads from.
    pub origin: usize,
    pub portals: Vec<PlacedEdge>,
    /// Each link with its ends, and how many portals come before it.
    pub links: Vec<(usize, Id, [Spot; 2])>,
}

#[derive(Debug, Default)]
pub(super) struct Search {
    pub corridor: Corridor,
    pub prospect: Prospect,
    pub snags: Snags,
    /// How many more nodes may be expanded.
    pub budget: u32,
    /// That of the way which the last run found, before it is pulled taut.
    pub cost: f64,
    pub guide: Guide,
    hops: Hops,
    nodes: Vec<Node>,
    approaches: Vec<Approach>,
    /// Each estimate with its node's complement: of equals, the latest is tried first.
    open: BinaryHeap<Reverse<(u64, u32)>>,
    /// By hop, the node that takes it. A polygon may have too many for a list.
    hop_nodes: Vec<u32>,
    visited: PolygonSet,
    visits: Vec<Visit>,
}

impl Search {
    /// Forgets the last query.
    pub fn start(&mut self, walker: &Walker<'_>, start: PolygonId, budget: Option<u32>) {
        self.prospect.start(walker, start);
        self.snags.clear();
        self.budget = budget.unwrap_or(u32::MAX);
        if self.prospect.has_links {
            self.hops.clear();
        }
    }

    /// Prepares to run, and tells whether no link can beat a straight walk from the first start on the cheapest ground.
    pub fn aim(&mut self, walker: &Walker<'_>, starts: &[Spot], goal: Spot) -> bool {
        self.guide.aim(walker, starts, goal, self.prospect.has_links);
        let Spot { polygon, place } = starts[0];
        self.guide.is_straight()
            || self.guide.estimate(self.guide.bearing(walker, polygon), place.real()) + 1.0
                >= walker.cheapest() * (goal.place - place).real().length()
    }

    /// Has the prospect find all that can be reached, unless it knows that already.
    pub fn flood(&mut self, walker: &mut Walker<'_>, start: PolygonId) {
        if self.prospect.all_reachable().is_none() {
            self.prospect.flood_ahead(walker, &mut self.hops, start);
        }
    }

    /// The polygons that the last run expanded.
    pub fn visited(&self) -> &[PolygonId] {
        self.visited.members()
    }

    /// Finds the corridor to `goal` from whichever of the `starts` is best. It must have been aimed.
    pub fn run(&mut self, walker: &mut Walker<'_>, starts: &[Spot], goal: Spot) -> Outcome {
        self.run_below(walker, starts, goal, f64::INFINITY)
    }

    /// Finds a corridor with no links, quickly, unless it would cost more than `most`. The estimates count `greed` times.
    pub fn run_stage(&mut self, walker: &mut Walker<'_>, [start, goal]: [Spot; 2], greed: f64, most: f64) -> Outcome {
        self.prospect.start(walker, start.polygon);
        self.prospect.has_links = false;
        self.guide.aim_straight(goal, greed * walker.cheapest());
        match self.run_below(walker, &[start], goal, greed * most) {
            Outcome::Found if self.cost > most => Outcome::OverBudget(goal),
            outcome => outcome,
        }
    }

    fn run_below(&mut self, walker: &mut Walker<'_>, starts: &[Spot], goal: Spot, ceiling: f64) -> Outcome {
        self.nodes.clear();
        self.approaches.clear();
        self.open.clear();
        self.visited.clear();
        self.visits.clear();
        self.hop_nodes.clear();
        for start in starts {
            let (place, into, bearing) = (start.place.real(), start.polygon, self.guide.bearing(walker, start.polygon));
            if bearing.is_none() && starts.len() == 1 {
                self.prospect.follow_links(walker, into);
                return Outcome::CutOff;
            }
            let node = Node { place, cost: 0.0, estimate: 0, parent: NONE, sibling: NONE, way: START, into };
            self.offer(None, node, Approach::default(), bearing);
        }
        self.prospect.begin_flood(walker, goal.polygon);

        // On ground of one cost, with no link that pays, no way that is still open can beat the first to arrive.
        let is_plain = !walker.is_weighing && self.guide.is_straight() && !self.snags.has_gaps();
        let (mut expanded, mut nearest) = (0, (f64::INFINITY, starts[0]));
        while let Some(Reverse((estimate, complement))) = self.open.pop() {
            let index = !complement;
            let node = self.nodes[index as usize];
            if node.estimate != estimate {
                continue;
            }
            if node.way == ARRIVAL || (node.into == goal.polygon && is_plain) {
                self.cost = node.cost + walker.cheapest() * (goal.place.real() - node.place).length();
                self.trace(walker, index);
                return Outcome::Found;
            }
            let visit = self.visited.insert(node.into);
            if visit == self.visits.len() {
                self.visits.push(Visit { entry: index, leaving: NONE, bearing: self.guide.bearing(walker, node.into) });
            }
            let left = f64::from_bits(node.estimate) - node.cost;
            if left < nearest.0 {
                nearest = (left, Spot { polygon: node.into, place: node.place.round() });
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
                && self.prospect.finds_goal_sealed(walker, &mut self.hops, reached)
            {
                return Outcome::CutOff;
            }
        }
        // The goal's own polygon may have been entered on the wrong side of a gap.
        self.prospect.seal(goal.polygon);
        self.prospect.reach_only(self.visited.members());
        Outcome::CutOff
    }

    fn expand(&mut self, walker: &mut Walker<'_>, index: u32, visit: usize, goal: Spot) {
        let (node, bearing, surface) = (self.nodes[index as usize], self.visits[visit].bearing, walker.surface);
        let (rate, heading) = (walker.cost(node.into), self.guide.heading(bearing, node.place));
        // Both polygons are convex, so going straight back helps only to get off dearer ground for a while.
        let behind = (node.way < START).then(|| self.nodes[node.parent as usize].into);
        let behind = behind.filter(|&behind| walker.cost(behind) <= rate);
        let leg_to = |this: &Self, way, place, into| {
            let approach = this.approach(index, rate, place);
            let cost = approach.cost + rate * (place - approach.from).length();
            (Node { place, cost, estimate: 0, parent: index, sibling: NONE, way, into }, approach)
        };

        // By the middles of edges, since the places aimed at are often the very corners that gaps start from.
        let is_parted = |this: &Self, place| {
            this.snags.has_gaps() && {
                let entry =
                    (node.way < START).then(|| surface.edge(this.nodes[node.parent as usize].into, node.way as u8));
                this.snags.part(node.into, entry.map_or(node.place, |edge| (edge.from + edge.to).real() * 0.5), place)
            }
        };
        // Otherwise a strip along a wall could promise cheap or allowed ground that has no room.
        let minds_areas = walker.is_weighing || walker.gauge.avoided != 0;
        for edge in surface.edges(node.into) {
            let Some(into) = walker.through(&edge).filter(|&into| Some(into) != behind) else { continue };
            let (way, ends) = (edge.number.into(), [edge.from.real(), edge.to.real()]);
            if self.snags.portals.contains(&edge)
                || is_parted(self, (ends[0] + ends[1]) * 0.5)
                || (minds_areas && walker.is_kept_off(&edge))
                || self.leaving_by(visit, way).is_some_and(|known| self.nodes[known].estimate == 0)
            {
                continue;
            }
            let place = if walker.is_weighing {
                let cross = |from| aim::refracted(from, ends, heading, [rate, walker.cheapest()]);
                cross(self.approach(index, rate, cross(node.place)).from)
            } else {
                aim::straight(node.place, ends, heading)
            };
            let (next, approach) = leg_to(self, way, place, into);
            self.offer(Some(visit), next, Approach { edge: Some(ends), ..approach }, bearing);
        }
        if node.into == goal.polygon && !is_parted(self, goal.place.real()) {
            let (next, approach) = leg_to(self, ARRIVAL, goal.place.real(), goal.polygon);
            self.offer(Some(visit), next, approach, bearing);
        }
        let mut next_hop = self.prospect.has_links.then(|| self.hops.first_at(walker, node.into)).flatten();
        while let Some(number) = next_hop {
            let hop = &self.hops.all[number];
            let (near, toll, may_leave) = (hop.near, hop.link.toll, walker.may_leave_by(&hop.link, hop.end));
            next_hop = hop.next;
            let may_leave = may_leave
                && !is_parted(self, near.place.real())
                && self
                    .leaving_by(visit, FIRST_HOP + number as u32)
                    .is_none_or(|known| self.nodes[known].estimate != 0);
            if let Some(far) = may_leave.then(|| self.hops.far_spot(walker, number)).flatten() {
                let (next, approach) = leg_to(self, FIRST_HOP + number as u32, near.place.real(), far.polygon);
                let next = Node { place: far.place.real(), cost: next.cost + toll, ..next };
                self.offer(Some(visit), next, approach, self.guide.bearing(walker, far.polygon));
            }
        }
    }

    /// The cheapest leg from a node to `place`, over ground that costs `rate`.
    #[inline]
    fn approach(&self, index: u32, rate: f64, place: Vector) -> Approach {
        let node = &self.nodes[index as usize];
        match self.approaches[index as usize] {
            Approach { from: before, cost, rate: earlier, edge: Some(edge) } => {
                let from = aim::refracted(before, edge, place, [earlier, rate]);
                Approach { from, cost: cost + earlier * (from - before).length(), rate, edge: None }
            }
            _ => Approach { from: node.place, cost: node.cost, rate, edge: None },
        }
    }

    #[inline]
    fn leaving_by(&self, visit: usize, way: u32) -> Option<usize> {
        if let Some(hop) = way.checked_sub(FIRST_HOP) {
            return self.hop_nodes.get(hop as usize).filter(|&&node| node != NONE).map(|&node| node as usize);
        }
        let mut known = self.visits[visit].leaving as usize;
        while self.nodes.get(known)?.way != way {
            known = self.nodes[known].sibling as usize;
        }
        Some(known)
    }

    /// Opens a node, unless one that leaves the same polygon the same way is as good.
    #[inline(always)]
    fn offer(&mut self, visit: Option<usize>, node: Node, approach: Approach, bearing: Bearing) {
        let estimate = (node.cost + self.guide.estimate(bearing, node.place)).to_bits() | 0xFF;
        let index = match visit.and_then(|visit| self.leaving_by(visit, node.way)) {
            Some(known) if self.nodes[known].estimate <= estimate => return,
            Some(known) => {
                self.nodes[known] = Node { estimate, sibling: self.nodes[known].sibling, ..node };
                known
            }
            None => {
                let index = self.nodes.len();
                let last = match (node.way.checked_sub(FIRST_HOP), visit) {
                    (Some(hop), _) => {
                        self.hop_nodes.resize(self.hops.all.len(), NONE);
                        Some(&mut self.hop_nodes[hop as usize])
                    }
                    (None, visit) => visit.map(|visit| &mut self.visits[visit].leaving),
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

    /// Leaves the corridor by which the last run came to one of the polygons that it visited.
    pub fn trace_to(&mut self, walker: &mut Walker<'_>, polygon: PolygonId) {
        self.trace(walker, self.visited.number_of(polygon).map_or(0, |visit| self.visits[visit].entry));
    }

    fn trace(&mut self, walker: &mut Walker<'_>, mut index: u32) {
        let Corridor { origin, portals, links } = &mut self.corridor;
        portals.clear();
        links.clear();
        while let Node { way, parent, .. } = self.nodes[index as usize]
            && way != START
        {
            if way < START {
                portals.push(walker.surface.edge(self.nodes[parent as usize].into, way as u8));
            } else if let Some(hop) = way.checked_sub(FIRST_HOP).map(|hop| hop as usize) {
                let (id, near) = (self.hops.all[hop].link.id, self.hops.all[hop].near);
                links.extend(self.hops.far_spot(walker, hop).map(|far| (portals.len(), id, [near, far])));
            }
            index = parent;
        }
        *origin = index as usize;
        portals.reverse();
        links.reverse();
        links.iter_mut().for_each(|link| link.0 = portals.len() - link.0);
    }
}
