//! A mesh with all that has been laid over it or baked into it since it was read.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use a3dnav::{ALL_WORLDS, Id, Link, Mesh, Overlay, PlainMember, Shape};

use crate::mapping::Mapping;

/// A clone is cheap.
#[derive(Clone)]
pub struct Scene {
    pub overlay: Overlay,
    /// The mesh as it was read from its file, without the scripts' mapping.
    pub base: Arc<Mesh>,
    pub mapping: Arc<Mapping>,
    /// Once this is set, explaining or saving the scene soon ends with an error.
    pub is_cancelled: Arc<AtomicBool>,
}

impl Scene {
    pub fn new(mesh: impl Into<Arc<Mesh>>) -> Self {
        let (base, (mapping, is_cancelled)) = (mesh.into(), Default::default());
        Self { overlay: Overlay::new(Arc::clone(&base)), base, mapping, is_cancelled }
    }

    /// Whether the scripts' mapping has changed the mesh of a virtual world.
    pub fn is_rebaked(&self, world: i32) -> bool {
        !std::ptr::eq(self.overlay.mesh_of(world), &*self.base)
    }

    /// A copy of one virtual world, whose meshes each keep their own search tables within a limit of bytes.
    #[must_use]
    pub fn isolated(&self, world: i32, table_limit: usize) -> Self {
        let isolate = |mesh: &Mesh| {
            let copy = mesh.with_own_tables();
            copy.limit_tables(table_limit);
            Arc::new(copy)
        };
        let base = isolate(&self.base);
        let mesh = if self.is_rebaked(world) { isolate(self.overlay.mesh_of(world)) } else { Arc::clone(&base) };
        Self { overlay: self.overlay.over(mesh), base, ..self.clone() }
    }

    /// The obstacles that are switched on in a virtual world.
    pub fn obstacles(&self, world: i32) -> impl Iterator<Item = (Id, Shape)> + use<> {
        self.overlay.members().into_iter().filter_map(move |member| match member {
            (id, PlainMember::Obstacle(shape, own), true) if is_in(own, world) => Some((id, shape)),
            _ => None,
        })
    }

    /// The links and doors of every virtual world, whether switched on or not.
    pub fn links(&self) -> impl Iterator<Item = (Id, Link)> + use<> {
        let link = |(id, member, _)| if let PlainMember::Link(link) = member { Some((id, link)) } else { None };
        self.overlay.members().into_iter().filter_map(link)
    }

    /// The links that are switched on in a virtual world. Doors are left out.
    pub fn active_links(&self, world: i32) -> impl Iterator<Item = Link> {
        let active = self.links().filter(move |&link| link.1.door.is_none() && self.is_link_active(link, world));
        active.map(|(_, link)| link)
    }

    /// Whether a link is switched on and belongs to a virtual world.
    pub fn is_link_active(&self, (id, link): (Id, Link), world: i32) -> bool {
        is_in(link.world, world) && self.is_enabled(id)
    }

    pub fn is_enabled(&self, id: Id) -> bool {
        self.overlay.is_enabled(id) == Some(true)
    }
}

/// Whether something of the world `own` is present in `world`.
pub(crate) fn is_in(own: i32, world: i32) -> bool {
    own == world || own == ALL_WORLDS
}
