//! The records that a search reads: polygons and their edges.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::coord::{Side, TileId};
use super::detail::MAX_HEIGHT;
use crate::area::Area;
use crate::geometry::{Width, Xy};

/// An edge of a polygon. It runs from its own vertex (`x`, `y`) to the next edge's vertex, with the polygon on its
/// left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Edge {
    pub x: u16,
    pub y: u16,
    /// The index of the polygon across the edge, within that polygon's own tile. 0 for a wall.
    pub neighbour: u16,
    /// The [width](Edge::width) in the low 12 bits, and the [side code](Edge::side_code) above them.
    pub passage: u16,
}

impl Edge {
    /// The bits of `passage` that hold the width.
    pub const WIDTH_MASK: u16 = Width::OPEN.0;
    pub const WIDTH_BITS: u32 = Self::WIDTH_MASK.count_ones();

    pub fn wall(start: Xy) -> Self {
        Self::portal(start, 0, None, Width::SHUT)
    }

    pub fn portal(start: Xy, neighbour: u16, side: Option<Side>, width: Width) -> Self {
        let passage = side.map_or(0, |side| side as u16 + 1) << Self::WIDTH_BITS | width.0;
        Self { x: start.x as u16, y: start.y as u16, neighbour, passage }
    }

    /// The edge's first vertex, relative to the tile's origin.
    pub fn start(self) -> Xy {
        Xy::new(self.x.into(), self.y.into())
    }

    pub fn width(self) -> Width {
        Width(self.passage & Self::WIDTH_MASK)
    }

    /// An edge to the same neighbour, with another first vertex and another width.
    pub fn moved(self, start: Xy, width: Width) -> Self {
        Self { x: start.x as u16, y: start.y as u16, passage: self.passage & !Self::WIDTH_MASK | width.0, ..self }
    }

    /// 0 if the neighbour is in the same tile, or else 1 + the [`Side`] through which the edge leaves the tile.
    #[inline]
    pub fn side_code(self) -> u16 {
        self.passage >> Self::WIDTH_BITS
    }

    /// The side through which the edge leaves its tile, if it does.
    pub fn side(self) -> Option<Side> {
        Side::ALL.get(usize::from(self.side_code()).wrapping_sub(1)).copied()
    }

    /// The tile that the edge leads into, given the tile that holds the edge.
    #[inline]
    pub fn tile_across(self, own: TileId) -> TileId {
        own.stepped(usize::from(self.side_code()))
    }

    pub fn leaves_tile(self) -> bool {
        self.passage > Self::WIDTH_MASK
    }

    pub fn is_wall(self) -> bool {
        self.width() == Width::SHUT
    }
}

/// The indices of a polygon's edges that pass a test. The results are gathered into a bit mask, so that no branch
/// depends on the test.
#[inline]
pub(crate) fn numbers_where(edges: &[Edge], test: impl Fn(Edge) -> bool) -> impl Iterator<Item = usize> {
    let mut bits = edges.iter().rfold(0_u32, |bits, &edge| bits << 1 | u32::from(test(edge)));
    std::iter::from_fn(move || {
        let number = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(number)
    })
}

/// A convex polygon, anticlockwise. Neighbouring edges may lie in one line.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Polygon {
    /// From the high bits down: 21 for the index of the first edge, 5 for the count of edges, 5 for the area, and 1
    /// that is set if the polygon is part of a perch.
    bits: u32,
    /// Where the polygon's entries start in the tile's lists of detail triangles.
    first_detail: u32,
    /// A lower bound on the polygon's height, in height units.
    pub low: i32,
    /// The height of the highest point above `low`. It saturates at `u16::MAX`.
    rise: u16,
    detail_count: u16,
}

impl Polygon {
    /// A level polygon at height 0. A polygon has under 32 edges, so the indices of a tile's edges stay under 2^21.
    pub fn new(edges: Range<usize>, area: Area) -> Self {
        Self::zeroed().reshaped(edges, area)
    }

    /// A polygon with the same heights, but other edges and another area.
    pub fn reshaped(self, edges: Range<usize>, area: Area) -> Self {
        debug_assert!(edges.start < 1 << 21 && edges.len() < 1 << 5);
        Self {
            bits: (edges.start << 11 | edges.len() << 6) as u32 | u32::from(area.number()) << 1 | self.bits & 1,
            ..self
        }
    }

    /// Sets the polygon's range of heights, and its entries in the tile's lists of detail triangles. A level polygon
    /// has no entries.
    pub fn with_detail(self, entries: Range<usize>, [low, high]: [i32; 2]) -> Self {
        let rise = (high - low).try_into().unwrap_or(u16::MAX);
        Self { first_detail: entries.start as u32, detail_count: entries.len() as u16, low, rise, ..self }
    }

    /// The indices of the polygon's edges in its tile.
    #[inline]
    pub fn edges(&self) -> Range<usize> {
        let first = (self.bits >> 11) as usize;
        first..first + (self.bits >> 6) as usize % 32
    }

    #[inline]
    pub fn area(&self) -> Area {
        Area::from_number((self.bits >> 1) as u8 % 32).unwrap_or_default()
    }

    /// Whether the polygon is part of a perch: an island so small that only a walker who climbs sees it.
    #[inline]
    pub fn is_perch(&self) -> bool {
        self.bits & 1 != 0
    }

    pub fn with_perch(self, is_perch: bool) -> Self {
        Self { bits: self.bits & !1 | u32::from(is_perch), ..self }
    }

    /// Whether the polygon has no edges, because a carved tile has replaced it by pieces.
    #[inline]
    pub fn is_replaced(&self) -> bool {
        self.edges().is_empty()
    }

    /// An upper bound on the polygon's height, in height units.
    #[inline]
    pub fn high(&self) -> i32 {
        if self.rise == u16::MAX { MAX_HEIGHT } else { self.low + i32::from(self.rise) }
    }

    /// Whether the polygon has no detail triangles, and so lies flat at `low`.
    #[inline]
    pub fn is_level(&self) -> bool {
        self.detail_count == 0
    }

    /// The polygon's entries in the tile's lists of detail triangles.
    #[inline]
    pub fn detail_entries(&self) -> Range<usize> {
        self.first_detail as usize..self.first_detail as usize + usize::from(self.detail_count)
    }
}
