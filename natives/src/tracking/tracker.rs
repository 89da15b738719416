//! All tracked objects by key. After each change it decides which are baked in, and which need an obstacle.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::mem;
use std::ops::RangeInclusive;
use std::time::Instant;

use a3dnav::scenery::Object;

use super::object::{Attachment, Baked, Tracked};
use super::{Key, OWNER};
use crate::abi::ScriptId;
use crate::mapping::{MAX_OBJECTS, Mapping, PlacedObject};
use crate::script::NativeError;

/// An object with more parents above it blocks nothing. That also ends a circle of attachments.
const MAX_PARENTS: usize = 8;

/// An object as players see it at one moment.
#[derive(Clone, Copy)]
pub(super) struct Shown {
    pub object: Object,
    /// Whether it or one of its parents is an obstacle.
    pub is_mobile: bool,
    pub is_under_way: bool,
}

/// A queue that holds no key twice.
#[derive(Default)]
pub(super) struct KeyQueue {
    order: VecDeque<Key>,
    members: BTreeSet<Key>,
}

impl KeyQueue {
    pub fn push(&mut self, key: Key) {
        if self.members.insert(key) {
            self.order.push_back(key);
        }
    }

    pub fn pop(&mut self) -> Option<Key> {
        self.order.pop_front().inspect(|key| _ = self.members.remove(key))
    }
}

pub struct Tracker {
    objects: BTreeMap<Key, Tracked>,
    /// Pairs of a parent, tracked or not, and an object that is attached to it.
    children: BTreeSet<(Key, Key)>,
    /// The objects that are obstacles, each with its model.
    mobile: BTreeMap<Key, i32>,
    /// When each animated object may have rested for long enough, the earliest first.
    animations: BTreeSet<(Instant, Key)>,
    /// The objects whose obstacles must be brought up to date.
    pub(super) outdated: KeyQueue,
    /// The objects that have been obstacles, and may still have some.
    pub(super) with_obstacles: BTreeSet<Key>,
    pub(super) last_tick: Instant,
}

impl Tracker {
    pub fn new() -> Self {
        let (objects, children, mobile, animations, outdated, with_obstacles) = Default::default();
        Self { objects, children, mobile, animations, outdated, with_obstacles, last_tick: Instant::now() }
    }

    pub(super) fn get(&self, key: Key) -> Option<&Tracked> {
        self.objects.get(&key)
    }

    pub fn moving_models(&self) -> BTreeSet<i32> {
        self.mobile.values().copied().collect()
    }

    /// A gamemode makes tens of thousands of objects as it starts, so a new one is looked up only once.
    pub fn track(&mut self, key: Key, mut tracked: Tracked, mapping: &mut Mapping) -> Result<(), NativeError> {
        if self.objects.len() >= MAX_OBJECTS && !self.objects.contains_key(&key) {
            return Err(NativeError::TooMany { things: "tracked objects", limit: MAX_OBJECTS });
        }
        let object = tracked.object;
        let result = bake(key, &mut tracked, Some(object), false, mapping);
        let replaced = self.objects.insert(key, tracked);
        if replaced.is_none() && self.children_of(key).next().is_none() {
            return result;
        }
        replaced.into_iter().for_each(|replaced| self.release(key, replaced, None, mapping));
        result.and(self.refresh(key, false, mapping))
    }

    /// Returns whether the key was tracked.
    pub fn untrack(&mut self, key: Key, caller: ScriptId, mapping: &mut Mapping) -> bool {
        let removed = self.objects.remove(&key);
        self.release_all(removed.map(|tracked| (key, tracked)), Some(caller), mapping) > 0
    }

    /// Returns how many objects there were.
    pub fn untrack_range(
        &mut self,
        keys: RangeInclusive<Key>,
        caller: ScriptId,
        of_all_scripts: bool,
        mapping: &mut Mapping,
    ) -> usize {
        if keys.is_empty() {
            return 0;
        }
        let removed: Vec<_> = self.objects.extract_if(keys, |_, it| of_all_scripts || it.owner == caller).collect();
        self.release_all(removed, Some(caller), mapping)
    }

    pub fn remove_script(&mut self, script: ScriptId, mapping: &mut Mapping) {
        let removed = self.objects.extract_if(.., |_, tracked| {
            let is_own = tracked.owner == script;
            // A later script may have the same address.
            if is_own && tracked.outlives_owner {
                tracked.owner = OWNER;
            }
            is_own && !tracked.outlives_owner
        });
        let removed = Vec::from_iter(removed);
        self.release_all(removed, None, mapping);
    }

    /// Changes an object. Returns whether the key is tracked.
    pub fn change(
        &mut self,
        key: Key,
        caller: ScriptId,
        mapping: &mut Mapping,
        change: impl FnOnce(&mut Tracked),
    ) -> Result<bool, NativeError> {
        let Some(tracked) = self.objects.get_mut(&key) else { return Ok(false) };
        let (object, worlds, attachment) = (tracked.object, tracked.worlds.clone(), tracked.attachment());
        let animation = tracked.end_of_animation();
        change(tracked);

        let have_worlds_changed = tracked.worlds != worlds;
        let has_left = tracked.object != object || tracked.is_mobile() || tracked.attachment().is_some();
        let is_withdrawn = (has_left || have_worlds_changed) && mem::take(&mut tracked.is_as_created);
        if is_withdrawn {
            mapping.edits.withdraw(caller, object);
            mapping.rebake_soon();
        }
        animation.iter().for_each(|&end| _ = self.animations.remove(&(end, key)));
        self.animations.extend(tracked.end_of_animation().map(|end| (end, key)));
        attachment.iter().for_each(|old| _ = self.children.remove(&(old.parent, key)));
        self.children.extend(tracked.attachment().map(|new| (new.parent, key)));
        self.refresh(key, have_worlds_changed || is_withdrawn, mapping).map(|()| true)
    }

    /// Changes an object's position or angles at once.
    pub fn put(
        &mut self,
        key: Key,
        caller: ScriptId,
        mapping: &mut Mapping,
        change: impl FnOnce(&mut Object),
    ) -> Result<bool, NativeError> {
        let tick = self.last_tick;
        self.change(key, caller, mapping, |tracked| tracked.put(change, Instant::now(), tick))
    }

    /// Has every obstacle looked at again, since a rebake may have read its model or baked its object in.
    pub fn review_obstacles(&mut self) {
        self.with_obstacles.iter().for_each(|&key| self.outdated.push(key));
    }

    /// Bakes in the animated objects that have come to rest.
    pub fn tick(&mut self, now: Instant, mapping: &mut Mapping) {
        self.last_tick = now;
        while let Some(&(_, key)) = self.animations.first().filter(|&&(end, _)| end <= now) {
            if let Err(error) = self.change(key, OWNER, mapping, Tracked::end_animation) {
                log::warn!("an object that has come to rest is left out: {error}");
            }
        }
    }

    /// `None` if the object is not tracked, or is attached to something that is not.
    pub(super) fn shown(&self, key: Key) -> Option<Shown> {
        self.shown_within(self.get(key)?, MAX_PARENTS)
    }

    fn shown_within(&self, tracked: &Tracked, parents: usize) -> Option<Shown> {
        let Some(Attachment { parent, offset, angles, turns_with_parent }) = tracked.attachment() else {
            let now = self.last_tick;
            return Some(Shown {
                object: tracked.at(now),
                is_mobile: tracked.is_mobile(),
                is_under_way: tracked.is_under_way(now),
            });
        };
        let parent = self.shown_within(self.get(parent)?, parents.checked_sub(1)?)?;
        let relative = Object { position: offset, angles, ..tracked.object };
        Some(Shown { object: parent.object.carry(relative, turns_with_parent), ..parent })
    }

    /// Undoes what objects that are no longer tracked have done, and returns their count.
    fn release_all(
        &mut self,
        removed: impl IntoIterator<Item = (Key, Tracked)>,
        caller: Option<ScriptId>,
        mapping: &mut Mapping,
    ) -> usize {
        let release = |(key, tracked)| {
            self.release(key, tracked, caller, mapping);
            // What was attached now blocks nothing, so nothing is made and nothing can fail.
            _ = self.refresh(key, false, mapping);
        };
        removed.into_iter().map(release).count()
    }

    /// With a `caller`, the object has been destroyed on purpose, so its equal of `navbuild --map` goes too.
    fn release(&mut self, key: Key, tracked: Tracked, caller: Option<ScriptId>, mapping: &mut Mapping) {
        if let Some(caller) = caller.filter(|_| tracked.is_as_created) {
            mapping.edits.withdraw(caller, tracked.object);
        }
        tracked.end_of_animation().iter().for_each(|&end| _ = self.animations.remove(&(end, key)));
        tracked.attachment().iter().for_each(|attachment| _ = self.children.remove(&(attachment.parent, key)));
        unbake(tracked.baked, mapping);
    }

    /// Brings an object, and all that is attached to it, up to date. `is_forced` bakes it anew even in the same place.
    fn refresh(&mut self, key: Key, is_forced: bool, mapping: &mut Mapping) -> Result<(), NativeError> {
        let mut result = self.refresh_one(key, is_forced, mapping);
        let mut family = Vec::from_iter(self.children_of(key));
        // One generation more than can be shown, which may have been shown until now.
        for _ in 0..=MAX_PARENTS {
            if family.is_empty() {
                break;
            }
            for &child in &family {
                result = result.and(self.refresh_one(child, false, mapping));
            }
            family = family.into_iter().flat_map(|child| self.children_of(child)).collect();
        }
        result
    }

    fn children_of(&self, parent: Key) -> impl Iterator<Item = Key> {
        self.children.range((parent, Key::MIN)..=(parent, Key::MAX)).map(|&(_, child)| child)
    }

    fn refresh_one(&mut self, key: Key, is_forced: bool, mapping: &mut Mapping) -> Result<(), NativeError> {
        let shown = self.shown(key);
        match shown.filter(|shown| shown.is_mobile) {
            Some(Shown { object: Object { model, .. }, .. }) => {
                self.with_obstacles.insert(key);
                // A rebake reads the model, or keeps it known.
                if self.mobile.insert(key, model) != Some(model) {
                    mapping.rebake_soon();
                }
            }
            None => _ = self.mobile.remove(&key),
        }
        if self.with_obstacles.contains(&key) {
            self.outdated.push(key);
        }

        let Some(tracked) = self.objects.get_mut(&key) else { return Ok(()) };
        bake(key, tracked, shown.filter(|shown| !shown.is_mobile).map(|shown| shown.object), is_forced, mapping)
    }
}

/// Gives the rebakes `still` for an object, in place of what they had.
fn bake(
    key: Key,
    tracked: &mut Tracked,
    still: Option<Object>,
    is_forced: bool,
    mapping: &mut Mapping,
) -> Result<(), NativeError> {
    // Scripts hide objects by putting them far away, which is no mistake.
    let still = still.filter(|object| object.position.is_within_extent());
    if still == tracked.baked.object && !is_forced {
        return Ok(());
    }
    let baked = Baked { object: still, generation: mapping.edits.generation(), ..Baked::default() };
    unbake(mem::replace(&mut tracked.baked, baked), mapping);
    let Some(object) = still else { return Ok(()) };
    mapping.rebake_soon();
    for &world in &tracked.worlds {
        let placed = PlacedObject { object, world, key: Some(key), may_be_mapped: tracked.is_as_created };
        tracked.baked.handles.push(mapping.edits.create_object(OWNER, placed)?);
    }
    Ok(())
}

fn unbake(baked: Baked, mapping: &mut Mapping) {
    for handle in baked.handles {
        // This fails only if a script has guessed the handle and destroyed the walk object.
        _ = mapping.edits.destroy_object(handle);
        mapping.rebake_soon();
    }
}
