//! A k-d tree of numbered points, split near the median of the widest axis and stored for stackless traversal.

use std::ops::Range;

use super::bounds::{Bounds, bounds_of};
use crate::geometry::Point;

struct Node {
    bounds: Bounds,
    items: Range<usize>,
    /// The index of the first node after this node's subtree.
    next: usize,
}

pub(super) struct PointTree {
    items: Vec<([f32; 3], u32)>,
    /// The nodes in depth-first order.
    nodes: Vec<Node>,
    leaf_size: usize,
}

impl PointTree {
    /// The points must be finite, and their numbers distinct.
    pub fn new(points: impl Iterator<Item = (Point, u32)>, leaf_size: usize) -> Self {
        let items: Vec<_> = points.map(|(point, number)| (point.into(), number)).collect();
        let mut tree = Self { items, nodes: Vec::new(), leaf_size };
        if !tree.items.is_empty() {
            tree.split(0..tree.items.len());
        }
        tree
    }

    fn split(&mut self, range: Range<usize>) {
        let items = &mut self.items[range.clone()];
        let bounds = bounds_of(items.iter().map(|item| item.0));
        let node = self.nodes.len();
        self.nodes.push(Node { bounds, items: range.clone(), next: 0 });
        if items.len() <= self.leaf_size {
            // `select_nth_unstable_by` fixes which items a leaf holds but not their order, which must be deterministic.
            items.sort_unstable_by_key(|item| item.1);
        } else {
            let width = |axis: usize| bounds[1][axis] - bounds[0][axis];
            let axis = (1..3).fold(0, |widest, axis| if width(axis) > width(widest) { axis } else { widest });
            let half = (items.len() / 2).next_multiple_of(self.leaf_size);
            items.select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1)));
            self.split(range.start..range.start + half);
            self.split(range.start + half..range.end);
        }
        self.nodes[node].next = self.nodes.len();
    }

    /// The numbers of the points in each leaf.
    pub fn leaves(&self) -> impl Iterator<Item = impl Iterator<Item = u32>> {
        let leaves = self.nodes.iter().filter(|node| node.items.len() <= self.leaf_size);
        leaves.map(|leaf| self.items[leaf.items.clone()].iter().map(|item| item.1))
    }

    /// Whether any point passes `test`, looking only inside the boxes that pass `may_contain`.
    pub fn any(&self, may_contain: impl Fn(&Bounds) -> bool, test: impl Fn(Point, u32) -> bool) -> bool {
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            if !may_contain(&node.bounds) {
                index = node.next;
                continue;
            }
            let items = &self.items[node.items.clone()];
            if items.len() <= self.leaf_size && items.iter().any(|&(point, number)| test(point.into(), number)) {
                return true;
            }
            index += 1;
        }
        false
    }
}
