//! The obstacles and volumes near one tile that belong to one layer and one virtual world.

use std::sync::Arc;

use crate::geometry::Rect;
use crate::mesh::{Lease, Mesh, TileCoord};
use crate::overlay::carve::influence;
use crate::overlay::placed_shape::PlacedShape;

#[derive(Clone, Debug)]
pub(crate) struct TileShapes {
    /// May be `ALL_WORLDS`.
    pub world: i32,
    /// The enabled shapes, sorted by id. The list is copied only when a snapshot shares it.
    pub enabled: Arc<Vec<Arc<PlacedShape>>>,
    /// The XOR of the enabled shapes' hashes.
    pub hash: u64,
    /// Holds all the ground that carving the shapes reads. It never shrinks.
    pub ground: Rect,
    /// The number of corners of the shapes, enabled or not.
    pub corners: usize,
    /// Takes the carved tiles out of the cache once no snapshot has a shape here.
    pub lease: Arc<Lease>,
}

impl TileShapes {
    pub fn new(coord: TileCoord, world: i32) -> Self {
        Self { world, enabled: Arc::default(), hash: 0, ground: coord.square(), corners: 0, lease: Arc::default() }
    }

    /// Enables a shape that is disabled, or disables one that is enabled.
    pub fn toggle(&mut self, shape: &Arc<PlacedShape>, mesh: &Mesh) {
        let enabled = Arc::make_mut(&mut self.enabled);
        match enabled.binary_search_by_key(&shape.id, |shape| shape.id) {
            Ok(place) => drop(enabled.remove(place)),
            Err(place) => enabled.insert(place, Arc::clone(shape)),
        }
        self.hash ^= shape.hash;
        if !shape.prism.outline.is_empty() {
            self.ground = self.ground.union(shape.prism.rect.widened(2 * influence(mesh)));
        }
    }
}
