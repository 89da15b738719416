//! Merges the pieces of a tile into few regions by union-find, so that Detour's own tiles and polygons leave no edges.

use super::clip::TilePiece;
use super::contours::group_contours;
use super::detail::clip_detail;
use super::source::SourcePolygon;
use crate::bake::config::Config;
use crate::bake::contour::{ContourTriangulation, Region, RegionDetail, triangulate};
use crate::bake::region_id::RegionId;
use crate::disjoint_sets::DisjointSets;
use crate::geometry::{Rect, Xy, cross, segments_cross};
use crate::mesh::{DetailTriangle, height_among};

/// The most pieces in one tile. Each may be compared with every other.
const MAX_PIECES: usize = 10_000;
/// Pieces within this many lattice units of each other count as touching, to allow for rounding.
const NEAR: i32 = 2;

/// Returns the regions of a tile, without their contours, and sets each piece's region.
pub(super) fn build_regions(
    pieces: &mut [TilePiece],
    sources: &[SourcePolygon<'_>],
    config: &Config,
) -> Result<Vec<Region>, String> {
    if pieces.len() > MAX_PIECES {
        return Err(format!("over {MAX_PIECES} of the file's polygons lie in it; use smaller cells"));
    }
    let geometries: Vec<_> = pieces.iter().map(|piece| PieceGeometry::new(piece, sources, config)).collect();
    let mut groups = group(pieces, &geometries, sources, config);
    let geometries: Vec<_> = geometries.into_iter().map(|geometry| geometry.triangles).collect();

    let mut regions = Vec::new();
    while let Some(mut members) = groups.pop() {
        if can_triangulate(pieces, &members) {
            let source = &sources[pieces[members[0]].source.index()];
            let triangles: Vec<_> = members.iter().flat_map(|&member| &geometries[member]).copied().collect();
            let detail = if triangles.is_empty() {
                RegionDetail::Level(source.lines.place(source.polygon.corners[0], config).1.round() as i32)
            } else {
                RegionDetail::Triangles(triangles)
            };
            members.iter().for_each(|&member| pieces[member].region = Some(RegionId::new(regions.len())));
            regions.push(Region { area: source.area, edges: Vec::new(), detail });
        } else if members.len() > 1 {
            // Recast sometimes lays one polygon over another. Halving the group separates the two, or isolates the
            // faulty piece.
            let half = members.split_off(members.len() / 2);
            groups.extend([half, members]);
        }
    }
    Ok(regions)
}

/// Whether the contours of some pieces can be triangulated unchanged.
fn can_triangulate(pieces: &[TilePiece], members: &[usize]) -> bool {
    let edges = group_contours(pieces, members);
    // An edge that a vertex splits would no longer match its twin.
    let marked = |it: &ContourTriangulation| {
        spade::Triangulation::directed_edges(&it.cdt).filter(|edge| edge.data().is_some()).count()
    };
    !edges.is_empty() && triangulate(&edges, |_| 0).is_ok_and(|it| marked(&it) == edges.len() && it.inside().is_ok())
}

/// Merges the groups on the two sides of each segment in turn, unless they conflict. Returns each group's sorted
/// members.
fn group(
    pieces: &[TilePiece],
    geometries: &[PieceGeometry<'_>],
    sources: &[SourcePolygon<'_>],
    config: &Config,
) -> Vec<Vec<usize>> {
    let mut sets = DisjointSets::new(pieces.len());
    let mut members: Vec<Vec<usize>> = (0..pieces.len()).map(|piece| vec![piece]).collect();
    // At the root of each group, a piece of each group known to conflict with it, so that no pair is compared twice.
    let mut conflicts: Vec<Vec<u32>> = vec![Vec::new(); pieces.len()];
    for (number, piece) in (0..).zip(pieces) {
        let area = |piece: &TilePiece| sources[piece.source.index()].area;
        let neighbours = piece.segments.iter().filter_map(|segment| piece.neighbour(segment, pieces));
        for other in neighbours.filter(|&other| area(&pieces[other]) == area(piece)) {
            let (a, b) = (sets.root(number), sets.root(other as u32));
            let (low, high) = (a.min(b) as usize, a.max(b) as usize);
            if a == b || conflicts[high].iter().any(|&conflict| sets.root(conflict) as usize == low) {
                continue;
            }
            let conflicts_with = |&one: &usize| {
                members[low].iter().any(|&other| geometries[one].conflicts_with(&geometries[other], config))
            };
            if members[high].iter().any(conflicts_with) {
                conflicts[a as usize].push(b);
                conflicts[b as usize].push(a);
            } else {
                sets.join(a, b);
                let (joining, their_conflicts) =
                    (std::mem::take(&mut members[high]), std::mem::take(&mut conflicts[high]));
                members[low].extend(joining);
                conflicts[low].extend(their_conflicts);
            }
        }
    }
    members.retain(|group| !group.is_empty());
    members.iter_mut().for_each(|group| group.sort_unstable());
    members
}

/// A piece, with the bounds and detail triangles that the test for conflicts needs.
struct PieceGeometry<'a> {
    piece: &'a TilePiece,
    /// The piece's bounds, grown by [`NEAR`].
    rect: Rect,
    triangles: Vec<DetailTriangle>,
}

impl<'a> PieceGeometry<'a> {
    fn new(piece: &'a TilePiece, sources: &[SourcePolygon<'_>], config: &Config) -> Self {
        let (Rect { min, max }, slack) = (Rect::around(piece.segments.iter().map(|it| it.from)), Xy::new(NEAR, NEAR));
        let triangles = clip_detail(&sources[piece.source.index()], piece.tile, config);
        Self { piece, rect: Rect { min: min - slack, max: max + slack }, triangles }
    }

    /// Whether two pieces cross in plan, or touch at heights that differ by more than the climb.
    fn conflicts_with(&self, other: &Self, config: &Config) -> bool {
        if !self.rect.meets(other.rect) {
            return false;
        }
        let [ours, theirs] = [self, other].map(|geometry| geometry.piece.segments.iter().map(|it| [it.from, it.to]));
        let is_too_high = |place: Xy| {
            let place = (place - self.piece.tile.origin()).real();
            let [a, b] = [self, other].map(|geometry| height_among(geometry.triangles.iter().copied(), place));
            !self.triangles.is_empty()
                && !other.triangles.is_empty()
                && (a - b).abs() > f64::from(config.walkable_climb)
        };
        ours.clone().any(|one| theirs.clone().any(|other| segments_cross(one, other)))
            || ours.clone().any(|[corner, _]| other.touches(corner) && is_too_high(corner))
            || theirs.clone().any(|[corner, _]| self.touches(corner) && is_too_high(corner))
    }

    fn touches(&self, place: Xy) -> bool {
        let (segments, limit) = (&self.piece.segments, f64::from(NEAR * NEAR));
        self.rect.contains(place)
            && (segments.iter().all(|it| cross(it.from, it.to, place) > 0)
                || segments.iter().any(|it| place.real().is_near(it.from.real(), it.to.real(), limit)))
    }
}
