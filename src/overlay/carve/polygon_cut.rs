//! One baked polygon, what is to be cut into it, and the convex pieces that come of that.

use super::pinches::margin_of;
use super::snap_rounding::{Pixels, Stroke};
use crate::area::Area;
use crate::disjoint_sets::DisjointSets;
use crate::geometry::{
    MAX_CORNERS, Partition, Rect, Triangulation, Vector, Width, Xy, is_convex, lies_inside, part_inside, sides,
};
use crate::mesh::{Edge, PlacedEdge};
use crate::overlay::placed_shape::Footprint;

/// An outline is left out where it runs this many units inside another, so a heap costs little more than its rim.
const BURIED: f64 = 3.0;
/// No place outside an outline is this deep inside it after rounding.
const DEEP: f64 = 1.5;

#[derive(Default)]
pub(crate) struct Job<'a> {
    /// Those that cover it, the oldest first, each with its area unless it is an obstacle's.
    pub footprints: Vec<(&'a Footprint, Option<Area>)>,
    /// Each with its width: `SHUT` has an obstacle on its left, and `OPEN` bounds a volume.
    pub strokes: Vec<(Stroke, Width)>,
}

/// A straight stretch of a baked polygon's edge, after rounding.
#[derive(Clone, Copy)]
pub(crate) struct Fragment {
    pub ends: [Xy; 2],
    pub edge: Edge,
}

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
    /// That of the newest volume that holds it.
    pub area: Option<Area>,
    pub is_blocked: bool,
}

impl Job<'_> {
    /// Adds the sides of its blots, as far as they meet `rect` and are not buried.
    pub fn add_outlines(&mut self, rect: Rect) {
        for (index, &(footprint, area)) in self.footprints.iter().enumerate() {
            for side in sides(&footprint.outline).filter(|&side| Rect::around(side).meets(rect)) {
                let over = self.footprints.iter().enumerate().filter(|&(number, &(other, other_area))| {
                    (other_area.is_none() || (area.is_some() && number > index)) && other.rect.meets(Rect::around(side))
                });
                let mut bare = vec![[0.0, 1.0]];
                for (_, (other, _)) in over {
                    if let Some([enter, leave]) = part_inside(&other.outline, side.map(Xy::real), BURIED) {
                        let parts =
                            bare.iter().flat_map(|&[first, last]| [[first, enter.min(last)], [leave.max(first), last]]);
                        bare = parts.filter(|[first, last]| first < last).collect();
                    }
                    if bare.is_empty() {
                        break;
                    }
                }
                let width = if area.is_none() { Width::SHUT } else { Width::OPEN };
                self.strokes.extend(bare.into_iter().map(|fractions| (Stroke::part(side, fractions), width)));
            }
        }
        self.strokes.sort_unstable();
        self.strokes.dedup();
    }

    /// Adds the pixels where its strokes end, cross each other, or meet the polygon's edges and vertices.
    pub fn heat(&self, edges: impl Iterator<Item = PlacedEdge> + Clone, hot: &mut Vec<Xy>) {
        let mut strokes: Vec<(Rect, Stroke)> =
            self.strokes.iter().map(|&(stroke, _)| (stroke.rect(), stroke)).collect();
        strokes.sort_unstable_by_key(|(rect, _)| rect.min.x);
        for (index, &(rect, stroke)) in strokes.iter().enumerate() {
            let others = strokes[index + 1..].iter().take_while(|(other, _)| other.min.x <= rect.max.x);
            let others = others.filter(|(other, _)| other.meets(rect)).map(|&(_, other)| other);
            let others = others.chain(edges.clone().map(|edge| Stroke::whole([edge.from, edge.to])));
            hot.extend(others.filter_map(|other| stroke.crossing(other)));
            hot.extend(edges.clone().map(|edge| edge.from).filter(|&vertex| stroke.meets(vertex)).chain(stroke.ends));
        }
    }

    /// Cuts up the polygon that has these `edges`, and this `ring` after rounding.
    pub fn pieces(&self, edges: &[[Xy; 2]], ring: &[Fragment], pixels: &Pixels) -> Result<Vec<Piece>, String> {
        let rect = Rect::around(edges.iter().map(|edge| edge[0]));
        let is_near =
            |point: &Xy| edges.iter().all(|&[from, to]| (to - from).cross(*point - from) >= -margin_of([from, to]));
        let mut cuts = Vec::new();
        for &(stroke, width) in &self.strokes {
            let points = pixels.on(stroke, rect);
            cuts.extend(
                points.windows(2).filter(|pair| pair.iter().all(is_near)).map(|pair| (width, [pair[0], pair[1]])),
            );
        }
        cuts.sort_unstable();
        cuts.dedup();
        let mut pieces = partition(ring, &cuts)?;

        // An obstacle's walls part the pieces into regions, each of which is wholly inside or wholly outside.
        let is_wall = |ends: [Xy; 2]| cuts.binary_search(&(Width::SHUT, ends)).is_ok();
        let mut regions = DisjointSets::new(pieces.len());
        for (index, piece) in pieces.iter().enumerate() {
            for &Side { ends: ends @ [from, to], beyond, .. } in &piece.sides {
                if let Beyond::Piece(other) = beyond
                    && !is_wall(ends)
                    && !is_wall([to, from])
                {
                    regions.join(index as u32, other as u32);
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
            is_blocked[regions.root(index) as usize] |= piece.sides.iter().any(|side| is_wall(side.ends))
                || self.footprints.iter().any(|&(footprint, area)| area.is_none() && holds(footprint, DEEP));
            piece.area =
                self.footprints.iter().rev().find_map(|&(footprint, area)| area.filter(|_| holds(footprint, 0.0)));
        }
        (0..).zip(&mut pieces).for_each(|(index, piece)| piece.is_blocked = is_blocked[regions.root(index) as usize]);
        Ok(pieces)
    }
}

/// The convex pieces of a ring that have the cuts among their edges.
fn partition(ring: &[Fragment], cuts: &[(Width, [Xy; 2])]) -> Result<Vec<Piece>, String> {
    let piece = |sides| Piece { sides, area: None, is_blocked: false };
    let is_one_piece = cuts.is_empty()
        && (3..=MAX_CORNERS).contains(&ring.len())
        && sides(ring).all(|[a, b]| is_convex(a.ends[0], a.ends[1], b.ends[1]));
    if is_one_piece {
        let sides =
            ring.iter().map(|&Fragment { ends, edge }| Side { ends, beyond: Beyond::Edge(edge), width: Width::OPEN });
        return Ok(vec![piece(sides.collect())]);
    }
    // Where a thin polygon has been pressed flat, its ring runs there and back.
    let mut backwards: Vec<[Xy; 2]> = ring.iter().map(|fragment| [fragment.ends[1], fragment.ends[0]]).collect();
    backwards.sort_unstable();
    let outline = ring.iter().filter(|fragment| backwards.binary_search(&fragment.ends).is_err());
    let outline: Vec<_> = outline.map(|fragment| (fragment.ends, fragment.edge)).collect();
    if outline.is_empty() {
        return Ok(Vec::new());
    }
    let mut triangulation = Triangulation::new(outline.iter().copied(), |_| 0)?;
    for &(width, ends) in cuts {
        triangulation.add_cut(ends, if width == Width::SHUT { Width::OPEN } else { width })?;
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
