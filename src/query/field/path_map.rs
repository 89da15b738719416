//! The shortest path map of a field: for each polygon, the few windows through which some part of the polygon is nearest
//! to a target.
//!
//! Taut paths run outwards from the targets, and bend only at roots. The roots form a shortest path tree. A window holds
//! the roots at the two ends of its portal, and their ancestors are the two sides of the window's funnel. So a window gives
//! the exact length of the taut path to any place of its polygon. The walker's radius adds an arc at each turn.
//!
//! Every cost here is a length in lattice units times the cost of its area.

use std::ops::Range;

use super::ids::{List, RootId, SourceId, WindowId};
use super::wavefront::{self, LinearPiece};
use crate::geometry::Vector;
use crate::mesh::{Location, PolygonId, PolygonSet, Traversal};

/// Where paths start in the map, and a walk over the ground ends: a target, or the entry of a link that leads towards one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    pub location: Location,
    /// The cost from here to the target.
    pub cost: f64,
    /// The index of the target in the caller's list.
    pub target: usize,
    pub kind: SourceKind,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum SourceKind {
    Target,
    /// The entry of a link or a move, which puts the walker at `exit`.
    Link {
        traversal: Traversal,
        exit: Location,
    },
}

/// A node of the shortest path tree, from which paths run straight.
#[derive(Clone, Debug)]
pub(crate) struct Root {
    pub place: Vector,
    /// The direction in which the path arrives at a vertex. Zero for a source, and along the portal for a wavefront.
    pub heading: Vector,
    /// The cost from here to the target. A wavefront keeps its costs in its pieces instead.
    pub cost: f64,
    /// The cost of each radian that a path turns round the root.
    pub turn_cost: f64,
    /// A window whose polygon contains the root.
    pub window: WindowId,
    pub kind: RootKind,
}

#[derive(Clone, Debug)]
pub(crate) enum RootKind {
    Source,
    /// A vertex of the mesh that paths may go round. Its parent has a lower id.
    Vertex {
        parent: RootId,
    },
    /// A whole portal where the area cost changes, which starts at the root's place. Holds its range of [`PathMap::pieces`].
    Wavefront(Range<u32>),
}

/// One corridor from a source into a polygon, kept as the funnel at its last portal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub polygon: PolygonId,
    /// `None` when the polygon contains the source.
    pub parent: Option<Parent>,
    /// The roots at the left and right end of the portal, looking away from the source.
    pub ends: [RootId; 2],
    pub source: SourceId,
    /// The polygon's cost per unit of length.
    pub rate: f64,
    /// The previous window into the same polygon. [`PathMap::add_window`] sets it.
    pub sibling: Option<WindowId>,
}

/// The window that another continues.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parent {
    pub window: WindowId,
    /// The edge of the child's polygon that leads to the parent's polygon.
    pub portal: u8,
}

/// How the path from a source arrives at a place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival {
    pub cost: f64,
    /// The last root on the path.
    pub root: RootId,
    /// Where the last leg starts: the root's place, or a point of its wavefront.
    pub from: Vector,
    /// The direction of the last leg.
    pub heading: Vector,
}

#[derive(Debug, Default)]
pub(crate) struct PathMap {
    pub sources: List<SourceId, Source>,
    pub roots: List<RootId, Root>,
    /// The pieces of all the wavefronts.
    pub pieces: Vec<LinearPiece>,
    pub windows: List<WindowId, Window>,
    /// The polygons that have a window.
    pub polygons: PolygonSet,
    /// For each of `polygons`, the head of its list of windows.
    heads: Vec<Option<WindowId>>,
}

impl PathMap {
    pub fn add_window(&mut self, window: Window) -> WindowId {
        let number = self.polygons.insert(window.polygon);
        self.heads.resize(self.polygons.members().len(), None);
        let sibling = self.heads[number].replace(self.windows.next_id());
        self.windows.push(Window { sibling, ..window })
    }

    /// Frees the spare room of the largest lists, which may be half of their memory.
    pub fn shrink_to_fit(&mut self) {
        self.roots.shrink_to_fit();
        self.pieces.shrink_to_fit();
        self.windows.shrink_to_fit();
    }

    pub fn source_of(&self, window: WindowId) -> &Source {
        &self.sources[self.windows[window].source]
    }

    /// The windows into a polygon, newest first.
    #[inline]
    pub fn windows_to(&self, polygon: PolygonId) -> impl Iterator<Item = (WindowId, &Window)> {
        let with_window = |id: WindowId| (id, &self.windows[id]);
        let head = self.polygons.number_of(polygon).and_then(|number| self.heads[number]);
        std::iter::successors(head.map(with_window), move |(_, window)| window.sibling.map(with_window))
    }

    /// The path through a window to a place of its polygon. Climbs the funnel's sides to the root that the place sees.
    #[inline]
    pub fn arrival(&self, window: &Window, place: Vector) -> Arrival {
        // A parent has a lower id than its child, so the higher of the two roots is never the funnel's apex.
        let [mut left, mut right] = window.ends;
        while left != right {
            let (later, side) = if left > right { (&mut left, 1.0) } else { (&mut right, -1.0) };
            let root = &self.roots[*later];
            if root.heading.cross(place - root.place) * side > 0.0 {
                left = *later;
                break;
            }
            let RootKind::Vertex { parent } = root.kind else { unreachable!("a funnel's sides meet at its apex") };
            *later = parent;
        }
        self.arrival_from(left, window.rate, place)
    }

    /// The path that goes straight from a root to a place, over ground that costs `rate`.
    #[inline(always)]
    pub fn arrival_from(&self, id: RootId, rate: f64, place: Vector) -> Arrival {
        let root = &self.roots[id];
        let (from, cost, before) = match &root.kind {
            RootKind::Source | RootKind::Vertex { .. } => (root.place, root.cost, root.heading),
            RootKind::Wavefront(pieces) => {
                let pieces = &self.pieces[pieces.start as usize..pieces.end as usize];
                wavefront::crossing(pieces, root.place, root.heading, place)
            }
        };
        let length = (place - from).length();
        let heading = if length > 1e-3 { (place - from) * (1.0 / length) } else { before };
        let arc = if root.turn_cost > 0.0 { root.turn_cost * angle(before, heading) } else { 0.0 };
        Arrival { cost: cost + arc + rate * length, root: id, from, heading }
    }
}

/// The angle between two unit vectors in radians, to within 10%, by a series in the length of their chord.
#[inline]
pub(crate) fn angle(a: Vector, b: Vector) -> f64 {
    let square = (a - b).length_squared();
    square.sqrt() * (1.0 + square * (1.0 / 24.0 + square * (0.0047 + square * square * 0.001_28)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_angle_is_right_to_a_tenth_up_to_half_a_turn() {
        for degrees in 0..=180 {
            let radians = f64::from(degrees).to_radians();
            let found = angle(Vector::new(1.0, 0.0), Vector::new(libm::cos(radians), libm::sin(radians)));
            assert!((found - radians).abs() <= 0.1 * radians, "{degrees} degrees: {found}");
        }
    }
}
