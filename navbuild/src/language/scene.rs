//! A mesh with the edits that have been made to it.

use std::sync::Arc;

use a3dnav::{ALL_WORLDS, EditError, Id, Link, Mesh, Overlay, Shape};

use super::request::Edit;

/// An overlay with lists of its obstacles and links, which [`Overlay`] does not offer.
pub struct Scene {
    pub overlay: Overlay,
    /// The id and virtual world of each obstacle. Ids stay in this list and in `links` after removal.
    obstacles: Vec<(Id, i32)>,
    links: Vec<Id>,
}

impl Scene {
    pub fn new(mesh: impl Into<Arc<Mesh>>) -> Self {
        let overlay = Overlay::new(mesh);
        let links = overlay.mesh().links().map(|(id, _)| id).collect();
        Self { overlay, obstacles: Vec::new(), links }
    }

    /// Applies an edit, and returns the id of the obstacle, volume or link that it adds, if any.
    pub fn apply(&mut self, edit: Edit) -> Result<Option<Id>, EditError> {
        let overlay = &mut self.overlay;
        match edit {
            Edit::Shape { shape, area: None, world } => {
                overlay.add_obstacle(shape, world).inspect(|&id| self.obstacles.push((id, world))).map(Some)
            }
            Edit::Shape { shape, area: Some(area), world } => overlay.add_volume(shape, area, world).map(Some),
            Edit::Link(link) => overlay.add_link(link).inspect(|&id| self.links.push(id)).map(Some),
            Edit::Move { id, centre, heading } => {
                let missing =
                    if overlay.link(id).is_some() { EditError::NotAShape(id) } else { EditError::Unknown(id) };
                overlay.reshape(id, overlay.shape(id).ok_or(missing)?.moved_to(centre, heading)).map(|()| None)
            }
            Edit::Switch(id, is_enabled) => overlay.set_enabled(id, is_enabled).map(|()| None),
            Edit::Remove(id) => overlay.remove(id).map(|()| None),
        }
    }

    /// The obstacles that are switched on in a virtual world.
    pub fn obstacles(&self, world: i32) -> impl Iterator<Item = (Id, Shape)> {
        let here = self.obstacles.iter().filter(move |&&(id, own)| is_in(own, world) && self.is_enabled(id));
        here.filter_map(|&(id, _)| Some((id, self.overlay.shape(id)?)))
    }

    /// The links of every virtual world, whether switched on or not. Doors are left out.
    pub fn links(&self) -> impl Iterator<Item = (Id, Link)> {
        self.links.iter().filter_map(|&id| Some((id, self.overlay.link(id).filter(|link| link.door.is_none())?)))
    }

    /// Whether a link is switched on and belongs to a virtual world.
    pub fn is_link_active(&self, (id, link): (Id, Link), world: i32) -> bool {
        is_in(link.world, world) && self.is_enabled(id)
    }

    pub fn is_enabled(&self, id: Id) -> bool {
        self.overlay.is_enabled(id) == Some(true)
    }
}

fn is_in(own: i32, world: i32) -> bool {
    own == world || own == ALL_WORLDS
}
