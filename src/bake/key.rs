//! A tile's key: the hash of the tile's input. The hashes of faces are summed, so their order does not affect the key.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::config::Config;
use super::footprint::Footprint;
use super::tile_input::TileInput;
use crate::geometry::Rect;
use crate::world::Face;

/// The key of a tile that no face reaches.
pub(crate) const EMPTY: u64 = 0;

// Seeds that distinguish kinds of input with the same coordinates.
const UNCLIMBABLE: u64 = 1 << 15;
const SOLID: u64 = 1 << 16;
const WATER: u64 = 2 << 16;
const POOL: u64 = 3 << 16;

fn of_corners(corners: [[f64; 3]; 3], seed: u64) -> u64 {
    let bytes = corners.map(|corner| corner.map(|number| (number + 0.0).to_le_bytes()));
    xxh3_64_with_seed(bytes.as_flattened().as_flattened(), seed)
}

/// The key of a tile. Loose faces are hashed one by one, since their grouping into parts depends on the order of the
/// input.
pub(super) fn of_input(input: &TileInput<'_>, config: &Config) -> u64 {
    let window = input.coord.square().widened(config.margin);
    let (mut sum, mut is_touched) = (0_u64, false);
    for &(part, pose) in input.parts.iter().chain(&input.outer_parts) {
        let (mut of_part, mut extent) = (0_u64, Rect::around([]));
        for &Face { corners, area, walkable, climbable } in &part.faces {
            let corners = corners.map(|corner| pose.apply(corner));
            let footprint = Footprint::new(corners, config);
            let rect = footprint.bounds();
            if part.solid || rect.meets(window) {
                let unclimbable = if climbable || !config.settings.has_moves() { 0 } else { UNCLIMBABLE };
                let material = unclimbable | u64::from(area.number()) << 1 | u64::from(walkable);
                of_part = of_part.wrapping_add(of_corners(corners, material));
                is_touched = is_touched || footprint.reaches(input.coord);
                extent = extent.union(rect);
            }
        }
        if !part.solid {
            sum = sum.wrapping_add(of_part);
        } else if extent.meets(window) {
            sum = sum.wrapping_add(xxh3_64_with_seed(&of_part.to_le_bytes(), SOLID));
        }
    }
    if !is_touched {
        return EMPTY;
    }
    for (triangle, is_pool) in input.water.iter().copied().chain(input.outer_water.iter().map(|&it| (it, false))) {
        let seed = if is_pool { POOL } else { WATER };
        sum = sum.wrapping_add(of_corners(triangle.map(|corner| <[f32; 3]>::from(corner).map(f64::from)), seed));
    }
    let mut words = vec![sum, config.settings_hash];
    for (prism, area) in &input.volumes {
        words.extend([prism.bottom.to_bits(), prism.top.to_bits(), area.number().into(), prism.outline.len() as u64]);
        words.extend(prism.outline.iter().flat_map(|corner| [corner.x, corner.y]).map(|number| number as u64));
    }
    of_bytes(&words.into_iter().flat_map(u64::to_le_bytes).collect::<Vec<_>>())
}

/// A hash that is never [`EMPTY`].
pub(super) fn of_bytes(bytes: &[u8]) -> u64 {
    xxh3_64(bytes).max(EMPTY + 1)
}
