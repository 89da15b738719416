//! The obstacles that stand for the objects that move. Each is its model's box, and follows its object.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use a3dnav::scenery::Object;
use a3dnav::sight::Instance;
use a3dnav::{ALL_WORLDS, Id, Shape};
use a3dnav_diagnosis::mapping::{ObjectName, ScriptObject};

use super::tracker::Tracker;
use super::{Key, OWNER};
use crate::listing::Listing;
use crate::mapping::Mapping;
use crate::navigation::{ActiveMesh, Edit, ItemKind, OverlayEdits};
use crate::script::NativeError;

/// The time between two steps of an obstacle that is under way. It is the crowd's own step.
const STEP: Duration = Duration::from_millis(50);
/// So that no number of moving objects holds up a tick. With more, each takes longer steps.
const MAX_UPDATES_PER_TICK: usize = 64;

#[derive(Default)]
pub struct Obstacles {
    /// By key and virtual world: the obstacle, and the object as the obstacle was last fitted to it.
    placed: BTreeMap<(Key, i32), (Id, Object)>,
    listing: Listing<Vec<ScriptObject>>,
    /// What sight meets in each obstacle's place.
    instances: BTreeMap<Id, Instance>,
    /// The objects that have been under way since the last step, and the time of that step.
    under_way: Vec<Key>,
    last_step: Option<Instant>,
    /// The object that is being brought up to date, and the worlds that are still to do.
    current: (Key, Vec<i32>),
    /// The models whose obstacles have been refused and logged.
    refused: BTreeSet<i32>,
}

impl Obstacles {
    /// The obstacle that an object has in a virtual world.
    pub fn find(&self, key: Key, world: i32) -> Option<Id> {
        [world, ALL_WORLDS].into_iter().find_map(|world| Some(self.placed.get(&(key, world))?.0))
    }

    /// The objects that have obstacles.
    pub fn objects(&mut self) -> Arc<Vec<ScriptObject>> {
        let listed = |(&(key, world), &(id, object)): (&(Key, i32), &(Id, Object))| ScriptObject {
            name: ObjectName::Key(key),
            object,
            world,
            obstacle: Some(id),
        };
        self.listing.get(|| self.placed.iter().map(listed).collect())
    }

    pub fn instance(&self, id: Id) -> Option<&Instance> {
        self.instances.get(&id)
    }

    /// The mesh must be ready.
    pub fn tick(&mut self, tracker: &mut Tracker, mapping: &Mapping, mesh: &mut ActiveMesh, edits: &mut OverlayEdits) {
        if self.last_step.is_none_or(|last| tracker.last_tick - last >= STEP) {
            self.last_step = Some(tracker.last_tick);
            mem::take(&mut self.under_way).into_iter().for_each(|key| tracker.outdated.push(key));
        }
        for _ in 0..MAX_UPDATES_PER_TICK {
            if let Some(world) = self.current.1.pop() {
                self.update((self.current.0, world), tracker, mapping, mesh, edits);
            } else if let Some(key) = tracker.outdated.pop() {
                self.begin(key, tracker, mapping);
            } else {
                return;
            }
        }
    }

    /// Makes an object the current one, with every world in which it has an obstacle or needs one.
    fn begin(&mut self, key: Key, tracker: &mut Tracker, mapping: &Mapping) {
        let mobile = tracker.shown(key).filter(|shown| shown.is_mobile);
        let had = self.placed.range((key, i32::MIN)..=(key, i32::MAX)).map(|(&(_, world), _)| world);
        let needed = mobile.into_iter().flat_map(|_| worlds_of(key, tracker, mapping));
        let worlds: BTreeSet<_> = had.chain(needed).collect();
        if mobile.is_none() && worlds.is_empty() {
            tracker.with_obstacles.remove(&key);
        }
        if mobile.is_some_and(|shown| shown.is_under_way) {
            self.under_way.push(key);
        }
        self.current = (key, worlds.into_iter().collect());
    }

    fn update(
        &mut self,
        place @ (key, world): (Key, i32),
        tracker: &mut Tracker,
        mapping: &Mapping,
        mesh: &mut ActiveMesh,
        edits: &mut OverlayEdits,
    ) {
        self.listing.outdate();
        // An object that is to be baked in keeps its obstacle until the mesh has it.
        let awaits_rebake = tracker.get(key).is_some_and(|it| it.baked.generation >= mapping.installed_generation);
        let shown = tracker.shown(key).filter(|shown| shown.is_mobile || awaits_rebake);
        let object = shown.map(|shown| shown.object).filter(|object| object.position.is_within_extent());
        let object = object.filter(|_| worlds_of(key, tracker, mapping).any(|own| own == world));
        if let Some((object, model)) = object.and_then(|object| Some((object, mapping.models.get(object.model)?))) {
            match self.put(place, object.obstacle(model.bounds), mesh, edits) {
                Ok(id) => {
                    self.placed.insert(place, (id, object));
                    let instance = |occluder| Instance { occluder: Arc::clone(occluder), pose: object.pose() };
                    self.instances.remove(&id);
                    self.instances.extend(model.occluder.as_ref().map(|occluder| (id, instance(occluder))));
                    return;
                }
                Err(error) if self.refused.insert(object.model) => {
                    log::warn!(
                        "the moving object of model {} at {} blocks nothing: {error}",
                        object.model,
                        object.position
                    );
                }
                Err(_) => {}
            }
        }
        if let Some((id, _)) = self.placed.remove(&place) {
            self.instances.remove(&id);
            // This fails only if a script has destroyed the obstacle.
            _ = edits.remove(mesh, id);
            // A second look finds that the object has no obstacles left, and forgets it.
            tracker.outdated.push(key);
        }
    }

    /// Gives an obstacle this shape, and makes it first if need be.
    fn put(
        &mut self,
        place @ (_, world): (Key, i32),
        shape: Shape,
        mesh: &mut ActiveMesh,
        edits: &mut OverlayEdits,
    ) -> Result<Id, NativeError> {
        if let Some(&(id, _)) = self.placed.get(&place) {
            if mesh.overlay()?.shape(id).is_some() {
                return edits.reshape(mesh, id, shape).map(|()| id);
            }
            self.instances.remove(&id);
        }
        let handle = edits.create(mesh, OWNER, ItemKind::Obstacle, Edit::AddObstacle(shape, world))?;
        Ok(Id(handle.cast_unsigned()))
    }
}

/// The virtual worlds in which an object blocks. There are none while its model is not known.
fn worlds_of<'a>(key: Key, tracker: &'a Tracker, mapping: &'a Mapping) -> impl Iterator<Item = i32> + 'a {
    let known = tracker.get(key).and_then(|tracked| Some((tracked, mapping.models.get(tracked.object.model)?)));
    known
        .into_iter()
        .flat_map(|(tracked, model)| tracked.worlds.iter().filter_map(|&world| model.world_of_object(world)))
}
