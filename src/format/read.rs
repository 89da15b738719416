//! Reading `navmesh.db`, a tile at a time. No memory is reserved for a count until its bytes have been read.

use std::io::Read;

use byteorder::{ByteOrder, LE};
use xxhash_rust::xxh3::xxh3_64;

use super::error::{LoadError, damaged};
use super::layout::{
    CHECKSUM_SIZE, COORD_SIZE, DIRECTORY_ENTRY_SIZE, FIRST_HEADER_SIZE, FIRST_LINK_SIZE, HAS_BOUNDS, HAS_NO_AREAS,
    HEADER_SIZE, IS_DOOR, IS_ONE_WAY, LINK_SIZE, MAX_FILE_SIZE, NAME_LENGTH, SIGNATURE, VERSION,
};
use super::tile;
use crate::member::{Door, Link};
use crate::mesh::{Coverage, Edge, Mesh, Side, Surface, TileCoord, TileError};
use crate::settings::Settings;

/// Given a file's settings, returns the tiles to read.
pub(super) type TileSelector<'a> = &'a dyn Fn(&Settings) -> Coverage;

/// Appends exactly `count` bytes. The buffer grows only as bytes arrive, so a false count allocates nothing.
fn append(source: &mut impl Read, count: u64, buffer: &mut Vec<u8>) -> Result<(), LoadError> {
    if source.take(count).read_to_end(buffer)? as u64 == count { Ok(()) } else { damaged("the file is cut short") }
}

/// Reads and validates a file of `length` bytes.
pub(super) fn mesh(source: &mut impl Read, length: u64, wanted: TileSelector<'_>) -> Result<Mesh, LoadError> {
    let metadata = metadata(source, length)?;
    let version = LE::read_u32(&metadata[8..]);
    let (header, mut rest) = metadata.split_at(header_size(version));
    let settings = settings(&header[24..]);
    settings.check().or_else(|problem| damaged(format!("its settings are impossible: {problem}")))?;
    let (wanted, mut mesh) = (wanted(&settings), Mesh::empty(settings, LE::read_u32(&metadata[88..])));
    let [links, exceptions, origin, _unused, directory] =
        section_sizes(&metadata).map(|size| rest.split_off(..size as usize).unwrap_or_default());
    mesh.origin = origin.into();
    mesh.coverage.exceptions = exceptions.chunks_exact(COORD_SIZE).map(tile::read_coord).collect();
    if !mesh.coverage.exceptions.iter().all(|&coord| mesh.coverage.is_in_world(coord)) {
        return damaged("it lists a tile outside the world as loaded or unloaded");
    }

    let is_skipped = |tile: TileCoord| mesh.coverage.covers(tile) && !wanted.covers(tile);
    let (mut surface, mut bytes, mut previous) = (Surface::default(), Vec::new(), None);
    let mut reader = tile::Reader::default();
    for entry in directory.chunks_exact(DIRECTORY_ENTRY_SIZE) {
        let coord = tile::read_coord(entry);
        bytes.clear();
        append(source, LE::read_u32(&entry[4..]).into(), &mut bytes)?;
        let fail = |reason: &str| Err(TileError { tile: coord, reason: reason.into() });
        let mut tile = if !mesh.coverage.covers(coord) {
            fail("it lies outside what was baked")
        } else if previous.replace(coord) >= Some(coord) {
            fail("it is out of order")
        } else if !wanted.covers(coord) {
            continue;
        } else if xxh3_64(&bytes) != LE::read_u64(&entry[8..]) {
            fail("its checksum is wrong")
        } else {
            if version == 1 {
                tile::add_no_moves(&mut bytes);
            }
            reader.read(coord, &mut bytes)
        }?;
        for side in Side::ALL.into_iter().filter(|&side| is_skipped(coord.beside(side))) {
            let leaving = tile.edges_mut().iter_mut().filter(|edge| edge.side() == Some(side));
            leaving.for_each(|edge| *edge = Edge::wall(edge.start()));
        }
        surface.put(coord, Some(tile));
    }
    if source.read(&mut [0])? != 0 {
        return damaged("bytes follow the last tile");
    }
    surface.commit(&mesh.surface);
    let mut mesh = mesh.with_surface(surface)?;
    for (number, record) in (1..).zip(links.chunks_exact(link_size(version))) {
        let link = link(record);
        mesh.push_link(mesh.define_link(link).or_else(|error| damaged(format!("link {number}: {error}")))?);
    }
    Ok(mesh)
}

fn link(record: &[u8]) -> Link {
    let [x, y, z, to_x, to_y, to_z, cost] = std::array::from_fn(|index| LE::read_f32(&record[4 * index..]));
    let whole = |index: usize| LE::read_i32(&record[4 * index..]);
    let is_door = whole(8) & IS_DOOR != 0 && record.len() == LINK_SIZE;
    let door = is_door.then(|| Door { world: whole(9), interiors: [whole(10), whole(11)] });
    let (from, to) = ([x, y, z].into(), [to_x, to_y, to_z].into());
    Link { from, to, one_way: whole(8) & IS_ONE_WAY != 0, cost, world: whole(7), door }
}

fn link_size(version: u32) -> usize {
    if version == 1 { FIRST_LINK_SIZE } else { LINK_SIZE }
}

fn header_size(version: u32) -> usize {
    if version == 1 { FIRST_HEADER_SIZE } else { HEADER_SIZE }
}

/// The sizes in bytes of the links, the coverage exceptions, the origin, the entrance tables and the tile directory.
fn section_sizes(header: &[u8]) -> [u64; 5] {
    let sections =
        [(92, link_size(LE::read_u32(&header[8..]))), (96, COORD_SIZE), (100, 1), (104, 1), (12, DIRECTORY_ENTRY_SIZE)];
    sections.map(|(offset, size)| u64::from(LE::read_u32(&header[offset..])) * size as u64)
}

/// Reads the header and the sections before the tiles, and checks them against their checksum and the file's length.
fn metadata(source: &mut impl Read, length: u64) -> Result<Vec<u8>, LoadError> {
    let mut metadata = Vec::new();
    append(source, length.min(FIRST_HEADER_SIZE as u64), &mut metadata)?;
    if metadata.is_empty() {
        return damaged("the file is empty");
    } else if !SIGNATURE.starts_with(&metadata[..metadata.len().min(NAME_LENGTH)]) {
        return Err(LoadError::NotAMesh);
    } else if metadata.len() < FIRST_HEADER_SIZE {
        return damaged("the file is cut short within its header");
    } else if !metadata.starts_with(&SIGNATURE) {
        return damaged("its line ends were changed; upload it in binary mode, not as text");
    }
    let (version, declared) = (LE::read_u32(&metadata[8..]), LE::read_u64(&metadata[16..]));
    if !(1..=VERSION).contains(&version) {
        return Err(LoadError::Version(version));
    } else if length < declared {
        return damaged(format!("the file is cut short: it has {length} bytes of {declared}"));
    } else if length > declared {
        return damaged(format!("the file has {length} bytes, and its header says {declared}"));
    } else if length > MAX_FILE_SIZE {
        return damaged(format!("the file has {length} bytes, and a mesh has at most {MAX_FILE_SIZE}"));
    }
    let lists: u64 = section_sizes(&metadata).iter().sum();
    if lists > length {
        return damaged(format!("its lists take {lists} bytes, and cannot fit in {length}"));
    }
    append(source, lists + (header_size(version) - FIRST_HEADER_SIZE + CHECKSUM_SIZE) as u64, &mut metadata)?;
    let checksum = metadata.split_off(metadata.len() - CHECKSUM_SIZE);
    if xxh3_64(&metadata) == LE::read_u64(&checksum) { Ok(metadata) } else { damaged("the header's checksum is wrong") }
}

fn settings(bytes: &[u8]) -> Settings {
    let number = |index: usize| LE::read_f32(&bytes[4 * index..]);
    let flags = LE::read_u32(&bytes[40..]);
    // A header of version 1 has no limits of moves, and its mesh no moves.
    let [climb, drop, jump] = [21, 22, 23].map(|index| if 4 * index < bytes.len() { number(index) } else { 0.0 });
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
        climb,
        drop,
        jump,
    }
}
