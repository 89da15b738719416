//! Builds the table of a sector for one walker: zones by union-find, and then their exits.

use std::sync::{Arc, OnceLock};

use super::entrances::place_entrances;
use super::move_exits::choose_exits;
use crate::disjoint_sets::DisjointSets;
use crate::geometry::CELL;
use crate::mesh::{
    LinkExit, Location, Passage, PlacedEdge, Polygon, PolygonGraph, PolygonId, Registration, SectorCoord, SectorTable,
    Side, TILES_IN_SECTOR, TileId, Zone, ZoneExit, index_in_sector, standalone_column,
};
use crate::query::links::{link_stands, place_moves};
use crate::query::spatial::NearestSearch;
use crate::query::walker::Walker;

/// The most nodes of a zone. Beyond that, exits that lie near each other share a node, so no table can grow large.
const MAX_NODES: usize = 128;

pub(super) fn build_sector(walker: &mut Walker, coord: SectorCoord, registration: Registration) -> SectorTable {
    let view = walker.view;
    let tiles: Vec<TileId> = view.tiles_meeting(coord.square().widened(-1)).collect();
    let (mut first_polygons, mut count) = ([0; TILES_IN_SECTOR], 0);
    for &tile in &tiles {
        first_polygons[index_in_sector(tile)] = count;
        count += view.tile(tile).polygons().len() as u32;
    }
    let number_of = |polygon: PolygonId| first_polygons[index_in_sector(polygon.tile)] + polygon.index;

    let is_ground = |polygon: &Polygon| !polygon.is_replaced() && (!polygon.is_perch() || view.has_perches());
    let (mut sets, mut leaving) = (DisjointSets::new(count as usize), <[Vec<PlacedEdge>; 4]>::default());
    for &tile in &tiles {
        for (index, _) in (0..).zip(view.tile(tile).polygons()).filter(|(_, polygon)| is_ground(polygon)) {
            let polygon = PolygonId { tile, index };
            let is_allowed = !walker.avoids(polygon);
            for edge in view.edges(polygon).filter(|_| is_allowed) {
                let Some(beyond) = walker.search_through(&edge) else { continue };
                match edge.edge.side().filter(|_| SectorCoord::holding(beyond) != coord) {
                    Some(side) => leaving[side as usize].push(edge),
                    None => _ = sets.join(number_of(polygon), number_of(beyond)),
                }
            }
        }
    }

    let moves = place_moves(walker, coord);
    let mut move_exits = choose_exits(&moves, coord, walker.mesh.scale, |polygon| sets.root(number_of(polygon)));
    let (mut exits, mut links) = (Vec::new(), Vec::new());
    let mut add_exit = |location: Location, passage| {
        exits.push(ZoneExit { location, passage, zone: sets.root(number_of(location.polygon)), node: 0 });
    };
    let mut first_entrances = [0; 5];
    for side in Side::ALL {
        let placed = place_entrances(walker, side, &leaving[side as usize]);
        for (number, &(place, portal)) in (0..).zip(&placed) {
            add_exit(
                Location { polygon: portal.polygon, place },
                Passage::Entrance { side, edge: portal.number, number },
            );
        }
        first_entrances[side as usize + 1] = first_entrances[side as usize] + placed.len() as u32;
    }
    let mut entrances = vec![0; first_entrances[4] as usize].into_boxed_slice();
    let (nearest, mut stands) = (&mut NearestSearch::default(), Vec::new());
    tiles.iter().for_each(|&tile| link_stands(walker, nearest, tile, |link, end, at| stands.push((link, end, at))));
    stands.sort_unstable_by_key(|&(definition, end, _)| (definition.id, end));
    for (definition, end, location) in stands {
        add_exit(location, Passage::Link(links.len() as u32));
        links.push(LinkExit { definition: Arc::clone(definition), end, exit: 0 });
    }
    for (index, exit) in (0..).zip(&move_exits) {
        add_exit(moves[exit.placed as usize].stands[exit.end as usize], Passage::Move(index));
    }

    // Until here an exit's zone is the root of its set. Zones with exits take the lowest numbers.
    exits.sort_by_key(|exit| exit.zone);
    let (mut zone_of_root, mut zones, mut first_exits) = (vec![None; count as usize], Vec::new(), Vec::new());
    let mut exit_count = 0;
    for (zone, own) in (0..).zip(exits.chunk_by_mut(|a, b| a.zone == b.zone)) {
        zone_of_root[own[0].zone as usize] = Some(zone);
        assign_nodes(own);
        let first_node = first_exits.len() as u32;
        for node in own.chunk_by_mut(|a, b| a.node == b.node) {
            first_exits.push(exit_count);
            for exit in node {
                exit.zone = zone;
                match exit.passage {
                    Passage::Entrance { side, number, .. } => {
                        entrances[(first_entrances[side as usize] + number) as usize] = exit_count
                    }
                    Passage::Link(index) => links[index as usize].exit = exit_count,
                    Passage::Move(index) => move_exits[index as usize].exit = exit_count,
                }
                exit_count += 1;
            }
        }
        let node_count = (first_exits.len() as u32 - first_node) as u8;
        let move_count = own.iter().find(|exit| is_move(exit)).map_or(0, |first| node_count - first.node);
        zones.push(Zone { first_node, node_count, move_count, paths: OnceLock::new() });
    }
    first_exits.push(exit_count);
    let mut closed_zones = zones.len() as u32..;
    let numbers = (0..count).map(|polygon| {
        let zone = &mut zone_of_root[sets.root(polygon) as usize];
        u64::from(*zone.get_or_insert_with(|| closed_zones.next().unwrap_or(0)))
    });
    let zone_column = standalone_column(numbers.collect::<Vec<_>>().into_iter());

    let row_count = if move_exits.is_empty() { 0 } else { first_exits.len() - 1 };
    let move_rows: Box<[_]> = (0..row_count).map(|_| OnceLock::new()).collect();

    let charge = walker.mesh.tables.account.open_charge();
    let lists = size_of_val(&exits[..]) + size_of_val(&zones[..]) + size_of_val(&links[..]) + zone_column.1.len();
    charge.add(
        size_of::<SectorTable>()
            + lists
            + size_of_val(&moves[..])
            + size_of_val(&move_exits[..])
            + size_of_val(&*move_rows)
            + 2 * size_of_val(&first_exits[..]),
    );
    let (zones, first_exits, exits, links) = (zones.into(), first_exits.into(), exits.into(), links.into());
    SectorTable {
        first_polygons,
        zone_column,
        zones,
        first_exits,
        exits,
        entrances,
        first_entrances,
        links,
        moves: moves.into(),
        move_exits: move_exits.into(),
        move_rows,
        charge,
        _registration: registration,
    }
}

fn is_move(exit: &ZoneExit) -> bool {
    matches!(exit.passage, Passage::Move(_))
}

/// Numbers the nodes of one zone's exits, and sorts the exits by node. The moves come last, and stay so.
fn assign_nodes(exits: &mut [ZoneExit]) {
    if exits.len() <= MAX_NODES {
        return exits.iter_mut().enumerate().for_each(|(node, exit)| exit.node = node as u8);
    }
    // The exits in one square of a grid share a node. The grid is coarsened until few enough squares have any.
    for shift in CELL.ilog2().. {
        let square = |exit: &ZoneExit| (is_move(exit), exit.location.place.y >> shift, exit.location.place.x >> shift);
        exits.sort_by_key(square);
        if exits.chunk_by(|a, b| square(a) == square(b)).count() <= MAX_NODES {
            for (node, sharing) in exits.chunk_by_mut(|a, b| square(a) == square(b)).enumerate() {
                sharing.iter_mut().for_each(|exit| exit.node = node as u8);
            }
            return;
        }
    }
}
