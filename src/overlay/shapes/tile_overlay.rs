//! The obstacles and volumes near one tile, in every world.

use std::sync::Arc;

use rpds::RedBlackTreeMapSync;

use super::stamp_cache::StampCache;
use crate::geometry::Rect;
use crate::member::ALL_WORLDS;
use crate::mesh::{Mesh, TileId};
use crate::overlay::carve::{CarvedTile, carve, influence};
use crate::overlay::placed_shape::PlacedShape;

/// The shapes that one world has near a tile, and the carved tile, which is made when a query first needs it.
#[derive(Debug, Default)]
pub(crate) struct TileShapes {
    /// The enabled shapes, sorted by id.
    pub shapes: Vec<Arc<PlacedShape>>,
    /// The bounding rectangle of the shapes, if there are any.
    rect: Option<Rect>,
    /// The XOR of the shapes' hashes.
    hash: u64,
    carved: StampCache<Option<CarvedTile>>,
}

impl TileShapes {
    fn new(shapes: Vec<Arc<PlacedShape>>) -> Arc<Self> {
        let rect = shapes.iter().filter(|shape| !shape.prism.outline.is_empty()).map(|shape| shape.prism.rect);
        let hash = shapes.iter().fold(0, |hash, shape| hash ^ shape.hash);
        Arc::new(Self { rect: rect.reduce(Rect::union), shapes, hash, carved: StampCache::default() })
    }

    /// The carved tile, or `None` when the shapes leave the tile as it is.
    #[inline]
    pub fn carved(&self, mesh: &Mesh, tile_id: TileId) -> Option<&CarvedTile> {
        self.carved.get(&mesh.surface, self.ground(mesh)?, || carve(mesh, tile_id, &self.shapes)).as_ref()
    }

    /// A stamp of the shapes and of the ground that carving them reads. Zero stands for no shapes.
    pub fn stamp(&self, mesh: &Mesh) -> u64 {
        self.ground(mesh).map_or(0, |ground| self.hash ^ self.carved.stamp(&mesh.surface, ground))
    }

    /// The rectangle of ground that carving the shapes reads.
    #[inline]
    fn ground(&self, mesh: &Mesh) -> Option<Rect> {
        Some(self.rect?.widened(2 * influence(mesh)))
    }

    fn lists_exactly(&self, shapes: &[Arc<PlacedShape>]) -> bool {
        self.shapes.len() == shapes.len() && self.shapes.iter().zip(shapes).all(|(a, b)| Arc::ptr_eq(a, b))
    }
}

#[derive(Clone, Debug, Default)]
struct WorldEntry {
    current: Arc<TileShapes>,
    /// The state before the last edit, so that switching a gate back, or removing a shape that was just added, carves
    /// nothing.
    previous: Arc<TileShapes>,
    /// The number of corners of the world's own shapes, enabled or not.
    corners: usize,
}

impl WorldEntry {
    fn has_stale(&self) -> bool {
        self.current.carved.has_several() || self.previous.carved.has_several()
    }

    fn drop_stale(&mut self) {
        if self.has_stale() {
            (self.current, self.previous) = (TileShapes::new(self.current.shapes.clone()), Arc::default());
        }
    }

    /// Reuses the previous state or `shared`, with its carved tile, if either lists the resulting shapes.
    fn set_enabled(&mut self, shape: &Arc<PlacedShape>, is_enabled: bool, shared: &Arc<TileShapes>) {
        let mut shapes = self.current.shapes.clone();
        match (shapes.binary_search_by_key(&shape.id, |shape| shape.id), is_enabled) {
            (Err(place), true) => shapes.insert(place, Arc::clone(shape)),
            (Ok(place), false) => drop(shapes.remove(place)),
            _ => return,
        }
        let known = [&self.previous, shared].into_iter().find(|list| list.lists_exactly(&shapes)).cloned();
        let next = known.unwrap_or_else(|| TileShapes::new(shapes));
        self.previous = std::mem::replace(&mut self.current, next);
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TileOverlay {
    /// The entry of the worlds that have no shape of their own here.
    common: WorldEntry,
    worlds: RedBlackTreeMapSync<i32, WorldEntry>,
}

impl TileOverlay {
    #[inline]
    pub fn shapes_for(&self, world: i32) -> &TileShapes {
        &self.worlds.get(&world).unwrap_or(&self.common).current
    }

    pub fn has_own(&self, world: i32) -> bool {
        self.worlds.contains_key(&world)
    }

    /// Whether the tile has been carved from several meshes.
    pub fn has_stale(&self) -> bool {
        self.common.has_stale() || self.worlds.values().any(WorldEntry::has_stale)
    }

    pub fn drop_stale(&mut self) {
        self.common.drop_stale();
        for world in self.worlds.keys().copied().collect::<Vec<_>>() {
            self.worlds.get_mut(&world).into_iter().for_each(WorldEntry::drop_stale);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.common.corners == 0 && self.worlds.is_empty()
    }

    /// The number of corners of the shapes that were added with exactly this `world`, which may be `ALL_WORLDS`.
    pub fn corners(&self, world: i32) -> usize {
        if world == ALL_WORLDS { self.common.corners } else { self.worlds.get(&world).map_or(0, |entry| entry.corners) }
    }

    /// Counts the corners of a new shape. An empty outline counts as one, so that its world keeps an entry.
    pub fn register(&mut self, shape: &PlacedShape) {
        self.set_corners(shape.world, self.corners(shape.world) + shape.prism.outline.len().max(1));
    }

    /// Undoes [`TileOverlay::register`]. The shape must be disabled.
    pub fn unregister(&mut self, shape: &PlacedShape) {
        self.set_corners(shape.world, self.corners(shape.world) - shape.prism.outline.len().max(1));
    }

    /// A world gets its own entry with its first corner, and loses the entry with its last.
    fn set_corners(&mut self, world: i32, corners: usize) {
        if world == ALL_WORLDS {
            self.common.corners = corners;
        } else if corners == 0 {
            self.worlds.remove_mut(&world);
        } else if let Some(entry) = self.worlds.get_mut(&world) {
            entry.corners = corners;
        } else {
            self.worlds.insert_mut(world, WorldEntry { corners, ..self.common.clone() });
        }
    }

    /// Enables or disables a registered shape, in every world that sees the shape.
    pub fn set_enabled(&mut self, shape: &Arc<PlacedShape>, is_enabled: bool) {
        let mut worlds = vec![shape.world];
        if shape.world == ALL_WORLDS {
            self.common.set_enabled(shape, is_enabled, &Arc::clone(&self.common.current));
            worlds = self.worlds.keys().copied().collect();
        }
        for world in worlds {
            self.worlds
                .get_mut(&world)
                .into_iter()
                .for_each(|entry| entry.set_enabled(shape, is_enabled, &self.common.current));
        }
    }
}
