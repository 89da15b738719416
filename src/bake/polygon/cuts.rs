//! The vertices and edges that pinches add to a draft.

use crate::bake::region_id::RegionId;
use crate::geometry::{Width, Xy};

/// The changes to one tile's draft. Places are relative to the tile's origin.
#[derive(Default)]
pub(super) struct Cuts {
    /// New vertices, sorted by edge and then along each edge.
    pub splits: Vec<EdgeSplit>,
    /// New edges, the narrowest first.
    pub pinches: Vec<PinchSegment>,
}

/// A new vertex on an edge of the draft.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct EdgeSplit {
    /// The edge's index in the draft.
    pub edge: usize,
    /// Orders the splits of one edge from its start.
    pub along: i64,
    pub place: Xy,
}

/// A segment of a pinch. It becomes an edge of `region` if both of its ends are vertices of that region.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PinchSegment {
    pub width: Width,
    pub ends: [Xy; 2],
    pub region: RegionId,
}

impl Cuts {
    pub fn splits_of(&self, edge: usize) -> impl Iterator<Item = Xy> {
        let from = &self.splits[self.splits.partition_point(|split| split.edge < edge)..];
        from.iter().take_while(move |split| split.edge == edge).map(|split| split.place)
    }
}
