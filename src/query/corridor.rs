//! The corridor: the plain data that a search produces and smoothing consumes.

use crate::mesh::{Location, PlacedEdge, PolygonGraph, Traversal};

/// An off-mesh link or a move within a corridor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CorridorLink {
    /// How many of the corridor's portals come before the link.
    pub portals_before: usize,
    pub traversal: Traversal,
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

    /// Whether each portal and link starts in the polygon that the one before it leads into.
    pub fn is_joined(&self, graph: &impl PolygonGraph, [start, goal]: [Location; 2]) -> bool {
        let (mut polygon, mut links) = (Some(start.polygon), self.links.iter().peekable());
        for index in 0..=self.portals.len() {
            while let Some(link) = links.next_if(|link| link.portals_before == index) {
                polygon = (polygon == Some(link.entry.polygon)).then_some(link.exit.polygon);
            }
            if let Some(portal) = self.portals.get(index) {
                polygon = graph.across(portal).filter(|_| polygon == Some(portal.polygon));
            }
        }
        polygon == Some(goal.polygon)
    }
}
