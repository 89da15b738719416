//! TODO

use crate::bake::region_id::RegionId;
use crate::geometry::{Width, Xy};

/// The changes to one tile of the draft. Places are from its origin.
#[derive(Default)]
pub(super) struct Cuts {
    /// New vertices, in order along each edge.
    pub splits: Vec<EdgeSplit>,
    /// The narrowest first.
    pub pinches: Vec<PinchSegment>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct EdgeSplit {
    /// Its index in the draft.
    pub edge: usize,
    /// Orders the splits of one edge from its start.
    pub along: i64,
    pub place: Xy,
}

/// A stretch of a pinch, which belongs to a sheet if both of its ends are vertices of that sheet.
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
