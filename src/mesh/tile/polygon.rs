//! The records that a search reads: polygons and their edges.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::coord::{Side, TileId};
use super::detail::MAX_HEIGHT;
use crate::area::Area;
use crate::geometry::{Width, Xy};

/// An edge of a polygon. It runs from its own vertex to that of the next edge, with the polygon on its left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Edge {
    pub x: u16,
    pub y: u16,
    /// The polygon across it, numbered within its own tile. 0 for a wall.
    pub neighbour: u16,
    /// The width in the low 12 bits. Above them, 0 when the neighbour is in this tile, or else 1 + the [`Side`].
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

    /// Its first vertex, from the tile's origin.
    pub fn start(self) -> Xy {
        Xy::new(self.x.into(), self.y.into())
    }

    pub fn width(self) -> Width {
        Width(self.passage & Self::WIDTH_MASK)
    }

    /// The same edge from another vertex, with another width.
    pub fn moved(self, start: Xy, width: Width) -> Self {
        Self { x: start.x as u16, y: start.y as u16, passage: self.passage & !Self::WIDTH_MASK | width.0, ..self }
    }

    /// 0 if the neighbour is in the same tile, or else 1 + the [`Side`] through which the edge leaves the tile.
    #[inline]
    pub fn side_code(self) -> u16 {
        self.passage >> Self::WIDTH_BITS
    }

    /// The side through which it leaves its tile, if it does.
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

/// The numbers of a polygon's edges that pass a test, found with no branch on it.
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
    /// From the top: 21 bits for its first edge, 5 for its count of edges, 5 for its area, and 1 if it is culled.
    bits: u32,
    /// Where its height triangles start in the tile's lists.
    first_detail: u32,
    /// No point of it is lower.
    pub low: i32,
    /// To its highest point, as far as this goes.
    rise: u16,
    detail_count: u16,
}

impl Polygon {
    /// One that is level at height 0. It has under 32 edges, so those of a tile have numbers under 2^21.
    pub fn new(edges: Range<usize>, area: Area) -> Self {
        Self::zeroed().reshaped(edges, area)
    }

    /// One with the same heights that is not culled.
    pub fn reshaped(self, edges: Range<usize>, area: Area) -> Self {
        debug_assert!(edges.start < 1 << 21 && edges.len() < 1 << 5);
        Self { bits: (edges.start << 11 | edges.len() << 6) as u32 | u32::from(area.number()) << 1, ..self }
    }

    /// Gives it a part of the tile's lists of height triangles, which is empty if it is level.
    pub fn with_detail(self, detail_entries: Range<usize>, [low, high]: [i32; 2]) -> Self {
        let rise = (high - low).try_into().unwrap_or(u16::MAX);
        Self { first_detail: detail_entries.start as u32, detail_count: detail_entries.len() as u16, low, rise, ..self }
    }

    /// The numbers of its edges in its tile.
    #[inline]
    pub fn edges(&self) -> Range<usize> {
        let first = (self.bits >> 11) as usize;
        first..first + (self.bits >> 6) as usize % 32
    }

    #[inline]
    pub fn area(&self) -> Area {
        Area::from_number((self.bits >> 1) as u8 % 32).unwrap_or_default()
    }

    /// Whether it is part of a small island. It is stored because a change in the next tile could make that large.
    #[inline]
    pub fn is_culled(&self) -> bool {
        self.bits & 1 != 0
    }

    pub fn culled(self, is_culled: bool) -> Self {
        Self { bits: self.bits & !1 | u32::from(is_culled), ..self }
    }

    /// No point of it is higher.
    #[inline]
    pub fn high(&self) -> i32 {
        if self.rise == u16::MAX { MAX_HEIGHT } else { self.low + i32::from(self.rise) }
    }

    /// Whether it has no height triangles, and lies at `low`.
    #[inline]
    pub fn is_level(&self) -> bool {
        self.detail_count == 0
    }

    /// Its part of the tile's lists of height triangles.
    #[inline]
    pub fn detail_entries(&self) -> Range<usize> {
        self.first_detail as usize..self.first_detail as usize + usize::from(self.detail_count)
    }
}
