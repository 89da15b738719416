//! Finds the closed surfaces (shells) in a triangle soup, by union-find over faces.
//!
//! Corners are welded by position, and faces are joined across their edges. A manifold edge joins its two faces. At a
//! non-manifold edge, as where boxes touch, the faces are sorted radially, and each is joined to the face that bounds
//! the same wedge of solid.

use rustc_hash::FxHashMap;

use super::face::{Face, ROUNDING, position_key};
use crate::disjoint_sets::DisjointSets;
use crate::geometry::{Point, Vector3};

/// The indices of the faces of each closed surface. A duplicate of another face belongs to no surface.
pub(super) fn closed_shells(faces: &[Face]) -> Vec<Vec<u32>> {
    let mut soup = Soup::weld(faces);
    let mut sets = DisjointSets::new(faces.len());
    let join = |sets: &mut DisjointSets, a: HalfEdge, b: HalfEdge| _ = sets.join(a.face() as u32, b.face() as u32);
    let mut non_manifold = Vec::new();
    let (mut edges, starts) = soup.half_edges();
    for range in starts.windows(2) {
        let at_vertex = &mut edges[range[0] as usize..range[1] as usize];
        at_vertex.sort_unstable();
        for edge in at_vertex.chunk_by(|a, b| a.high == b.high) {
            match *edge {
                [only] => soup.is_open[only.face()] = true,
                [a, b] if soup.is_ascending(a) != soup.is_ascending(b) => join(&mut sets, a, b),
                _ => match soup.without_duplicates(edge) {
                    edge if edge.len() == 2 && soup.balance(&edge) == 0 => join(&mut sets, edge[0], edge[1]),
                    edge => non_manifold.push(edge),
                },
            }
        }
    }

    // Non-manifold edges are paired against the patches that the manifold edges made, and joined only afterwards, so
    // their order does not matter.
    let mut pairs = Vec::new();
    for mut edge in non_manifold {
        // A patch with as many half-edges in each direction is already closed along this edge. Leaving it out keeps
        // overlapping boxes apart.
        edge.sort_by_cached_key(|half| sets.root(half.face() as u32));
        let patches = edge.chunk_by(|a, b| sets.root(a.face() as u32) == sets.root(b.face() as u32));
        let rest: Vec<_> = patches.filter(|patch| soup.balance(patch) != 0).flatten().copied().collect();
        soup.pair_by_angle(rest, &mut pairs);
    }
    for [a, b] in pairs {
        join(&mut sets, a, b);
    }

    let roots: Vec<_> = (0..faces.len() as u32).map(|face| sets.root(face)).collect();
    for (face, &root) in roots.iter().enumerate() {
        soup.is_open[root as usize] |= soup.is_open[face];
    }
    let mut closed: Vec<_> = roots.into_iter().zip(0..).filter(|&(root, _)| !soup.is_open[root as usize]).collect();
    closed.sort_unstable();
    closed.chunk_by(|a, b| a.0 == b.0).map(|shell| shell.iter().map(|member| member.1).collect()).collect()
}

/// One side of one face. It is listed under the lower-numbered of its two vertices.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct HalfEdge {
    /// The higher-numbered of the two vertices.
    high: u32,
    /// Three times the face's index, plus the corner at which the side starts.
    start: u32,
}

impl HalfEdge {
    fn face(self) -> usize {
        self.start as usize / 3
    }

    /// Which corner of the face lies `steps` on from the start.
    fn corner(self, steps: usize) -> usize {
        (self.start as usize + steps) % 3
    }
}

struct Soup<'a> {
    faces: &'a [Face],
    /// The welded vertex numbers of each face.
    vertices: Vec<[u32; 3]>,
    vertex_count: usize,
    /// For each face, whether one of its sides has no partner.
    is_open: Vec<bool>,
}

impl<'a> Soup<'a> {
    fn weld(faces: &'a [Face]) -> Self {
        let mut numbers = FxHashMap::default();
        numbers.reserve(faces.len() / 2);
        let mut number = |corner| {
            let next = numbers.len() as u32;
            // A tuple of words hashes faster than an array does.
            let [x, y, z] = position_key(corner);
            *numbers.entry((x, y, z)).or_insert(next)
        };
        let vertices: Vec<_> = faces.iter().map(|face| face.corners.map(&mut number)).collect();
        // A face with two equal corners joins nothing. A face with three collinear corners is kept, since it may close
        // a T-junction.
        let is_open = vertices.iter().map(|&[a, b, c]| a == b || b == c || c == a).collect();
        Self { faces, vertices, vertex_count: numbers.len(), is_open }
    }

    /// All half-edges, counting-sorted by their lower vertex, and the index at which each vertex's half-edges start.
    fn half_edges(&self) -> (Vec<HalfEdge>, Vec<u32>) {
        let for_each = |visit: &mut dyn FnMut(usize, HalfEdge)| {
            for (face, &[a, b, c]) in (0..).zip(&self.vertices).filter(|&(face, _)| !self.is_open[face as usize]) {
                for (corner, from, to) in [(0, a, b), (1, b, c), (2, c, a)] {
                    visit(from.min(to) as usize, HalfEdge { high: from.max(to), start: 3 * face + corner });
                }
            }
        };
        let mut starts = vec![0_u32; self.vertex_count + 1];
        for_each(&mut |low, _| starts[low] += 1);
        for vertex in 1..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        let mut edges = vec![HalfEdge::default(); starts[self.vertex_count] as usize];
        for_each(&mut |low, half| {
            starts[low] -= 1;
            edges[starts[low] as usize] = half;
        });
        (edges, starts)
    }

    fn vertex(&self, half: HalfEdge, steps: usize) -> u32 {
        self.vertices[half.face()][half.corner(steps)]
    }

    fn position(&self, half: HalfEdge, steps: usize) -> Point {
        self.faces[half.face()].corners[half.corner(steps)]
    }

    /// Whether a half-edge runs from its lower-numbered vertex to its higher-numbered one.
    fn is_ascending(&self, half: HalfEdge) -> bool {
        self.vertex(half, 1) == half.high
    }

    /// How many more of an edge's half-edges ascend than descend. It is 0 where the faces can close.
    fn balance(&self, edge: &[HalfEdge]) -> i32 {
        edge.iter().map(|&half| if self.is_ascending(half) { 1 } else { -1 }).sum()
    }

    /// Keeps one of each set of equal faces at an edge, and marks the others open. The same face is kept at all three
    /// of its edges.
    fn without_duplicates(&mut self, edge: &[HalfEdge]) -> Vec<HalfEdge> {
        let shape = |half: HalfEdge| (self.is_ascending(half), self.vertex(half, 2));
        let mut sorted = edge.to_vec();
        sorted.sort_by_key(|&half| (shape(half), self.faces[half.face()].key(), half.face()));
        let (mut kept, mut duplicates) = (Vec::new(), Vec::new());
        for equal in sorted.chunk_by(|&a, &b| shape(a) == shape(b)) {
            kept.push(equal[0]);
            duplicates.extend_from_slice(&equal[1..]);
        }
        for half in duplicates {
            self.is_open[half.face()] = true;
        }
        kept
    }

    /// Pairs the faces round a non-manifold edge like brackets: a face that runs one way along the edge opens a wedge
    /// of solid, and a face that runs the other way closes it. Unpaired faces are marked open.
    fn pair_by_angle(&mut self, edge: Vec<HalfEdge>, pairs: &mut Vec<[HalfEdge; 2]>) {
        let mut sorted_faces: Vec<_> = edge.into_iter().map(|half| (self.radial_key(half), half)).collect();
        sorted_faces.sort_by(|(a, _), (b, _)| a.angle.total_cmp(&b.angle).then((a.side, a.tip).cmp(&(b.side, b.tip))));
        let (degenerate, sorted_faces): (Vec<_>, Vec<_>) =
            sorted_faces.into_iter().partition(|(key, _)| key.angle == NO_ANGLE);

        let (mut opened, mut closers) = (Vec::new(), Vec::new());
        for (key, half) in sorted_faces {
            if key.side == WedgeSide::Opens {
                opened.push(half);
            } else if let Some(opener) = opened.pop() {
                pairs.push([opener, half]);
            } else {
                closers.push(half);
            }
        }
        // The faces left over pair across the angle's wrap-around. Degenerate faces then pair with whatever remains.
        opened.reverse();
        for (key, half) in degenerate {
            if key.side == WedgeSide::Opens { &mut opened } else { &mut closers }.push(half);
        }
        pairs.extend(opened.iter().zip(&closers).map(|(&opener, &closer)| [opener, closer]));
        let paired = opened.len().min(closers.len());
        for half in opened[paired..].iter().chain(&closers[paired..]) {
            self.is_open[half.face()] = true;
        }
    }

    fn radial_key(&self, half: HalfEdge) -> RadialKey {
        // The axis is chosen by position, since the numbers of the vertices follow the order of the input.
        let [from, to, tip] = [0, 1, 2].map(|steps| self.position(half, steps));
        let (side, ends, sign) = if position_key(from) > position_key(to) {
            (WedgeSide::Opens, [to, from], 1.0)
        } else {
            (WedgeSide::Closes, [from, to], -1.0)
        };
        let [origin, end] = ends.map(Vector3::from);
        let axis = (end - origin).unit();
        let across = axis.cross(least_parallel(axis)).unit();
        let offset = Vector3::from(tip) - origin;
        let (x, y) = (offset.dot(across), offset.dot(axis.cross(across)));
        // Tilting each face slightly into its own solid puts coincident faces in the right order, however they were
        // rounded.
        let tilt = (ROUNDING / (x * x + y * y).sqrt()).min(0.05) * sign;
        let angle = if self.faces[half.face()].has_area() { libm::atan2(y + tilt * x, x - tilt * y) } else { NO_ANGLE };
        RadialKey { angle, side, tip: position_key(tip) }
    }
}

/// The angle of a degenerate face, which has no direction from the edge.
const NO_ANGLE: f64 = f64::INFINITY;

/// Which side of a wedge of solid a face is, going round an edge by increasing angle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum WedgeSide {
    /// The solid lies towards smaller angles.
    Closes,
    /// The solid lies towards greater angles.
    Opens,
}

/// A face's position in the radial order round an edge.
struct RadialKey {
    angle: f64,
    side: WedgeSide,
    /// The key of the corner that is not on the edge, to break ties.
    tip: [u32; 3],
}

/// A coordinate axis that is far from parallel to the unit vector `axis`.
fn least_parallel(axis: Vector3) -> Vector3 {
    if axis.x.abs() < 0.5 { Vector3::new(1.0, 0.0, 0.0) } else { Vector3::new(0.0, 1.0, 0.0) }
}
