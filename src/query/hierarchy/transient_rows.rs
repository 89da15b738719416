//! The costs across a zone whose table serves only one query, because the walker ignores an obstacle there.
//!
//! Such a zone is not worth the paths between all its nodes. A search comes in by few of them, so each row is found
//! when it is needed, and none is kept.

use super::geodesic::Geodesics;
use super::tables::InCluster;
use super::zone_rows::find_row;
use crate::mesh::{PackedCost, SectorTable};
use crate::query::walker::Walker;

#[derive(Debug, Default)]
pub(super) struct TransientRows {
    /// The zone that `geodesics` has loaded.
    zone: Option<InCluster>,
    geodesics: Geodesics,
    row: Vec<PackedCost>,
}

impl TransientRows {
    pub fn clear(&mut self) {
        self.zone = None;
    }

    /// The costs to each node of a zone from `node`, which is counted within the sector.
    #[cold]
    pub fn row(&mut self, walker: &mut Walker, sector: &SectorTable, zone: InCluster, node: u32) -> &[PackedCost] {
        let source = sector.node_location(node);
        if self.zone.replace(zone) != Some(zone) {
            self.geodesics.load_zone(walker, source.polygon);
        }
        self.row.clear();
        self.row.extend(find_row(sector, &sector.zones[zone.member.number() as usize], source, &mut self.geodesics));
        &self.row
    }
}
