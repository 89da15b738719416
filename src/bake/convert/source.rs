//! Detour's polygons on our lattice, each knowing what lies across its edges.

use super::border_lines::BorderLines;
use crate::area::Area;
use crate::geometry::Xy;
use crate::import::detour::Polygon;

/// The index of a [`SourcePolygon`] among all those of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SourceId(pub u32);

impl SourceId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A straight part of an outline, with the ground on its left. Places are those of the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub from: Xy,
    pub to: Xy,
    /// The facet that has the same stretch the other way round. None for a wall.
    pub across: Option<SourceId>,
}

/// One of Detour's polygons.
pub(super) struct SourcePolygon<'a> {
    pub area: Area,
    pub segments: Vec<Segment>,
    pub polygon: &'a Polygon,
    /// The borders of its tile in the file.
    pub lines: BorderLines,
}
