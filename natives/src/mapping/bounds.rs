//! Reads the bounds of models on the server's thread, for scripts that ask. The rebaker may be busy for minutes.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use a3dnav::scenery::Scenery;
use a3dnav::{Mesh, Point};

use super::collision::CollisionLoader;
use super::config::RebakeConfig;
use super::database::SharedDatabase;
use super::edits::ModelFile;
use crate::script::NativeError;

pub struct BoundsReader {
    collision: CollisionLoader,
    /// A base mesh, and its scenery or the reason why there is none. A failure is kept so that it is not slow twice.
    scenery: Option<(Weak<Mesh>, Result<Scenery, String>)>,
    /// By model. `None` for one with no collision.
    known: BTreeMap<i32, Option<[Point; 2]>>,
}

impl BoundsReader {
    pub fn new(database: SharedDatabase) -> Self {
        let mut collision = CollisionLoader::default();
        collision.database.share(database);
        Self { collision, scenery: None, known: BTreeMap::new() }
    }

    pub fn add_model(&mut self, id: i32, file: ModelFile) {
        self.known.remove(&id);
        self.collision.add_model(id, file);
    }

    pub fn read(
        &mut self,
        id: i32,
        base: &Arc<Mesh>,
        config: &RebakeConfig,
    ) -> Result<Option<[Point; 2]>, NativeError> {
        if self.scenery.take_if(|(mesh, _)| mesh.as_ptr() != Arc::as_ptr(base)).is_some() {
            self.known.clear();
        }
        let (_, scenery) = self.scenery.get_or_insert_with(|| {
            (Arc::downgrade(base), self.collision.scenery(base, config).map_err(|error| format!("{error:#}")))
        });
        let scenery = scenery.as_ref().map_err(|reason| NativeError::NoCollision(reason.clone()))?;
        let read =
            || self.collision.template(id, scenery, &config.models_folder).ok().map(|template| template.bounds());
        Ok(*self.known.entry(id).or_insert_with(read))
    }
}
