//! The obstacles and volumes near one tile, in every world.

use std::sync::{Arc, OnceLock};

use rpds::RedBlackTreeMapSync;

use super::ALL_WORLDS;
use super::body::Body;
use super::carve::CarvedTile;

/// The bodies that one world has near a tile, and that tile with them cut into it, made when a query first needs it.
#[derive(Debug, Default)]
pub(super) struct Stain {
    /// Those that are switched on, in the order of their ids.
    pub bodies: Vec<Arc<Body>>,
    pub carved: OnceLock<Option<CarvedTile>>,
}

impl Stain {
    fn has_just(&self, bodies: &[Arc<Body>]) -> bool {
        self.bodies.len() == bodies.len() && self.bodies.iter().zip(bodies).all(|(a, b)| Arc::ptr_eq(a, b))
    }
}

#[derive(Clone, Debug, Default)]
struct Entry {
    current: Arc<Stain>,
    /// What was current before, so that switching a gate back, or destroying what was just made, carves nothing.
    previous: Arc<Stain>,
    /// The corners of the world's own bodies, on or off.
    corners: usize,
}

impl Entry {
    /// `shared` is a stain that may be just what is needed.
    fn switch(&mut self, body: &Arc<Body>, is_on: bool, shared: &Arc<Stain>) {
        let mut bodies = self.current.bodies.clone();
        match (bodies.binary_search_by_key(&body.id, |body| body.id), is_on) {
            (Err(place), true) => bodies.insert(place, Arc::clone(body)),
            (Ok(place), false) => drop(bodies.remove(place)),
            _ => return,
        }
        let known = [&self.previous, shared].into_iter().find(|stain| stain.has_just(&bodies)).cloned();
        let next = known.unwrap_or_else(|| Arc::new(Stain { bodies, carved: OnceLock::new() }));
        self.previous = std::mem::replace(&mut self.current, next);
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Plot {
    /// For the worlds that have nothing of their own here.
    common: Entry,
    worlds: RedBlackTreeMapSync<i32, Entry>,
}

impl Plot {
    #[inline]
    pub fn stain(&self, world: i32) -> &Stain {
        &self.worlds.get(&world).unwrap_or(&self.common).current
    }

    pub fn is_empty(&self) -> bool {
        self.common.corners == 0 && self.worlds.is_empty()
    }

    /// The corners of the bodies that belong to just this world, or to all when it is `ALL_WORLDS`.
    pub fn corners(&self, world: i32) -> usize {
        if world == ALL_WORLDS { self.common.corners } else { self.worlds.get(&world).map_or(0, |entry| entry.corners) }
    }

    /// Counts a body in or out while it is switched off.
    pub fn enrol(&mut self, body: &Body, is_member: bool) {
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
    pub fn switch(&mut self, body: &Arc<Body>, is_on: bool) {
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
