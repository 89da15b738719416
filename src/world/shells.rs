//! Finds the closed surfaces in a soup of triangles.
//!
//! Corners are welded by position, and faces are joined across their edges. An edge with two faces joins them. Where
//! more meet, as where boxes touch, each face is joined to the one that bounds the same wedge of matter.

use rustc_hash::FxHashMap;

use super::face::{Face, ROUNDING, position_key};
use crate::disjoint_sets::DisjointSets;
use crate::geometry::{Point, Vector3};

/// The indices of the faces of each closed surface. Faces that repeat another are in none.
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

    // Every crowded edge is judged by the patches that the plain edges made, so their order does not matter.
    let mut pairs = Vec::new();
    for mut edge in non_manifold {
        // A patch that arrives at the edge and also leaves it needs no partner. This keeps overlapping boxes apart.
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

/// One side of one face, filed under the lower of its two vertices.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct HalfEdge {
    high: u32,
    /// Three times the face, plus the corner at which the side starts.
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
            // As words, which hash faster than an array does.
            let [x, y, z] = position_key(corner);
            *numbers.entry((x, y, z)).or_insert(next)
        };
        let vertices: Vec<_> = faces.iter().map(|face| face.corners.map(&mut number)).collect();
        // A face with two corners in one place joins nothing. One with three in a line may close a T-junction.
        let is_open = vertices.iter().map(|&[a, b, c]| a == b || b == c || c == a).collect();
        Self { faces, vertices, vertex_count: numbers.len(), is_open }
    }

    /// All half-edges in the order of their lower vertices, and where those of each vertex start.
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

    /// Whether it runs from its lower vertex to its higher one.
    fn is_ascending(&self, half: HalfEdge) -> bool {
        self.vertex(half, 1) == half.high
    }

    fn balance(&self, edge: &[HalfEdge]) -> i32 {
        edge.iter().map(|&half| if self.is_ascending(half) { 1 } else { -1 }).sum()
    }

    /// Keeps one of each set of equal faces: the same one at all three of their edges.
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

    /// Going round the edge, a face that runs one way opens a wedge of matter and one that runs the other closes it.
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
        // What is left pairs across the angle's origin; faces with no area take whatever remains after that.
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
        // Leaning each face into its own matter puts faces that touch in the right order, however they were rounded.
        let tilt = (ROUNDING / (x * x + y * y).sqrt()).min(0.05) * sign;
        let angle = if self.faces[half.face()].has_area() { libm::atan2(y + tilt * x, x - tilt * y) } else { NO_ANGLE };
        RadialKey { angle, side, tip: position_key(tip) }
    }
}

const NO_ANGLE: f64 = f64::INFINITY;

/// Which side of a wedge of solid a face is, going round an edge by increasing angle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum WedgeSide {
    /// The solid lies towards smaller angles.
    Closes,
    /// The solid lies towards greater angles.
    Opens,
}

/// How a face stands on an edge.
struct RadialKey {
    angle: f64,
    side: WedgeSide,
    /// The key of the corner that is not on the edge, to break ties.
    tip: [u32; 3],
}

fn least_parallel(axis: Vector3) -> Vector3 {
    if axis.x.abs() < 0.5 { Vector3::new(1.0, 0.0, 0.0) } else { Vector3::new(0.0, 1.0, 0.0) }
}
