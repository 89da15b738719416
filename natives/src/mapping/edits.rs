//! Records scripts' objects, removals and custom models on the server's thread, and which of them the rebaker has yet
//! to receive.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use a3dnav::scenery::{Buildings, Object};
use a3dnav_diagnosis::mapping::{self, ObjectName, ScriptObject};

use super::snapshot::EditList;
use crate::abi::{Cell, ScriptId};
use crate::listing::Listing;
use crate::script::{Handles, NativeError};

pub const MAX_OBJECTS: usize = 200_000;
/// Ten times the removals that a player's game supports.
const MAX_REMOVALS: usize = 10_000;

/// An object and the virtual world that it is in.
#[derive(Clone, Copy, PartialEq)]
pub struct PlacedObject {
    pub object: Object,
    pub world: i32,
    /// The key of the tracked object that this one stands for.
    pub key: Option<Cell>,
    /// Whether an equal object that `navbuild --map` has baked in stands for this one.
    pub may_be_mapped: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum RemovalKind {
    Remove,
    Restore,
}

/// A call that removes or restores some of the game's buildings. If several match a building, the latest applies.
#[derive(Clone, Copy)]
pub struct Removal {
    /// Higher for a later call.
    pub sequence: u64,
    pub buildings: Buildings,
    pub kind: RemovalKind,
}

/// The file of a custom model, and the virtual worlds that have the model.
#[derive(Clone)]
pub struct ModelFile {
    pub name: String,
    pub worlds: Vec<i32>,
}

/// The edits between two rebakes.
#[derive(Default)]
pub struct Changes {
    /// The created, changed and destroyed objects, by handle. `None` stands for a destroyed object.
    pub objects: BTreeMap<Cell, Option<PlacedObject>>,
    /// The complete list of removals, if any removal has changed.
    pub removals: Option<Vec<Removal>>,
    /// The added custom models, by model id.
    pub models: BTreeMap<i32, ModelFile>,
    /// Objects that have left the game, as they were created, each after the script that took it away. Equal objects
    /// of `navbuild --map` must leave the mesh.
    pub withdrawn: Vec<(ScriptId, Object)>,
}

struct ObjectEntry {
    placed: PlacedObject,
    /// The generation in which the object was created. The rebaker knows the object if that generation is over.
    generation: u64,
}

/// The mapping edits of all scripts.
pub struct Edits {
    objects: Handles<ObjectEntry>,
    /// Keyed by script and by the bits of the arguments, so that removing and restoring the same buildings again and
    /// again uses one entry.
    removals: BTreeMap<(ScriptId, [u32; 5]), Removal>,
    models: BTreeMap<i32, ModelFile>,
    listing: Listing<EditList>,
    last_sequence: u64,
    /// The sequence of the latest call that restored buildings.
    last_restoral: u64,
    have_removals_changed: bool,
    /// The changes that the rebaker has not received. Their `removals` are filled in only when they are taken.
    changes: Changes,
    /// How many times the changes have been taken.
    generation: u64,
}

impl Edits {
    pub fn new() -> Self {
        Self {
            objects: Handles::new("walk objects", MAX_OBJECTS),
            removals: BTreeMap::new(),
            models: BTreeMap::new(),
            listing: Listing::default(),
            last_sequence: 0,
            last_restoral: 0,
            have_removals_changed: false,
            changes: Changes::default(),
            generation: 0,
        }
    }

    pub fn create_object(&mut self, owner: ScriptId, placed: PlacedObject) -> Result<Cell, NativeError> {
        let handle = self.objects.insert(owner, ObjectEntry { placed, generation: self.generation })?;
        self.changes.objects.insert(handle, Some(placed));
        self.listing.outdate();
        Ok(handle)
    }

    pub fn has_object(&self, handle: Cell) -> bool {
        self.objects.get(handle).is_some()
    }

    pub fn change_object(&mut self, handle: Cell, change: impl FnOnce(&mut Object)) -> Result<(), NativeError> {
        let entry = self.objects.get_mut(handle).ok_or(NativeError::NoSuchObject(handle))?;
        change(&mut entry.placed.object);
        self.changes.objects.insert(handle, Some(entry.placed));
        self.listing.outdate();
        Ok(())
    }

    pub fn destroy_object(&mut self, handle: Cell) -> Result<(), NativeError> {
        let entry = self.objects.remove(handle).ok_or(NativeError::NoSuchObject(handle))?;
        self.changes.record_destroyed(handle, &entry, self.generation);
        self.listing.outdate();
        Ok(())
    }

    /// Takes an object of `navbuild --map` out of the mesh, if there is an equal one, unless the script unloads before
    /// the next rebake. Scripts destroy their objects as they unload, and make them again when they are back.
    pub fn withdraw(&mut self, script: ScriptId, object: Object) {
        self.changes.withdrawn.push((script, object));
    }

    pub fn add_removal(&mut self, owner: ScriptId, buildings: Buildings, kind: RemovalKind) -> Result<(), NativeError> {
        let Buildings { model, centre, radius, .. } = buildings;
        let [x, y, z, radius] = [centre.x, centre.y, centre.z, radius].map(f32::to_bits);
        let key = (owner, [model.cast_unsigned(), x, y, z, radius]);
        if self.removals.len() >= MAX_REMOVALS && !self.removals.contains_key(&key) {
            return Err(NativeError::TooManyRemovals(MAX_REMOVALS));
        }
        // Scripts repeat their removals for every player who connects.
        let is_in_force = |known: &Removal| known.kind == kind && known.sequence > self.last_restoral;
        if self.removals.get(&key).is_some_and(is_in_force) {
            return Ok(());
        }
        self.last_sequence += 1;
        if kind == RemovalKind::Restore {
            self.last_restoral = self.last_sequence;
        }
        self.removals.insert(key, Removal { sequence: self.last_sequence, buildings, kind });
        self.have_removals_changed = true;
        self.listing.outdate();
        Ok(())
    }

    /// A custom model has no owner: it outlasts the script that added it, as it does in the server.
    pub fn add_model(&mut self, id: i32, file: ModelFile) {
        self.models.insert(id, file.clone());
        self.changes.models.insert(id, file);
        self.listing.outdate();
    }

    /// Undoes a script's edits. Returns whether the mesh may contain any of them, and so needs a rebake.
    pub fn remove_script(&mut self, script: ScriptId) -> bool {
        self.listing.outdate();
        self.changes.withdrawn.retain(|&(caller, _)| caller != script);
        let had_removals = self.removals.extract_if(.., |&(owner, _), _| owner == script).count() > 0;
        self.have_removals_changed |= had_removals;
        self.objects
            .remove_owned_by(script, |handle, entry| self.changes.record_destroyed(handle, &entry, self.generation));
        // A destroyed object has no recorded owner, so any that the rebaker still has may be this script's.
        self.changes.objects.values().any(Option::is_none) || (had_removals && self.generation > 0)
    }

    pub(super) fn list(&mut self) -> Arc<EditList> {
        self.listing.get(|| {
            let objects = self.objects.iter().map(|(handle, _, entry)| {
                let PlacedObject { object, world, key, .. } = entry.placed;
                ScriptObject {
                    name: key.map_or(ObjectName::Handle(handle), ObjectName::Key),
                    object,
                    world,
                    obstacle: None,
                }
            });
            let mut removals = Vec::from_iter(self.removals.values());
            removals.sort_unstable_by_key(|removal| removal.sequence);
            let removals = removals.into_iter().map(|&Removal { buildings, kind, .. }| mapping::Removal {
                buildings,
                restores: kind == RemovalKind::Restore,
            });
            let model_files = self.models.iter().map(|(&id, file)| (id, (file.name.clone(), file.worlds.clone())));
            EditList { objects: objects.collect(), removals: removals.collect(), model_files: model_files.collect() }
        })
    }

    pub fn has_changes(&self) -> bool {
        let Changes { objects, models, withdrawn, .. } = &self.changes;
        self.have_removals_changed || !(objects.is_empty() && models.is_empty() && withdrawn.is_empty())
    }

    /// How many rebakes have been started.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Returns the changes since the last call, for the rebaker, and starts a new generation.
    pub fn take_changes(&mut self) -> Changes {
        self.generation += 1;
        let removals = mem::take(&mut self.have_removals_changed).then(|| self.removals.values().copied().collect());
        Changes { removals, ..mem::take(&mut self.changes) }
    }
}

impl Changes {
    /// An object that the rebaker never received leaves no entry, so that a script that creates and destroys objects
    /// without rebaking cannot grow the changes without limit.
    fn record_destroyed(&mut self, handle: Cell, entry: &ObjectEntry, current_generation: u64) {
        if entry.generation < current_generation {
            self.objects.insert(handle, None);
        } else {
            self.objects.remove(&handle);
        }
    }
}
