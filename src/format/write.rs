//! Writing `navmesh.db`.

use xxhash_rust::xxh3::xxh3_64;

use super::layout::{
    CHECKSUM_SIZE, COORD_SIZE, DIRECTORY_ENTRY_SIZE, HAS_BOUNDS, HAS_NO_AREAS, HEADER_SIZE, IS_DOOR, IS_ONE_WAY,
    LINK_SIZE, SIGNATURE, VERSION,
};
use super::tile;
use crate::member::{Door, Link};
use crate::mesh::Mesh;
use crate::settings::Settings;

/// The length of the mesh's file, computed with only one tile's bytes in memory at a time.
pub(crate) fn file_size(mesh: &Mesh) -> u64 {
    let mut bytes = Vec::new();
    let tiles = mesh.surface.tiles().map(|tile| {
        bytes.clear();
        tile::write(&mut bytes, tile);
        (DIRECTORY_ENTRY_SIZE + bytes.len()) as u64
    });
    let lists = LINK_SIZE * mesh.links.len() + COORD_SIZE * mesh.coverage.exceptions.len() + mesh.origin.len();
    (HEADER_SIZE + lists + CHECKSUM_SIZE) as u64 + tiles.sum::<u64>()
}

pub(super) fn mesh(mesh: &Mesh) -> Vec<u8> {
    let tiles = mesh.surface.tiles().count();
    let mut metadata = Vec::from(SIGNATURE);
    metadata.extend([VERSION, tiles as u32].into_iter().flat_map(u32::to_le_bytes));
    let length = metadata.len()..metadata.len() + 8;
    metadata.resize(length.end, 0);
    settings(&mut metadata, mesh.settings());
    metadata.extend(mesh.bake_version.to_le_bytes());
    let counts = [mesh.links.len(), mesh.coverage.exceptions.len(), mesh.origin.len(), 0];
    metadata.extend(counts.into_iter().flat_map(|count| (count as u32).to_le_bytes()));
    metadata
        .extend([mesh.settings.climb, mesh.settings.drop, mesh.settings.jump].into_iter().flat_map(f32::to_le_bytes));
    for (_, Link { from, to, one_way, cost, world, door }) in mesh.links() {
        metadata.extend([from.x, from.y, from.z, to.x, to.y, to.z, cost].into_iter().flat_map(f32::to_le_bytes));
        let flags = i32::from(one_way) * IS_ONE_WAY + i32::from(door.is_some()) * IS_DOOR;
        let Door { world: inner_world, interiors: [outer, inner] } = door.unwrap_or_default();
        metadata.extend([world, flags, inner_world, outer, inner].into_iter().flat_map(i32::to_le_bytes));
    }
    mesh.coverage.exceptions.iter().for_each(|&coord| tile::write_coord(&mut metadata, coord));
    metadata.extend_from_slice(&mesh.origin);

    // Space is left for the metadata, which is complete only once each tile's length and checksum are known.
    let mut file = vec![0; metadata.len() + tiles * DIRECTORY_ENTRY_SIZE + CHECKSUM_SIZE];
    for tile in mesh.surface.tiles() {
        let start = file.len();
        tile::write(&mut file, tile);
        tile::write_coord(&mut metadata, tile.coord);
        metadata.extend(((file.len() - start) as u32).to_le_bytes());
        metadata.extend(xxh3_64(&file[start..]).to_le_bytes());
    }
    metadata[length].copy_from_slice(&(file.len() as u64).to_le_bytes());
    metadata.extend(xxh3_64(&metadata).to_le_bytes());
    file[..metadata.len()].copy_from_slice(&metadata);
    file
}

fn settings(out: &mut Vec<u8>, settings: &Settings) {
    let Settings { cell, height, step, slope, max_radius, region, bounds, .. } = *settings;
    let detail = [settings.detail_distance, settings.detail_error];
    let simplify = [settings.simplify_error, settings.simplify_length];
    let numbers = [cell, height, step, slope, max_radius].into_iter().chain(detail).chain(simplify);
    out.extend(numbers.flat_map(f32::to_le_bytes));
    let flags = u32::from(bounds.is_some()) * HAS_BOUNDS + u32::from(!settings.areas) * HAS_NO_AREAS;
    out.extend([region, flags].into_iter().flat_map(u32::to_le_bytes));
    out.extend(bounds.unwrap_or_default().into_iter().chain([settings.margin]).flat_map(f32::to_le_bytes));
}
