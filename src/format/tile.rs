//! The bytes of one tile.

use byteorder::{ByteOrder, LE};
use xxhash_rust::xxh3::xxh3_64;

use super::read::damaged;
use super::{CHECKSUM_SIZE, LoadError};
use crate::Area;
use crate::mesh::{Edge, Polygon, Relief, ReliefVertex, Source, Tile, TileCoord, check_relief};

// Flags in a polygon's area byte.
const CULLED: u8 = 0x80;
const AT_RIM: u8 = 0x40;
/// The key and the counts.
const HEAD_SIZE: usize = 18;

pub(super) fn write_coord(out: &mut Vec<u8>, coord: TileCoord) {
    write_shorts(out, &[coord.column as u16, coord.row as u16]);
}

pub(super) fn read_coord(bytes: &[u8]) -> TileCoord {
    TileCoord { column: LE::read_i16(bytes).into(), row: LE::read_i16(&bytes[2..]).into() }
}

pub(super) fn size(tile: &Tile) -> usize {
    let level = tile.polygons.iter().filter(|polygon| polygon.relief_count == 0).count();
    let relief = &tile.relief;
    let heights = 8 * relief.vertices.len() + 6 * relief.triangles.len() + 2 * relief.lists.len();
    HEAD_SIZE + 6 * tile.polygons.len() + 4 * (level + tile.source.outline.len()) + 8 * tile.edges.len() + heights
}

pub(super) fn write_shorts(out: &mut Vec<u8>, values: &[u16]) {
    out.extend(values.iter().flat_map(|value| value.to_le_bytes()));
}

pub(super) fn write(out: &mut Vec<u8>, tile: &Tile) {
    let Tile { polygons, edges, relief, source, .. } = tile;
    out.extend(source.key.to_le_bytes());
    out.extend((source.outline.len() as u32).to_le_bytes());
    write_shorts(out, &[polygons.len(), relief.vertices.len(), relief.triangles.len()].map(|count| count as u16));
    for polygon in polygons {
        let flags = u8::from(polygon.culled) * CULLED + u8::from(polygon.is_at_rim) * AT_RIM;
        out.extend([polygon.edge_count, polygon.area.number() | flags]);
        write_shorts(out, &[polygon.sheet, polygon.relief_count]);
        if polygon.relief_count == 0 {
            out.extend(polygon.low.to_le_bytes());
        }
    }
    for edge in edges {
        write_shorts(out, &[edge.x, edge.y, edge.neighbour, edge.passage]);
    }
    for vertex in &relief.vertices {
        write_shorts(out, &[vertex.x, vertex.y]);
        out.extend(vertex.z.to_le_bytes());
    }
    write_shorts(out, relief.triangles.as_flattened());
    write_shorts(out, &relief.lists);
    out.extend(source.outline.iter().flat_map(|word| word.to_le_bytes()));
}

/// The bytes that are still to be read.
pub(super) struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    const SHORT: &'static str = "it is shorter than its counts say";

    pub fn take(&mut self, size: usize) -> Result<&'a [u8], &'static str> {
        self.0.split_off(..size).ok_or(Self::SHORT)
    }

    fn records<T>(&mut self, count: u32, size: usize, read: impl Fn(&[u8]) -> T) -> Result<Vec<T>, &'static str> {
        let bytes = self.take((count as usize).checked_mul(size).ok_or(Self::SHORT)?)?;
        Ok(bytes.chunks_exact(size).map(read).collect())
    }
}

fn shorts<const N: usize>(bytes: &[u8]) -> [u16; N] {
    std::array::from_fn(|index| LE::read_u16(&bytes[2 * index..]))
}

pub(super) fn read(coord: TileCoord, bytes: &[u8]) -> Result<Tile, &'static str> {
    let mut fields = Fields(bytes);
    let head = fields.take(HEAD_SIZE)?;
    let [polygon_count, vertex_count, triangle_count] = shorts(&head[12..]);
    let mut polygons = Vec::with_capacity(polygon_count.into());
    // Neither sum can overflow: there are under 2^16 terms, each under 2^16.
    let (mut first_edge, mut first_relief) = (0, 0);
    for _ in 0..polygon_count {
        let record = fields.take(6)?;
        let (edge_count, [sheet, relief_count]) = (record[0], shorts(&record[2..]));
        let area = Area::from_number(record[1] & !(CULLED | AT_RIM)).ok_or("a polygon has an unknown area")?;
        let low = if relief_count == 0 { LE::read_i32(fields.take(4)?) } else { 0 };
        let (culled, is_at_rim, high) = (record[1] & CULLED != 0, record[1] & AT_RIM != 0, low);
        polygons.push(Polygon {
            first_edge,
            first_relief,
            relief_count,
            edge_count,
            area,
            culled,
            is_at_rim,
            sheet,
            low,
            high,
        });
        first_edge += u32::from(edge_count);
        first_relief += u32::from(relief_count);
    }
    let edges = fields.records(first_edge, 8, |record| {
        let [x, y, neighbour, passage] = shorts(record);
        Edge { x, y, neighbour, passage }
    })?;
    let vertices = fields.records(vertex_count.into(), 8, |record| {
        let [x, y] = shorts(record);
        ReliefVertex { x, y, z: LE::read_i32(&record[4..]) }
    })?;
    let triangles = fields.records(triangle_count.into(), 6, shorts)?;
    let relief = Relief { vertices, triangles, lists: fields.records(first_relief, 2, LE::read_u16)? };
    let outline = fields.records(LE::read_u32(&head[8..]), 4, LE::read_u32)?.into();
    if !fields.0.is_empty() {
        return Err("it is longer than its counts say");
    }
    check_relief(&relief)?;
    for polygon in polygons.iter_mut().filter(|polygon| polygon.relief_count > 0) {
        let list = &relief.lists[polygon.first_relief as usize..][..polygon.relief_count.into()];
        [polygon.low, polygon.high] = relief.range(list);
    }
    Ok(Tile::new(coord, polygons, edges, relief, Source { key: LE::read_u64(head), outline }))
}

/// A tile outside any file: a checksum, the hash of its settings, its recipe, its column and row, and the tile.
pub(crate) fn write_lone_tile(tile: &Tile, fingerprint: u64, recipe: u32) -> Vec<u8> {
    let mut bytes = vec![0; CHECKSUM_SIZE];
    bytes.extend(fingerprint.to_le_bytes());
    bytes.extend([recipe.cast_signed(), tile.coord.column, tile.coord.row].into_iter().flat_map(i32::to_le_bytes));
    write(&mut bytes, tile);
    let checksum = xxh3_64(&bytes[CHECKSUM_SIZE..]);
    LE::write_u64(&mut bytes, checksum);
    bytes
}

/// With the hash of its settings.
pub(crate) fn read_lone_tile(bytes: &[u8], recipe: u32) -> Result<(Tile, u64), LoadError> {
    let is_whole = |(head, _): &(&[u8], _)| LE::read_u64(head) == xxh3_64(&bytes[CHECKSUM_SIZE..]);
    let Some((head, rest)) = bytes.split_at_checked(28).filter(is_whole) else {
        return damaged("the tile's checksum is wrong");
    };
    if LE::read_u32(&head[16..]) != recipe {
        return damaged("the tile comes from a release that bakes differently");
    }
    let coord = TileCoord { column: LE::read_i32(&head[20..]), row: LE::read_i32(&head[24..]) };
    Ok((read(coord, rest).or_else(damaged)?.unfinished(), LE::read_u64(&head[8..])))
}
