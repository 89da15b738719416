//! What scripts have asked for, and how much of it the builder has yet to be told.

use std::collections::BTreeMap;
use std::mem;

use a3dnav::scenery::{Buildings, Object};

use crate::abi::{Cell, ScriptId};
use crate::handles::Handles;
use crate::mistake::Mistake;

const MAX_OBJECTS: usize = 200_000;
/// Ten times the removals that a player's game can take.
const MAX_VERDICTS: usize = 10_000;

#[derive(Clone, Copy, PartialEq)]
pub struct Placed {
    pub object: Object,
    pub world: i32,
}

/// A removal or a restoral. Of those that name a building, the latest holds.
#[derive(Clone, Copy)]
pub struct Verdict {
    pub number: u64,
    pub buildings: Buildings,
    pub is_removed: bool,
}

/// Where one of the server's own models is, and which virtual worlds have it.
#[derive(Clone)]
pub struct ModelFile {
    pub name: String,
    pub worlds: Vec<i32>,
}

/// The edits between two rebakes.
#[derive(Default)]
pub struct Changes {
    /// `None` for one that was destroyed.
    pub objects: BTreeMap<Cell, Option<Placed>>,
    /// All of them, if any has changed.
    pub verdicts: Option<Vec<Verdict>>,
    pub models: BTreeMap<i32, ModelFile>,
}

pub struct Ledger {
    /// Each with the value that `handovers` had when it was made.
    objects: Handles<(Placed, u64)>,
    /// By script and by the bits of the arguments, so that switching a building on and off takes no more room.
    verdicts: BTreeMap<(ScriptId, [u32; 5]), Verdict>,
    last_verdict: u64,
    have_verdicts_changed: bool,
    changes: Changes,
    handovers: u64,
}

impl Ledger {
    pub fn new() -> Self {
        Self {
            objects: Handles::new("walk objects", MAX_OBJECTS),
            verdicts: BTreeMap::new(),
            last_verdict: 0,
            have_verdicts_changed: false,
            changes: Changes::default(),
            handovers: 0,
        }
    }

    pub fn create(&mut self, owner: ScriptId, placed: Placed) -> Result<Cell, Mistake> {
        let handle = self.objects.insert(owner, (placed, self.handovers))?;
        self.changes.objects.insert(handle, Some(placed));
        Ok(handle)
    }

    pub fn has(&self, handle: Cell) -> bool {
        self.objects.get(handle).is_some()
    }

    pub fn change(&mut self, handle: Cell, change: impl FnOnce(&mut Object)) -> Result<(), Mistake> {
        let (placed, _) = self.objects.get_mut(handle).ok_or(Mistake::NoSuchObject(handle))?;
        change(&mut placed.object);
        self.changes.objects.insert(handle, Some(*placed));
        Ok(())
    }

    pub fn destroy(&mut self, handle: Cell) -> Result<(), Mistake> {
        let (_, made) = self.objects.remove(handle).ok_or(Mistake::NoSuchObject(handle))?;
        self.changes.note_destroyed(handle, made < self.handovers);
        Ok(())
    }

    pub fn judge(&mut self, owner: ScriptId, buildings: Buildings, is_removed: bool) -> Result<(), Mistake> {
        let Buildings { model, centre, radius, .. } = buildings;
        let [x, y, z, radius] = [centre.x, centre.y, centre.z, radius].map(f32::to_bits);
        let key = (owner, [model.cast_unsigned(), x, y, z, radius]);
        if self.verdicts.len() >= MAX_VERDICTS && !self.verdicts.contains_key(&key) {
            return Err(Mistake::TooManyRemovals(MAX_VERDICTS));
        }
        self.last_verdict += 1;
        self.verdicts.insert(key, Verdict { number: self.last_verdict, buildings, is_removed });
        self.have_verdicts_changed = true;
        Ok(())
    }

    /// A model outlasts its script, as it does in the server.
    pub fn add_model(&mut self, id: i32, file: ModelFile) {
        self.changes.models.insert(id, file);
    }

    /// Undoes a script's edits, and tells whether the mesh may hold any of them.
    pub fn forget(&mut self, script: ScriptId) -> bool {
        let had_verdicts = self.verdicts.extract_if(.., |&(owner, _), _| owner == script).count() > 0;
        self.have_verdicts_changed |= had_verdicts;
        let mut had_objects = false;
        self.objects.remove_owned_by(script, |handle, (_, made)| {
            had_objects |= made < self.handovers;
            self.changes.note_destroyed(handle, made < self.handovers);
        });
        // What it destroyed since the last rebake no longer has an owner.
        had_objects || self.changes.objects.values().any(Option::is_none) || (had_verdicts && self.handovers > 0)
    }

    pub fn hand_over(&mut self) -> Changes {
        self.handovers += 1;
        let verdicts = mem::take(&mut self.have_verdicts_changed).then(|| self.verdicts.values().copied().collect());
        Changes { verdicts, ..mem::take(&mut self.changes) }
    }
}

impl Changes {
    /// One that the builder never heard of leaves no trace, so that a script that never rebakes cannot fill the list.
    fn note_destroyed(&mut self, handle: Cell, is_known: bool) {
        if is_known {
            self.objects.insert(handle, None);
        } else {
            self.objects.remove(&handle);
        }
    }
}
