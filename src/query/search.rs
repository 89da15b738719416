//! A* over directed edges, which finds the corridor that a path runs through.
//!
//! Each edge is entered at the point that makes the way on to the goal shortest, not at its middle, so large polygons
//! do not mislead it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::walker::{Spot, Walker};
use crate::geometry::Vector;
use crate::mesh::{PlacedEdge, PolygonId};

const NONE: u32 = u32::MAX;

/// A crossing of one edge.
#[derive(Clone, Copy, Debug)]
struct Node {
    /// Where it is crossed.
    place: Vector,
    /// The length of the way from the start to `place`.
    cost: f64,
    /// The bits of the length of the whole way, were it straight from here on, as an `f32`; 0 once expanded.
    estimate: u32,
    parent: u32,
    /// Another node that leaves the same polygon.
    sibling: u32,
    from: PolygonId,
    into: PolygonId,
    edge: u8,
}

pub(super) enum Outcome {
    Found,
    /// The nodes ran out. The place nearest to the goal that the search had reached.
    OverBudget(Spot),
    Exhausted,
}

#[derive(Debug, Default)]
pub(super) struct Search {
    nodes: Vec<Node>,
    /// An estimate in the high half, and a node's complement in the low: of equals, the latest is tried first.
    open: BinaryHeap<Reverse<u64>>,
    /// By serial number, the last node that leaves each polygon. Stale entries are told by what stands there.
    leaving: Vec<u32>,
    /// Which of its starts the last corridor leads from.
    pub origin: usize,
}

impl Search {
    /// Fills `corridor` with the edges to cross, each seen from the polygon before it. No edge of `shut` is crossed.
    pub fn run(
        &mut self,
        walker: &Walker<'_>,
        [start, goal]: [Spot; 2],
        shut: &[PlacedEdge],
        budget: u32,
        corridor: &mut Vec<PlacedEdge>,
    ) -> Outcome {
        self.run_from(walker, &[start], goal, shut, budget, corridor)
    }

    /// Likewise from whichever of the `starts` is nearest. There must be one.
    pub fn run_from(
        &mut self,
        walker: &Walker<'_>,
        starts: &[Spot],
        goal: Spot,
        shut: &[PlacedEdge],
        budget: u32,
        corridor: &mut Vec<PlacedEdge>,
    ) -> Outcome {
        let surface = walker.surface;
        if self.leaving.len() < surface.polygon_count() {
            self.leaving.resize(surface.polygon_count(), 0);
        }
        self.nodes.clear();
        self.open.clear();
        corridor.clear();
        for (index, start) in (0_u32..).zip(starts) {
            let (place, from, into) = (start.place.real(), PolygonId { tile: NONE, index: NONE }, start.polygon);
            let estimate = ((goal.place.real() - place).length() as f32).to_bits().max(1);
            self.nodes.push(Node { place, cost: 0.0, estimate, parent: NONE, sibling: NONE, from, into, edge: 0 });
            self.open.push(Reverse(u64::from(estimate) << 32 | u64::from(!index)));
        }

        let (mut expanded, mut nearest) = (0, (f64::INFINITY, starts[0]));
        while let Some(Reverse(entry)) = self.open.pop() {
            let index = !(entry as u32);
            let node = self.nodes[index as usize];
            if node.estimate != (entry >> 32) as u32 {
                continue;
            }
            if node.into == goal.polygon {
                let way = std::iter::successors(Some(&node), |node| self.nodes.get(node.parent as usize));
                self.origin =
                    way.clone().map(|node| node.parent).take_while(|&it| it != NONE).last().unwrap_or(index) as usize;
                corridor.extend(way.filter(|node| node.parent != NONE).map(|node| surface.edge(node.from, node.edge)));
                corridor.reverse();
                return Outcome::Found;
            }
            let left = (goal.place.real() - node.place).length_squared();
            if left < nearest.0 {
                nearest = (left, Spot { polygon: node.into, place: node.place.round() });
            }
            if expanded == budget {
                return Outcome::OverBudget(nearest.1);
            }
            expanded += 1;
            self.nodes[index as usize].estimate = 0;
            for edge in surface.edges(node.into).filter(|edge| walker.passes(edge) && !shut.contains(edge)) {
                // Both polygons are convex, so going straight back never helps.
                if surface.across(&edge) != node.from {
                    self.cross(walker, index, &edge, goal.place.real());
                }
            }
        }
        Outcome::Exhausted
    }

    #[inline]
    fn cross(&mut self, walker: &Walker<'_>, parent: u32, edge: &PlacedEdge, goal: Vector) {
        let head = &mut self.leaving[walker.surface.serial(edge.polygon)];
        let sibling =
            if self.nodes.get(*head as usize).is_some_and(|node| node.from == edge.polygon) { *head } else { NONE };
        let mut known = sibling;
        while let Some(node) = self.nodes.get(known as usize).filter(|node| node.edge != edge.number) {
            known = node.sibling;
        }
        let known_estimate = self.nodes.get(known as usize).map_or(u32::MAX, |node| node.estimate);
        if known_estimate == 0 {
            return;
        }

        let before = &self.nodes[parent as usize];
        let place = aim(before.place, [edge.from.real(), edge.to.real()], goal);
        let cost = before.cost + (place - before.place).length();
        let estimate = ((cost + (goal - place).length()) as f32).to_bits().max(1);
        if estimate >= known_estimate {
            return;
        }
        let index = if let Some(node) = self.nodes.get_mut(known as usize) {
            *node = Node { place, cost, estimate, parent, ..*node };
            known
        } else {
            *head = self.nodes.len() as u32;
            let into = walker.surface.across(edge);
            self.nodes.push(Node {
                place,
                cost,
                estimate,
                parent,
                sibling,
                from: edge.polygon,
                into,
                edge: edge.number,
            });
            *head
        };
        self.open.push(Reverse(u64::from(estimate) << 32 | u64::from(!index)));
    }
}

/// The point of an edge through which the way from `from` to `goal` is shortest, on whichever side the goal is.
fn aim(from: Vector, [a, b]: [Vector; 2], goal: Vector) -> Vector {
    let edge = b - a;
    let (near, far) = (edge.cross(from - a).abs(), edge.cross(goal - a).abs() + 1e-9);
    let (along, whole) = (edge.dot(from - a) * far + edge.dot(goal - a) * near, (near + far) * edge.length_squared());
    if along <= 0.0 {
        a
    } else if along >= whole {
        b
    } else {
        a + edge * (along / whole)
    }
}
