//! The meshes under an overlay, and their exchange.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::members::{Member, Overlay};
use super::placed_shape::PlacedShape;
use crate::member::{EditError, Id};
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

    /// Puts other meshes under it: one for each of some virtual worlds, and a common one for the rest.
    ///
    /// Every obstacle, volume and link stays, with its id. Links are snapped anew where the ground has changed, and one
    /// whose end has none is not taken until it has again. The baked links become those of `common`.
    ///
    /// It is quick, unless `common` has other settings than the last, for which every member is laid anew.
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
            *self = self.laid_on(&common);
        } else if !Arc::ptr_eq(&self.mesh.links, &common.links) {
            self.exchange_baked_links(&common);
        }
        (self.mesh, self.worlds) = (common, Arc::new(worlds));
        self.shapes.tidy();
        Ok(())
    }

    /// A link that is the same in both meshes stays switched as it was.
    fn exchange_baked_links(&mut self, mesh: &Mesh) {
        for definition in Arc::clone(&self.mesh.links).iter().skip(mesh.links.len()) {
            _ = self.remove(definition.id);
        }
        for (number, definition) in mesh.links.iter().enumerate() {
            if self.mesh.links.get(number).is_none_or(|old| old.link != definition.link) {
                _ = self.remove(definition.id);
                self.insert(definition.id, Member::Link(Arc::clone(definition)), true);
            }
        }
    }

    fn laid_on(&self, mesh: &Arc<Mesh>) -> Self {
        let mut new = Self::new(Arc::clone(mesh));
        new.last = self.last;
        for (&id, (member, is_on)) in &self.members {
            match member {
                Member::Shape(body) => {
                    let body = PlacedShape::new(id, body.world, body.shape, body.area, mesh);
                    new.insert(id, Member::Shape(Arc::new(body)), *is_on);
                }
                Member::Link(_) if id.0 <= Id::BAKED => new.insert(id, member.clone(), *is_on),
                Member::Link(definition) if new.link(id) == Some(definition.link) => _ = new.set_enabled(id, *is_on),
                Member::Link(_) => {}
            }
        }
        new
    }
}
