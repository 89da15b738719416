//! Writing `navmesh.db`.

use xxhash_rust::xxh3::xxh3_64;

use super::{
    CHECKSUM_SIZE, CULLED, DIRECTORY_ENTRY_SIZE, HAS_BOUNDS, HAS_NO_AREAS, HEADER_SIZE, LINK_SIZE, SIGNATURE, VERSION,
};
use crate::mesh::Tile;
use crate::{Link, Mesh, Settings};

pub(crate) fn file_size(mesh: &Mesh) -> u64 {
    let tiles = mesh.surface.tiles().map(|tile| (DIRECTORY_ENTRY_SIZE + tile_size(tile)) as u64);
    (HEADER_SIZE + LINK_SIZE * mesh.links.len() + CHECKSUM_SIZE) as u64 + tiles.sum::<u64>()
}

fn tile_size(tile: &Tile) -> usize {
    let level = tile.polygons.iter().filter(|polygon| polygon.relief_count == 0).count();
    let relief = &tile.relief;
    let heights = 8 * relief.vertices.len() + 6 * relief.triangles.len() + 2 * relief.lists.len();
    6 + 4 * (tile.polygons.len() + level) + 8 * tile.edges.len() + heights
}

pub(super) fn mesh(mesh: &Mesh) -> Vec<u8> {
    let size = file_size(mesh);
    let mut head = Vec::from(SIGNATURE);
    head.extend(VERSION.to_le_bytes());
    head.extend((mesh.surface.tiles().len() as u32).to_le_bytes());
    head.extend(size.to_le_bytes());
    settings(&mut head, mesh.settings());
    head.extend((mesh.links.len() as u32).to_le_bytes());
    for (_, Link { from, to, one_way, cost, world }) in mesh.links() {
        head.extend([from.x, from.y, from.z, to.x, to.y, to.z, cost].into_iter().flat_map(f32::to_le_bytes));
        head.extend([world, one_way.into()].into_iter().flat_map(i32::to_le_bytes));
    }

    let mut file = Vec::with_capacity(size as usize);
    file.resize(head.len() + mesh.surface.tiles().len() * DIRECTORY_ENTRY_SIZE + CHECKSUM_SIZE, 0);
    for each in mesh.surface.tiles() {
        let start = file.len();
        tile(&mut file, each);
        head.extend([each.coord.column, each.coord.row].iter().flat_map(|value| value.to_le_bytes()));
        head.extend(((file.len() - start) as u32).to_le_bytes());
        head.extend(xxh3_64(&file[start..]).to_le_bytes());
    }
    head.extend(xxh3_64(&head).to_le_bytes());
    file[..head.len()].copy_from_slice(&head);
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

fn shorts(out: &mut Vec<u8>, values: &[u16]) {
    out.extend(values.iter().flat_map(|value| value.to_le_bytes()));
}

fn tile(out: &mut Vec<u8>, tile: &Tile) {
    let relief = &tile.relief;
    shorts(out, &[tile.polygons.len(), relief.vertices.len(), relief.triangles.len()].map(|count| count as u16));
    for polygon in &tile.polygons {
        out.extend([polygon.edge_count, polygon.area.number() | if polygon.culled { CULLED } else { 0 }]);
        shorts(out, &[polygon.relief_count]);
        if polygon.relief_count == 0 {
            out.extend(polygon.low.to_le_bytes());
        }
    }
    for edge in &tile.edges {
        shorts(out, &[edge.x, edge.y, edge.neighbour, edge.passage]);
    }
    for vertex in &relief.vertices {
        shorts(out, &[vertex.x, vertex.y]);
        out.extend(vertex.z.to_le_bytes());
    }
    shorts(out, relief.triangles.as_flattened());
    shorts(out, &relief.lists);
}
