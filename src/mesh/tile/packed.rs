//! A tile's packed data: its detail mesh, its polygons' provenance, its contours and its moves, as bit-packed
//! columns.

use std::ops::{ControlFlow, Range};

use rustc_hash::FxHashMap;

use super::column::{Column, Columns, Layout, append_column};
use super::detail::{DetailMesh, DetailTriangle, DetailVertex, MAX_HEIGHT};
use super::moves::{Move, MoveColumns, append_moves};
use super::place::{HEIGHT_BITS, PLACE_BITS, PLACE_MASK, pack_place, unpack_place};
use super::polygon::Edge;
use crate::geometry::Xy;

/// The bits of a contour word's tag, which lies above its place.
const TAG_BITS: u8 = 32 - PLACE_BITS;

/// What the bake needs to know of a polygon when a neighbouring tile changes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Provenance {
    /// The index, among the tile's contours, of the region that the polygon is part of.
    pub region: u16,
    /// Whether the polygon's ground continues into a tile that the mesh does not cover.
    pub is_at_rim: bool,
}

/// The contents of [`PackedData`] as plain vectors.
#[derive(Debug, Default)]
pub(crate) struct UnpackedData {
    pub detail: DetailMesh,
    /// The provenance of each polygon.
    pub provenances: Vec<Provenance>,
    /// The contours of the tile's regions before stitching, as tagged words. Most words have a place in their low bits.
    pub contours: Vec<u32>,
    pub moves: Vec<Move>,
}

impl UnpackedData {
    /// Packs the data into columns. A contour word whose place is the start of one of the `edges`, as nearly all are,
    /// is stored as that edge's index.
    pub fn pack(&self, edges: &[Edge]) -> Vec<u8> {
        let (mut out, DetailMesh { vertices, triangles, lists }) = (Vec::new(), &self.detail);
        let base = vertices.iter().map(|vertex| vertex.z).min().unwrap_or(-MAX_HEIGHT);
        append_column(&mut out, [(base + MAX_HEIGHT) as u64].into_iter());
        let vertex = |it: &DetailVertex| ((it.z - base) as u64) << PLACE_BITS | u64::from(pack_place(it.place()));
        append_column(&mut out, vertices.iter().map(vertex));
        append_column(&mut out, triangles.as_flattened().iter().map(|&corner| corner.into()));
        append_column(&mut out, lists.iter().map(|&triangle| triangle.into()));
        append_column(&mut out, self.provenances.iter().map(|it| u64::from(it.region) << 1 | u64::from(it.is_at_rim)));

        let places = edges.iter().enumerate().rev().map(|(index, edge)| (pack_place(edge.start()), index as u64 + 1));
        let places: FxHashMap<u32, u64> =
            if self.contours.is_empty() { FxHashMap::default() } else { places.collect() };
        let reference =
            |word: &u32| places.get(&(word & PLACE_MASK)).unwrap_or(&0) << TAG_BITS | u64::from(word >> PLACE_BITS);
        let contour_refs: Vec<u64> = self.contours.iter().map(reference).collect();
        append_column(&mut out, contour_refs.iter().copied());
        let contour_literals =
            self.contours.iter().zip(&contour_refs).filter(|&(_, reference)| reference >> TAG_BITS == 0);
        append_column(&mut out, contour_literals.map(|(word, _)| (word & PLACE_MASK).into()));
        append_moves(&mut out, &self.moves);
        out
    }
}

/// Where the columns of the detail mesh lie in a buffer.
#[derive(Clone, Copy, Debug, Default)]
#[repr(Rust, packed(2))]
pub(crate) struct DetailLayout {
    /// The height from which the vertices' heights are measured.
    base: i32,
    vertices: Layout,
    corners: Layout,
    pub lists: Layout,
    vertex_count: u16,
}

impl DetailLayout {
    #[inline]
    fn vertex(&self, bits: u64) -> DetailVertex {
        let Xy { x, y } = unpack_place(bits as u32);
        DetailVertex { x: x as u16, y: y as u16, z: self.base + (bits >> PLACE_BITS) as i32 }
    }

    #[inline(always)]
    pub fn triangle(&self, buffer: &[u8], index: u16) -> DetailTriangle {
        self.with_corners(buffer, self.corners.consecutive(buffer, 3 * usize::from(index)))
    }

    #[inline(always)]
    fn with_corners(&self, buffer: &[u8], [a, b, c]: [u64; 3]) -> DetailTriangle {
        let corner = |number: u64| self.vertex(self.vertices.get(buffer, number as usize));
        DetailTriangle([corner(a), corner(b), corner(c)])
    }

    /// See [`Tile::for_detail_triangles`](super::Tile::for_detail_triangles).
    #[inline(always)]
    pub fn for_triangles<B>(
        self,
        buffer: &[u8],
        entries: Range<usize>,
        outcode: impl Fn(Xy) -> u8,
        mut visit: impl FnMut(DetailTriangle) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (mut small_buffer, mut large_buffer);
        let codes = match usize::from(self.vertex_count) {
            // Testing a triangle costs about as much as four vertices' outcodes, so for a short list no outcodes are
            // computed.
            count if count >= 4 * entries.len() || count > 2048 => &mut [],
            count @ ..=128 => {
                small_buffer = [0; 128];
                &mut small_buffer[..count]
            }
            count => {
                large_buffer = [0; 2048];
                &mut large_buffer[..count]
            }
        };
        for (number, code) in codes.iter_mut().enumerate() {
            *code = outcode(unpack_place(self.vertices.get(buffer, number) as u32));
        }
        let code = |number: u64| codes[number as usize];
        for first in entries.clone().step_by(32) {
            let corners =
                |offset: usize| self.corners.consecutive(buffer, 3 * self.lists.get(buffer, first + offset) as usize);
            // A bit for each triangle that its outcodes do not reject, computed without branches because they would be
            // unpredictable.
            let count = (entries.end - first).min(32);
            let mut candidates = match codes.is_empty() {
                true => u32::MAX >> (32 - count),
                false => (0..count).rfold(0, |candidates, offset| {
                    let [a, b, c] = corners(offset);
                    candidates << 1 | u32::from(code(a) & code(b) & code(c) == 0)
                }),
            };
            while candidates != 0 {
                visit(self.with_corners(buffer, corners(candidates.trailing_zeros() as usize)))?;
                candidates &= candidates - 1;
            }
        }
        ControlFlow::Continue(())
    }
}

/// A view of a tile's packed data.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PackedData<'a> {
    pub detail: DetailLayout,
    vertices: Column<'a>,
    corners: Column<'a>,
    pub lists: Column<'a>,
    pub provenances: Column<'a>,
    /// For each contour word, its tag, and above the tag 1 + the index of the edge that starts at its place, or 0 for
    /// no edge.
    contour_refs: Column<'a>,
    /// The low [`PLACE_BITS`] of each contour word that refers to no edge.
    contour_literals: Column<'a>,
    pub moves: MoveColumns<'a>,
}

impl<'a> PackedData<'a> {
    /// Locates the columns, without validating the numbers in them.
    pub fn read(columns: &mut Columns<'a>) -> Result<Self, &'static str> {
        let base = columns.take(HEIGHT_BITS)?.get(0).ok_or("its heights have no base")? as i32 - MAX_HEIGHT;
        let (vertices, corners, lists) =
            (columns.take(PLACE_BITS + HEIGHT_BITS)?, columns.take(16)?, columns.take(16)?);
        let (provenances, contour_refs, contour_literals) =
            (columns.take(17)?, columns.take(32)?, columns.take(PLACE_BITS)?);
        if corners.count % 3 != 0 || vertices.count.max(corners.count / 3) > u16::MAX.into() {
            return Err("it has too many height triangles, or part of one");
        }
        let detail = DetailLayout {
            base,
            vertices: vertices.layout,
            corners: corners.layout,
            lists: lists.layout,
            vertex_count: vertices.count as u16,
        };
        let moves = MoveColumns::read(columns)?;
        Ok(Self { detail, vertices, corners, lists, provenances, contour_refs, contour_literals, moves })
    }

    pub fn vertices(&self) -> impl Iterator<Item = DetailVertex> {
        self.vertices.iter().map(|bits| self.detail.vertex(bits))
    }

    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [u16; 3]> {
        (0..self.corners.count / 3).map(|index| self.corners.consecutive(3 * index).map(|corner| corner as u16))
    }

    pub fn provenance(&self, polygon: u32) -> Provenance {
        let bits = self.provenances.get(polygon as usize).unwrap_or(0);
        Provenance { region: (bits >> 1) as u16, is_at_rim: bits & 1 != 0 }
    }

    pub fn has_contours(&self) -> bool {
        self.contour_refs.count > 0
    }

    /// Decodes the contour words. A word that refers to a missing edge or literal becomes `u32::MAX`, which no valid
    /// contour has.
    pub fn contours(&self, edges: &[Edge]) -> impl Iterator<Item = u32> {
        let mut contour_literals = self.contour_literals.iter();
        self.contour_refs.iter().map(move |reference| {
            let low = match ((reference >> TAG_BITS) as usize).checked_sub(1) {
                Some(index) => edges.get(index).map(|edge| pack_place(edge.start())),
                None => contour_literals.next().map(|low| low as u32),
            };
            low.map_or(u32::MAX, |low| (reference as u32) << PLACE_BITS | low)
        })
    }

    /// Unpacks the contours, the detail triangles and the moves, and leaves out what is derived from the tile's polygons.
    pub fn unfinished(&self, edges: &[Edge]) -> UnpackedData {
        let detail = DetailMesh {
            vertices: self.vertices().collect(),
            triangles: self.triangles().collect(),
            lists: Vec::new(),
        };
        let (contours, moves) = (self.contours(edges).collect(), self.moves.iter().collect());
        UnpackedData { detail, provenances: Vec::new(), contours, moves }
    }
}
