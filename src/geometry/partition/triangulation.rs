//! The constrained Delaunay triangulation of the ground within an outline, computed by `spade`.

use spade::handles::{FixedFaceHandle, FixedVertexHandle, InnerTag};
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, PositionInTriangulation, Triangulation as _};

use crate::geometry::lattice::{Xy, cross};
use crate::geometry::width::Width;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Vertex {
    pub place: Xy,
    pub z: i32,
}

impl HasPosition for Vertex {
    type Scalar = f64;
    fn position(&self) -> Point2<f64> {
        Point2::new(self.place.x.into(), self.place.y.into())
    }
}

/// A directed edge of the outline stores what lies across it. An undirected edge that is part of a pinch stores the
/// pinch's width.
type Cdt<B> = ConstrainedDelaunayTriangulation<Vertex, Option<B>, Option<Width>>;
pub(crate) type Face = FixedFaceHandle<InnerTag>;

/// Sorts places into a biased randomised insertion order (Amenta, Choi and Rote, 2003): rounds that grow eightfold,
/// each along a Z-order curve. An insertion then takes a short walk and few flips. Places of one world never tie.
fn insertion_rank(place: Xy) -> u64 {
    let spread = |coordinate: i32| {
        let steps = [(16, 0x0000_FFFF_0000_FFFF), (8, 0x00FF_00FF_00FF_00FF), (4, 0x0F0F_0F0F_0F0F_0F0F)];
        let steps = steps.into_iter().chain([(2, 0x3333_3333_3333_3333), (1, 0x5555_5555_5555_5555)]);
        steps.fold(u64::from(coordinate.cast_unsigned() % (1 << 30)), |bits, (shift, mask)| {
            (bits | bits << shift) & mask
        })
    };
    let curve = spread(place.x) | spread(place.y) << 1;
    let rarity = curve.wrapping_mul(0x9E37_79B9_7F4A_7C15).leading_zeros() / 3;
    u64::from(7_u32.saturating_sub(rarity)) << 60 | curve
}

/// `B` describes what lies across an edge of the outline.
pub(crate) struct Triangulation<B> {
    pub cdt: Cdt<B>,
    /// Twice the area within the outline.
    double_area: i64,
}

impl<B: Copy> Triangulation<B> {
    /// Triangulates an outline. Each of its `edges` has the ground on its left, and `height` gives each vertex its Z.
    pub fn new(
        edges: impl ExactSizeIterator<Item = ([Xy; 2], B)> + Clone,
        height: impl Fn(Xy) -> i32,
    ) -> Result<Self, String> {
        let mut this = Self {
            cdt: Cdt::with_capacity(edges.len(), 3 * edges.len(), 2 * edges.len()),
            double_area: edges.clone().map(|([from, to], _)| from.cross(to)).sum(),
        };
        let mut handles = Vec::with_capacity(edges.len());
        for ([from, _], _) in edges.clone() {
            handles.push((from, this.insert(Vertex { place: from, z: height(from) })?));
        }
        handles.sort_unstable();
        let handle = |place| handles.binary_search_by_key(&place, |entry| entry.0).map(|found| handles[found].1);
        for (ends, boundary) in edges {
            let [Ok(from), Ok(to)] = ends.map(handle) else {
                return Err("an outline is not closed".into());
            };
            let pieces = this.cdt.try_add_constraint(from, to);
            if pieces.is_empty() {
                return Err("two outlines cross".into());
            }
            for piece in pieces {
                *this.cdt.directed_edge_data_mut(piece) = Some(boundary);
            }
        }
        Ok(this)
    }

    pub fn insert(&mut self, vertex: Vertex) -> Result<FixedVertexHandle, String> {
        self.cdt.insert(vertex).map_err(|error| error.to_string())
    }

    /// Constrains the segment between two existing vertices to be an edge of at most `width`.
    ///
    /// Does nothing if either end is not a vertex, or if the segment crosses another pinch. Skipping is safe: of two
    /// pinches that cross, each is bypassed by a narrower one, which has been added already.
    pub fn add_pinch(&mut self, ends: [Xy; 2], width: Width) {
        let [from, to] =
            ends.map(|place| self.cdt.locate_vertex(Vertex { place, z: 0 }.position()).map(|vertex| vertex.fix()));
        if let Some((from, to)) = from.zip(to) {
            self.constrain(from, to, width);
        }
    }

    /// Like [`Self::add_pinch`] for each cut, but inserts the ends as vertices. No cut may cross another, or the outline.
    /// The result does not depend on the order of the cuts.
    pub fn add_cuts(&mut self, cuts: impl Iterator<Item = ([Xy; 2], Width)>) -> Result<(), String> {
        let (mut ends, mut edges) = (Vec::new(), Vec::new());
        for (places, width) in cuts {
            ends.extend([0, 1].map(|end| (insertion_rank(places[end]), places[end], 2 * edges.len() + end)));
            edges.push(([FixedVertexHandle::from_index(0); 2], width));
        }
        ends.sort_unstable_by_key(|end| end.0);
        for same in ends.chunk_by(|a, b| a.0 == b.0) {
            let handle = self.insert(Vertex { place: same[0].1, z: 0 })?;
            same.iter().for_each(|&(_, _, end)| edges[end / 2].0[end % 2] = handle);
        }
        edges.sort_unstable_by_key(|&([from, to], _)| (from.index() as u64) << 32 | to.index() as u64);
        edges.into_iter().for_each(|([from, to], width)| self.constrain(from, to, width));
        Ok(())
    }

    fn constrain(&mut self, from: FixedVertexHandle, to: FixedVertexHandle, width: Width) {
        for piece in self.cdt.try_add_constraint(from, to) {
            let known = self.cdt.undirected_edge_data_mut(piece.as_undirected()).data_mut();
            *known = Some(known.map_or(width, |known| known.min(width)));
        }
    }

    pub fn corners(&self, face: Face) -> [Vertex; 3] {
        self.cdt.face(face).vertices().map(|vertex| *vertex.data())
    }

    /// The interpolated height at a place. `None` at a vertex, on a constrained edge, or outside all triangles.
    pub fn height_within(&self, place: Xy) -> Option<f64> {
        let face = match self.cdt.locate(Vertex { place, z: 0 }.position()) {
            PositionInTriangulation::OnFace(face) => face,
            PositionInTriangulation::OnEdge(edge) if !self.cdt.is_constraint_edge(edge.as_undirected()) => {
                self.cdt.directed_edge(edge).face().as_inner()?.fix()
            }
            _ => return None,
        };
        let [a, b, c] = self.corners(face);
        let terms =
            [(a, b, c), (b, c, a), (c, a, b)].map(|(own, b, c)| i64::from(own.z) * cross(place, b.place, c.place));
        Some(terms.iter().sum::<i64>() as f64 / cross(a.place, b.place, c.place) as f64)
    }

    /// The triangles within the outline, found by flood fill from its edges. Fails unless their areas sum to exactly
    /// the outline's.
    pub fn inside(&self) -> Result<Vec<Face>, String> {
        let mut is_inside = vec![false; self.cdt.num_all_faces()];
        let mut faces = Vec::new();
        let mut entries: Vec<_> = self.cdt.directed_edges().filter(|edge| edge.data().is_some()).collect();
        while let Some(entry) = entries.pop() {
            let face = entry.face().as_inner().ok_or("an outline is inside out")?;
            if !std::mem::replace(&mut is_inside[face.fix().index()], true) {
                faces.push(face.fix());
                entries.extend(
                    face.adjacent_edges().into_iter().filter(|edge| edge.data().is_none()).map(|edge| edge.rev()),
                );
            }
        }
        let areas = faces.iter().map(|&face| self.corners(face)).map(|[a, b, c]| cross(a.place, b.place, c.place));
        if areas.sum::<i64>() == self.double_area {
            Ok(faces)
        } else {
            Err("triangles do not fill their outline".into())
        }
    }
}
