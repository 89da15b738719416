//! The forest.

use crate::geometry::Width;

/// A passage between two nodes.
pub(super) type Passage = (Width, u32, u32);

/// Made by joining nodes through the widest passages first, smaller tree under larger. Widths fall towards each root,
/// so a walker's territory is named by the first node whose way up is too narrow.
#[derive(Debug, Default)]
pub(super) struct Forest {
    parents: Vec<u32>,
    /// The width of the passage that joined each node to its parent.
    pub widths: Vec<Width>,
}

impl Forest {
    /// Each node starts under the one that `parents` gives. Those from `first_border_node` on always end up above the others,
    /// and the passages that joined them to each other are returned too.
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
                border_passages.extend(
                    lower
                        .checked_sub(first_border_node)
                        .map(|border_node| (width, border_node as u32, (upper - first_border_node) as u32)),
                );
            }
        }
        (forest, border_passages)
    }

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
