//! Which tiles a mesh covers. A covered tile with no polygons is known to have no ground; an uncovered tile is unknown.

use std::collections::BTreeSet;

use super::tile::TileCoord;
use crate::geometry::{Scale, Vector, WORLD_EXTENT};
use crate::settings::Settings;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Coverage {
    /// The south-west and north-east tiles of the world.
    world: [TileCoord; 2],
    /// The south-west and north-east tiles of the bake.
    pub bounds: [TileCoord; 2],
    /// The tiles within the bounds that have been unloaded, and the tiles outside them that have been loaded.
    pub exceptions: BTreeSet<TileCoord>,
}

fn lies_in([first, last]: [TileCoord; 2], tile: TileCoord) -> bool {
    (first.row..=last.row).contains(&tile.row) && (first.column..=last.column).contains(&tile.column)
}

impl Coverage {
    pub fn new(settings: &Settings) -> Self {
        let scale = Scale::new(settings.cell);
        // Geometry at the very extent may touch the border of the next tile, so that tile counts too.
        let extent = scale.units(WORLD_EXTENT) + 2.0;
        let tile_at = |x: f32, y: f32| {
            let [x, y] = [x, y].map(|metres| scale.units(metres).clamp(-extent, extent));
            TileCoord::holding(Vector::new(x, y).floor())
        };
        let tiles = |[min_x, min_y, max_x, max_y]: [f32; 4]| [tile_at(min_x, min_y), tile_at(max_x, max_y)];
        let world = tiles([f32::MIN, f32::MIN, f32::MAX, f32::MAX]);
        Self { world, bounds: settings.bounds.map_or(world, tiles), exceptions: BTreeSet::new() }
    }

    pub fn is_in_world(&self, tile: TileCoord) -> bool {
        lies_in(self.world, tile)
    }

    pub fn covers(&self, tile: TileCoord) -> bool {
        lies_in(self.bounds, tile) != self.exceptions.contains(&tile)
    }

    pub fn set(&mut self, tile: TileCoord, is_covered: bool) {
        if is_covered == lies_in(self.bounds, tile) {
            self.exceptions.remove(&tile);
        } else {
            self.exceptions.insert(tile);
        }
    }

    /// Clips a rectangle of tiles to the bounds. If they do not overlap, the result's last tile comes before its first.
    pub fn clip(&self, [low, high]: [TileCoord; 2]) -> [TileCoord; 2] {
        let [first, last] = self.bounds;
        [
            TileCoord { row: low.row.max(first.row), column: low.column.max(first.column) },
            TileCoord { row: high.row.min(last.row), column: high.column.min(last.column) },
        ]
    }
}
