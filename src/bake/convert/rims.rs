//! The edges of the sheets: those stretches of their pieces that do not lead to another piece of the same sheet.

use super::facets::Stretch;
use super::pieces::Piece;
use crate::bake::outline::{Boundary, OutlineEdge, TileOutline};
use crate::geometry::Xy;
use crate::mesh::Coverage;

/// The outline that some pieces of a tile would have as a sheet, all marked as walls. `members` are in order.
pub(super) fn of_group(pieces: &[Piece], members: &[usize]) -> Vec<OutlineEdge> {
    let is_member = |piece: usize| members.binary_search(&piece).is_ok();
    let edges = members.iter().map(|&member| &pieces[member]).flat_map(|piece| {
        outer(piece, pieces, is_member).into_iter().map(|stretch| edge(piece, stretch, Boundary::Wall))
    });
    edges.collect()
}

/// Gives every sheet its edges. `tiles` and `pieces` are in the same order.
pub(super) fn draw(tiles: &mut [TileOutline], pieces: &[Piece], coverage: &Coverage) {
    // Where ground goes straight on through a border, a vertex is needed only if something else ends there.
    let mut needed = Vec::new();
    for (tile, within) in tiles.iter_mut().zip(pieces.chunk_by(|a, b| a.tile == b.tile)) {
        for (piece, sheet) in within.iter().filter_map(|piece| Some((piece, piece.sheet?))) {
            for stretch in outer(piece, within, |other| within[other].sheet == Some(sheet)) {
                let side = piece.side_of(&stretch);
                let across = piece.neighbour(&stretch, pieces).and_then(|other| pieces[other].sheet);
                if side.is_none() || across.is_none() {
                    needed.extend([stretch.from, stretch.to]);
                }
                let runs_on =
                    side.filter(|&side| stretch.across.is_some() && !coverage.covers(piece.tile.beside(side)));
                let portal = across.map(|sheet| Boundary::Portal { side, sheet });
                let boundary = portal.or(runs_on.map(Boundary::Border)).unwrap_or(Boundary::Wall);
                tile.sheets[sheet as usize].edges.push(edge(piece, stretch, boundary));
            }
        }
    }
    needed.sort_unstable();
    for tile in tiles {
        let is_needed = |place: Xy| needed.binary_search(&(place + tile.coord.origin())).is_ok();
        for sheet in &mut tile.sheets {
            sheet.edges.sort_unstable_by_key(|edge| match edge.boundary {
                Boundary::Portal { side: Some(side), .. } => {
                    (Some(side), edge.from.dot(side.left().step()), edge.from, edge.to)
                }
                _ => (None, 0, edge.from, edge.to),
            });
            sheet.edges.dedup_by(|next, edge| {
                let goes_on = edge.to == next.from && edge.boundary == next.boundary && !is_needed(edge.to);
                edge.to = if goes_on { next.to } else { edge.to };
                goes_on
            });
        }
    }
}

/// The stretches of a piece that lead to no member of its sheet. `pieces` are those of its tile.
fn outer(piece: &Piece, pieces: &[Piece], is_member: impl Fn(usize) -> bool) -> Vec<Stretch> {
    let is_outer = |stretch: &&Stretch| !piece.neighbour(stretch, pieces).is_some_and(&is_member);
    let outer = piece.outline.iter().filter(is_outer);
    // Rounding can close the tip of a piece to a line, which encloses nothing.
    let is_spike = |one: &Stretch| outer.clone().any(|other| (one.from, one.to) == (other.to, other.from));
    outer.clone().filter(|stretch| !is_spike(stretch)).copied().collect()
}

fn edge(piece: &Piece, stretch: Stretch, boundary: Boundary) -> OutlineEdge {
    OutlineEdge { from: stretch.from - piece.tile.origin(), to: stretch.to - piece.tile.origin(), boundary }
}
