//! The corridor: the plain data that a search produces and smoothing consumes.

use super::walker::Location;
use crate::member::Id;
use crate::mesh::PlacedEdge;

/// An off-mesh link within a corridor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CorridorLink {
    /// How many of the corridor's portals come before the link.
    pub portals_before: usize,
    pub id: Id,
    /// Where the walker stands to enter the link.
    pub entry: Location,
    /// Where the link puts the walker.
    pub exit: Location,
}

/// The portals to cross from a start to a goal, and the links among them.
#[derive(Debug, Default)]
pub(crate) struct Corridor {
    /// Each portal is an edge of the polygon that the walker leaves through it.
    pub portals: Vec<PlacedEdge>,
    pub links: Vec<CorridorLink>,
}

impl Corridor {
    pub fn clear(&mut self) {
        self.portals.clear();
        self.links.clear();
    }
}
