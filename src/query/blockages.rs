//! Where a query's walker has stuck although no edge forbade it, so that the next search goes another way.
//!
//! Pinches lie only between walls. A gap between a wall and an avoided area is found by running into it.

use super::walker::{Location, Walker};
use crate::geometry::Vector;
use crate::mesh::{PlacedEdge, PolygonId};

/// After so many, a path ends where it stuck.
const MAX_BLOCKAGES: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Blockage {
    /// A corner, and the nearest place of an edge that leaves no room to pass it.
    Gap(Location, Vector),
    /// For want of a known cause, the portal nearest to where the walker stuck.
    Portal(PlacedEdge),
}

#[derive(Debug, Default)]
pub(crate) struct Blockages {
    count: usize,
    pub portals: Vec<PlacedEdge>,
    /// Each gap with each polygon that it touches, in the order of the polygons.
    gaps: Vec<(PolygonId, [Vector; 2])>,
}

impl Blockages {
    pub fn clear(&mut self) {
        self.count = 0;
        self.portals.clear();
        self.gaps.clear();
    }

    /// False when there have been too many.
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

    /// Whether a gap lies between two places of a polygon.
    pub fn part(&self, polygon: PolygonId, from: Vector, to: Vector) -> bool {
        let gaps = &self.gaps[self.gaps.partition_point(|gap| gap.0 < polygon)..];
        gaps.iter().take_while(|gap| gap.0 == polygon).any(|&(_, [a, b])| {
            (b - a).cross(from - a) * (b - a).cross(to - a) <= 0.0
                && (to - from).cross(a - from) * (to - from).cross(b - from) < 0.0
        })
    }
}
