//! Widest-path (bottleneck) connectivity, by Kruskal's algorithm for a maximum spanning forest (1956).
//!
//! Passages are taken widest first, and merged by union-find with union by size and no path compression. Each node
//! records the width at which it joined its parent, so one forest gives the components for every width.

use crate::geometry::Width;

/// The width of a passage, and the two nodes that it joins.
pub(super) type Passage = (Width, u32, u32);

/// The union-find trees that Kruskal's algorithm leaves. Widths never increase on the way from a node to its root.
#[derive(Debug, Default)]
pub(super) struct Forest {
    parents: Vec<u32>,
    /// The width of the passage that joined each node to its parent; [`Width::SHUT`] for a root.
    pub widths: Vec<Width>,
}

impl Forest {
    /// Builds the forest. `parents` gives each node's initial parent, which it joins at any width, or the node itself.
    ///
    /// Nodes from `first_border_node` on always end up above the other nodes. The joins between those border nodes are
    /// also returned, as passages with the first border node numbered 0.
    pub fn new(parents: Vec<u32>, first_border_node: usize, mut pinches: Vec<Passage>) -> (Self, Vec<Passage>) {
        let widths =
            (0..).zip(&parents).map(|(node, &parent)| if node == parent { Width::SHUT } else { Width::OPEN }).collect();
        let (mut sizes, mut border_passages) = (vec![1_u32; parents.len()], Vec::new());
        let mut forest = Self { parents, widths };
        pinches.sort_unstable();
        for &(width, here, there) in pinches.iter().rev() {
            let [a, b] = [here, there].map(|node| forest.representative(node as usize, Width::POINT));
            if a != b {
                let rank = |node: usize| (node >= first_border_node, sizes[node]);
                let (lower, upper) = if rank(a) < rank(b) { (a, b) } else { (b, a) };
                sizes[upper] += sizes[lower];
                (forest.parents[lower], forest.widths[lower]) = (upper as u32, width);
                if lower >= first_border_node {
                    border_passages.push((
                        width,
                        (lower - first_border_node) as u32,
                        (upper - first_border_node) as u32,
                    ));
                }
            }
        }
        (forest, border_passages)
    }

    /// The node that identifies `node`'s component at this `width`: the first on the way up that joined its parent
    /// through a narrower passage, or else the root.
    #[inline]
    pub fn representative(&self, mut node: usize, width: Width) -> usize {
        while self.widths[node] >= width {
            node = self.parents[node] as usize;
        }
        node
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.parents[..]) + size_of_val(&self.widths[..])
    }
}
