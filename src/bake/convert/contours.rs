//! The contours of converted regions: the segments of their pieces that do not lead to another piece of the same
//! region.

use super::clip::TilePiece;
use super::source::Segment;
use crate::bake::contour::{Boundary, ContourEdge, ContourSet};
use crate::geometry::Xy;
use crate::mesh::Coverage;

/// The contour edges that some pieces of a tile would have as one region, all marked as walls. `members` must be
/// sorted.
pub(super) fn group_contours(pieces: &[TilePiece], members: &[usize]) -> Vec<ContourEdge> {
    let is_member = |piece: usize| members.binary_search(&piece).is_ok();
    let edges = members.iter().map(|&member| &pieces[member]).flat_map(|piece| {
        outer(piece, pieces, is_member).into_iter().map(|segment| edge(piece, segment, Boundary::Wall))
    });
    edges.collect()
}

/// Gives every region its contour edges. `tiles` and `pieces` must be sorted by tile.
pub(super) fn add_contours(tiles: &mut [ContourSet], pieces: &[TilePiece], coverage: &Coverage) {
    // Portals along a tile border are merged, except at a vertex where some other kind of edge ends.
    let mut needed = Vec::new();
    for (tile, within) in tiles.iter_mut().zip(pieces.chunk_by(|a, b| a.tile == b.tile)) {
        for (piece, region) in within.iter().filter_map(|piece| Some((piece, piece.region?))) {
            for segment in outer(piece, within, |other| within[other].region == Some(region)) {
                let side = piece.side_of(&segment);
                let across = piece.neighbour(&segment, pieces).and_then(|other| pieces[other].region);
                if side.is_none() || across.is_none() {
                    needed.extend([segment.from, segment.to]);
                }
                let leaves_mesh =
                    side.filter(|&side| segment.across.is_some() && !coverage.covers(piece.tile.beside(side)));
                let portal = across.map(|region| Boundary::Portal { side, region });
                let boundary = portal.or(leaves_mesh.map(Boundary::Border)).unwrap_or(Boundary::Wall);
                tile.regions[region.index()].edges.push(edge(piece, segment, boundary));
            }
        }
    }
    needed.sort_unstable();
    for tile in tiles {
        let is_needed = |place: Xy| needed.binary_search(&(place + tile.coord.origin())).is_ok();
        for region in &mut tile.regions {
            region.edges.sort_unstable_by_key(|edge| match edge.boundary {
                Boundary::Portal { side: Some(side), .. } => {
                    (Some(side), edge.from.dot(side.left().step()), edge.from, edge.to)
                }
                _ => (None, 0, edge.from, edge.to),
            });
            region.edges.dedup_by(|next, edge| {
                let continues = edge.to == next.from && edge.boundary == next.boundary && !is_needed(edge.to);
                edge.to = if continues { next.to } else { edge.to };
                continues
            });
        }
    }
}

/// The segments of a piece that lead to no member of its region. `pieces` are those of the piece's tile.
fn outer(piece: &TilePiece, pieces: &[TilePiece], is_member: impl Fn(usize) -> bool) -> Vec<Segment> {
    let is_outer = |segment: &&Segment| !piece.neighbour(segment, pieces).is_some_and(&is_member);
    let outer = piece.segments.iter().filter(is_outer);
    // Rounding can close the tip of a piece to a line, which encloses nothing.
    let is_spike = |one: &Segment| outer.clone().any(|other| (one.from, one.to) == (other.to, other.from));
    outer.clone().filter(|segment| !is_spike(segment)).copied().collect()
}

fn edge(piece: &TilePiece, segment: Segment, boundary: Boundary) -> ContourEdge {
    ContourEdge { from: segment.from - piece.tile.origin(), to: segment.to - piece.tile.origin(), boundary }
}
