//! A* (Hart, Nilsson and Raphael, 1968) over directed edges and off-mesh links, which finds a path's corridor. Detour's
//! counterpart is `findPath`.
//!
//! A node carries a [window](super::window), so its cost is that of a taut string and large polygons do not mislead the
//! search. A polygon is expanded again for a node that is cheaper to some part of its portal than the earlier ones.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::heuristic::Heuristic;
use super::node::{Node, Via};
use super::room::Room;
use super::window::StringTree;
use crate::geometry::{CELL, Vector};
use crate::mesh::{Location, PlacedEdge, PolygonGraph, PolygonId, PolygonSet};
use crate::query::blockages::Blockages;
use crate::query::corridor::{Corridor, CorridorLink};
use crate::query::links::{LinkEnds, MoveSource};
use crate::query::walker::{Direction, Walker};

const NONE: u32 = u32::MAX;
/// Placing the walker at one end of a link counts as this many nodes.
const NODES_PER_LINK_END: u32 = 2;
/// How many nodes may enter one polygon by its portals.
const MAX_ENTRIES: usize = 7;
/// A polygon is expanded again only for a node that saves more than this many lattice units of the cheapest ground.
const MIN_SAVING: f64 = (3 * CELL) as f64;

/// A polygon that has been expanded, with the nodes that have entered it.
#[derive(Clone, Copy, Debug)]
struct Visit {
    entries: [u32; MAX_ENTRIES],
    count: usize,
}

/// What steers one run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Steering {
    pub heuristic: Heuristic,
    /// Which way links are followed, or `None` to take none.
    pub links: Option<Direction>,
    /// The run gives up once it has entered more polygons than this.
    pub max_polygons: usize,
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
    tree: StringTree,
    room: Room,
    /// The open list. An entry has the high half of the f-score's bits, so that near ties are ties, and below those the
    /// complement of its node's index, so that ties go to the newest node.
    open: BinaryHeap<Reverse<u64>>,
    /// For each link end, the least cost at which a node has come to it.
    link_costs: Vec<f64>,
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
        moves: &mut dyn MoveSource,
        starts: &[Location],
        goal: Location,
        steering: Steering,
        budget: &mut u32,
    ) -> Outcome {
        self.nodes.clear();
        self.tree.clear();
        self.open.clear();
        self.visited.clear();
        self.visits.clear();
        (self.heuristic, self.links) = (steering.heuristic, steering.links.filter(|_| walker.has_links_or_moves()));
        if self.links.is_some() {
            self.link_costs.clear();
            self.link_ends.clear();
        }
        starts.iter().for_each(|start| self.open_standing(start.place.real(), 0.0, NONE, Via::Start, start.polygon));

        let (mut nearest, slack) = ((f64::INFINITY, starts[0]), MIN_SAVING * walker.cheapest());
        while let Some(Reverse(entry)) = self.open.pop() {
            let index = !(entry as u32);
            let node = self.nodes[index as usize];
            let left_squared = (goal.place.real() - node.place).length_squared();
            if node.via == Via::Goal {
                self.last_node = index;
                return Outcome::Found;
            }
            let rate = walker.cost(node.into);
            if !self.enter(walker, index, rate, slack) {
                continue;
            }
            if left_squared < nearest.0 {
                nearest = (left_squared, Location { polygon: node.into, place: node.place.round() });
            }
            if node.into == goal.polygon {
                let place = goal.place.real();
                self.open_standing(place, node.cost_to(&self.tree, place, rate), index, Via::Goal, node.into);
                // On ground of one cost, no way that leaves a convex polygon and comes back is cheaper.
                if !walker.has_costs() && self.links.is_none() {
                    continue;
                }
            }
            let Some(rest) = budget.checked_sub(1).filter(|_| self.visits.len() <= steering.max_polygons) else {
                return Outcome::OverBudget(nearest.1);
            };
            *budget = rest;
            self.expand_edges(walker, (index, &node), rate);
            if let Some(direction) = self.links {
                self.expand_links(walker, moves, (index, &node), direction, rate);
                *budget = budget.saturating_sub(NODES_PER_LINK_END * std::mem::take(&mut self.link_ends.placed));
            }
        }
        Outcome::CutOff
    }

    /// Records that a node enters its polygon, whose ground costs `rate`. Returns false if that would gain nothing, or if
    /// the node has had to be narrowed.
    #[inline(always)]
    fn enter(&mut self, walker: &mut Walker, index: u32, rate: f64, slack: f64) -> bool {
        let node = &self.nodes[index as usize];
        let (into, visit) = (node.into, self.visited.number_of(node.into));
        if visit.is_some_and(|visit| self.is_needless(node, &self.visits[visit], rate, slack))
            || (walker.has_costs() && self.narrow(walker, index))
        {
            return false;
        }
        if let Some(Visit { entries, count }) = visit.map(|visit| &mut self.visits[visit]) {
            entries[(*count).min(MAX_ENTRIES - 1)] = index;
            *count = MAX_ENTRIES.min(*count + 1);
        } else {
            self.visited.insert(into);
            self.visits.push(Visit { entries: [index; MAX_ENTRIES], count: 1 });
        }
        true
    }

    /// Whether the earlier nodes of a polygon, whose ground costs `rate`, leave nothing for this node to gain.
    #[inline(always)]
    fn is_needless(&self, node: &Node, visit: &Visit, rate: f64, slack: f64) -> bool {
        // Links and starts are points, which only a cheaper way to the same point makes needless.
        let is_portal = matches!(node.via, Via::Edge(_));
        let (slack, mut earlier) = (if is_portal { slack } else { 0.0 }, visit.entries[..visit.count].iter());
        (is_portal && visit.count == MAX_ENTRIES)
            || earlier.any(|&other| node.is_dominated_by(&self.tree, &self.nodes[other as usize], rate, slack))
    }

    /// The portal that a node has come through.
    fn portal_of(&self, walker: &Walker, node: &Node) -> Option<PlacedEdge> {
        let Via::Edge(number) = node.via else { return None };
        Some(walker.view.edge(self.nodes[node.parent as usize].into, number))
    }

    /// Opens a node afresh through only the part of its portal that has room for the walker, if any. Returns false, and
    /// opens nothing, if the node's window has room already.
    ///
    /// Without costs the radius only adds a short arc to each bend. With costs the radius may force a step onto costly
    /// ground. If a search ignored that, the step could raise the estimate, and the next query would turn the walker back.
    #[inline(never)]
    fn narrow(&mut self, walker: &mut Walker, index: u32) -> bool {
        let node = self.nodes[index as usize];
        let Some(portal) = self.portal_of(walker, &node) else { return false };
        let whole = [portal.to.real(), portal.from.real()];
        if node.window.ends.map(|end| self.tree[end].place) != whole {
            return false;
        }
        let room = self.room.on(walker, &portal);
        if let Some(ends) = room.filter(|&ends| ends != whole) {
            let (parent, rates) =
                (&self.nodes[node.parent as usize], [node.rate, walker.cost(node.into), walker.cheapest()]);
            let (window, place, cost) = parent.through(&mut self.tree, ends, self.heuristic.goal, rates);
            self.open_node(Node { window, place, cost, ..node });
        }
        room != Some(whole)
    }

    /// Opens a node for each edge by which a node's polygon can be left. The ground there costs `rate`.
    #[inline(always)]
    fn expand_edges(&mut self, walker: &mut Walker, (parent, node): (u32, &Node), rate: f64) {
        let view = walker.view;
        // Both polygons are convex, so going straight back pays only to get off costlier ground for a while.
        let way_back = match node.via {
            Via::Edge(_) if !walker.has_costs() => Some(self.tree[node.window.ends[0]].place),
            _ => self.portal_of(walker, node).filter(|_| node.rate <= rate).map(|portal| portal.to.real()),
        };
        for edge in view.edges(node.into).filter(|edge| !edge.edge.is_wall() && way_back != Some(edge.from.real())) {
            if let Some(into) = walker.through(&edge).filter(|_| !self.blockages.portals.contains(&edge)) {
                let (ends, rates) = ([edge.to.real(), edge.from.real()], [rate, walker.cost(into), walker.cheapest()]);
                let (window, place, cost) = node.through(&mut self.tree, ends, self.heuristic.goal, rates);
                self.open_node(Node { window, rate, place, cost, parent, via: Via::Edge(edge.number), into });
            }
        }
    }

    /// Opens a node for each link or move that leads from a node's polygon.
    #[inline(never)]
    fn expand_links(
        &mut self,
        walker: &mut Walker,
        moves: &mut dyn MoveSource,
        (parent, node): (u32, &Node),
        direction: Direction,
        rate: f64,
    ) {
        let mut next_end = self.link_ends.first_at(walker, moves, node.into);
        self.link_costs.resize(self.link_ends.all.len(), f64::INFINITY);
        while let Some(number) = next_end {
            let link_end = &self.link_ends.all[number];
            next_end = link_end.next;
            let Some((_, own_cost)) = link_end.way(walker, direction) else { continue };
            let cost = node.cost_to(&self.tree, link_end.near.place.real(), rate) + own_cost;
            if cost < self.link_costs[number] {
                self.link_costs[number] = cost;
                if let Some(far) = self.link_ends.far_location(walker, number) {
                    self.open_standing(far.place.real(), cost, parent, Via::Link(number as u32), far.polygon);
                }
            }
        }
    }

    fn open_standing(&mut self, place: Vector, cost: f64, parent: u32, via: Via, into: PolygonId) {
        let node = Node::standing(&mut self.tree, place, cost, parent, via, into);
        self.open_node(node);
    }

    #[inline(always)]
    fn open_node(&mut self, node: Node) {
        let estimate = (node.cost + self.heuristic.estimate(node.place)).to_bits() >> 32;
        self.open.push(Reverse(estimate << 32 | u64::from(!(self.nodes.len() as u32))));
        self.nodes.push(node);
    }

    /// Writes the corridor by which the last run first reached one of its visited polygons.
    pub fn trace_to(&mut self, walker: &mut Walker, polygon: PolygonId, corridor: &mut Corridor) {
        self.trace_node(
            walker,
            self.visited.number_of(polygon).map_or(0, |visit| self.visits[visit].entries[0]),
            corridor,
        );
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
                    let (way, entry, portals_before) = (end.way(walker, Direction::Forward), end.near, portals.len());
                    let taken = way.zip(self.link_ends.far_location(walker, number as usize));
                    links.extend(taken.map(|((traversal, _), exit)| CorridorLink {
                        portals_before,
                        traversal,
                        entry,
                        exit,
                    }));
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
