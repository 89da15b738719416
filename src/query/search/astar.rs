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
/// Placing the walker at one end of a link is about as much work as expanding this many nodes.
const NODES_PER_LINK_END: u32 = 8;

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
    /// The high half of the f-score's bits, so that near ties are ties. 0 once the node is closed.
    estimate: u32,
    parent: u32,
    approach: Approach,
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

impl Node {
    /// The cheapest leg from the node to `place`, over ground that costs `rate`.
    #[inline(always)]
    fn approach_to(&self, place: Vector, rate: f64) -> Approach {
        match self.approach {
            Approach { from: before, cost, rate: earlier, edge: Some(edge) } => {
                let from = portal_crossing::refracted(before, edge, place, [earlier, rate]);
                Approach { from, cost: cost + earlier * (from - before).length(), rate, edge: None }
            }
            _ => Approach { from: self.place, cost: self.cost, rate, edge: None },
        }
    }

    /// The node that follows this one, which has the index `parent`, by a leg to `place` over ground that costs `rate`.
    #[inline(always)]
    fn child(&self, parent: u32, rate: f64, via: Via, place: Vector, into: PolygonId) -> Self {
        let approach = self.approach_to(place, rate);
        let cost = approach.cost + rate * (place - approach.from).length();
        Self { place, cost, estimate: 0, parent, approach, via, into }
    }

    /// Whether another node of the same polygon, whose ground costs `rate`, reaches this node's place and both ends of
    /// its edge at no higher cost.
    #[inline]
    fn is_dominated_by(&self, other: &Self, rate: f64) -> bool {
        let Approach { from, cost, rate: own_rate, edge } = self.approach;
        let is_beaten = |place: Vector| {
            other.cost + rate * (place - other.place).length() <= cost + own_rate * (place - from).length()
        };
        edge.is_some_and(|[a, b]| is_beaten(self.place) & is_beaten(a) & is_beaten(b))
    }
}

/// A polygon that has been expanded.
#[derive(Clone, Copy, Debug)]
struct Visit {
    /// The first node that entered the polygon.
    entry: u32,
    /// Where the polygon's edges start in [`AStar::edge_nodes`].
    first_edge: u32,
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
    /// The open list: each estimate above the complement of its node's index, so that ties go to the newest node.
    open: BinaryHeap<Reverse<u64>>,
    /// For each edge of the visited polygons, the node that leaves by the edge.
    edge_nodes: Vec<u32>,
    /// For each link end, the node that takes the link.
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
        self.edge_nodes.clear();
        self.open.clear();
        self.visited.clear();
        self.visits.clear();
        (self.heuristic, self.links) = (steering.heuristic, steering.links.filter(|_| walker.has_links()));
        if self.links.is_some() {
            self.link_nodes.clear();
            self.link_ends.clear();
        }
        for start in starts {
            let (place, into, approach) = (start.place.real(), start.polygon, Approach::default());
            self.offer(NONE, Node { place, cost: 0.0, estimate: 0, parent: NONE, approach, via: Via::Start, into });
        }

        let mut nearest = (f64::INFINITY, starts[0]);
        while let Some(Reverse(entry)) = self.open.pop() {
            let index = !(entry as u32);
            let node = &mut self.nodes[index as usize];
            if node.estimate != (entry >> 32) as u32 {
                continue;
            }
            node.estimate = 0;
            let node = *node;
            let left_squared = (goal.place.real() - node.place).length_squared();
            // Where the heuristic is the true cost of the last leg, no open node can beat this one.
            let is_last_leg_known = || {
                !walker.has_costs() && self.heuristic.estimate(node.place) >= walker.cheapest() * left_squared.sqrt()
            };
            if node.via == Via::Goal || (node.into == goal.polygon && is_last_leg_known()) {
                self.last_node = index;
                return Outcome::Found;
            }
            let (visit, rate) = (self.visited.insert(node.into), walker.cost(node.into));
            if visit == self.visits.len() {
                self.visits.push(Visit { entry: index, first_edge: self.edge_nodes.len() as u32 });
                self.edge_nodes.extend(walker.view.polygon(node.into).1.edges().map(|_| NONE));
            } else if node.is_dominated_by(&self.nodes[self.visits[visit].entry as usize], rate) {
                continue;
            }
            if left_squared < nearest.0 {
                nearest = (left_squared, Location { polygon: node.into, place: node.place.round() });
            }
            let Some(rest) = budget.checked_sub(1) else { return Outcome::OverBudget(nearest.1) };
            *budget = rest;
            self.expand_edges(walker, (index, &node), self.visits[visit].first_edge as usize, rate);
            if node.into == goal.polygon {
                self.offer(NONE, node.child(index, rate, Via::Goal, goal.place.real(), goal.polygon));
            }
            if let Some(direction) = self.links {
                let placed = self.expand_links(walker, (index, &node), direction, rate);
                *budget = budget.saturating_sub(placed * NODES_PER_LINK_END);
            }
        }
        Outcome::CutOff
    }

    /// Offers a node for each edge by which a node's polygon can be left. The ground there costs `rate`.
    #[inline(always)]
    fn expand_edges(&mut self, walker: &mut Walker, (index, node): (u32, &Node), first_edge: usize, rate: f64) {
        let (view, heading) = (walker.view, self.heuristic.goal);
        // Both polygons are convex, so going straight back pays only to get off costlier ground for a while.
        let way_back = node.approach.edge.filter(|_| node.approach.rate <= rate).map(|[_, to]| to);
        for edge in view.edges(node.into) {
            let (slot, ends) = (first_edge + usize::from(edge.number), [edge.from.real(), edge.to.real()]);
            if edge.edge.is_wall() || way_back == Some(ends[0]) || self.is_closed(self.edge_nodes[slot]) {
                continue;
            }
            let Some(into) = walker.search_through(&edge).filter(|_| !self.blockages.portals.contains(&edge)) else {
                continue;
            };
            let place = if walker.has_costs() {
                let cross = |from| portal_crossing::refracted(from, ends, heading, [rate, walker.cheapest()]);
                cross(node.approach_to(cross(node.place), rate).from)
            } else {
                portal_crossing::straight(node.place, ends, heading)
            };
            let mut next = node.child(index, rate, Via::Edge(edge.number), place, into);
            next.approach.edge = Some(ends);
            self.edge_nodes[slot] = self.offer(self.edge_nodes[slot], next);
        }
    }

    /// Offers a node for each link that leads from a node's polygon. Returns how many link ends have been placed.
    #[inline(never)]
    fn expand_links(
        &mut self,
        walker: &mut Walker,
        (index, node): (u32, &Node),
        direction: Direction,
        rate: f64,
    ) -> u32 {
        let mut next_end = self.link_ends.first_at(walker, node.into);
        let mut placed = (self.link_ends.all.len() - self.link_nodes.len()) as u32;
        self.link_nodes.resize(self.link_ends.all.len(), NONE);
        while let Some(number) = next_end {
            let (link_end, known) = (&self.link_ends.all[number], self.link_nodes[number]);
            let (near, link_cost) = (link_end.near, link_end.link.cost);
            next_end = link_end.next;
            if self.is_closed(known) || !walker.may_leave_by(&link_end.link, link_end.end, direction) {
                continue;
            }
            placed += u32::from(known == NONE);
            if let Some(far) = self.link_ends.far_location(walker, number) {
                let next = node.child(index, rate, Via::Link(number as u32), near.place.real(), far.polygon);
                self.link_nodes[number] =
                    self.offer(known, Node { place: far.place.real(), cost: next.cost + link_cost, ..next });
            }
        }
        placed
    }

    #[inline]
    fn is_closed(&self, node: u32) -> bool {
        self.nodes.get(node as usize).is_some_and(|node| node.estimate == 0)
    }

    /// Opens a node in place of the `known` one that leaves by the same edge or link, unless that has no higher f-score.
    /// Returns the index of whichever is kept.
    #[inline(always)]
    fn offer(&mut self, known: u32, node: Node) -> u32 {
        let estimate = ((node.cost + self.heuristic.estimate(node.place)).to_bits() >> 32) as u32 + 1;
        let index = match self.nodes.get_mut(known as usize) {
            Some(other) if other.estimate <= estimate => return known,
            Some(other) => {
                *other = Node { estimate, ..node };
                known
            }
            None => {
                self.nodes.push(Node { estimate, ..node });
                self.nodes.len() as u32 - 1
            }
        };
        self.open.push(Reverse(u64::from(estimate) << 32 | u64::from(!index)));
        index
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
