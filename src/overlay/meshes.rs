//! The meshes under an overlay, and replacing them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::history::{Change, Effect};
use super::member_map::{Member, MemberEntry};
use super::members::Overlay;
use super::placed_shape::PlacedShape;
use crate::member::{ALL_WORLDS, EditError, Id};
use crate::mesh::Mesh;
use crate::settings::Settings;

impl Overlay {
    /// The mesh of the worlds that have none of their own.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// The mesh that the queries of a world run on.
    #[inline]
    pub fn mesh_of(&self, world: i32) -> &Mesh {
        self.worlds.get(&world).unwrap_or(&self.mesh)
    }

    /// Replaces the meshes under the overlay: one for each of some virtual worlds, and a common one for the rest.
    ///
    /// Every obstacle, volume and link stays, with its id. Links are snapped again where the ground has changed, and a
    /// link is not taken while one of its ends has no ground. The baked links become those of `common`.
    ///
    /// The call is quick, unless `common` has other settings than the mesh that it replaces. Every member is then
    /// placed again.
    ///
    /// # Errors
    /// The meshes differ in a setting other than their bounds.
    pub fn set_meshes(&mut self, common: Arc<Mesh>, worlds: BTreeMap<i32, Arc<Mesh>>) -> Result<(), EditError> {
        let unbounded = |mesh: &Mesh| Settings { bounds: None, ..mesh.settings().clone() };
        let is_alike = |mesh: &Mesh| unbounded(mesh) == unbounded(&common);
        if let Some((&world, _)) = worlds.iter().find(|(_, mesh)| !is_alike(mesh)) {
            return Err(EditError::OtherSettings(world));
        }
        if !is_alike(&self.mesh) {
            *self = self.rebuilt_on(&common);
        } else if !Arc::ptr_eq(&self.mesh.links, &common.links) {
            self.exchange_baked_links(&common);
        }
        (self.mesh, self.worlds) = (common, Arc::new(worlds));
        Ok(())
    }

    /// Whether two overlays have the same meshes, and have had the same edits.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.history.is_same_as(&other.history)
            && Arc::ptr_eq(&self.mesh, &other.mesh)
            && (Arc::ptr_eq(&self.worlds, &other.worlds) || self.worlds.is_empty() && other.worlds.is_empty())
    }

    /// Where this overlay may differ from `old`, in its members or in its meshes.
    pub(crate) fn changes_since(&self, old: &Self) -> Vec<Change> {
        /// Another mesh has thousands of other tiles, which are not worth comparing with every route.
        const MAX_TILES: usize = 256;
        let (mut changes, cell) = (self.history.since(&old.history), old.mesh.settings().cell);
        for &world in [ALL_WORLDS].iter().chain(self.worlds.keys()).chain(old.worlds.keys()) {
            let [new, old] = [self, old].map(|overlay| &overlay.mesh_of(world).surface);
            let tiles: Vec<_> =
                new.tiles_changed_from(old).chain(old.tiles_changed_from(new)).take(MAX_TILES).collect();
            if tiles.len() == MAX_TILES || self.mesh.settings().cell != cell {
                return vec![Change::ANYTHING];
            }
            changes.extend(tiles.iter().map(|tile| Change {
                world,
                rect: tile.coord.square(),
                effect: Effect::Alters,
            }));
        }
        changes
    }

    /// Replaces the baked links by those of `mesh`. A link that is the same in both meshes stays enabled or disabled.
    fn exchange_baked_links(&mut self, mesh: &Mesh) {
        for definition in Arc::clone(&self.mesh.links).iter().skip(mesh.links.len()) {
            _ = self.remove(definition.id);
        }
        for (number, definition) in mesh.links.iter().enumerate() {
            if self.mesh.links.get(number).is_none_or(|old| old.link != definition.link) {
                _ = self.remove(definition.id);
                self.insert(
                    definition.id,
                    MemberEntry { member: Member::Link(Arc::clone(definition)), is_enabled: true },
                );
            }
        }
    }

    /// The same members, placed afresh on a mesh with other settings.
    fn rebuilt_on(&self, mesh: &Arc<Mesh>) -> Self {
        let mut new = Self::new(Arc::clone(mesh));
        (new.last_id, new.layer) = (self.last_id, self.layer);
        for (&id, entry) in self.members.iter() {
            match &entry.member {
                Member::Shape(placed) => {
                    let placed = PlacedShape::new(id, placed.world, placed.layer, placed.shape, placed.kind, mesh);
                    new.insert(id, MemberEntry { member: Member::Shape(Arc::new(placed)), ..*entry });
                }
                Member::Link(_) if id.0 <= Id::BAKED => new.insert(id, entry.clone()),
                Member::Link(definition) if new.link(id) == Some(definition.link) => {
                    _ = new.set_enabled(id, entry.is_enabled)
                }
                Member::Link(_) => {}
            }
        }
        new
    }
}
