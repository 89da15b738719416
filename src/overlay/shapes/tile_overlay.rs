//! The obstacles and volumes near one tile, in every world.

use std::sync::Arc;

use rpds::RedBlackTreeMapSync;

use super::stamp_cache::StampCache;
use crate::geometry::Rect;
use crate::member::ALL_WORLDS;
use crate::mesh::{Mesh, TileId};
use crate::overlay::carve::{CarvedTile, carve, influence};
use crate::overlay::placed_shape::PlacedShape;

/// The bodies that one world has near a tile, and that tile with them cut into it, made when a query first needs it.
#[derive(Debug, Default)]
pub(crate) struct TileShapes {
    /// Those that are switched on, in the order of their ids.
    pub bodies: Vec<Arc<PlacedShape>>,
    /// The rectangle round them, if there are any.
    rect: Option<Rect>,
    carved: StampCache<Option<CarvedTile>>,
}

impl TileShapes {
    fn new(bodies: Vec<Arc<PlacedShape>>) -> Arc<Self> {
        let rect = bodies.iter().filter(|body| !body.prism.outline.is_empty()).map(|body| body.prism.rect);
        Arc::new(Self { rect: rect.reduce(Rect::union), bodies, carved: StampCache::default() })
    }

    /// None when the bodies leave the tile as it is.
    #[inline]
    pub fn carved(&self, mesh: &Mesh, tile_id: TileId) -> Option<&CarvedTile> {
        let read = self.rect?.widened(2 * influence(mesh));
        self.carved.get(&mesh.surface, read, || carve(mesh, tile_id, &self.bodies)).as_ref()
    }

    fn has_just(&self, bodies: &[Arc<PlacedShape>]) -> bool {
        self.bodies.len() == bodies.len() && self.bodies.iter().zip(bodies).all(|(a, b)| Arc::ptr_eq(a, b))
    }
}

#[derive(Clone, Debug, Default)]
struct Entry {
    current: Arc<TileShapes>,
    /// What was current before, so that switching a gate back, or destroying what was just made, carves nothing.
    previous: Arc<TileShapes>,
    /// The corners of the world's own bodies, on or off.
    corners: usize,
}

impl Entry {
    fn is_untidy(&self) -> bool {
        self.current.carved.has_several() || self.previous.carved.has_several()
    }

    fn tidy(&mut self) {
        if self.is_untidy() {
            (self.current, self.previous) = (TileShapes::new(self.current.bodies.clone()), Arc::default());
        }
    }

    /// `shared` is a stain that may be just what is needed.
    fn switch(&mut self, body: &Arc<PlacedShape>, is_on: bool, shared: &Arc<TileShapes>) {
        let mut bodies = self.current.bodies.clone();
        match (bodies.binary_search_by_key(&body.id, |body| body.id), is_on) {
            (Err(place), true) => bodies.insert(place, Arc::clone(body)),
            (Ok(place), false) => drop(bodies.remove(place)),
            _ => return,
        }
        let known = [&self.previous, shared].into_iter().find(|shapes_for| shapes_for.has_just(&bodies)).cloned();
        let next = known.unwrap_or_else(|| TileShapes::new(bodies));
        self.previous = std::mem::replace(&mut self.current, next);
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TileOverlay {
    /// For the worlds that have nothing of their own here.
    common: Entry,
    worlds: RedBlackTreeMapSync<i32, Entry>,
}

impl TileOverlay {
    #[inline]
    pub fn shapes_for(&self, world: i32) -> &TileShapes {
        &self.worlds.get(&world).unwrap_or(&self.common).current
    }

    /// Whether its tile has been carved from several meshes.
    pub fn is_untidy(&self) -> bool {
        self.common.is_untidy() || self.worlds.values().any(Entry::is_untidy)
    }

    pub fn tidy(&mut self) {
        self.common.tidy();
        for world in self.worlds.keys().copied().collect::<Vec<_>>() {
            self.worlds.get_mut(&world).into_iter().for_each(Entry::tidy);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.common.corners == 0 && self.worlds.is_empty()
    }

    /// The corners of the bodies that belong to just this world, or to all when it is `ALL_WORLDS`.
    pub fn corners(&self, world: i32) -> usize {
        if world == ALL_WORLDS { self.common.corners } else { self.worlds.get(&world).map_or(0, |entry| entry.corners) }
    }

    /// Counts a body in or out while it is switched off.
    pub fn enrol(&mut self, body: &PlacedShape, is_member: bool) {
        let (known, own) = (self.corners(body.world), body.prism.outline.len().max(1));
        let corners = if is_member { known + own } else { known - own };
        if body.world == ALL_WORLDS {
            self.common.corners = corners;
        } else if corners == 0 {
            self.worlds.remove_mut(&body.world);
        } else if let Some(entry) = self.worlds.get_mut(&body.world) {
            entry.corners = corners;
        } else {
            self.worlds.insert_mut(body.world, Entry { corners, ..self.common.clone() });
        }
    }

    /// Switches a member on or off.
    pub fn switch(&mut self, body: &Arc<PlacedShape>, is_on: bool) {
        let mut worlds = vec![body.world];
        if body.world == ALL_WORLDS {
            self.common.switch(body, is_on, &Arc::clone(&self.common.current));
            worlds = self.worlds.keys().copied().collect();
        }
        for world in worlds {
            self.worlds.get_mut(&world).into_iter().for_each(|entry| entry.switch(body, is_on, &self.common.current));
        }
    }
}
