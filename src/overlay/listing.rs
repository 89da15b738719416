//! An overlay's members as plain data, for explaining a walk and for saving a server's state. Not a stable interface.

use std::sync::Arc;

use super::member_map::{Member, MemberEntry};
use super::members::Overlay;
use super::placed_shape::ShapeKind;
use crate::area::Area;
use crate::member::{EditError, Id, Link, Shape};
use crate::mesh::{LinkDefinition, Mesh};

/// A member as it was given. Each `i32` is a virtual world.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlainMember {
    Obstacle(Shape, i32),
    Volume(Shape, Area, i32),
    Link(Link),
}

#[doc(hidden)]
impl Overlay {
    /// Every member in the order of the ids, with whether it is enabled. The baked links are among them.
    pub fn members(&self) -> Vec<(Id, PlainMember, bool)> {
        let plain = |member: &Member| match member {
            Member::Shape(placed) => match placed.kind {
                ShapeKind::Obstacle => PlainMember::Obstacle(placed.shape, placed.world),
                ShapeKind::Volume(area) => PlainMember::Volume(placed.shape, area, placed.world),
            },
            Member::Link(definition) => PlainMember::Link(definition.link),
        };
        let mut members: Vec<_> = self.members.iter().map(|(&id, it)| (id, plain(&it.member), it.is_enabled)).collect();
        members.sort_by_key(|member| member.0);
        members
    }

    /// Adds a member that another overlay has listed, with its id, in place of any member that has the id. A link is
    /// added even if a rebake has taken its ground away.
    pub fn restore(&mut self, id: Id, member: PlainMember, is_enabled: bool) -> Result<(), EditError> {
        _ = self.remove(id);
        if self.members.count() >= Self::MAX_MEMBERS {
            return Err(EditError::TooMany);
        }
        let member = match member {
            PlainMember::Obstacle(shape, world) => {
                self.place_shape(id, shape, ShapeKind::Obstacle, world, self.layer)?
            }
            PlainMember::Volume(shape, area, world) => {
                self.place_shape(id, shape, ShapeKind::Volume(area), world, self.layer)?
            }
            PlainMember::Link(link) => {
                self.link_index().check_room(&link)?;
                Member::Link(LinkDefinition::new(id, link)?)
            }
        };
        self.insert(id, MemberEntry { member, is_enabled });
        if id.0 <= Id::BAKED {
            self.last_id = self.last_id.max(id);
        }
        Ok(())
    }

    /// The virtual worlds that have meshes of their own.
    pub fn world_meshes(&self) -> impl Iterator<Item = (i32, &Mesh)> {
        self.worlds.iter().map(|(&world, mesh)| (world, &**mesh))
    }

    /// The same members over another mesh with the same settings, in every world.
    #[must_use]
    pub fn over(&self, mesh: Arc<Mesh>) -> Self {
        let mut copy = self.clone();
        (copy.mesh, copy.worlds) = (mesh, Arc::default());
        copy
    }
}
