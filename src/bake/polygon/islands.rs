//! Marks small islands as perches, by flood fill across tiles, and unmarks those that an edit has made large. Recast's
//! `minRegionArea` removes such islands, and applies only within a tile.

use rustc_hash::FxHashMap;

use crate::bake::config::Config;
use crate::mesh::{PolygonGraph, PolygonId, Surface, TileCoord, TileId};

/// Updates the mark of each island that has ground in the `new` tiles. An island that continues into a tile outside
/// the mesh's coverage is no perch, since its size is unknown.
pub(super) fn mark_perches(surface: &mut Surface, new: &[TileCoord], config: &Config) {
    // For each polygon, the number of the flood that reached it, or 0. A small island is flooded completely, so a flood
    // that meets an earlier one is in a large island.
    let mut floods: FxHashMap<TileId, Vec<u32>> = FxHashMap::default();
    let mut mark = |id: PolygonId, flood: u32| {
        let marks = floods.entry(id.tile).or_insert_with(|| vec![0; surface.tile(id.tile).polygons().len()]);
        let known = &mut marks[id.index as usize];
        if *known == 0 { std::mem::replace(known, flood) } else { *known }
    };
    let (mut island, mut to_toggle) = (Vec::new(), Vec::new());
    for (flood, seed) in (1..).zip(new.iter().flat_map(|&coord| surface.polygons_in(coord))) {
        if mark(seed, flood) != 0 {
            continue;
        }
        island.clear();
        island.push(seed);
        let (mut next, mut missing_area) = (0, 2 * config.min_island_area);
        while let Some(&id) = island.get(next) {
            next += 1;
            let (tile, polygon) = surface.polygon(id);
            missing_area = if surface.provenance(id).is_at_rim { 0 } else { missing_area - tile.double_area(polygon) };
            for other in surface.edges(id).filter_map(|edge| surface.across(&edge)) {
                if missing_area > 0 || surface.polygon(other).1.is_perch() {
                    match mark(other, flood) {
                        0 => island.push(other),
                        earlier if earlier != flood => missing_area = 0,
                        _ => {}
                    }
                }
            }
        }
        to_toggle.extend(island.iter().filter(|&&id| surface.polygon(id).1.is_perch() != (missing_area > 0)));
    }
    to_toggle.sort_unstable();
    for ids in to_toggle.chunk_by(|a: &PolygonId, b| a.tile == b.tile) {
        surface.tile_mut(ids[0].tile).switch_perches(ids.iter().map(|id| id.index));
    }
}
