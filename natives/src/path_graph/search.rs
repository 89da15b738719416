//! A* over the path graph (Hart, Nilsson and Raphael, 1968), with the straight-line distance as its heuristic.
//!
//! The search runs backwards, from all targets towards the one start, so that one search finds the cheapest target.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Edge, EdgePoint, Graph};
use crate::position::{Position, distance};

/// The cheapest path found so far from a node to a target.
#[derive(Clone, Copy)]
struct Label {
    cost: f64,
    /// The index of the target.
    target: usize,
    /// The next node towards the target. `None` if the path runs straight to the target, along an edge of this node.
    next: Option<u32>,
}

/// An entry of the open list. Costs are stored as their bits, which sort like the costs because none is negative.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct OpenNode {
    /// The cost plus the heuristic.
    f_score: u64,
    node: u32,
    /// The node's cost when the entry was pushed. The entry is stale if the node's label has another cost.
    cost: u64,
}

/// Working memory that is reused from one search to the next.
#[derive(Default)]
pub struct SearchScratch {
    /// One for each node, and a last one for the start.
    labels: Vec<Option<Label>>,
    /// The nodes whose labels must be cleared before the next search.
    labelled: Vec<u32>,
    open: BinaryHeap<Reverse<OpenNode>>,
}

impl SearchScratch {
    /// Returns the index of the cheapest target, and the path from the start to it. `None` targets are skipped.
    pub(super) fn search(
        &mut self,
        graph: &Graph,
        start: EdgePoint,
        targets: &[Option<EdgePoint>],
    ) -> Option<(usize, Vec<Position>)> {
        // The start lies on an edge, so it gets a node number of its own.
        let start_node = graph.positions.len() as u32;
        self.labels.resize(graph.positions.len() + 1, None);
        self.labelled.drain(..).for_each(|node| self.labels[node as usize] = None);
        self.open.clear();
        let position = |node: u32| graph.positions.get(node as usize).copied().unwrap_or(start.position);
        // Extends the path `label`, which begins at `from` on `edge`, to both ends of the edge and to a start on it.
        let relax_edge = |scratch: &mut Self, edge: u32, from: Position, label: Label| {
            let Edge { ends, cost_per_metre } = *graph.edge(edge);
            for node in ends.into_iter().chain((edge == start.edge).then_some(start_node)) {
                let cost = label.cost + cost_per_metre * distance(from, position(node));
                scratch.relax(node, Label { cost, ..label }, distance(position(node), start.position));
            }
        };

        for (target, point) in targets.iter().enumerate().filter_map(|(target, point)| Some((target, (*point)?))) {
            relax_edge(self, point.edge, point.position, Label { cost: 0.0, target, next: None });
        }
        while let Some(Reverse(OpenNode { node, cost, .. })) = self.open.pop() {
            let Some(label) = self.labels[node as usize].filter(|label| label.cost.to_bits() == cost) else { continue };
            if node == start_node {
                let nodes = std::iter::successors(Some(start_node), |&node| self.labels[node as usize]?.next);
                return Some((label.target, nodes.map(position).chain([targets[label.target]?.position]).collect()));
            }
            for &edge in &graph.incident_edges[node as usize] {
                relax_edge(self, edge, position(node), Label { next: Some(node), ..label });
            }
        }
        None
    }

    /// Gives the node this label and opens it, unless its present label is at least as cheap.
    fn relax(&mut self, node: u32, label: Label, heuristic: f64) {
        match self.labels[node as usize] {
            Some(known) if known.cost <= label.cost => return,
            Some(_) => {}
            None => self.labelled.push(node),
        }
        self.labels[node as usize] = Some(label);
        let f_score = (label.cost + heuristic).to_bits();
        self.open.push(Reverse(OpenNode { f_score, node, cost: label.cost.to_bits() }));
    }
}
