//! The two reductions that take a vertex out of a contour: vertex removal and edge collapse. At a wall, both only
//! remove ground.

use super::ids::VertexId;
use super::linked_contours::LinkedContours;
use crate::bake::contour::contour_set::{Boundary, TILE_SQUARE};
use crate::geometry::{Vector, Xy, cross};

/// Which reduction to try at a vertex. The order breaks ties between reductions of equal cost.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ReductionKind {
    RemoveVertex,
    CollapseEdge,
}

impl ReductionKind {
    pub const ALL: [Self; 2] = [Self::RemoveVertex, Self::CollapseEdge];
}

/// A proposed change, not yet checked against the tolerance or the other contours.
#[derive(Clone, Copy)]
pub(super) struct Reduction {
    /// Twice the area that the region loses, or exchanges with the region across a seam.
    pub cost: i64,
    /// The vertices before and after the change, which stay in place.
    first: VertexId,
    last: VertexId,
    operation: Operation,
}

#[derive(Clone, Copy)]
enum Operation {
    /// Joins the two neighbours of a vertex directly. On a seam, the other region's `twin` vertex is removed too.
    RemoveVertex { vertex: VertexId, twin: Option<VertexId> },
    /// Replaces an edge with the intersection of the lines of its two neighbouring edges.
    CollapseEdge { edge: [VertexId; 2], intersection: Vector },
}

fn is_triangle(contours: &LinkedContours<'_>, vertex: VertexId) -> bool {
    contours[contours[vertex].next].next == contours[vertex].previous
}

impl Reduction {
    /// The reduction of one kind at a vertex, if the contour's shape there allows it.
    pub fn new(kind: ReductionKind, contours: &LinkedContours<'_>, vertex: VertexId) -> Option<Self> {
        match kind {
            ReductionKind::RemoveVertex => Self::remove_vertex(contours, vertex),
            ReductionKind::CollapseEdge => Self::collapse_edge(contours, vertex),
        }
    }

    /// Proposes to remove a vertex between two walls, unless that would add ground, or between two edges of one seam.
    pub fn remove_vertex(contours: &LinkedContours<'_>, vertex: VertexId) -> Option<Self> {
        let this = &contours[vertex];
        let (first, last) = (this.previous, this.next);
        if this.is_removed() || contours[first].boundary != this.boundary {
            return None;
        }
        let area = cross(contours[first].place, this.place, contours[last].place);
        let twin = match this.boundary {
            Boundary::Wall if area >= 0 => None,
            Boundary::Portal { .. } => {
                let twin = contours[first].twin;
                (contours[this.twin].next == twin && !is_triangle(contours, twin)).then_some(())?;
                Some(twin)
            }
            _ => return None,
        };
        let doubles_back = area == 0 && (contours[first].place - this.place).dot(contours[last].place - this.place) > 0;
        let reduction = Self { cost: area.abs(), first, last, operation: Operation::RemoveVertex { vertex, twin } };
        (!doubles_back && !is_triangle(contours, vertex)).then_some(reduction)
    }

    /// Proposes to collapse the wall edge that starts at `vertex`. A neighbouring edge grows if it meets that edge at a
    /// reflex vertex. At a convex vertex the neighbour shrinks, and may then be a border edge.
    fn collapse_edge(contours: &LinkedContours<'_>, vertex: VertexId) -> Option<Self> {
        if contours[vertex].is_removed() || contours[vertex].boundary != Boundary::Wall || is_triangle(contours, vertex)
        {
            return None;
        }
        let (first, second) = (contours[vertex].previous, contours[vertex].next);
        let last = contours[second].next;
        let [a, b, c, d] = [first, vertex, second, last].map(|vertex| contours[vertex].place);
        let (b_is_reflex, c_is_reflex) = (cross(a, b, c) < 0, cross(b, c, d) < 0);
        let may_move = |boundary, is_reflex: bool| {
            boundary == Boundary::Wall || (matches!(boundary, Boundary::Border(_)) && !is_reflex)
        };
        let (arriving, leaving) = (contours[first].boundary, contours[second].boundary);
        let determinant = (b - a).cross(d - c);
        if !(b_is_reflex || c_is_reflex)
            || !may_move(arriving, b_is_reflex)
            || !may_move(leaving, c_is_reflex)
            || determinant == 0
        {
            return None;
        }
        // The intersection as a multiple of each neighbouring edge, measured from that edge's far end.
        let along_first = (c - a).cross(d - c) as f64 / determinant as f64;
        let along_last = (d - a).cross(b - a) as f64 / -determinant as f64;
        let fits = |along: f64, is_reflex: bool| {
            if is_reflex { along > 1.0 && along < 1e4 } else { along > 0.0 && along <= 1.0 }
        };
        if !fits(along_first, b_is_reflex) || !fits(along_last, c_is_reflex) {
            return None;
        }

        let intersection = a.real() + (b - a).real() * along_first;
        let cost = cross(a, b, c) + cross(a, c, d) + (d - a).real().cross(intersection - a.real()) as i64;
        Some(Self { cost, first, last, operation: Operation::CollapseEdge { edge: [vertex, second], intersection } })
    }

    /// The lattice point near `intersection` that removes the least ground, and leaves no old vertex on the ground's
    /// side of the new edges.
    fn rounded(&self, contours: &LinkedContours<'_>, [start, end]: [VertexId; 2], intersection: Vector) -> Option<Xy> {
        let [a, b, c, d] = [self.first, start, end, self.last].map(|vertex| contours[vertex].place);
        let (b_is_reflex, c_is_reflex) = (cross(a, b, c) < 0, cross(b, c, d) < 0);
        let behind = |area: i64, edge: VertexId| area == 0 || (area < 0 && contours[edge].boundary == Boundary::Wall);
        let is_valid = |&place: &Xy| {
            behind(cross(a, place, b), self.first)
                && behind(cross(place, d, c), end)
                && (place - a).dot(b - a) > 0
                && (place - d).dot(c - d) > 0
                && (b_is_reflex || cross(place, d, b) <= 0)
                && (c_is_reflex || cross(a, place, c) <= 0)
                && cross(a, b, c) + cross(a, c, d) + cross(a, d, place) >= 0
                && TILE_SQUARE.contains(place)
        };
        let least = |near: &[Xy]| near.iter().copied().filter(is_valid).min_by_key(|&place| cross(a, d, place));
        let origin = intersection.floor() - Xy::new(1, 1);
        least(&intersection.surrounding()).or_else(|| {
            least(&std::array::from_fn::<_, 16, _>(|index| origin + Xy::new(index as i32 % 4, index as i32 / 4)))
        })
    }

    pub fn ends(&self) -> [VertexId; 2] {
        [self.first, self.last]
    }

    /// Applies the reduction, unless it exceeds the tolerance or meets another contour. Returns whether it was applied.
    pub fn apply(&self, contours: &mut LinkedContours<'_>) -> bool {
        let (first, last) = (self.first, self.last);
        let (from, to) = (contours[first].place, contours[last].place);
        match self.operation {
            Operation::RemoveVertex { vertex, twin } => {
                if !contours.is_within_tolerance(first, last, [from, to])
                    || (self.cost > contours.empty_ear_area()
                        && ![vertex].into_iter().chain(twin).all(|vertex| contours.is_ear_empty(vertex)))
                {
                    return false;
                }
                if let Some(twin) = twin {
                    contours.pair(first, contours[twin].previous);
                    contours.remove(twin);
                }
                contours.remove(vertex);
            }
            Operation::CollapseEdge { edge: edge @ [start, end], intersection } => {
                let Some(place) = self.rounded(contours, edge, intersection) else { return false };
                let is_near = contours.is_within_tolerance(first, last, [from, place, to]);
                // The next tile may have ground all along a border, so the new vertex must be near a sample of a wall.
                let is_wall = |vertex: VertexId| contours[vertex].boundary == Boundary::Wall;
                let walls = [if is_wall(first) { first } else { start }, if is_wall(end) { last } else { end }];
                let sample = is_near.then(|| contours.sample_for(walls, place)).flatten();
                let Some(sample) = sample.filter(|_| contours.is_detour_clear([first, start, end], place)) else {
                    return false;
                };
                contours.remove(start);
                contours.move_vertex(end, place, sample);
            }
        }
        true
    }
}
