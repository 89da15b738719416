//! Places where smoothing found no room although no edge forbade the walker. The next search of the query avoids them.
//!
//! Pinches are baked only between walls, so a narrow gap between a wall and an avoided area is found only by running
//! into it.

use super::walker::Walker;
use crate::geometry::Vector;
use crate::mesh::{Location, PlacedEdge, PolygonId};

/// After this many blockages the planner stops searching, and the path ends where the walker got stuck.
const MAX_BLOCKAGES: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Blockage {
    /// A gap too narrow for the walker: a corner, and the nearest point of the edge opposite.
    Gap(Location, Vector),
    /// The portal nearest to where the walker got stuck, when no gap explains why.
    Portal(PlacedEdge),
}

#[derive(Debug, Default)]
pub(crate) struct Blockages {
    count: usize,
    pub portals: Vec<PlacedEdge>,
    /// The ends of each gap, once for each polygon that the gap touches, sorted by polygon.
    gaps: Vec<(PolygonId, [Vector; 2])>,
}

impl Blockages {
    pub fn clear(&mut self) {
        self.count = 0;
        self.portals.clear();
        self.gaps.clear();
    }

    /// Records a blockage. Returns false once there are more than [`MAX_BLOCKAGES`].
    pub fn add(&mut self, walker: &mut Walker, blockage: Blockage) -> bool {
        match blockage {
            Blockage::Portal(portal) => self.portals.push(portal),
            Blockage::Gap(corner, foot) => {
                let ends = [corner.place.real(), foot];
                walker.flood.along(walker.view, corner.polygon, ends[0], foot);
                for &polygon in walker.flood.polygons() {
                    self.gaps.insert(self.gaps.partition_point(|gap| gap.0 <= polygon), (polygon, ends));
                }
            }
        }
        self.count += 1;
        self.count <= MAX_BLOCKAGES
    }

    pub fn has_gaps(&self) -> bool {
        !self.gaps.is_empty()
    }

    /// Whether the segment between two places of a polygon crosses a gap.
    pub fn crosses_gap(&self, polygon: PolygonId, from: Vector, to: Vector) -> bool {
        let gaps = &self.gaps[self.gaps.partition_point(|gap| gap.0 < polygon)..];
        gaps.iter().take_while(|gap| gap.0 == polygon).any(|&(_, [a, b])| {
            (b - a).cross(from - a) * (b - a).cross(to - a) <= 0.0
                && (to - from).cross(a - from) * (to - from).cross(b - from) < 0.0
        })
    }
}
