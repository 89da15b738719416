//! Reading `navmesh.db`, a tile at a time. No count is trusted before the bytes that it promises have been seen.

use std::io::Read;

use byteorder::{ByteOrder, LE};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    CHECKSUM_SIZE, CULLED, DIRECTORY_ENTRY_SIZE, HAS_BOUNDS, HAS_NO_AREAS, HEADER_SIZE, LINK_SIZE, LoadError,
    MAX_FILE_SIZE, NAME_LENGTH, SIGNATURE, VERSION,
};
use crate::geometry::{Rect, Scale, TILE, Vector, WORLD_EXTENT};
use crate::mesh::{Edge, Flaw, Polygon, Relief, ReliefVertex, Surface, Tile, TileCoord, check_relief};
use crate::{Area, Link, Mesh, Settings};

fn damaged<T>(reason: impl Into<String>) -> Result<T, LoadError> {
    Err(LoadError::Damaged(reason.into()))
}

impl From<Flaw> for LoadError {
    fn from(Flaw { tile, reason }: Flaw) -> Self {
        Self::Damaged(format!("tile ({}, {}): {reason}", tile.column, tile.row))
    }
}

/// Appends exactly `count` bytes. The buffer grows only as they arrive.
fn append(source: &mut impl Read, count: u64, buffer: &mut Vec<u8>) -> Result<(), LoadError> {
    if source.take(count).read_to_end(buffer)? as u64 == count { Ok(()) } else { damaged("the file is cut short") }
}

pub(super) fn mesh(source: &mut impl Read, length: u64) -> Result<Mesh, LoadError> {
    let head = head(source, length)?;
    let settings = settings(&head[24..HEADER_SIZE]);
    settings.check().or_else(|problem| damaged(format!("its settings are impossible: {problem}")))?;
    let extent = Rect::about(Vector::default(), Scale::new(settings.cell).units(WORLD_EXTENT) + f64::from(TILE));
    let [first, last] = [extent.min, extent.max].map(TileCoord::holding);

    let mut tiles: Vec<Tile> = Vec::new();
    let mut bytes = Vec::new();
    let (links, directory) = head[HEADER_SIZE..].split_at(LINK_SIZE * link_count(&head) as usize);
    for entry in directory.chunks_exact(DIRECTORY_ENTRY_SIZE) {
        let coord = TileCoord { column: LE::read_i32(entry), row: LE::read_i32(&entry[4..]) };
        bytes.clear();
        append(source, LE::read_u32(&entry[8..]).into(), &mut bytes)?;
        let read =
            if !(first.row..=last.row).contains(&coord.row) || !(first.column..=last.column).contains(&coord.column) {
                Err("it lies outside the world")
            } else if tiles.last().is_some_and(|previous| previous.coord >= coord) {
                Err("it is out of order")
            } else if xxh3_64(&bytes) != LE::read_u64(&entry[12..]) {
                Err("its checksum is wrong")
            } else {
                tile(coord, Fields(&bytes))
            };
        tiles.push(read.map_err(|reason| Flaw { tile: coord, reason: reason.into() })?);
    }
    if source.read(&mut [0])? != 0 {
        return damaged("bytes follow the last tile");
    }
    let mut mesh = Mesh::new(settings, Surface::new(tiles))?;
    for (number, record) in (1..).zip(links.chunks_exact(LINK_SIZE)) {
        let [x, y, z, to_x, to_y, to_z, cost] = std::array::from_fn(|index| LE::read_f32(&record[4 * index..]));
        let (world, one_way) = (LE::read_i32(&record[28..]), record[32] & 1 != 0);
        let link = Link { from: [x, y, z].into(), to: [to_x, to_y, to_z].into(), one_way, cost, world };
        mesh.add_link(link).or_else(|error| damaged(format!("link {number}: {error}")))?;
    }
    Ok(mesh)
}

fn link_count(header: &[u8]) -> u32 {
    LE::read_u32(&header[HEADER_SIZE - 4..])
}

/// The header, the links and the directory, checked against their checksum and the file's length.
fn head(source: &mut impl Read, length: u64) -> Result<Vec<u8>, LoadError> {
    let mut head = Vec::new();
    append(source, length.min(HEADER_SIZE as u64), &mut head)?;
    if head.is_empty() {
        return damaged("the file is empty");
    } else if !SIGNATURE.starts_with(&head[..head.len().min(NAME_LENGTH)]) {
        return Err(LoadError::NotAMesh);
    } else if head.len() < HEADER_SIZE {
        return damaged("the file is cut short within its header");
    } else if !head.starts_with(&SIGNATURE) {
        return damaged("its line ends were changed; upload it in binary mode, not as text");
    }
    let (version, tiles, promised) = (LE::read_u32(&head[8..]), LE::read_u32(&head[12..]), LE::read_u64(&head[16..]));
    if version != VERSION {
        return Err(LoadError::Version(version));
    } else if length < promised {
        return damaged(format!("the file is cut short: it has {length} bytes of {promised}"));
    } else if length > promised {
        return damaged(format!("the file has {length} bytes, and its header says {promised}"));
    } else if length > MAX_FILE_SIZE {
        return damaged(format!("the file has {length} bytes, and a mesh has at most {MAX_FILE_SIZE}"));
    }
    let links = link_count(&head);
    let directory = u64::from(tiles) * DIRECTORY_ENTRY_SIZE as u64 + u64::from(links) * LINK_SIZE as u64;
    if directory > length {
        return damaged(format!("{tiles} tiles and {links} links cannot fit in {length} bytes"));
    }
    append(source, directory + CHECKSUM_SIZE as u64, &mut head)?;
    let checksum = head.split_off(head.len() - CHECKSUM_SIZE);
    if xxh3_64(&head) == LE::read_u64(&checksum) { Ok(head) } else { damaged("the header's checksum is wrong") }
}

fn settings(bytes: &[u8]) -> Settings {
    let number = |index: usize| LE::read_f32(&bytes[4 * index..]);
    let flags = LE::read_u32(&bytes[40..]);
    Settings {
        cell: number(0),
        height: number(1),
        step: number(2),
        slope: number(3),
        max_radius: number(4),
        detail_distance: number(5),
        detail_error: number(6),
        simplify_error: number(7),
        simplify_length: number(8),
        region: LE::read_u32(&bytes[36..]),
        areas: flags & HAS_NO_AREAS == 0,
        bounds: (flags & HAS_BOUNDS != 0).then(|| [11, 12, 13, 14].map(number)),
        margin: number(15),
    }
}

/// The bytes of a tile that are still to be read.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    const SHORT: &'static str = "it is shorter than its counts say";

    fn take(&mut self, size: usize) -> Result<&'a [u8], &'static str> {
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

fn tile(coord: TileCoord, mut fields: Fields<'_>) -> Result<Tile, &'static str> {
    let [polygon_count, vertex_count, triangle_count] = shorts(fields.take(6)?);
    let mut polygons = Vec::with_capacity(polygon_count.into());
    // Neither sum can overflow: there are under 2^16 terms, each under 2^16.
    let (mut first_edge, mut first_relief) = (0, 0);
    for _ in 0..polygon_count {
        let record = fields.take(4)?;
        let (edge_count, relief_count) = (record[0], LE::read_u16(&record[2..]));
        let area = Area::from_number(record[1] & !CULLED).ok_or("a polygon has an unknown area")?;
        let level = if relief_count == 0 { LE::read_i32(fields.take(4)?) } else { 0 };
        let culled = record[1] & CULLED != 0;
        polygons.push(Polygon {
            first_edge,
            first_relief,
            relief_count,
            edge_count,
            area,
            culled,
            low: level,
            high: level,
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
    if !fields.0.is_empty() {
        return Err("it is longer than its counts say");
    }
    check_relief(&relief)?;
    for polygon in polygons.iter_mut().filter(|polygon| polygon.relief_count > 0) {
        let list = &relief.lists[polygon.first_relief as usize..][..polygon.relief_count.into()];
        [polygon.low, polygon.high] = relief.range(list);
    }
    Ok(Tile::new(coord, polygons, edges, relief))
}
