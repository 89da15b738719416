//! An edit of an overlay as plain data, so that it can be applied again to a copy.

use a3dnav::{Area, EditError, Id, Link, Overlay, Shape};

/// Each `i32` is a virtual world.
#[derive(Clone, Copy)]
pub enum Edit {
    AddObstacle(Shape, i32),
    AddVolume(Shape, Area, i32),
    AddLink(Link),
    Reshape(Id, Shape),
    SetEnabled(Id, bool),
    Remove(Id),
}

impl Edit {
    /// Returns the id of the item that is added or changed. Equal overlays give a new item the same id.
    pub fn apply(self, overlay: &mut Overlay) -> Result<Id, EditError> {
        match self {
            Self::AddObstacle(shape, world) => overlay.add_obstacle(shape, world),
            Self::AddVolume(shape, area, world) => overlay.add_volume(shape, area, world),
            Self::AddLink(link) => overlay.add_link(link),
            Self::Reshape(id, shape) => overlay.reshape(id, shape).map(|()| id),
            Self::SetEnabled(id, is_enabled) => overlay.set_enabled(id, is_enabled).map(|()| id),
            Self::Remove(id) => overlay.remove(id).map(|()| id),
        }
    }
}
