//! Portals where smoothing found no room although no edge forbade the walker, as rounding can cause in a passage of
//! just the walker's width. The next search of the query avoids them.

use crate::mesh::PlacedEdge;

/// After this many blockages the planner stops searching, and the path ends where the walker got stuck.
const MAX_BLOCKAGES: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct Blockages {
    pub portals: Vec<PlacedEdge>,
}

impl Blockages {
    pub fn clear(&mut self) {
        self.portals.clear();
    }

    /// Records a blocked portal. Returns false once there are more than [`MAX_BLOCKAGES`].
    pub fn add(&mut self, portal: PlacedEdge) -> bool {
        self.portals.push(portal);
        self.portals.len() <= MAX_BLOCKAGES
    }
}
