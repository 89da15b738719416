//! Records which script owns each overlay item (an obstacle, a volume or a link), and counts the edits.
//!
//! A script's handle for an item is the item's id in the overlay.

use std::collections::BTreeMap;
use std::num::Wrapping;

use a3dnav::{Id, Overlay, Shape};

use super::active_mesh::ActiveMesh;
use super::edit::Edit;
use crate::abi::{Cell, IntoCell, ScriptId};
use crate::disposal::Disposal;
use crate::script::NativeError;

/// An unloading script with at most this many items outside its layer has them removed one by one.
const FEW_ITEMS: usize = 32;
/// The overlay's layer for the scripts that have found no other one free.
const SHARED_LAYER: u8 = 0;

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
    /// The overlay's layer that holds each script's obstacles and volumes.
    layers: BTreeMap<ScriptId, u8>,
    /// The baked links that are disabled, each with the script that last disabled it.
    disabled_links: BTreeMap<Id, ScriptId>,
    /// The value of `A3D_GetWalkEditCount`. Every change that may alter the answer to a query adds 1, rebakes included.
    pub count: Wrapping<Cell>,
    disposal: Disposal,
}

impl OverlayEdits {
    /// Applies an edit that adds an item, and returns the item's handle.
    pub fn create(
        &mut self,
        mesh: &mut ActiveMesh,
        owner: ScriptId,
        kind: ItemKind,
        edit: Edit,
    ) -> Result<Cell, NativeError> {
        let free = || (1..=u8::MAX).find(|layer| self.layers.values().all(|used| used != layer));
        let layer = self.layers.get(&owner).copied().or_else(free).unwrap_or(SHARED_LAYER);
        mesh.set_layer(layer)?;
        let id = mesh.edit(edit)?;
        self.layers.insert(owner, layer);
        self.created.entry(owner).or_default().insert(id, kind);
        self.count += 1;
        Ok(id.into_cell())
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

    /// Changes the shape of an obstacle or a volume. The same shape again is no edit.
    pub fn reshape(&mut self, mesh: &mut ActiveMesh, id: Id, shape: Shape) -> Result<(), NativeError> {
        if mesh.overlay()?.shape(id) != Some(shape) {
            mesh.edit(Edit::Reshape(id, shape))?;
            self.count += 1;
        }
        Ok(())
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
        let layer = self.layers.remove(&script).filter(|&layer| layer != SHARED_LAYER);
        let outside_layer = items.iter().filter(|&(_, &kind)| layer.is_none() || kind == ItemKind::Link);
        let rest: Vec<Id> = outside_layer.map(|(&id, _)| id).collect();
        let old_overlay = if rest.len() > FEW_ITEMS && rest.len() > self.remaining_count(mesh) {
            mesh.keep_only(self.created.values().flat_map(BTreeMap::keys).copied()).ok()
        } else {
            rest.into_iter().for_each(|id| _ = mesh.edit(Edit::Remove(id)));
            layer.and_then(|layer| mesh.remove_layer(layer).ok())
        };
        if items.len() > FEW_ITEMS {
            self.disposal.discard((old_overlay, items));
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
