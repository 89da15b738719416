//! Cuts one baked polygon into convex pieces, by a constrained triangulation whose triangles are then merged.

use super::pinches::cross_tolerance;
use super::snap_rounding::{HotPixels, Segment};
use crate::area::Area;
use crate::disjoint_sets::DisjointSets;
use crate::geometry::{
    MAX_CORNERS, Partition, Rect, Triangulation, Vector, Width, Xy, is_convex, lies_inside, part_inside, sides,
};
use crate::mesh::{Edge, PlacedEdge};
use crate::overlay::placed_shape::{Footprint, ShapeKind};

/// An outline is left out where it runs this many lattice units inside another, so a heap of shapes costs little more
/// than its rim.
const HIDDEN_DEPTH: f64 = 3.0;
/// A place this many lattice units inside an outline is still inside after snap rounding.
const INSIDE_DEPTH: f64 = 1.5;

/// Why a segment is cut into a polygon. Cuts are made in this order, the narrowest pinch first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum CutKind {
    /// A side of an obstacle, which lies on the segment's left.
    Obstacle,
    Pinch(Width),
    /// A side of a volume.
    Volume,
}

impl CutKind {
    /// The width of the edges along the cut. An obstacle's edges become walls later, when the blocked pieces are dropped.
    fn width(self) -> Width {
        if let Self::Pinch(width) = self { width } else { Width::OPEN }
    }
}

/// Everything that is to be cut into one baked polygon.
#[derive(Default)]
pub(crate) struct PolygonCut<'a> {
    /// The footprints that cover the polygon, oldest first.
    pub footprints: Vec<(&'a Footprint, ShapeKind)>,
    pub segments: Vec<(Segment, CutKind)>,
}

/// A baked polygon after it has been cut.
pub(crate) struct CutPolygon {
    /// The polygon's edges after snap rounding.
    pub ring: Vec<Fragment>,
    pub pieces: Vec<Piece>,
}

/// A straight stretch of a baked polygon's edge, after rounding.
#[derive(Clone, Copy)]
pub(crate) struct Fragment {
    pub ends: [Xy; 2],
    pub edge: Edge,
}

/// What lies across a side of a piece.
#[derive(Clone, Copy)]
pub(crate) enum Beyond {
    /// What lies across this edge of the baked polygon.
    Edge(Edge),
    /// Another piece of the same polygon.
    Piece(usize),
}

#[derive(Clone, Copy)]
pub(crate) struct Side {
    pub ends: [Xy; 2],
    pub beyond: Beyond,
    pub width: Width,
}

pub(crate) struct Piece {
    pub sides: Vec<Side>,
    /// The area of the newest volume that contains the piece.
    pub area: Option<Area>,
    pub is_blocked: bool,
}

impl PolygonCut<'_> {
    /// Adds the sides of the footprints that meet `rect`, less the parts that other footprints hide.
    pub fn add_outlines(&mut self, rect: Rect) {
        for (index, &(footprint, kind)) in self.footprints.iter().enumerate() {
            for side in sides(&footprint.outline).filter(|&side| Rect::around(side).meets(rect)) {
                let over = self.footprints.iter().enumerate().filter(|&(number, &(other, other_kind))| {
                    // An obstacle hides any outline, and a volume hides those of older volumes.

                    (other_kind == ShapeKind::Obstacle || (kind != ShapeKind::Obstacle && number > index))
                        && other.rect.meets(Rect::around(side))
                });
                let mut exposed = vec![[0.0, 1.0]];
                for (_, (other, _)) in over {
                    if let Some([enter, leave]) = part_inside(&other.outline, side.map(Xy::real), HIDDEN_DEPTH) {
                        let parts = exposed
                            .iter()
                            .flat_map(|&[first, last]| [[first, enter.min(last)], [leave.max(first), last]]);
                        exposed = parts.filter(|[first, last]| first < last).collect();
                    }
                    if exposed.is_empty() {
                        break;
                    }
                }
                let cut = if kind == ShapeKind::Obstacle { CutKind::Obstacle } else { CutKind::Volume };
                self.segments.extend(exposed.into_iter().map(|fractions| (Segment::part(side, fractions), cut)));
            }
        }
        self.segments.sort_unstable();
        self.segments.dedup();
    }

    /// Adds the pixels where the segments end, cross each other, or meet the polygon's edges and vertices.
    pub fn add_hot_pixels(&self, edges: impl Iterator<Item = PlacedEdge> + Clone, hot: &mut Vec<Xy>) {
        let mut segments: Vec<(Rect, Segment)> =
            self.segments.iter().map(|&(segment, _)| (segment.rect(), segment)).collect();
        segments.sort_unstable_by_key(|(rect, _)| rect.min.x);
        for (index, &(rect, segment)) in segments.iter().enumerate() {
            let others = segments[index + 1..].iter().take_while(|(other, _)| other.min.x <= rect.max.x);
            let others = others.filter(|(other, _)| other.meets(rect)).map(|&(_, other)| other);
            let others = others.chain(edges.clone().map(|edge| Segment::whole([edge.from, edge.to])));
            hot.extend(others.filter_map(|other| segment.crossing(other)));
            hot.extend(edges.clone().map(|edge| edge.from).filter(|&vertex| segment.meets(vertex)).chain(segment.ends));
        }
    }

    /// Cuts up a polygon. `edges` are its baked edges, and `ring` is the same edges after snap rounding.
    pub fn pieces(&self, edges: &[[Xy; 2]], ring: &[Fragment], pixels: &HotPixels) -> Result<Vec<Piece>, String> {
        let rect = Rect::around(edges.iter().map(|edge| edge[0]));
        let is_near = |point: &Xy| {
            edges.iter().all(|&[from, to]| (to - from).cross(*point - from) >= -cross_tolerance([from, to]))
        };
        let mut cuts = Vec::new();
        for &(segment, kind) in &self.segments {
            let points = pixels.on(segment, rect);
            cuts.extend(
                points.windows(2).filter(|pair| pair.iter().all(is_near)).map(|pair| (kind, [pair[0], pair[1]])),
            );
        }
        cuts.sort_unstable();
        cuts.dedup();
        let mut pieces = partition(ring, &cuts)?;

        // The obstacles' walls divide the pieces into groups, each wholly inside or wholly outside the obstacles.
        let is_wall = |ends: [Xy; 2]| cuts.binary_search(&(CutKind::Obstacle, ends)).is_ok();
        let mut groups = DisjointSets::new(pieces.len());
        for (index, piece) in pieces.iter().enumerate() {
            for &Side { ends: ends @ [from, to], beyond, .. } in &piece.sides {
                if let Beyond::Piece(other) = beyond
                    && !is_wall(ends)
                    && !is_wall([to, from])
                {
                    groups.join(index as u32, other as u32);
                }
            }
        }
        let mut is_blocked = vec![false; pieces.len()];
        for (index, piece) in (0..).zip(&mut pieces) {
            let sum = piece.sides.iter().fold(Vector::default(), |sum, side| sum + side.ends[0].real());
            let middle = sum * (1.0 / piece.sides.len() as f64);
            let pixel = middle.round();
            let holds = |footprint: &Footprint, depth| {
                footprint.rect.contains(pixel) && lies_inside(&footprint.outline, middle, depth)
            };
            is_blocked[groups.root(index) as usize] |= piece.sides.iter().any(|side| is_wall(side.ends))
                || self
                    .footprints
                    .iter()
                    .any(|&(footprint, kind)| kind == ShapeKind::Obstacle && holds(footprint, INSIDE_DEPTH));
            piece.area = self.footprints.iter().rev().find_map(|&(footprint, kind)| match kind {
                ShapeKind::Volume(area) if holds(footprint, 0.0) => Some(area),
                _ => None,
            });
        }
        (0..).zip(&mut pieces).for_each(|(index, piece)| piece.is_blocked = is_blocked[groups.root(index) as usize]);
        Ok(pieces)
    }
}

/// The convex pieces of a ring that have the cuts among their edges.
fn partition(ring: &[Fragment], cuts: &[(CutKind, [Xy; 2])]) -> Result<Vec<Piece>, String> {
    let piece = |sides| Piece { sides, area: None, is_blocked: false };
    let is_one_piece = cuts.is_empty()
        && (3..=MAX_CORNERS).contains(&ring.len())
        && sides(ring).all(|[a, b]| is_convex(a.ends[0], a.ends[1], b.ends[1]));
    if is_one_piece {
        let sides =
            ring.iter().map(|&Fragment { ends, edge }| Side { ends, beyond: Beyond::Edge(edge), width: Width::OPEN });
        return Ok(vec![piece(sides.collect())]);
    }
    // Where snap rounding has collapsed a thin polygon, its ring runs there and back. Those fragments are dropped.
    let mut backwards: Vec<[Xy; 2]> = ring.iter().map(|fragment| [fragment.ends[1], fragment.ends[0]]).collect();
    backwards.sort_unstable();
    let outline = ring.iter().filter(|fragment| backwards.binary_search(&fragment.ends).is_err());
    let outline: Vec<_> = outline.map(|fragment| (fragment.ends, fragment.edge)).collect();
    if outline.is_empty() {
        return Ok(Vec::new());
    }
    let mut triangulation = Triangulation::new(outline.iter().copied(), |_| 0)?;
    for &(kind, ends) in cuts {
        triangulation.add_cut(ends, kind.width())?;
    }
    let partition = Partition::new(&triangulation)?;
    let (firsts, numbers) = partition.polygons();
    let side = |edge: usize| {
        let half = &partition.edges[edge];
        let beyond = half.boundary.map(Beyond::Edge).or(numbers[edge ^ 1].map(Beyond::Piece));
        Ok(Side {
            ends: [half.from, partition.to(edge)],
            beyond: beyond.ok_or("a piece borders on nothing")?,
            width: half.width,
        })
    };
    firsts.into_iter().map(|first| partition.ring(first).map(side).collect::<Result<_, String>>().map(piece)).collect()
}
