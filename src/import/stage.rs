//! A world that is cleared and refilled for each part of the map, and that caches its models in between.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::footprint::{self, Footprint, meet};
use crate::area::Area;
use crate::geometry::Point;
use crate::member::Shape;
use crate::world::{Model, ModelId, Pose, World, WorldError};

/// Identifies a model in a cache.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ModelKey {
    /// The id of one of the game's models.
    Game(i32),
    /// The hash of the shapes of a server's own model.
    Custom(u128),
}

/// A world that is filled again and again from one database. Its models are cached, since finding their solids is slow.
#[derive(Default)]
pub struct Stage {
    pub(super) world: World,
    models: BTreeMap<ModelKey, ModelId>,
}

impl Stage {
    /// Clearing drops the cached models once they have more than this many faces, which take some 3 MB.
    const MAX_CACHED_FACES: u64 = 50_000;

    /// The world as it was last filled.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Takes the world as it was last filled.
    pub fn into_world(self) -> World {
        self.world
    }

    pub(super) fn clear(&mut self) {
        if self.world.face_count() > Self::MAX_CACHED_FACES {
            *self = Self::default();
        }
        self.world.clear_all_but_models();
    }

    /// Places a model. `decode` runs only if the model is not cached, so models that stand elsewhere are never decoded.
    pub(super) fn place(
        &mut self,
        key: ModelKey,
        decode: impl FnOnce() -> Model,
        pose: Pose,
    ) -> Result<(), WorldError> {
        let id = match self.models.entry(key) {
            Entry::Occupied(cached) => *cached.get(),
            Entry::Vacant(entry) => *entry.insert(self.world.add_model(decode())?),
        };
        self.world.place(id, pose)
    }

    /// Adds water triangles, which must be valid for [`World::add_water`].
    pub(super) fn add_water(&mut self, triangles: impl IntoIterator<Item = [Point; 3]>) {
        self.world.add_checked_water(triangles);
    }

    /// [`Stage::add_water`] for only the triangles that reach into `within`.
    pub(super) fn add_water_within(&mut self, triangles: impl Iterator<Item = [Point; 3]>, within: Footprint) {
        self.add_water(triangles.filter(|&corners| meet(footprint::around(corners), within)));
    }

    /// Adds the volumes that may reach into `within`. Their shapes must have passed [`Shape::check`].
    pub(super) fn add_volumes_within(&mut self, volumes: &[(Shape, Area)], within: Footprint) {
        self.world.add_checked_volumes(volumes.iter().copied().filter(|(shape, _)| {
            let (Shape::Box { centre, .. } | Shape::Cylinder { centre, .. }) = shape;
            let reach = Shape::MAX_WIDTH;
            meet([centre.x - reach, centre.y - reach, centre.x + reach, centre.y + reach], within)
        }));
    }
}
