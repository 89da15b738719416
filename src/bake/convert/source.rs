//! Detour's polygons on the lattice, with the neighbour across each segment.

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

/// A straight part of a polygon's boundary, with the ground on its left. Places are relative to the world's origin.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub from: Xy,
    pub to: Xy,
    /// The polygon that has the same segment reversed. `None` for a wall.
    pub across: Option<SourceId>,
}

/// One of Detour's polygons.
pub(super) struct SourcePolygon<'a> {
    pub area: Area,
    pub segments: Vec<Segment>,
    pub polygon: &'a Polygon,
    /// The borders of the polygon's Detour tile.
    pub lines: BorderLines,
}
