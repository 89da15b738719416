//! The obstacles and volumes of one layer, in persistent maps. A clone shares everything, and takes constant time.

use std::sync::Arc;

use rpds::RedBlackTreeMapSync;

use super::tile_shapes::TileShapes;
use crate::member::WorldCounts;
use crate::mesh::{MemberStamps, Mesh, TileCoord};
use crate::overlay::carve::influence;
use crate::overlay::placed_shape::PlacedShape;

/// The side of [`Layer::occupancy`], in tiles.
const OCCUPANCY_SIDE: usize = 128;

#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub number: u8,
    /// By tile and virtual world.
    tiles: RedBlackTreeMapSync<(TileCoord, i32), TileShapes>,
    /// A counting filter that lets most tiles skip the look-up in `tiles`. It counts the keys of `tiles` by their row
    /// and column modulo [`OCCUPANCY_SIDE`]. Snapshots share its rows.
    occupancy: Arc<[Arc<[u32; OCCUPANCY_SIDE]>; OCCUPANCY_SIDE]>,
    pub obstacle_counts: WorldCounts,
    pub stamps: MemberStamps,
}

fn occupancy_cell(coord: TileCoord) -> [usize; 2] {
    [coord.row, coord.column].map(|number| number.rem_euclid(OCCUPANCY_SIDE as i32) as usize)
}

/// The tiles that a shape may change.
pub(super) fn tiles_of(shape: &PlacedShape, mesh: &Mesh) -> impl Iterator<Item = TileCoord> + use<> {
    TileCoord::meeting(shape.prism.rect.widened(influence(mesh)))
}

/// An empty outline counts as one corner, so that its tiles keep their entries.
fn corners_of(shape: &PlacedShape) -> usize {
    shape.prism.outline.len().max(1)
}

impl Layer {
    pub fn new(number: u8) -> Self {
        let (empty_row, (tiles, obstacle_counts, stamps)) = (Arc::new([0; OCCUPANCY_SIDE]), Default::default());
        let occupancy = Arc::new(std::array::from_fn(|_| Arc::clone(&empty_row)));
        Self { number, tiles, occupancy, obstacle_counts, stamps }
    }

    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    /// False only if no world has a shape near the tile.
    #[inline]
    pub fn may_change(&self, coord: TileCoord) -> bool {
        let [row, column] = occupancy_cell(coord);
        self.occupancy[row][column] > 0
    }

    /// The shapes near a tile that belong to exactly this world, which may be `ALL_WORLDS`.
    pub fn get(&self, coord: TileCoord, world: i32) -> Option<&TileShapes> {
        self.tiles.get(&(coord, world))
    }

    /// Counts a new shape, which starts disabled, in the tiles that it may change.
    pub fn register(&mut self, shape: &PlacedShape, mesh: &Mesh) {
        for coord in tiles_of(shape, mesh) {
            let (key, corners) = ((coord, shape.world), corners_of(shape));
            if let Some(tile) = self.tiles.get_mut(&key) {
                tile.corners += corners;
            } else {
                self.tiles.insert_mut(key, TileShapes { corners, ..TileShapes::new(coord, shape.world) });
                *self.occupancy_mut(coord) += 1;
            }
        }
    }

    /// Undoes [`Layer::register`]. The shape must be disabled.
    pub fn unregister(&mut self, shape: &PlacedShape, mesh: &Mesh) {
        for coord in tiles_of(shape, mesh) {
            let Some(tile) = self.tiles.get_mut(&(coord, shape.world)) else { continue };
            tile.corners -= corners_of(shape);
            if tile.corners == 0 {
                self.tiles.remove_mut(&(coord, shape.world));
                *self.occupancy_mut(coord) -= 1;
            }
        }
    }

    fn occupancy_mut(&mut self, coord: TileCoord) -> &mut u32 {
        let [row, column] = occupancy_cell(coord);
        &mut Arc::make_mut(&mut Arc::make_mut(&mut self.occupancy)[row])[column]
    }

    /// Enables a registered shape that is disabled, or disables one that is enabled.
    pub fn set_enabled(&mut self, shape: &Arc<PlacedShape>, is_enabled: bool, mesh: &Mesh) {
        for coord in tiles_of(shape, mesh) {
            self.tiles.get_mut(&(coord, shape.world)).into_iter().for_each(|tile| tile.toggle(shape, mesh));
        }
        // An obstacle can move the place where a walker stands to take a link, by twice the stand-off and the radius,
        // and can shut a move from its far end.
        let margins = [influence(mesh) + 1, (4 * i32::from(mesh.widest_pinch) + 32).max(mesh.move_reach)];
        if !shape.prism.outline.is_empty() {
            self.stamps.toggle(shape.world, shape.prism.rect, margins, shape.hash);
        }
        if shape.is_obstacle() {
            self.obstacle_counts.record(shape.world, is_enabled);
        }
    }
}
