//! Reading and writing one tile: its key, and then its polygons, edges and packed data as bit-packed columns.

use byteorder::{ByteOrder, LE};
use xxhash_rust::xxh3::xxh3_64;

use super::error::{LoadError, damaged};
use super::layout::CHECKSUM_SIZE;
use crate::area::Area;
use crate::geometry::{MAX_CORNERS, Width};
use crate::mesh::{
    Column, Columns, DetailCheck, Edge, HEIGHT_BITS, MAX_HEIGHT, PADDING, PLACE_BITS, PackedData, Polygon, Tile,
    TileCoord, TileError, append_column, check_moves, check_tile, is_in_tile, pack_place, require, unpack_place,
};

const KEY_SIZE: usize = 8;
// An edge's record has, from the low bits up: the place of its first vertex; 3 bits for its target, which are 0 for a
// wall and otherwise 1 + `Edge::side_code`; 1 bit that is set for a pinch; and its neighbour.
const PINCH: u64 = 8 << PLACE_BITS;
const NEIGHBOUR_SHIFT: u8 = PLACE_BITS + 4;

pub(super) fn write_coord(out: &mut Vec<u8>, coord: TileCoord) {
    out.extend([coord.column, coord.row].into_iter().flat_map(|number| (number as i16).to_le_bytes()));
}

pub(super) fn read_coord(bytes: &[u8]) -> TileCoord {
    TileCoord { column: LE::read_i16(bytes).into(), row: LE::read_i16(&bytes[2..]).into() }
}

pub(super) fn write(out: &mut Vec<u8>, tile: &Tile) {
    out.extend(tile.key.to_le_bytes());
    let (polygons, edges) = (tile.polygons().iter(), tile.edges().iter());
    append_column(out, polygons.clone().map(|it| (it.edges().len() as u64) << 1 | u64::from(it.is_perch())));
    append_column(out, polygons.clone().map(|polygon| polygon.area().number().into()));
    append_column(out, polygons.clone().map(|polygon| polygon.detail_entries().len() as u64));
    append_column(out, polygons.filter(|it| it.is_level()).map(|polygon| (polygon.low + MAX_HEIGHT) as u64));

    let is_pinch = |edge: &&Edge| !edge.is_wall() && edge.width() < Width::OPEN;
    let record = |edge: &Edge| {
        let target = u64::from(edge.side_code()) + u64::from(!edge.is_wall());
        let place = u64::from(pack_place(edge.start()));
        u64::from(edge.neighbour) << NEIGHBOUR_SHIFT
            | (PINCH * u64::from(is_pinch(&edge)))
            | target << PLACE_BITS
            | place
    };
    append_column(out, edges.clone().map(record));
    append_column(out, edges.filter(is_pinch).map(|edge| edge.width().0.into()));
    out.extend_from_slice(tile.packed_bytes());
}

/// Converts a tile of format version 1, which ends before the columns of moves.
pub(super) fn add_no_moves(tile: &mut Vec<u8>) {
    append_column(tile, std::iter::empty());
}

/// Reads one tile after another with the same buffers.
#[derive(Default)]
pub(super) struct Reader {
    polygons: Vec<Polygon>,
    edges: Vec<Edge>,
    detail: DetailCheck,
}

impl Reader {
    /// Reads a tile and validates everything except the edges that leave it. Appends [`PADDING`] to `bytes`.
    pub fn read(&mut self, coord: TileCoord, bytes: &mut Vec<u8>) -> Result<Tile, TileError> {
        bytes.extend([0; PADDING]);
        let tile = self.parse(coord, bytes).map_err(|reason| TileError { tile: coord, reason: reason.into() })?;
        check_tile(&tile).map(|()| tile)
    }

    fn parse(&mut self, coord: TileCoord, buffer: &[u8]) -> Result<Tile, &'static str> {
        let mut columns = Columns { buffer, position: KEY_SIZE };
        let polygons = [columns.take(6)?, columns.take(5)?, columns.take(16)?, columns.take(HEIGHT_BITS)?];
        let (edges, widths) = (columns.take(NEIGHBOUR_SHIFT + 16)?, columns.take(12)?);
        let (start, packed) = (columns.position, PackedData::read(&mut columns)?);
        require(columns.position + PADDING == buffer.len(), "it is longer than its counts say")?;
        self.detail.run(&packed)?;
        check_moves(&packed)?;
        require(self.read_polygons(polygons, &packed)? == edges.count, "its edges are not those of its polygons")?;
        self.read_edges(edges, widths)?;
        Ok(Tile::new(coord, LE::read_u64(buffer), &self.polygons, &self.edges, &buffer[start..columns.position]))
    }

    /// Fills `self.polygons`, and returns how many edges the polygons have in all.
    fn read_polygons(&mut self, columns: [Column<'_>; 4], packed: &PackedData<'_>) -> Result<usize, &'static str> {
        let [shapes, areas, lengths, levels] = columns;
        require(shapes.count <= Tile::MAX_POLYGONS, "it has too many polygons")?;
        require(
            [areas, lengths, packed.provenances].iter().all(|it| it.count == shapes.count),
            "its columns disagree",
        )?;
        let (mut levels, mut edges, mut entries) = (levels.iter(), 0..0, 0..0);
        self.polygons.clear();
        for ((shape, area), length) in shapes.iter().zip(areas.iter()).zip(lengths.iter()) {
            (edges, entries) = (edges.end..edges.end + shape as usize / 2, entries.end..entries.end + length as usize);
            require((3..=MAX_CORNERS).contains(&edges.len()), "a polygon has too few or too many corners")?;
            let heights = if entries.is_empty() {
                [levels.next().ok_or("a level polygon has no height")? as i32 - MAX_HEIGHT; 2]
            } else {
                let range = entries.clone().try_fold([i32::MAX, i32::MIN], |[low, high], entry| {
                    let range = self.detail.ranges.get(packed.lists.get(entry)? as usize)?;
                    Some([low.min(range[0]), high.max(range[1])])
                });
                range.ok_or("a polygon names a height triangle that does not exist")?
            };
            let polygon = Polygon::new(edges.clone(), Area::from_number(area as u8).unwrap_or_default());
            self.polygons.push(polygon.with_detail(entries.clone(), heights).with_perch(shape & 1 != 0));
        }
        require(levels.len() == 0 && entries.end == packed.lists.count, "it has heights for no polygon")?;
        Ok(edges.end)
    }

    fn read_edges(&mut self, records: Column<'_>, widths: Column<'_>) -> Result<(), &'static str> {
        let (mut pinches, mut is_within) = (0, true);
        self.edges.clear();
        self.edges.extend(records.iter().map(|record| {
            let (start, target) = (unpack_place(record as u32), (record >> PLACE_BITS) as u16 % 8);
            is_within &= is_in_tile(start);
            let mut passage = if target == 0 { 0 } else { (target - 1) << Edge::WIDTH_BITS | Width::OPEN.0 };
            if record & PINCH != 0 {
                passage &= !Edge::WIDTH_MASK | widths.get(pinches).unwrap_or(0) as u16;
                pinches += 1;
            }
            Edge { neighbour: (record >> NEIGHBOUR_SHIFT) as u16, passage, ..Edge::wall(start) }
        }));
        require(is_within, "a corner lies outside the tile")?;
        require(pinches == widths.count, "its widths are not those of its pinches")
    }
}

/// Writes a tile on its own, outside a mesh's file: a checksum, the hash of the settings, the bake version, the column
/// and row, and then the tile.
pub(crate) fn write_lone_tile(tile: &Tile, fingerprint: u64, bake_version: u32) -> Vec<u8> {
    let mut bytes = vec![0; CHECKSUM_SIZE];
    bytes.extend(fingerprint.to_le_bytes());
    bytes
        .extend([bake_version.cast_signed(), tile.coord.column, tile.coord.row].into_iter().flat_map(i32::to_le_bytes));
    write(&mut bytes, tile);
    let checksum = xxh3_64(&bytes[CHECKSUM_SIZE..]);
    LE::write_u64(&mut bytes, checksum);
    bytes
}

/// Reads what [`write_lone_tile`] wrote. Returns the tile without its polygons, and the hash of its settings.
pub(crate) fn read_lone_tile(bytes: &[u8], bake_version: u32) -> Result<(Tile, u64), LoadError> {
    let has_checksum = |(head, _): &(&[u8], _)| LE::read_u64(head) == xxh3_64(&bytes[CHECKSUM_SIZE..]);
    let Some((head, rest)) = bytes.split_at_checked(28).filter(has_checksum) else {
        return damaged("the tile's checksum is wrong");
    };
    if LE::read_u32(&head[16..]) != bake_version {
        return damaged("the tile comes from a release that bakes differently");
    }
    let coord = TileCoord { column: LE::read_i32(&head[20..]), row: LE::read_i32(&head[24..]) };
    let tile = Reader::default().parse(coord, &[rest, &[0; PADDING]].concat()).or_else(damaged)?;
    Ok((tile.stripped(), LE::read_u64(&head[8..])))
}
