//! Whose the obstacles, volumes and links are. A script's handle for one is its id in the overlay.

use std::collections::BTreeMap;
use std::fmt;
use std::num::Wrapping;

use a3dnav::{Id, Overlay};

use crate::abi::{Cell, IntoCell, ScriptId};
use crate::mistake::Mistake;

/// The three kinds share one series of numbers, so a handle of one kind never names a thing of another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Obstacle,
    Volume,
    Link,
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Obstacle => "walk obstacle",
            Self::Volume => "walk volume",
            Self::Link => "walk link",
        })
    }
}

/// No id is far above [`Id::BAKED`], which is under half of what a cell holds.
impl IntoCell for Id {
    fn into_cell(self) -> Cell {
        self.0.cast_signed()
    }
}

fn is_baked(id: Id) -> bool {
    id.0 > Id::BAKED
}

/// What each script has done to the overlay, so that it can be undone when the script unloads.
#[derive(Default)]
pub struct Fixtures {
    made: BTreeMap<Id, (ScriptId, Kind)>,
    /// The baked links that are off, each with the script that last switched it off.
    shut: BTreeMap<Id, ScriptId>,
    /// Counts whatever may change the answer to a query.
    pub edits: Wrapping<Cell>,
}

impl Fixtures {
    /// Records what has just been added to the overlay, and gives its handle.
    pub fn adopt(&mut self, owner: ScriptId, kind: Kind, id: Id) -> Cell {
        self.made.insert(id, (owner, kind));
        self.edits += 1;
        id.into_cell()
    }

    pub fn find(&self, overlay: &Overlay, kind: Kind, handle: Cell) -> Result<Id, Mistake> {
        let id = Id(handle.cast_unsigned());
        let baked = || overlay.link(id).map(|_| Kind::Link);
        match self.made.get(&id).map(|&(_, kind)| kind).or_else(baked) {
            Some(found) if found == kind => Ok(id),
            Some(found) => Err(Mistake::OtherKind { handle, wanted: kind, found }),
            None => Err(Mistake::NoSuchFixture(handle, kind)),
        }
    }

    pub fn switch(&mut self, overlay: &mut Overlay, script: ScriptId, id: Id, is_on: bool) -> Result<(), Mistake> {
        self.edits += Cell::from(overlay.is_enabled(id) == Some(!is_on));
        overlay.set_enabled(id, is_on)?;
        if is_on {
            self.shut.remove(&id);
        } else if is_baked(id) {
            self.shut.insert(id, script);
        }
        Ok(())
    }

    pub fn remove(&mut self, overlay: &mut Overlay, id: Id) -> Result<(), Mistake> {
        if is_baked(id) {
            return Err(Mistake::BakedLinkIsFixed(id.0 - Id::BAKED));
        }
        self.made.remove(&id);
        self.edits += 1;
        Ok(overlay.remove(id)?)
    }

    pub fn is_empty(&self) -> bool {
        self.made.is_empty() && self.shut.is_empty()
    }

    /// Removes what a script made, and switches on the baked links that it switched off.
    pub fn undo(&mut self, overlay: &mut Overlay, script: ScriptId) {
        // Only a baked link can be unknown, once a mesh with fewer has been loaded.
        for (id, _) in self.made.extract_if(.., |_, (owner, _)| *owner == script) {
            _ = overlay.remove(id);
            self.edits += 1;
        }
        for (id, _) in self.shut.extract_if(.., |_, owner| *owner == script) {
            _ = overlay.set_enabled(id, true);
            self.edits += 1;
        }
    }
}
