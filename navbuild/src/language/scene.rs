//! A mesh with the edits that have been made to it.

use std::sync::Arc;

use a3dnav::{ALL_WORLDS, EditError, Id, Link, Mesh, Overlay, Shape};

use super::request::Edit;

/// An overlay that can list its members.
pub struct Scene {
    pub overlay: Overlay,
    /// Each with its world. Like the links, they stay listed after they are removed.
    obstacles: Vec<(Id, i32)>,
    links: Vec<Id>,
}

impl Scene {
    pub fn new(mesh: impl Into<Arc<Mesh>>) -> Self {
        let overlay = Overlay::new(mesh);
        let links = overlay.mesh().links().map(|(id, _)| id).collect();
        Self { overlay, obstacles: Vec::new(), links }
    }

    /// Gives the id of what it adds.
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
            Edit::Switch(id, is_on) => overlay.set_enabled(id, is_on).map(|()| None),
            Edit::Remove(id) => overlay.remove(id).map(|()| None),
        }
    }

    /// Those that are switched on in a world.
    pub fn obstacles(&self, world: i32) -> impl Iterator<Item = (Id, Shape)> {
        let here = self.obstacles.iter().filter(move |&&(id, own)| is_in(own, world) && self.is_on(id));
        here.filter_map(|&(id, _)| Some((id, self.overlay.shape(id)?)))
    }

    /// Those of every world, whether they are switched on or not.
    pub fn links(&self) -> impl Iterator<Item = (Id, Link)> {
        self.links.iter().filter_map(|&id| Some((id, self.overlay.link(id)?)))
    }

    /// Whether a link is switched on in a world.
    pub fn offers(&self, (id, link): (Id, Link), world: i32) -> bool {
        is_in(link.world, world) && self.is_on(id)
    }

    pub fn is_on(&self, id: Id) -> bool {
        self.overlay.is_enabled(id) == Some(true)
    }
}

fn is_in(own: i32, world: i32) -> bool {
    own == world || own == ALL_WORLDS
}
