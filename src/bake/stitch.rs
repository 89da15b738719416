//! Joins the outlines of neighbouring tiles.
//!
//! Each tile was simplified alone, so the two need not agree on where the ground crosses their border. What both
//! leave open becomes a portal, with the same ends on both sides; the rest becomes wall.

use rayon::prelude::*;

use super::outline::{Boundary, OutlineEdge, Sheet, TileOutline};
use super::rules::Rules;
use crate::geometry::Xy;
use crate::mesh::{Coverage, Side, TileCoord};

/// Joins the `chosen` tiles, and leaves out the rest. Both lists are in the order of their coordinates.
pub(super) fn join_borders(
    mut tiles: Vec<TileOutline>,
    chosen: &[TileCoord],
    coverage: &Coverage,
    rules: &Rules,
) -> Vec<TileOutline> {
    let is_chosen = |tile: &TileOutline| chosen.binary_search(&tile.coord).is_ok();
    let joined = tiles.par_iter().filter(|tile| is_chosen(tile)).map(|tile| join_tile(tile, &tiles, coverage, rules));
    let joined: Vec<Vec<Vec<OutlineEdge>>> = joined.collect();
    tiles.retain(is_chosen);
    for (tile, sheets) in tiles.iter_mut().zip(joined) {
        tile.sheets.iter_mut().zip(sheets).for_each(|(sheet, edges)| sheet.edges = edges);
    }
    tiles
}

/// A border edge of a neighbouring tile, in this tile's coordinates and direction.
struct Opening<'a> {
    from: Xy,
    to: Xy,
    number: u32,
    sheet: &'a Sheet,
    /// From that tile's coordinates to this one's.
    shift: Xy,
}

fn join_tile(tile: &TileOutline, tiles: &[TileOutline], coverage: &Coverage, rules: &Rules) -> Vec<Vec<OutlineEdge>> {
    let openings = Side::ALL.map(|side| {
        let coord = tile.coord.beside(side);
        let shift = coord.origin() - tile.coord.origin();
        let sheets =
            tiles.binary_search_by_key(&coord, |tile| tile.coord).map_or(&[][..], |found| &tiles[found].sheets);
        let facing = (0..).zip(sheets).flat_map(|(number, sheet)| {
            let edges = sheet.edges.iter().filter(move |edge| edge.boundary == Boundary::Border(side.opposite()));
            edges.map(move |edge| Opening { from: edge.to + shift, to: edge.from + shift, number, sheet, shift })
        });
        let mut openings: Vec<Opening<'_>> = facing.collect();
        openings.sort_by_key(|opening| opening.from.dot(side.left().step()));
        openings
    });

    let join_sheet = |sheet: &Sheet| {
        let mut edges = Vec::with_capacity(sheet.edges.len());
        for &edge in &sheet.edges {
            match edge.boundary {
                Boundary::Border(side) if coverage.covers(tile.coord.beside(side)) => {
                    join_edge(edge, side, sheet, &openings[side as usize], rules, &mut edges);
                }
                // A converted mesh was joined beforehand.
                Boundary::Portal { side: Some(side), .. } if !coverage.covers(tile.coord.beside(side)) => {
                    edges.push(OutlineEdge { boundary: Boundary::Border(side), ..edge });
                }
                _ => edges.push(edge),
            }
        }
        edges
    };
    tile.sheets.iter().map(join_sheet).collect()
}

fn join_edge(
    edge: OutlineEdge,
    side: Side,
    sheet: &Sheet,
    openings: &[Opening<'_>],
    rules: &Rules,
    out: &mut Vec<OutlineEdge>,
) {
    let along = |point: &Xy| point.dot(side.left().step());
    let mut done = edge.from;
    for opening in openings {
        let (from, to) =
            (std::cmp::max_by_key(done, opening.from, along), std::cmp::min_by_key(edge.to, opening.to, along));
        if along(&from) >= along(&to) {
            continue;
        }
        // Floors that overlap in plan are a body apart, and linked ones a step at the most.
        let middle = (from + to).real() * 0.5;
        let gap = (sheet.heights.at(middle) - opening.sheet.heights.at(middle - opening.shift.real())).abs();
        if gap < f64::from(rules.height + rules.step) / 2.0 {
            out.extend(OutlineEdge { from: done, to: from, boundary: Boundary::Wall }.through([]));
            out.push(OutlineEdge { from, to, boundary: Boundary::Portal { side: Some(side), sheet: opening.number } });
            done = to;
        }
    }
    out.extend(OutlineEdge { from: done, to: edge.to, boundary: Boundary::Wall }.through([]));
}
