//! What the server's thread must know of the objects' models, to make an obstacle of any object that starts to move.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use a3dnav::Point;
use a3dnav::scenery::Scenery;
use a3dnav::sight::{Occluder, Occluders};

use super::collision::{CollisionLoader, world_with_model};
use super::config::RebakeConfig;

#[derive(Clone)]
pub struct KnownModel {
    pub bounds: [Point; 2],
    /// `None` unless sight is wanted.
    pub occluder: Option<Arc<Occluder>>,
    /// The virtual worlds that have the model, unless they all do.
    worlds: Option<Vec<i32>>,
}

impl KnownModel {
    /// The virtual world in which an object of this model blocks, if it is in `world`.
    pub fn world_of_object(&self, world: i32) -> Option<i32> {
        world_with_model(world, self.worlds.as_deref())
    }
}

/// By id. A model that blocks nothing is `None`: it has no collision, or the bake leaves its kind out.
#[derive(Clone, Default)]
pub struct Models(BTreeMap<i32, Option<KnownModel>>);

impl Models {
    /// `None` if the model blocks nothing, or no rebake has read it yet.
    pub fn get(&self, id: i32) -> Option<&KnownModel> {
        self.0.get(&id)?.as_ref()
    }

    pub(super) fn bounds(&self) -> impl Iterator<Item = (i32, [Point; 2])> {
        self.0.iter().filter_map(|(&id, model)| Some((id, model.as_ref()?.bounds)))
    }

    pub(super) fn forget<'a>(&mut self, ids: impl Iterator<Item = &'a i32>) {
        ids.for_each(|id| _ = self.0.remove(id));
    }

    /// Makes these the known models, and reads those that are new.
    pub(super) fn update(
        &mut self,
        ids: BTreeSet<i32>,
        scenery: &Scenery,
        collision: &mut CollisionLoader,
        mut occluders: Option<&mut Occluders>,
        config: &RebakeConfig,
    ) {
        let is_complete = |model: &KnownModel| model.occluder.is_some() == occluders.is_some();
        self.0.retain(|id, model| ids.contains(id) && model.as_ref().is_none_or(is_complete));
        for id in ids {
            self.0.entry(id).or_insert_with(|| {
                let template = collision.template(id, scenery, &config.models_folder).ok();
                let template = template.filter(|template| scenery.omission(template).is_none())?;
                Some(KnownModel {
                    bounds: template.bounds(),
                    occluder: occluders.as_mut().map(|occluders| occluders.get(&template)),
                    worlds: collision.worlds_of(id).map(Vec::from),
                })
            });
        }
    }
}
