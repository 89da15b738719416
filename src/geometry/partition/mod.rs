//! Splits the ground within an outline into few convex polygons, by the Hertel-Mehlhorn algorithm ("Fast triangulation
//! of simple polygons", 1983).
//!
//! The ground is triangulated, and then diagonals are removed, the longest first, wherever the corners at both ends
//! stay convex. A second pass goes beyond that algorithm: a diagonal that is needed at only one end is redirected from
//! that end to another corner, if that makes a neighbouring diagonal removable. [`Partition::refine`] goes on from there
//! by local search.

mod triangulation;

use spade::Triangulation as _;
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub(crate) use self::triangulation::{Face, Triangulation, Vertex};
use super::lattice::{Xy, cross};
use super::width::Width;

/// The most corners of a polygon. Every visit to a polygon reads all its corners, and a flood keeps a bit for each in a
/// `u32`.
pub(crate) const MAX_CORNERS: usize = 24;

/// The first rounds of [`Partition::refine`]. In a real city, ten times as many merge only 0.2% more polygons.
const SHUFFLING_ROUNDS: u64 = 4;
/// The last rounds, which keep the polygons compact.
const SHORTENING_ROUNDS: u64 = 2;

/// One side of an edge, with its polygon on the left. The twin of half-edge `n` is `n ^ 1`.
#[derive(Clone, Copy)]
pub(crate) struct HalfEdge<B> {
    pub from: Xy,
    /// What lies across the edge, if the edge is part of the outline.
    pub boundary: Option<B>,
    pub width: Width,
    previous: usize,
    next: usize,
    /// Whether the half-edge bounds a polygon: it is within the outline, and has not been removed.
    is_live: bool,
    /// Whether the edge may be removed: it is neither part of the outline nor a pinch.
    is_diagonal: bool,
}

/// Convex polygons as a half-edge structure. The half-edges keep the numbers that they had in the triangulation.
pub(crate) struct Partition<B> {
    pub edges: Vec<HalfEdge<B>>,
}

/// Whether the corner at `b` turns left or runs straight on.
pub(crate) fn is_convex(a: Xy, b: Xy, c: Xy) -> bool {
    cross(a, b, c) > 0 || (cross(a, b, c) == 0 && (b - a).dot(c - b) > 0)
}

impl<B: Copy> Partition<B> {
    pub fn new(triangulation: &Triangulation<B>) -> Result<Self, String> {
        let cdt = &triangulation.cdt;
        let edges = cdt.directed_edges().map(|edge| HalfEdge {
            from: edge.from().data().place,
            boundary: *edge.data(),
            width: edge.as_undirected().data().data().unwrap_or(Width::OPEN),
            previous: edge.prev().index(),
            next: edge.next().index(),
            is_live: false,
            is_diagonal: !edge.is_constraint_edge(),
        });
        let mut this = Self { edges: edges.collect() };
        for edge in triangulation.inside()?.into_iter().flat_map(|face| cdt.face(face).adjacent_edges()) {
            this.edges[edge.index()].is_live = true;
        }

        let is_forwards = |&edge: &usize| this.is_diagonal(edge) && this.from(edge) < this.to(edge);
        let mut diagonals: Vec<usize> = (0..this.edges.len()).filter(is_forwards).collect();
        diagonals.sort_by_cached_key(|&edge| {
            let (from, to) = (this.from(edge), this.to(edge));
            (-(to - from).dot(to - from), from, to)
        });
        diagonals.retain(|&edge| !this.remove(edge));
        for edge in diagonals {
            _ = this.remove(edge) || [edge, edge ^ 1].into_iter().any(|side| this.redirect(side, |_| 0));
        }
        Ok(this)
    }

    /// Merges more polygons, at several times the cost of [`Partition::new`].
    ///
    /// A diagonal may become removable only after several others have been redirected for no gain. So each round
    /// redirects every diagonal that can be: at first to a corner chosen by a hash, and finally to the nearest.
    pub fn refine(&mut self) {
        let mut diagonals: Vec<usize> =
            (0..self.edges.len()).filter(|&edge| self.is_diagonal(edge) && self.from(edge) < self.to(edge)).collect();
        diagonals.sort_unstable_by_key(|&edge| (self.from(edge), self.to(edge)));
        for round in 0..SHUFFLING_ROUNDS + SHORTENING_ROUNDS {
            let rank = |offset: Xy| match round < SHUFFLING_ROUNDS {
                true => xxh3_64_with_seed([offset.x, offset.y].map(i32::to_le_bytes).as_flattened(), round),
                false => offset.dot(offset).cast_unsigned(),
            };
            for &edge in &diagonals {
                _ = self.remove(edge) || self.redirect(edge, rank) || self.redirect(edge ^ 1, rank);
            }
        }
    }

    fn from(&self, edge: usize) -> Xy {
        self.edges[edge].from
    }

    pub fn to(&self, edge: usize) -> Xy {
        self.edges[edge ^ 1].from
    }

    fn is_diagonal(&self, edge: usize) -> bool {
        self.edges[edge].is_live && self.edges[edge].is_diagonal
    }

    /// The half-edges of the polygon that `first` bounds, anticlockwise from `first`.
    pub fn ring(&self, first: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(first), move |&edge| Some(self.edges[edge].next).filter(|&next| next != first))
    }

    /// Returns the first half-edge of each polygon, and for every half-edge the number of the polygon that it bounds.
    ///
    /// A polygon's first half-edge starts at its least corner, and polygons are numbered in the order of those corners.
    pub fn polygons(&self) -> (Vec<usize>, Vec<Option<usize>>) {
        let is_first = |&edge: &usize| {
            let HalfEdge { from, previous, is_live, .. } = self.edges[edge];
            is_live && from < self.to(edge) && from < self.from(previous)
        };
        let mut firsts: Vec<usize> = (0..self.edges.len()).filter(is_first).collect();
        firsts.sort_unstable_by_key(|&edge| (self.from(edge), self.to(edge)));
        let mut numbers = vec![None; self.edges.len()];
        for (number, &first) in firsts.iter().enumerate() {
            self.ring(first).for_each(|edge| numbers[edge] = Some(number));
        }
        (firsts, numbers)
    }

    /// Whether the corner where an edge starts would be convex without that edge.
    fn is_convex_without(&self, edge: usize) -> bool {
        is_convex(self.from(self.edges[edge].previous), self.from(edge), self.to(self.edges[edge ^ 1].next))
    }

    fn set_next(&mut self, edge: usize, next: usize) {
        (self.edges[edge].next, self.edges[next].previous) = (next, edge);
    }

    /// Takes an edge out of the rings on both of its sides, which merges two polygons.
    fn detach(&mut self, edge: usize) {
        for side in [edge, edge ^ 1] {
            self.set_next(self.edges[side].previous, self.edges[side ^ 1].next);
        }
    }

    /// Splits a polygon with a detached edge, which then joins the starts of the two half-edges in `ends`.
    fn attach(&mut self, edge: usize, ends: [usize; 2]) {
        for (side, leaving) in [edge, edge ^ 1].into_iter().zip(ends) {
            self.edges[side].from = self.from(leaving);
            self.set_next(self.edges[leaving].previous, side);
            self.set_next(side ^ 1, leaving);
        }
    }

    /// Removes a diagonal if the merged polygon is convex and has few enough corners. Returns whether it did.
    fn remove(&mut self, edge: usize) -> bool {
        let is_removable = self.is_diagonal(edge)
            && self.is_convex_without(edge)
            && self.is_convex_without(edge ^ 1)
            && self.ring(edge).count() + self.ring(edge ^ 1).count() - 2 <= MAX_CORNERS;
        if is_removable {
            self.detach(edge);
            (self.edges[edge].is_live, self.edges[edge ^ 1].is_live) = (false, false);
        }
        is_removable
    }

    /// Moves the far end of a diagonal that is needed only at its start, so that another diagonal can be removed, and
    /// returns whether one was. Otherwise the far end goes to the corner whose offset from the start has the least
    /// `rank`, and stays if there is a tie.
    fn redirect(&mut self, edge: usize, rank: impl Fn(Xy) -> u64) -> bool {
        if !self.is_diagonal(edge) || !self.is_convex_without(edge ^ 1) {
            return false;
        }
        let (arriving, leaving, old_end) =
            (self.edges[edge].previous, self.edges[edge ^ 1].next, self.edges[edge].next);
        let (before, pivot, after) = (self.from(arriving), self.from(edge), self.to(leaving));
        let mut best = (rank(self.from(old_end) - pivot), old_end);
        self.detach(edge);
        // The merged polygon has one reflex corner, the pivot, so every other corner is visible from the pivot.
        let mut end = self.edges[leaving].next;
        while end != arriving {
            let (place, previous, next) = (self.from(end), self.edges[end].previous, self.edges[end].next);
            if cross(before, pivot, place) >= 0
                && cross(place, pivot, after) >= 0
                && cross(self.from(previous), place, pivot) > 0
                && cross(pivot, place, self.to(end)) > 0
            {
                self.attach(edge, [leaving, end]);
                if [edge, edge ^ 1].iter().all(|&side| self.ring(side).count() <= MAX_CORNERS) {
                    if [arriving, leaving, previous, end].into_iter().any(|other| self.remove(other)) {
                        return true;
                    } else if rank(place - pivot) < best.0 {
                        best = (rank(place - pivot), end);
                    }
                }
                self.detach(edge);
            }
            end = next;
        }
        self.attach(edge, [leaving, best.1]);
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::sides;

    #[test]
    fn refining_leaves_fewer_convex_polygons_on_the_same_ground() {
        let mut rings = vec![[(0, 0), (9000, 0), (9000, 9000), (0, 9000)].map(|(x, y)| Xy::new(x, y))];
        for index in 0..64 {
            let centre =
                Xy::new(1000 + index % 8 * 1000 + index * 173 % 500, 1000 + index / 8 * 1000 + index * 311 % 500);
            let arm = Xy::new(100, index * 37 % 100);
            let across = Xy::new(arm.y, -arm.x);
            rings.push([centre + arm, centre + across, centre - arm, centre - across]);
        }
        let edges: Vec<_> = rings.iter().flat_map(|ring| sides(ring)).map(|ends| (ends, ())).collect();
        let mut partition = Partition::new(&Triangulation::new(edges.iter().copied(), |_| 0).unwrap()).unwrap();
        let before = partition.polygons().0.len();
        partition.refine();

        let firsts = partition.polygons().0;
        assert!(firsts.len() < before, "{} of {before}", firsts.len());
        let mut double_area = 0;
        for edge in firsts.into_iter().flat_map(|first| partition.ring(first)) {
            let (from, to) = (partition.from(edge), partition.to(edge));
            assert!(is_convex(from, to, partition.to(partition.edges[edge].next)));
            double_area += from.cross(to);
        }
        assert_eq!(double_area, edges.iter().map(|([from, to], ())| from.cross(*to)).sum::<i64>());
    }
}
