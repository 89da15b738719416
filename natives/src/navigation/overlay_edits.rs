//! Records which script owns each overlay item (an obstacle, a volume or a link), and counts the edits.
//!
//! A script's handle for an item is the item's id in the overlay.

use std::collections::BTreeMap;
use std::num::Wrapping;

use a3dnav::{Id, Overlay};

use super::active_mesh::ActiveMesh;
use super::edit::Edit;
use crate::abi::{Cell, IntoCell, ScriptId};
use crate::disposal::Disposal;
use crate::script::NativeError;

/// An unloading script with at most this many items has them removed one by one.
const FEW_ITEMS: usize = 32;

/// The three kinds share one series of ids, so a handle of one kind never refers to an item of another.
#[derive(Clone, Copy, PartialEq)]
pub enum ItemKind {
    Obstacle,
    Volume,
    Link,
}

impl ItemKind {
    /// The kind's name in the log.
    fn name(self) -> &'static str {
        match self {
            Self::Obstacle => "walk obstacle",
            Self::Volume => "walk volume",
            Self::Link => "walk link",
        }
    }
}

/// Every id fits in a positive cell: [`Id::BAKED`] is under half of `Cell::MAX`, and no id is far above it.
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
pub struct OverlayEdits {
    /// The items that each script has created.
    created: BTreeMap<ScriptId, BTreeMap<Id, ItemKind>>,
    /// The baked links that are disabled, each with the script that last disabled it.
    disabled_links: BTreeMap<Id, ScriptId>,
    /// The value of `A3D_GetWalkEditCount`. Every change that may alter the answer to a query adds 1, rebakes included.
    pub count: Wrapping<Cell>,
    disposal: Disposal,
}

impl OverlayEdits {
    /// Records an item that has just been added to the overlay, and returns its handle.
    pub fn record_created(&mut self, owner: ScriptId, kind: ItemKind, id: Id) -> Cell {
        self.created.entry(owner).or_default().insert(id, kind);
        self.count += 1;
        id.into_cell()
    }

    /// Returns the id for a handle, if it refers to an item of this kind. A baked link counts as a link.
    pub fn find(&self, overlay: &Overlay, kind: ItemKind, handle: Cell) -> Result<Id, NativeError> {
        let id = Id(handle.cast_unsigned());
        let baked = || overlay.link(id).map(|_| ItemKind::Link);
        match self.created.values().find_map(|items| items.get(&id).copied()).or_else(baked) {
            Some(found) if found == kind => Ok(id),
            Some(found) => Err(NativeError::WrongKind { handle, wanted: kind.name(), found: found.name() }),
            None => Err(NativeError::NoSuchOverlayItem(handle, kind.name())),
        }
    }

    pub fn set_enabled(
        &mut self,
        mesh: &mut ActiveMesh,
        script: ScriptId,
        id: Id,
        is_enabled: bool,
    ) -> Result<(), NativeError> {
        self.count += Cell::from(mesh.overlay()?.is_enabled(id) == Some(!is_enabled));
        mesh.edit(Edit::SetEnabled(id, is_enabled))?;
        if is_enabled {
            self.disabled_links.remove(&id);
        } else if is_baked(id) {
            self.disabled_links.insert(id, script);
        }
        Ok(())
    }

    pub fn remove(&mut self, mesh: &mut ActiveMesh, id: Id) -> Result<(), NativeError> {
        if is_baked(id) {
            return Err(NativeError::BakedLinkIsFixed(id.0 - Id::BAKED));
        }
        self.created.values_mut().find_map(|items| items.remove(&id));
        self.count += 1;
        mesh.edit(Edit::Remove(id)).map(drop)
    }

    /// Removes the items that a script created, and enables the baked links that it disabled. A script that has nothing
    /// to undo does not wait for the mesh to load.
    pub fn remove_script(&mut self, mesh: &mut ActiveMesh, script: ScriptId) {
        let items = self.created.remove(&script).unwrap_or_default();
        self.count += items.len() as Cell;
        if items.len() > FEW_ITEMS && items.len() > self.remaining_count(mesh) {
            let old_overlay = mesh.keep_only(self.created.values().flat_map(BTreeMap::keys).copied());
            self.disposal.discard((old_overlay.ok(), items));
        } else {
            items.into_keys().for_each(|id| _ = mesh.edit(Edit::Remove(id)));
        }
        for (id, _) in self.disabled_links.extract_if(.., |_, owner| *owner == script) {
            // This fails, harmlessly, if a mesh with fewer baked links has been loaded since.
            _ = mesh.edit(Edit::SetEnabled(id, true));
            self.count += 1;
        }
    }

    /// The count of the items of all scripts, and of the baked links.
    fn remaining_count(&self, mesh: &ActiveMesh) -> usize {
        let baked = mesh.overlay().map_or(0, |overlay| overlay.mesh().links().len());
        baked + self.created.values().map(BTreeMap::len).sum::<usize>()
    }
}
