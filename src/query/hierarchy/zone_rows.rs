//! The costs and corridors between the nodes of a zone, which are worked out when a search first needs them.
//!
//! Most moves lead to a roof or a crate, and no cheapest way comes back by them. So the ways from all entrances and link
//! ends are found together, and the costs from a move only once a search gains by coming in there.

use std::sync::OnceLock;

use super::geodesic::Geodesics;
use crate::mesh::{Location, PackedCost, SectorTable, Zone, ZonePaths};
use crate::query::walker::Walker;

pub(super) struct ZoneRows<'a, 'g> {
    sector: &'a SectorTable,
    zone: &'a Zone,
    geodesics: &'g mut Geodesics,
    is_loaded: bool,
}

impl<'a, 'g> ZoneRows<'a, 'g> {
    #[inline]
    pub fn new(sector: &'a SectorTable, zone: u32, geodesics: &'g mut Geodesics) -> Self {
        Self { sector, zone: &sector.zones[zone as usize], geodesics, is_loaded: false }
    }

    /// The costs to each node from one of them, which is counted within the zone.
    #[inline]
    pub fn row(&mut self, walker: &mut Walker, node: usize) -> &'a [PackedCost] {
        let Self { sector, zone, .. } = *self;
        if zone.nodes().len() == 1 {
            &[PackedCost::LEAST]
        } else if node < zone.source_count() {
            self.paths(walker).row(node)
        } else {
            let node = zone.first_node + node as u32;
            kept(sector, &sector.move_rows[node as usize], || self.find_move_row(walker, node))
        }
    }

    /// The zone must have a source and another node.
    #[inline]
    pub fn paths(&mut self, walker: &mut Walker) -> ZonePaths<'a> {
        let Self { sector, zone, .. } = *self;
        ZonePaths::new(zone.source_count(), zone.nodes().len(), kept(sector, &zone.paths, || self.find_paths(walker)))
    }

    /// Works out all that the zone's table lacks.
    pub fn prepare(&mut self, walker: &mut Walker) {
        (0..self.zone.nodes().len()).for_each(|node| _ = self.row(walker, node));
    }

    /// The order of the polygons breaks ties, so they are listed from the same one whichever row comes first.
    fn load(&mut self, walker: &mut Walker) {
        if !std::mem::replace(&mut self.is_loaded, true) {
            self.geodesics.load_zone(walker, self.sector.node_location(self.zone.first_node).polygon);
        }
    }

    #[cold]
    fn find_move_row(&mut self, walker: &mut Walker, node: u32) -> Box<[PackedCost]> {
        self.load(walker);
        find_row(self.sector, self.zone, self.sector.node_location(node), self.geodesics).collect()
    }

    #[cold]
    fn find_paths(&mut self, walker: &mut Walker) -> Box<[PackedCost]> {
        self.load(walker);
        let nodes: Vec<Location> = self.zone.nodes().map(|node| self.sector.node_location(node)).collect();
        let (sources, count) = (self.zone.source_count(), nodes.len());
        let mut costs = vec![PackedCost::LEAST; sources * count];
        let (mut edges, mut ends) = (Vec::new(), Vec::new());
        for earlier in 0..sources.min(count - 1) {
            self.geodesics.spread_from([nodes[earlier]]);
            for later in earlier + 1..count {
                let (cost, step) = self.geodesics.way_to(nodes[later]);
                costs[earlier * count + later] = PackedCost::new(cost);
                if later < sources {
                    costs[later * count + earlier] = PackedCost::new(cost);
                }
                edges.extend(self.geodesics.edges_back(step));
                ends.push(edges.len() as u32);
            }
        }
        ZonePaths::pack(&costs, &edges, &ends)
    }
}

/// The costs from a place to each node of a zone, which `geodesics` has loaded.
pub(super) fn find_row(
    sector: &SectorTable,
    zone: &Zone,
    source: Location,
    geodesics: &mut Geodesics,
) -> impl Iterator<Item = PackedCost> {
    geodesics.spread_from([source]);
    zone.nodes().map(|node| PackedCost::new(geodesics.way_to(sector.node_location(node)).0))
}

#[inline]
fn kept<'a>(
    sector: &SectorTable,
    slot: &'a OnceLock<Box<[PackedCost]>>,
    find: impl FnOnce() -> Box<[PackedCost]>,
) -> &'a [PackedCost] {
    slot.get().unwrap_or_else(|| {
        // Not within `get_or_init`, which would make the server's thread wait for a worker.
        let block = find();
        slot.get_or_init(|| {
            sector.charge.add(size_of_val(&*block));
            block
        })
    })
}
