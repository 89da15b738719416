//! Connects the polygons of new tiles to those of neighbouring tiles, by matching edges with equal ends. Detour's
//! counterpart is `dtNavMesh::connectExtLinks`.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::bake::region_id::RegionId;
use crate::geometry::Xy;
use crate::mesh::{Edge, PlacedEdge, PolygonGraph, Side, Surface, TileCoord};

/// An edge that leaves its tile.
#[derive(Clone, Copy)]
struct Exit {
    ends: [Xy; 2],
    /// The region of the edge's polygon.
    region: RegionId,
    placed: PlacedEdge,
}

/// What the neighbour field of a tile's exits holds.
#[derive(Clone, Copy)]
enum Neighbours {
    /// The tile is new, and each exit names a region of the next tile.
    Regions,
    /// The tile has been connected before, and each exit names a polygon, which may have been replaced.
    Polygons,
}

/// The exits through one side of a tile, sorted by their ends.
struct BorderExits {
    neighbours: Neighbours,
    exits: Vec<Exit>,
}

impl BorderExits {
    fn new(surface: &Surface, coord: TileCoord, side: Side, neighbours: Neighbours) -> Self {
        let edges = surface.polygons_in(coord).flat_map(|id| surface.edges(id));
        let exits = edges.filter(|placed| placed.edge.side() == Some(side)).map(|placed| {
            let region = RegionId(surface.provenance(placed.polygon).region.into());
            Exit { ends: [placed.from, placed.to], region, placed }
        });
        let mut exits: Vec<Exit> = exits.collect();
        exits.sort_unstable_by_key(|exit| (exit.ends, exit.region));
        Self { neighbours, exits }
    }

    /// Whether one of these exits may lead to the region of `other`.
    fn may_lead_to(&self, exit: &Exit, other: &Exit) -> bool {
        match self.neighbours {
            Neighbours::Regions => RegionId(exit.placed.edge.neighbour.into()) == other.region,
            Neighbours::Polygons => true,
        }
    }

    /// The exits that must change to match the other side of the border, each with its replacement.
    fn changes<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (PlacedEdge, Edge)> + 'a {
        let connected = self.exits.iter().map(move |exit| {
            let (reversed, edge) = ([exit.ends[1], exit.ends[0]], exit.placed.edge);
            let facing = &other.exits[other.exits.partition_point(|twin| twin.ends < reversed)..];
            let mut twins = facing.iter().take_while(|twin| twin.ends == reversed);
            let twin = twins.find(|twin| self.may_lead_to(exit, twin) && other.may_lead_to(twin, exit));
            let portal = twin.map(|Exit { placed: twin, .. }| {
                Edge::portal(edge.start(), twin.polygon.index as u16, edge.side(), edge.width().min(twin.edge.width()))
            });
            (exit.placed, portal.unwrap_or(Edge::wall(edge.start())))
        });
        connected.filter(|(old, edge)| old.edge != *edge)
    }
}

/// Connects all four borders of each tile in `new`, which must be sorted. An edge with no twin becomes a wall.
pub(super) fn connect_tiles(surface: &mut Surface, new: &[TileCoord]) {
    let neighbours = |coord| if new.binary_search(&coord).is_ok() { Neighbours::Regions } else { Neighbours::Polygons };
    let borders_of = |&tile: &TileCoord| {
        [
            (tile, Side::East),
            (tile, Side::North),
            (tile.beside(Side::West), Side::East),
            (tile.beside(Side::South), Side::North),
        ]
    };
    let borders: Vec<_> = new.iter().flat_map(borders_of).collect::<BTreeSet<_>>().into_iter().collect();
    let changes = borders.into_par_iter().map(|(coord, side)| {
        let sides = [(coord, side), (coord.beside(side), side.opposite())];
        let [a, b] = sides.map(|(coord, side)| BorderExits::new(surface, coord, side, neighbours(coord)));
        a.changes(&b).chain(b.changes(&a)).collect::<Vec<_>>()
    });
    for (old, edge) in changes.collect::<Vec<_>>().into_iter().flatten() {
        let tile = surface.tile_mut(old.polygon.tile);
        let first = tile.polygon(old.polygon.index).edges().start;
        tile.edges_mut()[first + usize::from(old.number)] = edge;
    }
}
