//! The cheapest ways from a zone's first nodes, its sources, to all its nodes. They are packed into one block of memory, since most zones are tiny.

use bytemuck::{must_cast_slice, must_cast_slice_mut};

use super::cost::PackedCost;
use crate::mesh::tile::{Columns, PADDING, append_column};

/// A view of a block that [`ZonePaths::pack`] has made.
///
/// The block starts with the costs from each source to each node, row by row. Two bit-packed columns follow: where the
/// corridor of each pair of a source and a later node starts in the second column, and the corridors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ZonePaths<'a> {
    sources: usize,
    nodes: usize,
    block: &'a [PackedCost],
}

impl<'a> ZonePaths<'a> {
    #[inline]
    pub fn new(sources: usize, nodes: usize, block: &'a [PackedCost]) -> Self {
        Self { sources, nodes, block }
    }

    /// `edges` holds what [`ZonePaths::edges_between`] is to give, source after source and node after node. `ends` has
    /// where each of those corridors ends.
    pub fn pack(costs: &[PackedCost], edges: &[u8], ends: &[u32]) -> Box<[PackedCost]> {
        let mut bytes = must_cast_slice(costs).to_vec();
        append_column(&mut bytes, [0].iter().chain(ends).map(|&end| end.into()));
        append_column(&mut bytes, edges.iter().map(|&edge| edge.into()));
        let mut block = vec![PackedCost::LEAST; (bytes.len() + PADDING).div_ceil(size_of::<PackedCost>())];
        must_cast_slice_mut(&mut block)[..bytes.len()].copy_from_slice(&bytes);
        block.into()
    }

    /// The costs from one source to each node.
    #[inline]
    pub fn row(self, node: usize) -> &'a [PackedCost] {
        &self.block[node * self.nodes..][..self.nodes]
    }

    /// The numbers of the edges to leave by, polygon after polygon, from node `later` to source `earlier`.
    pub fn edges_between(self, later: usize, earlier: usize) -> impl Iterator<Item = u8> {
        let mut columns = Columns { buffer: must_cast_slice(&self.block[self.sources * self.nodes..]), position: 0 };
        let (Ok(starts), Ok(edges)) = (columns.take(28), columns.take(8)) else { unreachable!("it was packed here") };
        let earlier_pairs = earlier * (2 * self.nodes - earlier - 1) / 2;
        let [start, end] = starts.consecutive(earlier_pairs + later - earlier - 1);
        (start..end).filter_map(move |index| Some(edges.get(index as usize)? as u8))
    }
}
