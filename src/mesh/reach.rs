//! Which polygons a walker of any width can get between, without a search.

use super::surface::{PolygonId, Surface};
use super::terrain::Terrain;
use super::tile::{OPEN, SHUT, Width};
use crate::disjoint_sets::DisjointSets;

/// Names all the ground that one walker can reach from some place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Territory(pub u32);

/// A forest over the polygons, made by joining them through the widest passages first, smaller tree under larger.
/// Widths fall towards each root, so a walker's territory is named by the first node whose way up is too narrow.
#[derive(Debug)]
pub(crate) struct Reach {
    parents: Vec<u32>,
    /// The width of the passage that joined each node to its parent.
    widths: Vec<Width>,
}

impl Reach {
    pub fn new(surface: &Surface) -> Self {
        let count = surface.polygon_count();
        let mut rooms = DisjointSets::new(count);
        let mut pinches = Vec::new();
        for polygon in surface.polygon_ids() {
            for (edge, other) in surface.edges(polygon).filter_map(|edge| Some((edge, surface.across(&edge)?))) {
                let (here, there) = (surface.serial(polygon) as u32, surface.serial(other) as u32);
                if here < there && edge.edge.width() == OPEN {
                    rooms.join(here, there);
                } else if here < there {
                    pinches.push((edge.edge.width(), here, there));
                }
            }
        }
        let parents: Vec<u32> = (0..count as u32).map(|serial| rooms.root(serial)).collect();
        let widths = (0..).zip(&parents).map(|(serial, &parent)| if serial == parent { SHUT } else { OPEN }).collect();
        let mut reach = Self { parents, widths };

        let mut sizes = vec![1_u32; count];
        pinches.sort_unstable();
        for &(width, here, there) in pinches.iter().rev() {
            let [a, b] = [here, there].map(|serial| reach.climb(serial as usize, 1));
            if a != b {
                let (smaller, larger) = if sizes[a] < sizes[b] { (a, b) } else { (b, a) };
                sizes[larger] += sizes[smaller];
                reach.parents[smaller] = larger as u32;
                reach.widths[smaller] = width;
            }
        }
        reach
    }

    fn climb(&self, mut node: usize, width: Width) -> usize {
        while self.widths[node] >= width {
            node = self.parents[node] as usize;
        }
        node
    }

    /// The territory of a walker on `polygon` who needs `width`, which is at least 1. It is a polygon's serial number.
    #[inline]
    pub fn territory(&self, surface: &Surface, polygon: PolygonId, width: Width) -> Territory {
        Territory(self.climb(surface.serial(polygon), width) as u32)
    }

    /// The serial number that stands for a polygon's whole island.
    pub fn island(&self, surface: &Surface, polygon: PolygonId) -> usize {
        self.climb(surface.serial(polygon), 1)
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.parents[..]) + size_of_val(&self.widths[..])
    }
}
