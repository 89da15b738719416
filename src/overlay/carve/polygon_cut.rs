//! Cuts one baked polygon into convex pieces, by a constrained triangulation whose triangles are then merged.

use rustc_hash::FxHashSet;

use super::footprints::Footprints;
use super::grid::RectGrid;
use super::pinches::cross_tolerance;
use super::snap_rounding::{HotPixels, Segment};
use crate::area::Area;
use crate::disjoint_sets::DisjointSets;
use crate::geometry::{
    MAX_CORNERS, Partition, Rect, Triangulation, Vector, Width, Xy, is_convex, lies_inside, part_inside, sides,
};
use crate::mesh::{Edge, PolygonId};
use crate::overlay::placed_shape::ShapeKind;

/// An outline is left out where it runs this many lattice units inside another, so a heap of shapes costs little more
/// than its rim.
const HIDDEN_DEPTH: f64 = 3.0;
/// A place this many lattice units inside an outline is still inside after snap rounding.
const INSIDE_DEPTH: f64 = 1.5;

/// Why a segment is cut into a polygon.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CutKind {
    /// A side of an obstacle, which lies on the segment's left.
    Obstacle,
    Pinch(Width),
    /// A side of a volume.
    Volume,
}

impl CutKind {
    /// The width of the edges along the cut.
    fn width(self) -> Width {
        match self {
            Self::Obstacle => Width::SHUT,
            Self::Pinch(width) => width,
            Self::Volume => Width::OPEN,
        }
    }
}

/// Everything that is to be cut into one baked polygon.
#[derive(Default)]
pub(crate) struct PolygonCut {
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

impl PolygonCut {
    /// Adds the sides of the footprint `index` that meet `rect`, less the parts that other footprints hide on the
    /// polygon. Returns whether any part was left.
    pub(super) fn add_outline(
        &mut self,
        polygon: PolygonId,
        rect: Rect,
        footprints: &Footprints,
        index: usize,
    ) -> bool {
        let ((footprint, kind), count) = (footprints.all[index], self.segments.len());
        let cut = if kind == ShapeKind::Obstacle { CutKind::Obstacle } else { CutKind::Volume };
        // An obstacle hides any outline, and a volume hides those of older volumes.
        let over = |rect| {
            footprints.meeting(rect).filter(move |&(number, other, other_kind)| {
                let is_over = other_kind == ShapeKind::Obstacle || (kind != ShapeKind::Obstacle && number > index);
                is_over && number != index && other.covers(polygon)
            })
        };
        let (is_alone, mut hidden) = (over(footprint.rect).next().is_none(), Vec::new());
        'sides: for side in sides(&footprint.outline).filter(|&side| Rect::around(side).meets(rect.widened(1))) {
            hidden.clear();
            if !is_alone {
                for (_, other, _) in over(Rect::around(side)) {
                    match part_inside(&other.outline, side.map(Xy::real), HIDDEN_DEPTH) {
                        Some([0.0, 1.0]) => continue 'sides,
                        part => hidden.extend(part),
                    }
                }
                hidden.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
            }
            let mut reached = 0.0;
            for &[enter, leave] in hidden.iter().chain(&[[1.0; 2]]) {
                self.segments.extend((reached < enter).then(|| (Segment::part(side, [reached, enter]), cut)));
                reached = leave.max(reached);
            }
        }
        self.segments.len() > count
    }

    /// Adds the pixels where the segments end, cross each other, or meet the edges and the `corners` of the polygon.
    pub fn add_hot_pixels(&self, corners: &[Xy], hot: &mut Vec<Xy>) {
        let rects: Vec<Rect> = self.segments.iter().map(|(segment, _)| segment.rect()).collect();
        hot.extend(self.segments.iter().flat_map(|(segment, _)| segment.ends));
        for edge in sides(corners).map(Segment::whole) {
            let near = self.segments.iter().zip(&rects).filter(|(_, rect)| rect.meets(edge.rect()));
            for ((segment, _), _) in near {
                hot.extend(segment.crossing(edge));
                hot.extend(segment.meets(edge.ends[0]).then_some(edge.ends[0]));
            }
        }
        if rects.len() > 1 {
            RectGrid::new(Rect::around(corners.iter().copied()), rects)
                .for_pairs(|first, second| hot.extend(self.segments[first].0.crossing(self.segments[second].0)));
        }
    }

    /// Cuts up a polygon. `corners` are its baked vertices, and `ring` is its edges after snap rounding.
    pub(super) fn pieces(
        &self,
        polygon: PolygonId,
        corners: &[Xy],
        ring: &[Fragment],
        pixels: &HotPixels,
        footprints: &Footprints,
    ) -> Result<Vec<Piece>, String> {
        let rect = Rect::around(corners.iter().copied());
        let is_near = |point: &Xy| {
            sides(corners).all(|[from, to]| (to - from).cross(*point - from) >= -cross_tolerance([from, to]))
        };
        let (mut cuts, mut points) = (Vec::with_capacity(self.segments.len()), Vec::new());
        for &(segment, kind) in &self.segments {
            pixels.route(segment, rect, &mut points);
            let inside = points.windows(2).filter(|pair| pair.iter().all(is_near));
            cuts.extend(inside.map(|pair| (kind, [pair[0], pair[1]])));
        }
        let mut pieces = partition(ring, &cuts)?;

        // The obstacles' walls divide the pieces into groups, each wholly inside or wholly outside the obstacles.
        let walls: FxHashSet<[Xy; 2]> =
            cuts.iter().filter_map(|&(kind, ends)| (kind == CutKind::Obstacle).then_some(ends)).collect();
        let mut groups = DisjointSets::new(pieces.len());
        for (index, piece) in pieces.iter_mut().enumerate() {
            for side in &mut piece.sides {
                if side.width == Width::SHUT {
                    // The side becomes a wall later, if the piece beyond is dropped as blocked.
                    (side.width, piece.is_blocked) = (Width::OPEN, piece.is_blocked || walls.contains(&side.ends));
                } else if let Beyond::Piece(other) = side.beyond {
                    groups.join(index as u32, other as u32);
                }
            }
        }
        let mut is_blocked = vec![false; pieces.len()];
        for (index, piece) in (0..).zip(&mut pieces) {
            let sum = piece.sides.iter().fold(Vector::default(), |sum, side| sum + side.ends[0].real());
            let (middle, is_blocked) =
                (sum * (1.0 / piece.sides.len() as f64), &mut is_blocked[groups.root(index) as usize]);
            *is_blocked = *is_blocked
                || piece.is_blocked
                || footprints
                    .obstacles(Rect::around([middle.round()]))
                    .any(|it| it.covers(polygon) && lies_inside(&it.outline, middle, INSIDE_DEPTH));
            piece.area =
                (footprints.has_volumes && !*is_blocked).then(|| footprints.area_at(polygon, middle)).flatten();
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
    triangulation.add_cuts(cuts.iter().map(|&(kind, ends)| (ends, kind.width())))?;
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
