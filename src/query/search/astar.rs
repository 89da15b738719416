//! A* (Hart, Nilsson and Raphael, 1968) over directed edges and off-mesh links, which finds a path's corridor. Detour's
//! counterpart is `findPath`.
//!
//! A node is placed at the point of its edge that makes the path to the goal shortest, not at the midpoint, so large
//! polygons do not mislead the search. The point may slide along the edge once the next node is known.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::heuristic::Heuristic;
use super::portal_crossing;
use crate::geometry::Vector;
use crate::mesh::{Location, PolygonGraph, PolygonId, PolygonSet};
use crate::query::blockages::Blockages;
use crate::query::corridor::{Corridor, CorridorLink};
use crate::query::links::LinkEnds;
use crate::query::walker::{Direction, Walker};

const NONE: u32 = u32::MAX;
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
    /// Where the path enters the polygon `into`.
    place: Vector,
    /// The g-score: the cost from the start to `place`.
    cost: f64,
    /// The bits of the f-score, with the low byte set so that near ties are ties. 0 once the node is closed.
    estimate: u64,
    parent: u32,
    /// The previous node that leaves the same polygon, in a list that starts at [`Visit::leaving`].
    sibling: u32,
    via: Via,
    into: PolygonId,
}

/// The last leg to a node.
#[derive(Clone, Copy, Debug, Default)]
struct Approach {
    from: Vector,
    /// The cost from the start to `from`.
    cost: f64,
    /// The cost of the leg per unit of length.
    rate: f64,
    /// The edge along which the node may slide.
    edge: Option<[Vector; 2]>,
}

/// A polygon that has been expanded.
#[derive(Clone, Copy, Debug)]
struct Visit {
    /// The first node that entered the polygon.
    entry: u32,
    /// The head of the list of nodes that leave the polygon.
    leaving: u32,
}

/// What steers one run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Steering {
    pub heuristic: Heuristic,
    /// Which way links are followed, or `None` to take none.
    pub links: Option<Direction>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Outcome {
    Found,
    /// The node budget ran out. Holds the location nearest to the goal that the search reached.
    OverBudget(Location),
    /// The goal cannot be reached.
    CutOff,
}

#[derive(Debug, Default)]
pub(crate) struct AStar {
    /// The node at which the last run found its goal.
    last_node: u32,
    pub blockages: Blockages,
    heuristic: Heuristic,
    /// Which way the run follows links, if it takes any.
    links: Option<Direction>,
    link_ends: LinkEnds,
    nodes: Vec<Node>,
    approaches: Vec<Approach>,
    /// The open list: each f-score with the complement of its node's index, so that ties go to the newest node.
    open: BinaryHeap<Reverse<(u64, u32)>>,
    /// For each link end, the node that takes the link. A polygon may have too many links for a list of siblings.
    link_nodes: Vec<u32>,
    visited: PolygonSet,
    visits: Vec<Visit>,
}

impl AStar {
    /// The polygons that the last run expanded.
    pub fn visited(&self) -> &[PolygonId] {
        self.visited.members()
    }

    /// Searches for `goal` from the best of `starts`. Each node that is expanded takes one from `budget`.
    pub fn run(
        &mut self,
        walker: &mut Walker,
        starts: &[Location],
        goal: Location,
        steering: Steering,
        budget: &mut u32,
    ) -> Outcome {
        self.nodes.clear();
        self.approaches.clear();
        self.open.clear();
        self.visited.clear();
        self.visits.clear();
        (self.heuristic, self.links) = (steering.heuristic, steering.links.filter(|_| walker.has_links()));
        if self.links.is_some() {
            self.link_nodes.clear();
            self.link_ends.clear();
        }
        for start in starts {
            let (place, into) = (start.place.real(), start.polygon);
            let node = Node { place, cost: 0.0, estimate: 0, parent: NONE, sibling: NONE, via: Via::Start, into };
            self.offer(None, node, Approach::default());
        }

        let mut nearest = (f64::INFINITY, starts[0]);
        while let Some(Reverse((estimate, complement))) = self.open.pop() {
            let index = !complement;
            let node = self.nodes[index as usize];
            if node.estimate != estimate {
                continue;
            }
            let left_squared = (goal.place.real() - node.place).length_squared();
            // Where the heuristic is the true cost of the last leg, no open node can beat this one.
            let is_last_leg_known = || {
                !walker.has_costs() && self.heuristic.estimate(node.place) >= walker.cheapest() * left_squared.sqrt()
            };
            if node.via == Via::Goal || (node.into == goal.polygon && is_last_leg_known()) {
                self.last_node = index;
                return Outcome::Found;
            }
            let visit = self.visited.insert(node.into);
            if visit == self.visits.len() {
                self.visits.push(Visit { entry: index, leaving: NONE });
            }
            if left_squared < nearest.0 {
                nearest = (left_squared, Location { polygon: node.into, place: node.place.round() });
            }
            let Some(rest) = budget.checked_sub(1) else { return Outcome::OverBudget(nearest.1) };
            *budget = rest;
            self.nodes[index as usize].estimate = 0;
            self.expand(walker, index, visit, goal);
        }
        Outcome::CutOff
    }

    fn expand(&mut self, walker: &mut Walker, index: u32, visit: usize, goal: Location) {
        let (node, view) = (self.nodes[index as usize], walker.view);
        let (rate, heading) = (walker.cost(node.into), self.heuristic.goal);
        // Both polygons are convex, so going straight back pays only to get off costlier ground for a while.
        let behind = matches!(node.via, Via::Edge(_)).then(|| self.nodes[node.parent as usize].into);
        let behind = behind.filter(|&behind| walker.cost(behind) <= rate);
        let leg_to = |this: &Self, via, place, into| {
            let approach = this.approach(index, rate, place);
            let cost = approach.cost + rate * (place - approach.from).length();
            (Node { place, cost, estimate: 0, parent: index, sibling: NONE, via, into }, approach)
        };

        // Without this test, a strip along a wall could offer cheap ground that has no room for the walker.
        let areas_matter = walker.has_costs();
        for edge in view.edges(node.into) {
            let Some(into) = walker.through(&edge).filter(|&into| Some(into) != behind) else { continue };
            let (via, ends) = (Via::Edge(edge.number), [edge.from.real(), edge.to.real()]);
            if self.blockages.portals.contains(&edge)
                || (areas_matter && walker.is_kept_off(&edge))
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
            self.offer(Some(visit), next, Approach { edge: Some(ends), ..approach });
        }
        if node.into == goal.polygon {
            let (next, approach) = leg_to(self, Via::Goal, goal.place.real(), goal.polygon);
            self.offer(Some(visit), next, approach);
        }
        let Some(direction) = self.links else { return };
        let mut next_end = self.link_ends.first_at(walker, node.into);
        while let Some(number) = next_end {
            let link_end = &self.link_ends.all[number];
            let (near, link_cost, may_leave) =
                (link_end.near, link_end.link.cost, walker.may_leave_by(&link_end.link, link_end.end, direction));
            next_end = link_end.next;
            let may_leave = may_leave
                && self.leaving_by(visit, Via::Link(number as u32)).is_none_or(|known| self.nodes[known].estimate != 0);
            if let Some(far) = may_leave.then(|| self.link_ends.far_location(walker, number)).flatten() {
                let (next, approach) = leg_to(self, Via::Link(number as u32), near.place.real(), far.polygon);
                let next = Node { place: far.place.real(), cost: next.cost + link_cost, ..next };
                self.offer(Some(visit), next, approach);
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
        if let Via::Link(link_end) = via {
            return self.link_nodes.get(link_end as usize).filter(|&&node| node != NONE).map(|&node| node as usize);
        }
        let mut known = self.visits[visit].leaving as usize;
        while self.nodes.get(known)?.via != via {
            known = self.nodes[known].sibling as usize;
        }
        Some(known)
    }

    /// Opens a node, unless a node that leaves the same polygon by the same edge or link has no higher f-score.
    #[inline(always)]
    fn offer(&mut self, visit: Option<usize>, node: Node, approach: Approach) {
        let estimate = (node.cost + self.heuristic.estimate(node.place)).to_bits() | 0xFF;
        let index = match visit.and_then(|visit| self.leaving_by(visit, node.via)) {
            Some(known) if self.nodes[known].estimate <= estimate => return,
            Some(known) => {
                self.nodes[known] = Node { estimate, sibling: self.nodes[known].sibling, ..node };
                known
            }
            None => {
                let index = self.nodes.len();
                let last = match (node.via, visit) {
                    (Via::Link(link_end), _) => {
                        self.link_nodes.resize(self.link_ends.all.len(), NONE);
                        Some(&mut self.link_nodes[link_end as usize])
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
