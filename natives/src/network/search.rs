//! A* over the network. It runs backwards, from any number of targets towards the one start.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::index::Anchor;
use super::{Network, Position, distance};

/// The cheapest way so far from a node to a target.
#[derive(Clone, Copy)]
struct Way {
    cost: f64,
    target: usize,
    /// None where the target is on a link of this node.
    next: Option<u32>,
}

/// Working memory.
#[derive(Default)]
pub struct Search {
    /// By node, and then one for the start.
    ways: Vec<Option<Way>>,
    /// Those to clear before the next search.
    touched: Vec<u32>,
    /// The bits of an estimate of the whole cost, the node, and the bits of the cost that it had then.
    open: BinaryHeap<Reverse<(u64, u32, u64)>>,
}

impl Search {
    /// The index of the cheapest target, and the way there.
    pub(super) fn run(
        &mut self,
        network: &Network,
        start: Anchor,
        targets: &[Option<Anchor>],
    ) -> Option<(usize, Vec<Position>)> {
        let home = network.positions.len() as u32;
        self.ways.resize(network.positions.len() + 1, None);
        self.touched.drain(..).for_each(|node| self.ways[node as usize] = None);
        self.open.clear();
        let position = |node: u32| network.positions.get(node as usize).copied().unwrap_or(start.position);
        // Offers what a link leads to from a place on it, where `way` starts.
        let follow = |search: &mut Self, link: u32, place: Position, way: Way| {
            let (ends, rate) = (network.links[link as usize].ends, network.links[link as usize].cost);
            for node in ends.into_iter().chain((link == start.link).then_some(home)) {
                let cost = way.cost + rate * distance(place, position(node));
                search.offer(node, Way { cost, ..way }, distance(position(node), start.position));
            }
        };

        for (target, anchor) in targets.iter().enumerate().filter_map(|(target, anchor)| Some((target, (*anchor)?))) {
            follow(self, anchor.link, anchor.position, Way { cost: 0.0, target, next: None });
        }
        while let Some(Reverse((_, node, cost))) = self.open.pop() {
            let Some(way) = self.ways[node as usize].filter(|way| way.cost.to_bits() == cost) else { continue };
            if node == home {
                let nodes = std::iter::successors(Some(home), |&node| self.ways[node as usize]?.next);
                return Some((way.target, nodes.map(position).chain([targets[way.target]?.position]).collect()));
            }
            for &link in &network.meeting[node as usize] {
                follow(self, link, position(node), Way { next: Some(node), ..way });
            }
        }
        None
    }

    fn offer(&mut self, node: u32, way: Way, left: f64) {
        match self.ways[node as usize] {
            Some(known) if known.cost <= way.cost => return,
            Some(_) => {}
            None => self.touched.push(node),
        }
        self.ways[node as usize] = Some(way);
        self.open.push(Reverse(((way.cost + left).to_bits(), node, way.cost.to_bits())));
    }
}
