//! The edits of the query language, and their effect on an overlay.

use a3dnav::{Area, EditError, Id, Link, Overlay, Point, Shape};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    /// An obstacle, or a volume if it has an area.
    Shape {
        shape: Shape,
        area: Option<Area>,
        world: i32,
    },
    Link(Link),
    Move {
        id: Id,
        centre: Point,
        heading: Option<f32>,
    },
    Switch(Id, bool),
    Remove(Id),
}

impl Edit {
    pub const VERBS: [&str; 7] = ["box", "cylinder", "link", "door", "move", "switch", "remove"];

    /// Returns the id of the obstacle, volume or link that the edit adds, if any.
    pub fn apply(self, overlay: &mut Overlay) -> Result<Option<Id>, EditError> {
        match self {
            Self::Shape { shape, area: None, world } => overlay.add_obstacle(shape, world).map(Some),
            Self::Shape { shape, area: Some(area), world } => overlay.add_volume(shape, area, world).map(Some),
            Self::Link(link) => overlay.add_link(link).map(Some),
            Self::Move { id, centre, heading } => {
                let missing =
                    if overlay.link(id).is_some() { EditError::NotAShape(id) } else { EditError::Unknown(id) };
                overlay.reshape(id, overlay.shape(id).ok_or(missing)?.moved_to(centre, heading)).map(|()| None)
            }
            Self::Switch(id, is_enabled) => overlay.set_enabled(id, is_enabled).map(|()| None),
            Self::Remove(id) => overlay.remove(id).map(|()| None),
        }
    }
}
