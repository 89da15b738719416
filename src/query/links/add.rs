//! The public functions that add a link. They refuse one whose ends do not snap, so they belong with the queries.

use super::placement::place_link;
use crate::member::{EditError, Id, Link};
use crate::mesh::Mesh;
use crate::overlay::Overlay;

impl Mesh {
    /// Bakes in a link, which is then saved with the mesh.
    ///
    /// # Errors
    /// An end finds no ground, the cost is out of range, or the mesh has [`Overlay::MAX_MEMBERS`] links already.
    pub fn add_link(&mut self, link: Link) -> Result<Id, EditError> {
        let definition = self.define_link(link)?;
        place_link(self, &definition).map(|_| self.push_link(definition))
    }
}

impl Overlay {
    /// Adds a link, whose ends are snapped to the baked mesh of its world. A door is accepted with no ground, since
    /// a rebake may yet bring its interior, and is not taken until both ends have some.
    ///
    /// # Errors
    /// An end finds no ground, the cost is out of range, or a limit has been reached.
    #[doc(alias = "add_off_mesh_connection")]
    pub fn add_link(&mut self, link: Link) -> Result<Id, EditError> {
        self.add_checked_link(
            link,
            |mesh, definition| if link.door.is_some() { Ok(()) } else { place_link(mesh, definition).map(drop) },
        )
    }
}
