//! Gathers the pieces of a tile into few sheets, so that nothing is left of Detour's own tiles and polygons.

use super::facets::Facet;
use super::heights;
use super::pieces::Piece;
use super::rims;
use crate::bake::outline::{ContourTriangulation, Heights, Sheet, triangulate};
use crate::bake::rules::Rules;
use crate::disjoint_sets::DisjointSets;
use crate::geometry::{Rect, Xy, cross, segments_cross};
use crate::mesh::{DetailTriangle, height_among};

/// The most pieces in one tile. Each may be compared with every other.
const MAX_PIECES: usize = 10_000;
/// Pieces this many lattice units apart may touch but for rounding.
const NEAR: i32 = 2;

/// The sheets of a tile, without their edges. Each piece is told its own.
pub(crate) fn sheets(pieces: &mut [Piece], facets: &[Facet<'_>], rules: &Rules) -> Result<Vec<Sheet>, String> {
    if pieces.len() > MAX_PIECES {
        return Err(format!("over {MAX_PIECES} of the file's polygons lie in it; use smaller cells"));
    }
    let shapes: Vec<_> = pieces.iter().map(|piece| Shape::new(piece, facets, rules)).collect();
    let mut groups = group(pieces, &shapes, facets, rules);
    let shapes: Vec<_> = shapes.into_iter().map(|shape| shape.heights).collect();

    let mut sheets = Vec::new();
    while let Some(mut members) = groups.pop() {
        if is_sound(pieces, &members) {
            let facet = &facets[pieces[members[0]].facet as usize];
            let triangles: Vec<_> = members.iter().flat_map(|&member| &shapes[member]).copied().collect();
            let heights = if triangles.is_empty() {
                Heights::Level(facet.lines.place(facet.polygon.corners[0], rules).1.round() as i32)
            } else {
                Heights::Triangles(triangles)
            };
            members.iter().for_each(|&member| pieces[member].sheet = Some(sheets.len() as u32));
            sheets.push(Sheet { area: facet.area, edges: Vec::new(), heights });
        } else if members.len() > 1 {
            // Recast sometimes lays one polygon over another. Halving parts them, or finds the one that is at fault.
            let half = members.split_off(members.len() / 2);
            groups.extend([half, members]);
        }
    }
    Ok(sheets)
}

/// Whether some pieces have an outline that can be filled as it is.
fn is_sound(pieces: &[Piece], members: &[usize]) -> bool {
    let edges = rims::of_group(pieces, members);
    // An edge that a vertex splits would no longer match its twin.
    let marked = |it: &ContourTriangulation| {
        spade::Triangulation::directed_edges(&it.cdt).filter(|edge| edge.data().is_some()).count()
    };
    !edges.is_empty() && triangulate(&edges, |_| 0).is_ok_and(|it| marked(&it) == edges.len() && it.inside().is_ok())
}

/// Merges the groups on both sides of each stretch in turn, unless they clash. The members of each are in order.
fn group(pieces: &[Piece], shapes: &[Shape<'_>], facets: &[Facet<'_>], rules: &Rules) -> Vec<Vec<usize>> {
    let mut sets = DisjointSets::new(pieces.len());
    let mut members: Vec<Vec<usize>> = (0..pieces.len()).map(|piece| vec![piece]).collect();
    // At the root of each group, pieces of those that it is known to clash with. No pair is compared twice.
    let mut foes: Vec<Vec<u32>> = vec![Vec::new(); pieces.len()];
    for (number, piece) in (0..).zip(pieces) {
        let area = |piece: &Piece| facets[piece.facet as usize].area;
        let neighbours = piece.outline.iter().filter_map(|stretch| piece.neighbour(stretch, pieces));
        for other in neighbours.filter(|&other| area(&pieces[other]) == area(piece)) {
            let (a, b) = (sets.root(number), sets.root(other as u32));
            let (low, high) = (a.min(b) as usize, a.max(b) as usize);
            if a == b || foes[high].iter().any(|&foe| sets.root(foe) as usize == low) {
                continue;
            }
            let clashes = |&one: &usize| members[low].iter().any(|&other| shapes[one].clashes(&shapes[other], rules));
            if members[high].iter().any(clashes) {
                foes[a as usize].push(b);
                foes[b as usize].push(a);
            } else {
                sets.join(a, b);
                let (joining, their_foes) = (std::mem::take(&mut members[high]), std::mem::take(&mut foes[high]));
                members[low].extend(joining);
                foes[low].extend(their_foes);
            }
        }
    }
    members.retain(|group| !group.is_empty());
    members.iter_mut().for_each(|group| group.sort_unstable());
    members
}

struct Shape<'a> {
    piece: &'a Piece,
    /// Grown by [`NEAR`].
    rect: Rect,
    heights: Vec<DetailTriangle>,
}

impl<'a> Shape<'a> {
    fn new(piece: &'a Piece, facets: &[Facet<'_>], rules: &Rules) -> Self {
        let (Rect { min, max }, slack) = (Rect::around(piece.outline.iter().map(|it| it.from)), Xy::new(NEAR, NEAR));
        let heights = heights::over(&facets[piece.facet as usize], piece.tile, rules);
        Self { piece, rect: Rect { min: min - slack, max: max + slack }, heights }
    }

    /// Whether two pieces cross in plan, or touch at heights that are more than a step apart.
    fn clashes(&self, other: &Self, rules: &Rules) -> bool {
        if !self.rect.meets(other.rect) {
            return false;
        }
        let [ours, theirs] = [self, other].map(|shape| shape.piece.outline.iter().map(|it| [it.from, it.to]));
        let is_cliff = |place: Xy| {
            let place = (place - self.piece.tile.origin()).real();
            let [a, b] = [self, other].map(|shape| height_among(shape.heights.iter().copied(), place));
            !self.heights.is_empty() && !other.heights.is_empty() && (a - b).abs() > f64::from(rules.step)
        };
        ours.clone().any(|one| theirs.clone().any(|other| segments_cross(one, other)))
            || ours.clone().any(|[corner, _]| other.touches(corner) && is_cliff(corner))
            || theirs.clone().any(|[corner, _]| self.touches(corner) && is_cliff(corner))
    }

    fn touches(&self, place: Xy) -> bool {
        let (outline, limit) = (&self.piece.outline, f64::from(NEAR * NEAR));
        self.rect.contains(place)
            && (outline.iter().all(|it| cross(it.from, it.to, place) > 0)
                || outline.iter().any(|it| place.real().is_near(it.from.real(), it.to.real(), limit)))
    }
}
