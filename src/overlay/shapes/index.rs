//! Obstacles and volumes, indexed by tile in a persistent map. A clone shares everything, and takes constant time.

use std::sync::Arc;

use rpds::RedBlackTreeMapSync;

use super::tile_overlay::{TileOverlay, TileShapes};
use crate::geometry::Rect;
use crate::member::WorldCounts;
use crate::mesh::{MemberStamps, Mesh, TileCoord};
use crate::overlay::carve::influence;
use crate::overlay::placed_shape::PlacedShape;

/// The side of [`ShapeIndex::occupancy`], in tiles.
const OCCUPANCY_SIDE: usize = 128;

#[derive(Clone, Debug, Default)]
pub(crate) struct ShapeIndex {
    tiles: RedBlackTreeMapSync<TileCoord, TileOverlay>,
    /// A counting filter that lets most tiles skip the look-up in `tiles`. It counts the keys of `tiles` by their row
    /// and column modulo [`OCCUPANCY_SIDE`]. Snapshots share its rows. `None` when `tiles` is empty.
    occupancy: Option<Arc<[Arc<[u16; OCCUPANCY_SIDE]>; OCCUPANCY_SIDE]>>,
    pub obstacle_counts: WorldCounts,
    pub stamps: MemberStamps,
}

fn occupancy_cell(coord: TileCoord) -> [usize; 2] {
    [coord.row, coord.column].map(|number| number.rem_euclid(OCCUPANCY_SIDE as i32) as usize)
}

/// The tiles that a shape may change.
fn tiles_of(shape: &PlacedShape, mesh: &Mesh) -> impl Iterator<Item = TileCoord> + use<> {
    TileCoord::meeting(shape.prism.rect.widened(influence(mesh)))
}

impl ShapeIndex {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.occupancy.is_none()
    }

    #[inline]
    pub(crate) fn shapes_for(&self, coord: TileCoord, world: i32) -> Option<&TileShapes> {
        let [row, column] = occupancy_cell(coord);
        let tile = (self.occupancy.as_ref()?[row][column] > 0).then(|| self.tiles.get(&coord))??;
        Some(tile.shapes_for(world))
    }

    /// Whether a world has shapes of its own near a tile.
    pub fn has_own(&self, coord: TileCoord, world: i32) -> bool {
        self.tiles.get(&coord).is_some_and(|tile| tile.has_own(world))
    }

    /// The enabled obstacles of a world that may meet `window`. An obstacle may be listed more than once.
    pub fn obstacles_near(&self, window: Rect, world: i32) -> impl Iterator<Item = &Arc<PlacedShape>> {
        let lists = TileCoord::meeting(window).filter_map(move |coord| self.shapes_for(coord, world));
        lists.flat_map(|list| &list.shapes).filter(move |shape| shape.is_obstacle() && shape.prism.rect.meets(window))
    }

    /// The most corners that any tile would have near it in the world of `shape`, if `shape` were added.
    pub(crate) fn max_corners_with(&self, shape: &PlacedShape, mesh: &Mesh) -> usize {
        let known =
            tiles_of(shape, mesh).filter_map(|coord| self.tiles.get(&coord)).map(|tile| tile.corners(shape.world));
        known.max().unwrap_or(0) + shape.prism.outline.len()
    }

    /// Counts a new shape, which starts disabled, in the tiles that it may change.
    pub(crate) fn register(&mut self, shape: &PlacedShape, mesh: &Mesh) {
        for coord in tiles_of(shape, mesh) {
            if !self.tiles.contains_key(&coord) {
                self.tiles.insert_mut(coord, TileOverlay::default());
                self.change_occupancy(coord, 1);
            }
            self.tiles.get_mut(&coord).into_iter().for_each(|tile| tile.register(shape));
        }
    }

    /// Undoes [`ShapeIndex::register`]. The shape must be disabled.
    pub(crate) fn unregister(&mut self, shape: &PlacedShape, mesh: &Mesh) {
        for coord in tiles_of(shape, mesh) {
            let Some(tile) = self.tiles.get_mut(&coord) else { continue };
            tile.unregister(shape);
            if tile.is_empty() {
                self.tiles.remove_mut(&coord);
                self.change_occupancy(coord, -1);
            }
        }
        if self.tiles.is_empty() {
            self.occupancy = None;
        }
    }

    fn change_occupancy(&mut self, coord: TileCoord, change: i16) {
        let rows = self.occupancy.get_or_insert_with(|| {
            let empty = Arc::new([0; OCCUPANCY_SIDE]);
            Arc::new(std::array::from_fn(|_| Arc::clone(&empty)))
        });
        let [row, column] = occupancy_cell(coord);
        let count = &mut Arc::make_mut(&mut Arc::make_mut(rows)[row])[column];
        *count = count.saturating_add_signed(change);
    }

    /// Enables a registered shape that is disabled, or disables one that is enabled.
    pub fn set_enabled(&mut self, shape: &Arc<PlacedShape>, is_enabled: bool, mesh: &Mesh) {
        for coord in tiles_of(shape, mesh) {
            self.tiles.get_mut(&coord).into_iter().for_each(|tile| tile.set_enabled(shape, is_enabled));
        }
        // An obstacle can move the place where a walker stands to take a link, by twice the stand-off and the radius.
        let margins = [influence(mesh) + 1, 4 * i32::from(mesh.widest_pinch) + 32];
        if !shape.prism.outline.is_empty() {
            self.stamps.toggle(shape.world, shape.prism.rect, margins, shape.hash);
        }
        if shape.is_obstacle() {
            self.obstacle_counts.record(shape.world, is_enabled);
        }
    }

    /// Drops the cached carvings of each tile that has been carved from several meshes, since the older meshes may be
    /// gone.
    pub(crate) fn drop_stale(&mut self) {
        let stale: Vec<TileCoord> = self.tiles.iter().filter(|(_, tile)| tile.has_stale()).map(|(&it, _)| it).collect();
        for coord in stale {
            self.tiles.get_mut(&coord).into_iter().for_each(TileOverlay::drop_stale);
        }
    }
}
