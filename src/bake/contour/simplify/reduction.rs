//! The two reductions that take a vertex out of a contour: vertex removal and edge collapse. At a wall, both only
//! remove ground.
//!
//! A *junction* is a vertex where a seam ends at a wall. An edge collapse may slide a junction along its seam, in both
//! regions at once. Otherwise the junction would pin the wall in a notch of its staircase.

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
    CollapseEdge { edge: [VertexId; 2], intersection: Vector, junction: Option<Junction> },
}

/// The vertices of a junction in its two regions.
#[derive(Clone, Copy)]
struct Junction {
    own: VertexId,
    other: VertexId,
}

impl Junction {
    /// The junction at a vertex between a wall and a seam, if the region across the seam has a wall there too.
    fn at(contours: &LinkedContours<'_>, own: VertexId) -> Option<Self> {
        let (other, wall) = if contours[own].boundary == Boundary::Wall {
            let other = contours[contours[own].previous].twin;
            (other, contours[other].previous)
        } else {
            let other = contours[contours[own].twin].next;
            (other, other)
        };
        (contours[wall].boundary == Boundary::Wall).then_some(Self { own, other })
    }

    /// Whether moving the junction to `place` leaves the other region's corner convex, and adds no ground at its wall.
    fn suits_other(self, contours: &LinkedContours<'_>, place: Xy) -> bool {
        let corner = &contours[self.other];
        let [before, after] = [corner.previous, corner.next].map(|vertex| contours[vertex].place);
        let [from, to] = if corner.boundary == Boundary::Wall { [place, after] } else { [before, place] };
        cross(before, place, after) > 0 && cross(from, to, corner.place) <= 0
    }

    /// Whether both edges at `place` are within tolerance in each region. `ends` are the far ends of the edges in the
    /// junction's own region. A junction keeps its samples, so the tolerance also limits how far it slides.
    fn is_within_tolerance(self, contours: &LinkedContours<'_>, ends: [VertexId; 2], place: Xy) -> bool {
        let other_ends = [contours[self.other].previous, contours[self.other].next];
        [(self.own, ends), (self.other, other_ends)].into_iter().all(|(vertex, [first, last])| {
            contours.is_within_tolerance(first, vertex, [contours[first].place, place])
                && contours.is_within_tolerance(vertex, last, [place, contours[last].place])
        })
    }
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
    /// reflex vertex. At a convex vertex the neighbour shrinks, and may then be a border edge or a seam.
    fn collapse_edge(contours: &LinkedContours<'_>, vertex: VertexId) -> Option<Self> {
        if contours[vertex].is_removed() || contours[vertex].boundary != Boundary::Wall || is_triangle(contours, vertex)
        {
            return None;
        }
        let (first, second) = (contours[vertex].previous, contours[vertex].next);
        let last = contours[second].next;
        let [a, b, c, d] = [first, vertex, second, last].map(|vertex| contours[vertex].place);
        let (b_is_reflex, c_is_reflex) = (cross(a, b, c) < 0, cross(b, c, d) < 0);
        let may_move = |boundary, is_reflex: bool| boundary == Boundary::Wall || !is_reflex;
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

        let junction = match (arriving, leaving) {
            (Boundary::Portal { .. }, _) => Some(Junction::at(contours, vertex)?),
            (_, Boundary::Portal { .. }) => Some(Junction::at(contours, second)?),
            _ => None,
        };
        let intersection = a.real() + (b - a).real() * along_first;
        let cost = cross(a, b, c) + cross(a, c, d) + (d - a).real().cross(intersection - a.real()) as i64;
        let operation = Operation::CollapseEdge { edge: [vertex, second], intersection, junction };
        Some(Self { cost, first, last, operation })
    }

    /// The lattice point near `intersection` that removes the least ground, and leaves no old vertex on the ground's
    /// side of the new walls.
    fn rounded(
        &self,
        contours: &LinkedContours<'_>,
        [start, end]: [VertexId; 2],
        intersection: Vector,
        junction: Option<Junction>,
    ) -> Option<Xy> {
        let [a, b, c, d] = [self.first, start, end, self.last].map(|vertex| contours[vertex].place);
        let (b_is_reflex, c_is_reflex) = (cross(a, b, c) < 0, cross(b, c, d) < 0);
        let behind = |area: i64, edge: VertexId| match contours[edge].boundary {
            Boundary::Wall => area <= 0,
            Boundary::Border(_) => area == 0,
            Boundary::Portal { .. } => true,
        };
        // A contour of four vertices becomes a triangle, which could turn inside out without crossing any edge.
        let winding = (contours[self.last].next == self.first).then(|| (cross(a, b, c) + cross(a, c, d)).signum());
        let is_valid = |&place: &Xy| {
            behind(cross(a, place, b), self.first)
                && behind(cross(place, d, c), end)
                && (place - a).dot(b - a) > 0
                && (place - d).dot(c - d) > 0
                && (b_is_reflex || cross(place, d, b) <= 0)
                && (c_is_reflex || cross(a, place, c) <= 0)
                && cross(a, b, c) + cross(a, c, d) + cross(a, d, place) >= 0
                && winding.is_none_or(|winding| cross(a, place, d).signum() == winding)
                && TILE_SQUARE.contains(place)
                && junction.is_none_or(|junction| cross(a, place, d) > 0 && junction.suits_other(contours, place))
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

    /// The vertex of another region that the reduction moves.
    pub fn moved_across_seam(&self) -> Option<VertexId> {
        let Operation::CollapseEdge { junction, .. } = self.operation else { return None };
        junction.map(|junction| junction.other)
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
            Operation::CollapseEdge { edge: edge @ [start, end], intersection, junction: Some(junction) } => {
                let Some(place) = self.rounded(contours, edge, intersection, Some(junction)) else { return false };
                let Junction { own, other } = junction;
                if !junction.is_within_tolerance(contours, [first, last], place)
                    || !contours.is_detour_clear([first, start, end], place)
                    || !contours.is_detour_clear([contours[other].previous, other], place)
                {
                    return false;
                }
                let sample = contours[own].sample;
                contours.remove(start);
                contours.move_vertex(end, place, sample);
                contours.move_vertex(other, place, contours[other].sample);
            }
            Operation::CollapseEdge { edge: edge @ [start, end], intersection, junction: None } => {
                let Some(place) = self.rounded(contours, edge, intersection, None) else { return false };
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

#[cfg(test)]
mod tests {
    use super::super::samples::Samples;
    use super::*;
    use crate::bake::config::Config;
    use crate::bake::contour::trace::RawContour;
    use crate::bake::region_id::RegionId;
    use crate::bake::voxel::CompactHeightfield;
    use crate::settings::Settings;

    #[test]
    fn no_collapse_turns_a_sliver_of_four_vertices_inside_out() {
        let config = Config::new(&Settings::default());
        let (compact, mut collapses) = (CompactHeightfield::new(&config), 0);
        let (tip, base) = (Xy::new(3008, 8832), Xy::new(4121, 3526));
        let near_base = || (-4..5).flat_map(|x| (-9..10).map(move |y| base + Xy::new(x, y)));
        for [a, b, c, d] in near_base().flat_map(|b| near_base().map(move |c| [tip, base, b, c])) {
            // A quadrilateral is simple and anticlockwise if a diagonal cuts it into two anticlockwise triangles.
            if cross(a, b, c).min(cross(a, c, d)) <= 0 && cross(b, c, d).min(cross(b, d, a)) <= 0 {
                continue;
            }
            let vertices = [a, b, c, d].map(|place| (place, Boundary::Wall)).to_vec();
            let raw = [RawContour { region: RegionId::new(0), vertices }];
            let contours = LinkedContours::new(&raw, Samples::new(&compact, &config), 0.0);
            for reduction in contours.vertices().filter_map(|vertex| Reduction::collapse_edge(&contours, vertex)) {
                let Operation::CollapseEdge { edge, intersection, .. } = reduction.operation else { continue };
                let Some(place) = reduction.rounded(&contours, edge, intersection, None) else { continue };
                let [first, last] = reduction.ends().map(|end| contours[end].place);
                assert!(cross(first, place, last) > 0, "{:?} gets {place:?}", [a, b, c, d]);
                collapses += 1;
            }
        }
        assert!(collapses > 500, "{collapses}");
    }
}
