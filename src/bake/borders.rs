//! Links the polygons of new tiles to those of the tiles beside them.
//!
//! Until then, an edge that leaves a new tile names a sheet of the next in place of a polygon.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::geometry::Xy;
use crate::mesh::{Edge, PlacedEdge, PolygonGraph, Side, Surface, TileCoord};

/// An edge that leaves a tile, with its ends first to sort by, and the sheet of its polygon.
type Exit = ([Xy; 2], u16, PlacedEdge);

fn exits(surface: &Surface, coord: TileCoord, side: Side) -> Vec<Exit> {
    let edges = surface.polygons_in(coord).flat_map(|id| surface.edges(id));
    let edges = edges.filter(|edge| edge.edge.side() == Some(side));
    let mut exits: Vec<Exit> =
        edges.map(|edge| ([edge.from, edge.to], surface.provenance(edge.polygon).region, edge)).collect();
    exits.sort_unstable_by_key(|&(ends, sheet, _)| (ends, sheet));
    exits
}

/// `new` is in order. An edge that has no twin becomes a wall.
pub(super) fn link(surface: &mut Surface, new: &[TileCoord]) {
    let is_new = |coord: TileCoord| new.binary_search(&coord).is_ok();
    let with_neighbours = |&tile: &TileCoord| {
        [
            (tile, Side::East),
            (tile, Side::North),
            (tile.beside(Side::West), Side::East),
            (tile.beside(Side::South), Side::North),
        ]
    };
    let borders: Vec<_> = new.iter().flat_map(with_neighbours).collect::<BTreeSet<_>>().into_iter().collect();
    let links = borders.into_par_iter().map(|(coord, side)| {
        let sides = [(coord, side), (coord.beside(side), side.opposite())];
        let [a, b] = sides.map(|(coord, side)| (is_new(coord), exits(surface, coord, side)));
        lead(&a, &b).chain(lead(&b, &a)).collect::<Vec<_>>()
    });
    for (old, edge) in links.collect::<Vec<_>>().into_iter().flatten() {
        let tile = surface.tile_mut(old.polygon.tile);
        let first = tile.polygon(old.polygon.index).edges().start;
        tile.edges_mut()[first + usize::from(old.number)] = edge;
    }
}

/// The exits of one side that must change, each with what it becomes. Each side says whether its tile is new.
fn lead<'a>(
    (is_new, own): &'a (bool, Vec<Exit>),
    (is_other_new, others): &'a (bool, Vec<Exit>),
) -> impl Iterator<Item = (PlacedEdge, Edge)> + 'a {
    let linked = own.iter().map(move |&([from, to], sheet, edge)| {
        let facing = &others[others.partition_point(|other| other.0 < [to, from])..];
        let twin = facing.iter().take_while(|other| other.0 == [to, from]).find(|(_, other_sheet, twin)| {
            (!is_new || edge.edge.neighbour == *other_sheet) && (!is_other_new || twin.edge.neighbour == sheet)
        });
        let (start, side) = (edge.edge.start(), edge.edge.side());
        let portal = twin.map(|(_, _, twin)| {
            Edge::portal(start, twin.polygon.index as u16, side, edge.edge.width().min(twin.edge.width()))
        });
        (edge, portal.unwrap_or(Edge::wall(start)))
    });
    linked.filter(|(old, edge)| old.edge != *edge)
}
