//! The contours of a tile during simplification, and the geometric tests that a reduction must pass.

use super::edge_grid::EdgeGrid;
use super::ids::{ContourId, SampleId, VertexId};
use super::samples::Samples;
use crate::bake::contour::contour_set::{Boundary, ContourEdge, TILE_SQUARE};
use crate::bake::contour::trace::RawContour;
use crate::bake::grid::SQUARE;
use crate::bake::region_id::RegionId;
use crate::geometry::{CELL, Rect, Xy, cross, is_on_segment, lattice_point_right_of, segments_cross};

/// A contour vertex, and the edge that starts at the vertex.
#[derive(Clone, Copy)]
pub(super) struct ContourVertex {
    pub place: Xy,
    pub previous: VertexId,
    pub next: VertexId,
    pub boundary: Boundary,
    /// For a seam edge, the vertex of the other region at which the reversed edge starts.
    pub twin: VertexId,
    /// [`RegionId::NONE`] once the vertex is removed.
    region: RegionId,
    contour: ContourId,
    /// The sample at or nearest to the vertex.
    pub sample: SampleId,
}

/// What the grid holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Indexed {
    /// The place of each vertex. That is enough for the first pass, which only removes vertices.
    Vertices,
    /// The bounding rectangle of each edge.
    Edges,
}

/// Contours as circular doubly linked lists, with the samples that limit how far the contours may move.
pub(super) struct LinkedContours<'a> {
    vertices: Vec<ContourVertex>,
    samples: Samples<'a>,
    grid: EdgeGrid,
    indexed: Indexed,
}

impl std::ops::Index<VertexId> for LinkedContours<'_> {
    type Output = ContourVertex;
    fn index(&self, index: VertexId) -> &ContourVertex {
        &self.vertices[index.index()]
    }
}

impl ContourVertex {
    pub fn is_removed(&self) -> bool {
        self.region == RegionId::NONE
    }
}

/// Whether a vertex is the inner corner of a notch in a wall, one square deep, as half of a staircase's vertices are.
/// No other contour fits in such a notch, so the vertex can be removed without checks.
fn is_notch(contour: &[(Xy, Boundary)], index: usize) -> bool {
    let Some(&[(before, _), (a, arriving), (b, leaving), (c, _), (after, _)]) =
        contour.get(index.wrapping_sub(2)..index + 3)
    else {
        return false;
    };
    (arriving, leaving) == (Boundary::Wall, Boundary::Wall)
        && (b - a).dot(b - a).min((c - b).dot(c - b)) == i64::from(SQUARE * SQUARE)
        && cross(a, b, c) > 0
        && cross(before, a, b) < 0
        && cross(b, c, after) < 0
}

impl<'a> LinkedContours<'a> {
    /// Links the raw contours. `samples` must be empty, and receives every raw vertex with the given `tolerance`.
    pub fn new(raw_contours: &[RawContour], mut samples: Samples<'a>, tolerance: f64) -> Self {
        let mut kept: Vec<ContourVertex> = Vec::new();
        for (contour, &RawContour { region, ref vertices }) in (0..).map(ContourId).zip(raw_contours) {
            let first = kept.len();
            for (index, &(place, boundary)) in vertices.iter().enumerate() {
                let sample = samples.add(contour, place.real(), tolerance, None);
                if tolerance < f64::from(SQUARE) || !is_notch(vertices, index) {
                    let (previous, next) =
                        (VertexId((kept.len() as u32).wrapping_sub(1)), VertexId(kept.len() as u32 + 1));
                    kept.push(ContourVertex {
                        place,
                        previous,
                        next,
                        boundary,
                        twin: VertexId::NONE,
                        region,
                        contour,
                        sample,
                    });
                }
            }
            let last = kept.len() - 1;
            (kept[first].previous, kept[last].next) = (VertexId(last as u32), VertexId(first as u32));
        }
        let mut contours = Self { vertices: kept, samples, grid: EdgeGrid::default(), indexed: Indexed::Vertices };
        contours.pair_seams();
        contours
    }

    /// Finds the twin of each seam edge. An edge with no twin, which tangled connections between spans can cause,
    /// becomes a wall.
    fn pair_seams(&mut self) {
        let seam = |index: VertexId| match self[index].boundary {
            Boundary::Portal { region, .. } => Some(((self[index].region, region, self.edge(index)), index)),
            _ => None,
        };
        let mut seams: Vec<_> = self.vertices().filter_map(seam).collect();
        seams.sort_unstable();
        for &((here, there, [from, to]), index) in &seams {
            match seams.binary_search_by_key(&(there, here, [to, from]), |seam| seam.0) {
                Ok(twin) => self.vertices[index.index()].twin = seams[twin].1,
                Err(_) => self.vertices[index.index()].boundary = Boundary::Wall,
            }
        }
    }

    /// Rebuilds the grid from the places of `vertices`, which must be all that remain. Buckets are `1 << shift` lattice
    /// units wide.
    pub fn index_vertices(&mut self, vertices: &[VertexId], shift: u32) {
        self.grid.reset(shift);
        for &vertex in vertices {
            self.grid.add(vertex, Rect::around([self[vertex].place]), None);
        }
    }

    /// Twice the area of the largest triangle that cannot contain another vertex. While all vertices lie on the grid of
    /// squares, that triangle is half a square, by Pick's theorem.
    pub fn empty_ear_area(&self) -> i64 {
        if self.indexed == Indexed::Edges { 0 } else { i64::from(SQUARE * SQUARE) }
    }

    pub fn vertices(&self) -> impl Iterator<Item = VertexId> {
        (0..self.vertices.len() as u32).map(VertexId).filter(|&vertex| !self[vertex].is_removed())
    }

    pub fn edge(&self, vertex: VertexId) -> [Xy; 2] {
        [self[vertex].place, self[self[vertex].next].place]
    }

    /// Replaces the samples with points one cell apart on the current contours. Each gets a tolerance of `limit`, less
    /// the error that its edge has already.
    pub fn resample(&mut self, limit: f64) {
        let earlier = self.samples.take();
        self.grid.reset(10);
        self.indexed = Indexed::Edges;
        // Vertices have only been removed so far, so the vertices of a contour are still numbered in order.
        let mut first_samples = Vec::new();
        for (index, vertex) in (0..).map(VertexId).zip(&self.vertices).filter(|(_, vertex)| !vertex.is_removed()) {
            let [before, from, to] = [vertex.previous, index, vertex.next].map(|vertex| self.vertices[vertex.index()]);
            let ends @ [start, end] = [from.place.real(), to.place.real()];
            let remaining = limit - earlier.farthest_from(ends, vertex.contour, [from.sample, to.sample]);
            let normal = |from: &ContourVertex, to: &ContourVertex| {
                (from.boundary == Boundary::Wall).then(|| (to.place - from.place).real().unit().left())
            };
            let (arriving, leaving) = (normal(&before, &from), normal(&from, &to));
            let first = self.samples.add(vertex.contour, start, remaining, Some((vertex.region, [arriving, leaving])));
            first_samples.push((index, first));
            let count =
                if let Boundary::Border(_) = vertex.boundary { 1 } else { (end - start).length() as i32 / CELL };
            for step in 1..count {
                let place = start + (end - start) * (f64::from(step) / f64::from(count));
                self.samples.add(vertex.contour, place, remaining, Some((vertex.region, [None, leaving])));
            }
        }
        for (index, sample) in first_samples {
            self.vertices[index.index()].sample = sample;
            self.grid.add(index, Rect::around(self.edge(index)), None);
        }
    }

    /// Whether the polyline through `places` is within the tolerance of every sample from vertex `first` to vertex
    /// `last`.
    pub fn is_within_tolerance<const N: usize>(&self, first: VertexId, last: VertexId, places: [Xy; N]) -> bool {
        self.samples.are_within_tolerance(
            self[first].contour,
            [self[first].sample, self[last].sample],
            places.map(Xy::real),
        )
    }

    /// The sample, between two vertices, to assign to a new vertex at `place`. `None` if `place` is out of tolerance.
    pub fn sample_for(&self, [first, last]: [VertexId; 2], place: Xy) -> Option<SampleId> {
        self.samples.nearest_within_tolerance(
            self[first].contour,
            [self[first].sample, self[last].sample],
            place.real(),
        )
    }

    /// Whether no other vertex of the region lies in the triangle of a vertex and its two neighbours. Testing vertices
    /// is enough: another edge could enter the triangle only through its open side, and so would have to end inside.
    pub fn is_ear_empty(&self, vertex: VertexId) -> bool {
        let this = &self[vertex];
        let triangle @ [a, b, c] = [self[this.previous].place, this.place, self[this.next].place];
        let (rect, sign) = (Rect::around(triangle), cross(a, b, c).signum());
        self.grid.all(rect, |other| {
            let ContourVertex { place, region, .. } = self[other];
            region != this.region
                || !rect.contains(place)
                || triangle.contains(&place)
                || [(a, b), (b, c), (c, a)].iter().any(|&(from, to)| cross(from, to, place) * sign < 0)
        })
    }

    /// Whether the consecutive edges that start at `old` can be replaced by two edges through `place`, without crossing
    /// or sweeping over another edge of the region.
    pub fn is_detour_clear<const N: usize>(&self, old: [VertexId; N], place: Xy) -> bool {
        let (first, last) = (self[old[0]].place, self.edge(old[N - 1])[1]);
        let new = [[first, place], [place, last]];
        let rect = Rect::around(old.iter().map(|&vertex| self[vertex].place).chain([place, last]));
        let is_swept = |point: Xy| {
            let sides = old.iter().map(|&vertex| self.edge(vertex)).chain(new);
            sides
                .filter(|&[a, b]| (a.y > point.y) != (b.y > point.y) && (cross(a, b, point) > 0) == (b.y > a.y))
                .count()
                % 2
                == 1
        };
        self.grid.all(rect, |other| {
            if self[other].region != self[old[0]].region || old.contains(&other) {
                return true;
            }
            let edge @ [from, to] = self.edge(other);
            !Rect::around(edge).meets(rect)
                || !(is_on_segment(place, from, to)
                    || new.iter().any(|&new| segments_cross(edge, new))
                    || (from != first
                        && from != last
                        && (new.iter().any(|&[a, b]| is_on_segment(from, a, b)) || is_swept(from))))
        })
    }

    /// Removes a vertex, and extends the previous edge to the next vertex.
    pub fn remove(&mut self, vertex: VertexId) {
        let ContourVertex { previous, next, .. } = self[vertex];
        let indexed = Rect::around(self.edge(previous));
        self.vertices[vertex.index()].region = RegionId::NONE;
        self.vertices[previous.index()].next = next;
        self.vertices[next.index()].previous = previous;
        self.reindex(previous, indexed);
    }

    pub fn move_vertex(&mut self, vertex: VertexId, place: Xy, sample: SampleId) {
        let edges = [self[vertex].previous, vertex].map(|start| (start, Rect::around(self.edge(start))));
        self.vertices[vertex.index()] = ContourVertex { place, sample, ..self[vertex] };
        edges.into_iter().for_each(|(start, indexed)| self.reindex(start, indexed));
    }

    /// Records that the edges which start at two vertices are twins.
    pub fn pair(&mut self, vertex: VertexId, twin: VertexId) {
        self.vertices[vertex.index()].twin = twin;
        self.vertices[twin.index()].twin = vertex;
    }

    fn reindex(&mut self, vertex: VertexId, indexed: Rect) {
        if self.indexed == Indexed::Edges {
            self.grid.add(vertex, Rect::around(self.edge(vertex)), Some(indexed));
        }
    }

    /// Returns the edges of each region, with walls longer than `max_wall_length` split evenly.
    pub fn into_edges(self, region_count: usize, max_wall_length: f64) -> Vec<Vec<ContourEdge>> {
        let mut regions = vec![Vec::new(); region_count];
        for vertex in self.vertices() {
            let (edge @ [from, to], boundary) = (self.edge(vertex), self[vertex].boundary);
            let whole = (to - from).real();
            let spread = (max_wall_length / 16.0).min(16.0);
            let is_long = boundary == Boundary::Wall && whole.length() > max_wall_length;
            let count = if is_long { (whole.length() / (max_wall_length - 2.0 * spread - 3.0)) as i32 + 1 } else { 1 };
            let splits = (1..count).filter_map(|step| {
                let near = from.real() + whole * (f64::from(step) / f64::from(count));
                lattice_point_right_of(edge, near, spread as i32, TILE_SQUARE).filter(|&place| {
                    cross(from, to, place) == 0
                        || (self.indexed == Indexed::Edges && self.is_detour_clear([vertex], place))
                })
            });
            regions[self[vertex].region.index()].extend(ContourEdge { from, to, boundary }.through(splits));
        }
        regions
    }
}
