//! The open list of the abstract search, for a graph that is a set of cliques, called blocks.
//!
//! Coming into a block offers a cost to every node of it at once. A heap of nodes would be updated too often, so the
//! heap holds blocks, and a block's costs lie in arrays that are relaxed and scanned four at a time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::mesh::PackedCost;

const LANES: usize = 4;

#[derive(Clone, Debug)]
struct Block {
    /// Its part of the arrays, padded to whole lanes.
    slots: Range<usize>,
    /// The f-score of its live entry in the heap. None of its open nodes has a lower one.
    best: f32,
}

/// A node that has been taken from the queue, with its final cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Settled {
    pub block: usize,
    pub node: usize,
    pub cost: f32,
    pub heuristic: f32,
    /// The tag of the offer that gave the cost.
    pub tag: u32,
}

#[derive(Debug, Default)]
pub(super) struct BlockQueue {
    blocks: Vec<Block>,
    /// The g-score of each node, negated once the node is closed.
    costs: Vec<f32>,
    heuristics: Vec<f32>,
    tags: Vec<u32>,
    /// The bits of an f-score, and below them a block.
    heap: BinaryHeap<Reverse<u64>>,
}

/// The f-score of an open node. That of a closed node is NaN, which is never the least.
#[inline]
fn f_score(cost: f32, heuristic: f32) -> f32 {
    f32::from_bits((cost + heuristic).to_bits() | (cost.to_bits().cast_signed() >> 31).cast_unsigned())
}

impl BlockQueue {
    pub fn clear(&mut self) {
        self.blocks.clear();
        self.costs.clear();
        self.heuristics.clear();
        self.heap.clear();
    }

    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// Adds a block with a node for each heuristic.
    pub fn add_block(&mut self, heuristics: impl Iterator<Item = f32>) {
        let first = self.costs.len();
        self.heuristics.extend(heuristics);
        let end = self.heuristics.len().next_multiple_of(LANES);
        self.heuristics.resize(end, 0.0);
        self.costs.resize(end, f32::INFINITY);
        self.tags.resize(end, 0);
        self.blocks.push(Block { slots: first..end, best: f32::INFINITY });
    }

    /// The least cost that a node has been offered.
    #[inline]
    pub fn cost(&self, block: usize, node: usize) -> f32 {
        self.costs[self.blocks[block].slots.start + node].abs()
    }

    /// Closes a node at a cost, so that it is never taken from the queue.
    #[inline]
    pub fn close(&mut self, block: usize, node: usize, cost: f32) {
        self.costs[self.blocks[block].slots.start + node] = -cost;
    }

    /// Offers each open node of a block `base` plus its entry of `row`.
    #[inline]
    pub fn offer(&mut self, block: usize, base: f32, row: &[PackedCost], tag: u32) {
        let slots = self.blocks[block].slots.clone();
        for ((known, known_tag), entry) in self.costs[slots.clone()].iter_mut().zip(&mut self.tags[slots]).zip(row) {
            let cost = base + entry.get();
            (*known, *known_tag) = if cost < *known { (cost, tag) } else { (*known, *known_tag) };
        }
        self.requeue(block);
    }

    /// Gives a block an entry for its best open node, unless its live entry is as low.
    fn requeue(&mut self, number: usize) {
        let (block, mut least) = (&mut self.blocks[number], [f32::INFINITY; LANES]);
        let [costs, heuristics] =
            [&self.costs, &self.heuristics].map(|all| all[block.slots.clone()].as_chunks::<LANES>().0);
        let lesser = |a: f32, b: f32| if a < b { a } else { b };
        for (costs, heuristics) in costs.iter().zip(heuristics) {
            least = std::array::from_fn(|lane| lesser(f_score(costs[lane], heuristics[lane]), least[lane]));
        }
        let least = least.into_iter().fold(f32::INFINITY, lesser);
        if least < block.best {
            block.best = least;
            self.heap.push(Reverse(u64::from(least.to_bits()) << 32 | number as u64));
        }
    }

    /// The first open node of a block that has this f-score.
    #[inline]
    fn node_with_score(&self, block: usize, score: f32) -> Option<usize> {
        let slots = &self.blocks[block].slots;
        let [costs, heuristics] = [&self.costs, &self.heuristics].map(|all| all[slots.clone()].as_chunks::<LANES>().0);
        costs.iter().zip(heuristics).enumerate().find_map(|(chunk, (costs, heuristics))| {
            let has_score = |lane: usize| f_score(costs[lane], heuristics[lane]) == score;
            let lanes = (0..LANES).fold(0_u32, |lanes, lane| lanes | u32::from(has_score(lane)) << lane);
            (lanes != 0).then(|| chunk * LANES + lanes.trailing_zeros() as usize)
        })
    }

    /// Closes and returns the open node with the least f-score, if that is below `limit`.
    pub fn pop_below(&mut self, limit: f32) -> Option<Settled> {
        loop {
            let Reverse(entry) = self.heap.pop()?;
            let (bits, block) = ((entry >> 32) as u32, entry as u32 as usize);
            if f32::from_bits(bits) >= limit {
                return None;
            } else if bits != self.blocks[block].best.to_bits() {
                continue;
            }
            let slots = self.blocks[block].slots.clone();
            // The entry's node may have been closed since the entry was made.
            let settled = self.node_with_score(block, f32::from_bits(bits)).map(|node| {
                let slot = slots.start + node;
                self.costs[slot] = -self.costs[slot];
                Settled { block, node, cost: -self.costs[slot], heuristic: self.heuristics[slot], tag: self.tags[slot] }
            });
            self.blocks[block].best = f32::INFINITY;
            self.requeue(block);
            if settled.is_some() {
                return settled;
            }
        }
    }
}
