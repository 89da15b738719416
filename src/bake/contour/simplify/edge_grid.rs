//! A uniform grid for finding the contour edges near a place.

use super::ids::VertexId;
use crate::geometry::{Rect, TILE, Xy};

/// Buckets of vertices. A vertex is listed in every bucket that the bounds of its outgoing edge touch. Entries are
/// never removed, so a search also returns vertices that were removed or moved, and may return one more than once.
#[derive(Default)]
pub(super) struct EdgeGrid {
    /// The base-2 logarithm of a bucket's width in lattice units.
    shift: u32,
    side: usize,
    /// For each bucket, one more than the index of its last entry, or 0.
    heads: Vec<u32>,
    /// A vertex, and the bucket's previous entry, encoded as in `heads`.
    entries: Vec<(VertexId, u32)>,
}

impl EdgeGrid {
    pub fn reset(&mut self, shift: u32) {
        (self.shift, self.side) = (shift, (TILE >> shift) as usize + 1);
        self.heads.clear();
        self.heads.resize(self.side * self.side, 0);
        self.entries.clear();
    }

    fn buckets(&self, rect: Rect) -> Rect {
        let [min, max] = [rect.min, rect.max].map(|vertex| Xy::new(vertex.x >> self.shift, vertex.y >> self.shift));
        Rect { min, max }
    }

    /// Adds a vertex to the buckets of `rect`, except those of `indexed`, which list the vertex already.
    pub fn add(&mut self, vertex: VertexId, rect: Rect, indexed: Option<Rect>) {
        let (buckets, indexed) = (self.buckets(rect), indexed.map(|indexed| self.buckets(indexed)));
        for y in buckets.min.y..=buckets.max.y {
            for x in (buckets.min.x..=buckets.max.x)
                .filter(|&x| !indexed.is_some_and(|indexed| indexed.contains(Xy::new(x, y))))
            {
                let head = &mut self.heads[y as usize * self.side + x as usize];
                self.entries.push((vertex, *head));
                *head = self.entries.len() as u32;
            }
        }
    }

    /// Whether `test` holds for every vertex in the buckets that `rect` touches.
    #[inline]
    pub fn all(&self, rect: Rect, mut test: impl FnMut(VertexId) -> bool) -> bool {
        let buckets = self.buckets(rect);
        for y in buckets.min.y as usize..=buckets.max.y as usize {
            for &head in &self.heads[y * self.side..][buckets.min.x as usize..=buckets.max.x as usize] {
                let mut link = head;
                while let Some(&(vertex, before)) = self.entries.get((link as usize).wrapping_sub(1)) {
                    if !test(vertex) {
                        return false;
                    }
                    link = before;
                }
            }
        }
        true
    }
}
