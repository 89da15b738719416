//! The cheapest ways between the nodes of one zone, packed into one block of memory, since most zones are tiny.

use bytemuck::{must_cast_slice, must_cast_slice_mut};

use super::cost::PackedCost;
use crate::mesh::tile::{Columns, PADDING, append_column};

/// A view of a block that [`ZonePaths::pack`] has made.
///
/// The block starts with the costs from each node to each node, row by row. Two bit-packed columns follow: where the
/// corridor of each pair of nodes starts in the second column, and the corridors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ZonePaths<'a> {
    nodes: usize,
    block: &'a [PackedCost],
}

impl<'a> ZonePaths<'a> {
    /// The paths of a zone with one node, which need no block.
    pub const OF_ONE_NODE: Self = Self { nodes: 1, block: &[PackedCost::LEAST] };

    #[inline]
    pub fn new(nodes: usize, block: &'a [PackedCost]) -> Self {
        Self { nodes, block }
    }

    /// The number of a pair of nodes, in the order (1, 0), (2, 0), (2, 1) and so on.
    pub fn pair(later: usize, earlier: usize) -> usize {
        later * (later - 1) / 2 + earlier
    }

    /// `corridors` has what [`ZonePaths::edges_between`] is to give for each [pair](ZonePaths::pair).
    pub fn pack<'edges>(
        costs: &[PackedCost],
        corridors: impl Iterator<Item = &'edges [u8]> + Clone,
    ) -> Box<[PackedCost]> {
        let ends = corridors.clone().scan(0, |end, corridor| {
            *end += corridor.len() as u64;
            Some(*end)
        });
        let mut bytes = must_cast_slice(costs).to_vec();
        append_column(&mut bytes, [0].into_iter().chain(ends));
        append_column(&mut bytes, corridors.flatten().map(|&edge| edge.into()));
        let mut block = vec![PackedCost::LEAST; (bytes.len() + PADDING).div_ceil(size_of::<PackedCost>())];
        must_cast_slice_mut(&mut block)[..bytes.len()].copy_from_slice(&bytes);
        block.into()
    }

    /// The costs from one node to each node.
    #[inline]
    pub fn row(self, node: usize) -> &'a [PackedCost] {
        &self.block[node * self.nodes..][..self.nodes]
    }

    /// The numbers of the edges to leave by, polygon after polygon, from node `later` to node `earlier`.
    pub fn edges_between(self, later: usize, earlier: usize) -> impl Iterator<Item = u8> {
        let mut columns = Columns { buffer: must_cast_slice(&self.block[self.nodes * self.nodes..]), position: 0 };
        let (Ok(starts), Ok(edges)) = (columns.take(28), columns.take(8)) else { unreachable!("it was packed here") };
        let [start, end] = starts.consecutive(Self::pair(later, earlier));
        (start..end).filter_map(move |index| Some(edges.get(index as usize)? as u8))
    }
}
