//! Obstacles, volumes and links, filed by tile. A clone shares everything, and costs the same however much there is.

use std::sync::Arc;

use rpds::RedBlackTreeMapSync;

use super::tile_overlay::{TileOverlay, TileShapes};
use crate::geometry::Rect;
use crate::member::WorldCounts;
use crate::mesh::{Mesh, TileCoord};
use crate::overlay::carve::influence;
use crate::overlay::placed_shape::PlacedShape;

/// The side of the sieve, in tiles.
const SIEVE: usize = 128;

#[derive(Clone, Debug, Default)]
pub(crate) struct ShapeIndex {
    plots: RedBlackTreeMapSync<TileCoord, TileOverlay>,
    /// How many plots there are at each tile, with the grid folded over itself. It spares most tiles the look-up.
    /// Snapshots share its rows.
    sieve: Option<Arc<[Arc<[u16; SIEVE]>; SIEVE]>>,
    pub obstacle_counts: WorldCounts,
}

fn place_in_sieve(coord: TileCoord) -> [usize; 2] {
    [coord.row, coord.column].map(|number| number.rem_euclid(SIEVE as i32) as usize)
}

fn tiles_of(body: &PlacedShape, mesh: &Mesh) -> impl Iterator<Item = TileCoord> + use<> {
    TileCoord::meeting(body.prism.rect.widened(influence(mesh)))
}

impl ShapeIndex {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.sieve.is_none()
    }

    #[inline]
    pub(crate) fn shapes_for(&self, coord: TileCoord, world: i32) -> Option<&TileShapes> {
        let [row, column] = place_in_sieve(coord);
        let plot = (self.sieve.as_ref()?[row][column] > 0).then(|| self.plots.get(&coord))??;
        Some(plot.shapes_for(world))
    }

    /// The obstacles of a world that are switched on and may meet `window`. One may come more than once.
    pub fn obstacles_near(&self, window: Rect, world: i32) -> impl Iterator<Item = &Arc<PlacedShape>> {
        let stains = TileCoord::meeting(window).filter_map(move |coord| self.shapes_for(coord, world));
        stains
            .flat_map(|shapes_for| &shapes_for.bodies)
            .filter(move |body| body.is_obstacle() && body.prism.rect.meets(window))
    }

    /// The most corners that any tile would have near it in a body's world, were the body added.
    pub(crate) fn crowding(&self, body: &PlacedShape, mesh: &Mesh) -> usize {
        let known =
            tiles_of(body, mesh).filter_map(|coord| self.plots.get(&coord)).map(|plot| plot.corners(body.world));
        known.max().unwrap_or(0) + body.prism.outline.len()
    }

    /// Counts a body in or out while it is switched off.
    pub(crate) fn enrol(&mut self, body: &PlacedShape, is_member: bool, mesh: &Mesh) {
        let sieve = self.sieve.get_or_insert_with(|| {
            let empty = Arc::new([0; SIEVE]);
            Arc::new(std::array::from_fn(|_| Arc::clone(&empty)))
        });
        let mut count = |coord, change| {
            let [row, column] = place_in_sieve(coord);
            let plots = &mut Arc::make_mut(&mut Arc::make_mut(sieve)[row])[column];
            *plots = plots.saturating_add_signed(change);
        };
        for coord in tiles_of(body, mesh) {
            if !self.plots.contains_key(&coord) {
                self.plots.insert_mut(coord, TileOverlay::default());
                count(coord, 1);
            }
            let Some(plot) = self.plots.get_mut(&coord) else { continue };
            plot.enrol(body, is_member);
            if plot.is_empty() {
                self.plots.remove_mut(&coord);
                count(coord, -1);
            }
        }
        if self.plots.is_empty() {
            self.sieve = None;
        }
    }

    /// Switches on a body that is off, or off one that is on.
    pub fn set_enabled(&mut self, body: &Arc<PlacedShape>, is_on: bool, mesh: &Mesh) {
        for coord in tiles_of(body, mesh) {
            self.plots.get_mut(&coord).into_iter().for_each(|plot| plot.switch(body, is_on));
        }
        if body.is_obstacle() {
            self.obstacle_counts.record(body.world, is_on);
        }
    }

    /// Lets go of the tiles that were carved from meshes which may be gone.
    pub(crate) fn tidy(&mut self) {
        let untidy: Vec<TileCoord> =
            self.plots.iter().filter(|(_, plot)| plot.is_untidy()).map(|(&it, _)| it).collect();
        for coord in untidy {
            self.plots.get_mut(&coord).into_iter().for_each(TileOverlay::tidy);
        }
    }
}
