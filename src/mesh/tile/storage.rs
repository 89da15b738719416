//! One square of the mesh: convex polygons on any number of floors, in one block of memory.

use std::ops::{ControlFlow, Range};

use bytemuck::{must_cast_slice, must_cast_slice_mut};

use super::bounds::{BLOCK, PackedBounds};
use super::column::{Columns, PADDING};
use super::coord::TileCoord;
use super::detail::{DetailTriangle, height_beside};
use super::moves::MoveColumns;
use super::packed::{DetailLayout, PackedData, UnpackedData};
use super::polygon::{Edge, Polygon};
use crate::geometry::{Rect, Vector, Xy, cross};

const POLYGON_WORDS: usize = size_of::<Polygon>() / 4;
const EDGE_WORDS: usize = size_of::<Edge>() / 4;

#[derive(Clone, Debug)]
pub(crate) struct Tile {
    pub coord: TileCoord,
    /// The hash of the settings and geometry that the tile was baked from.
    pub key: u64,
    /// The stamp of the first surface that held this tile. It is a cache key, and no part of equality.
    pub stamp: u64,
    /// In order: the polygons, their packed bounds, the edges, and the packed data with its padding.
    words: Box<[u32]>,
    polygon_count: u16,
    edge_count: u32,
    detail: DetailLayout,
    /// The values of [`Tile::bounds_blocks`], without perches and with them.
    bounds_blocks: [u32; 2],
}

impl PartialEq for Tile {
    fn eq(&self, other: &Self) -> bool {
        (self.coord, self.key, self.polygon_count, self.edge_count, &self.words)
            == (other.coord, other.key, other.polygon_count, other.edge_count, &other.words)
    }
}

impl Tile {
    pub const MAX_POLYGONS: usize = u16::MAX as usize;

    /// `packed` must have been [packed](UnpackedData::pack) for `edges`, or for a prefix of `edges`.
    pub fn new(coord: TileCoord, key: u64, polygons: &[Polygon], edges: &[Edge], packed: &[u8]) -> Self {
        let start = 4 * ((POLYGON_WORDS + 1) * polygons.len() + EDGE_WORDS * edges.len());
        let mut words = vec![0; (start + packed.len() + PADDING).div_ceil(4)].into_boxed_slice();
        let bytes: &mut [u8] = must_cast_slice_mut(&mut words);
        bytes[..size_of_val(polygons)].copy_from_slice(must_cast_slice(polygons));
        bytes[start - size_of_val(edges)..start].copy_from_slice(must_cast_slice(edges));
        bytes[start..start + packed.len()].copy_from_slice(packed);
        let (polygon_count, edge_count, detail) = (polygons.len() as u16, edges.len() as u32, DetailLayout::default());
        let mut tile = Self { coord, key, stamp: 0, words, polygon_count, edge_count, detail, bounds_blocks: [0; 2] };
        tile.detail = tile.packed().detail;
        tile.update_bounds();
        tile
    }

    /// A tile that has contours and detail triangles, but no polygons yet.
    pub fn unfinished(coord: TileCoord, key: u64, contents: &UnpackedData) -> Self {
        Self::new(coord, key, &[], &[], &contents.pack(&[]))
    }

    pub fn empty(coord: TileCoord) -> Self {
        Self::unfinished(coord, 0, &UnpackedData::default())
    }

    /// A copy with only the contours, the detail triangles and the moves.
    pub fn stripped(&self) -> Self {
        Self::unfinished(self.coord, self.key, &self.packed().unfinished(self.edges()))
    }

    #[inline]
    pub fn polygons(&self) -> &[Polygon] {
        must_cast_slice(self.words[..POLYGON_WORDS * usize::from(self.polygon_count)].as_chunks::<POLYGON_WORDS>().0)
    }

    #[inline]
    pub fn polygon(&self, index: u32) -> &Polygon {
        debug_assert!(index < self.polygon_count.into());
        bytemuck::must_cast_ref(&self.words.as_chunks::<POLYGON_WORDS>().0[index as usize])
    }

    #[inline]
    fn bounds(&self) -> &[PackedBounds] {
        must_cast_slice(&self.words[POLYGON_WORDS * usize::from(self.polygon_count)..self.word_of_edge(0)])
    }

    #[inline]
    fn word_of_edge(&self, index: usize) -> usize {
        (POLYGON_WORDS + 1) * usize::from(self.polygon_count) + EDGE_WORDS * index
    }

    #[inline]
    fn edges_in(&self, range: Range<usize>) -> &[Edge] {
        must_cast_slice(
            self.words[self.word_of_edge(range.start)..][..EDGE_WORDS * range.len()].as_chunks::<EDGE_WORDS>().0,
        )
    }

    pub fn edges(&self) -> &[Edge] {
        self.edges_in(0..self.edge_count as usize)
    }

    #[inline]
    pub fn edges_of(&self, polygon: &Polygon) -> &[Edge] {
        self.edges_in(polygon.edges())
    }

    /// The edges, for changing their neighbours. Their vertices must not move, since the bounds and the contours depend
    /// on them.
    pub fn edges_mut(&mut self) -> &mut [Edge] {
        let [start, end] = [0, self.edge_count as usize].map(|index| self.word_of_edge(index));
        must_cast_slice_mut(self.words[start..end].as_chunks_mut::<EDGE_WORDS>().0)
    }

    fn read_packed(&self) -> (PackedData<'_>, &[u8]) {
        let (buffer, start) = (must_cast_slice(&self.words), 4 * self.word_of_edge(self.edge_count as usize));
        let mut columns = Columns { buffer, position: start };
        let Ok(packed) = PackedData::read(&mut columns) else {
            unreachable!("it was packed here, or checked on loading")
        };
        (packed, &buffer[start..columns.position])
    }

    pub fn packed(&self) -> PackedData<'_> {
        self.read_packed().0
    }

    pub fn moves(&self) -> MoveColumns<'_> {
        self.packed().moves
    }

    pub fn packed_bytes(&self) -> &[u8] {
        self.read_packed().1
    }

    fn update_bounds(&mut self) {
        self.bounds_blocks = [0; 2];
        for index in 0..u32::from(self.polygon_count) {
            let polygon = *self.polygon(index);
            let Rect { min, max } = Rect::around(self.edges_of(&polygon).iter().map(|edge| edge.start()));
            let bounds = if polygon.is_replaced() { PackedBounds::NOWHERE } else { PackedBounds::new(min, max) };
            self.words[POLYGON_WORDS * usize::from(self.polygon_count) + index as usize] = bytemuck::must_cast(bounds);
            self.bounds_blocks[0] += if polygon.is_perch() { 0 } else { bounds.blocks() };
            self.bounds_blocks[1] += bounds.blocks();
        }
    }

    /// Toggles whether each listed polygon is part of a perch.
    pub fn switch_perches(&mut self, indices: impl Iterator<Item = u32>) {
        let polygons: &mut [Polygon] = must_cast_slice_mut(self.words.as_chunks_mut::<POLYGON_WORDS>().0);
        for index in indices {
            let polygon = &mut polygons[index as usize];
            *polygon = polygon.with_perch(!polygon.is_perch());
        }
        self.update_bounds();
    }

    /// The total of the blocks that each polygon's bounding rectangle covers.
    pub fn bounds_blocks(&self, with_perches: bool) -> u32 {
        self.bounds_blocks[usize::from(with_perches)]
    }

    /// For an index below [`Tile::bounds_blocks`], the polygon that the block belongs to, and the block's lattice
    /// points.
    pub fn bounds_block(&self, mut block: u32, with_perches: bool) -> Option<(u32, Rect)> {
        let index = self.bounds().iter().zip(self.polygons()).position(|(bounds, polygon)| {
            let blocks = if with_perches || !polygon.is_perch() { bounds.blocks() } else { 0 };
            block.checked_sub(blocks).map(|rest| block = rest).is_none()
        })?;
        let rect = self.bounds()[index].rect(self.coord.origin());
        let columns = (rect.max.x - rect.min.x) / BLOCK;
        let min = rect.min + Xy::new(block as i32 % columns * BLOCK, block as i32 / columns * BLOCK);
        Some((index as u32, Rect { min, max: min + Xy::new(BLOCK - 1, BLOCK - 1) }))
    }

    /// Calls `visit` with the index and bounding rectangle of each polygon whose rectangle meets `window`.
    #[inline]
    pub fn for_polygons_meeting(&self, window: Rect, mut visit: impl FnMut(u32, Rect)) {
        let (origin, square) = (self.coord.origin(), self.coord.square());
        if !window.meets(square) {
            return;
        }
        let window = window.intersection(square);
        let inverted = PackedBounds::new(window.max - origin, window.min - origin);
        for (index, bounds) in self.bounds().iter().enumerate() {
            if bounds.meets(inverted) {
                visit(index as u32, bounds.rect(origin));
            }
        }
    }

    /// Whether a polygon contains a point. Its boundary counts as inside.
    #[inline]
    pub fn holds(&self, polygon: &Polygon, point: Xy) -> bool {
        let (edges, point) = (self.edges_of(polygon), point - self.coord.origin());
        let mut previous = edges[edges.len() - 1].start();
        edges.iter().all(|edge| cross(std::mem::replace(&mut previous, edge.start()), edge.start(), point) >= 0)
    }

    /// The height of a polygon's surface, in height units, at a point in or just outside the polygon.
    #[inline]
    pub fn height(&self, polygon: &Polygon, point: Vector) -> f64 {
        if polygon.is_level() { polygon.low.into() } else { self.detail_height(polygon, point) }
    }

    fn detail_height(&self, polygon: &Polygon, point: Vector) -> f64 {
        let point = point - self.coord.origin().real();
        let near = Xy::new(point.x as i32, point.y as i32);
        let outcode = |Xy { x, y }| {
            u8::from(x < near.x)
                | u8::from(x > near.x + 1) << 1
                | u8::from(y < near.y) << 2
                | u8::from(y > near.y + 1) << 3
        };
        let found = self.for_detail_triangles(polygon, outcode, |triangle| {
            triangle.height(point).map_or(ControlFlow::Continue(()), ControlFlow::Break)
        });
        found.break_value().unwrap_or_else(|| height_beside(self.detail_of(polygon).map(|it| self.triangle(it)), point))
    }

    /// Calls `visit` with a polygon's detail triangles. A triangle may be skipped if the Cohen-Sutherland outcodes of
    /// its three corners have a bit in common. `outcode` takes places relative to the tile's origin.
    #[inline(always)]
    pub fn for_detail_triangles<B>(
        &self,
        polygon: &Polygon,
        outcode: impl Fn(Xy) -> u8,
        visit: impl FnMut(DetailTriangle) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.detail.for_triangles(must_cast_slice(&self.words), polygon.detail_entries(), outcode, visit)
    }

    /// The indices of the detail triangles that overlap a polygon.
    #[inline]
    pub fn detail_of(&self, polygon: &Polygon) -> impl Iterator<Item = u16> + Clone {
        polygon.detail_entries().map(|entry| self.detail.lists.get(must_cast_slice(&self.words), entry) as u16)
    }

    #[inline(always)]
    pub fn triangle(&self, index: u16) -> DetailTriangle {
        self.detail.triangle(must_cast_slice(&self.words), index)
    }

    /// Twice a polygon's area, in square lattice units.
    pub fn double_area(&self, polygon: &Polygon) -> i64 {
        let edges = self.edges_of(polygon);
        edges.windows(2).map(|pair| cross(edges[0].start(), pair[0].start(), pair[1].start())).sum()
    }

    pub fn memory(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.words)
    }
}
