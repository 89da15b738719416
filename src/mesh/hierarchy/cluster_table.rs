//! The upper level: how the zones of one cluster are joined, and the costs across the cluster.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use super::charge::Charge;
use super::cost::PackedCost;
use super::sector_table::{SectorTable, ZoneExit};
use crate::geometry::Xy;
use crate::mesh::graph::PolygonId;
use crate::mesh::sector::{SECTORS_IN_CLUSTER, SectorCoord};

/// How many rows of a group are worked out together.
pub(crate) const ROWS_IN_BATCH: usize = 16;

/// Names an exit, a node or a zone within a cluster: a sector's index, and a number within that sector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct InSector(u32);

impl InSector {
    const NUMBER_BITS: u32 = 32 - SECTORS_IN_CLUSTER.ilog2();

    #[inline]
    pub fn new(sector: usize, number: u32) -> Self {
        Self((sector as u32) << Self::NUMBER_BITS | number)
    }

    #[inline]
    pub fn sector(self) -> usize {
        (self.0 >> Self::NUMBER_BITS) as usize
    }

    #[inline]
    pub fn number(self) -> u32 {
        self.0 % (1 << Self::NUMBER_BITS)
    }

    /// Another number of the same sector.
    #[inline]
    pub fn with(self, number: u32) -> Self {
        Self::new(self.sector(), number)
    }
}

/// Where an exit leads.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Onward {
    /// To another exit of the cluster, at the cost of the link if it is one.
    Inside(InSector, PackedCost),
    /// Out of the cluster. The far side depends on other tables, and is looked up by each query.
    Outside,
    /// Nowhere: the exit is the far end of a one-way link, or an obstacle shuts its link.
    Nowhere,
}

/// Where a zone belongs in its cluster.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Membership {
    /// Zones that entrances and two-way moves join within the cluster share a part. All of a part is reached, or none
    /// of it.
    pub part: u32,
    /// Parts that are joined by links within the cluster share a group, whichever way the links lead.
    pub group: u32,
}

/// The nodes of one group that have an exit out of the cluster, and the costs between those nodes.
#[derive(Debug)]
pub(crate) struct Group {
    /// Sorted, each with its place.
    pub nodes: Box<[(InSector, Xy)]>,
    /// The rows of costs from each node to every node, in batches of [`ROWS_IN_BATCH`]. A batch is worked out when a
    /// search first comes in by one of its nodes.
    pub batches: Box<[OnceLock<Box<[PackedCost]>>]>,
}

/// One sector as a part of its cluster.
#[derive(Debug)]
pub(crate) struct ClusterSector {
    pub table: Arc<SectorTable>,
    /// For each exit.
    pub onward: Box<[Onward]>,
    /// For each zone that has exits.
    pub memberships: Box<[Membership]>,
}

#[derive(Debug)]
pub(crate) struct ClusterTable {
    pub coord: Xy,
    pub sectors: [ClusterSector; SECTORS_IN_CLUSTER],
    /// The exits that may lead to another part, part after part.
    pub part_exits: Box<[InSector]>,
    /// Where each part starts in `part_exits`, and then where the last ends.
    pub first_part_exits: Box<[u32]>,
    pub groups: Box<[Group]>,
    /// Whether all the paths of its zones and all the rows of its groups have been worked out.
    pub is_prepared: AtomicBool,
    pub charge: Charge,
}

impl ClusterTable {
    #[inline]
    pub fn sector(&self, member: InSector) -> &SectorTable {
        &self.sectors[member.sector()].table
    }

    #[inline]
    pub fn exit(&self, exit: InSector) -> &ZoneExit {
        &self.sector(exit).exits[exit.number() as usize]
    }

    #[inline]
    pub fn onward(&self, exit: InSector) -> Onward {
        self.sectors[exit.sector()].onward[exit.number() as usize]
    }

    /// The zone of one of the cluster's polygons.
    #[inline]
    pub fn zone_of(&self, polygon: PolygonId) -> InSector {
        let sector = SectorCoord::holding(polygon).index();
        InSector::new(sector, self.sectors[sector].table.zone_of(polygon))
    }

    #[inline]
    pub fn zone_of_exit(&self, exit: InSector) -> InSector {
        exit.with(self.exit(exit).zone)
    }

    /// `None` for a zone with no exits.
    #[inline]
    pub fn membership(&self, zone: InSector) -> Option<Membership> {
        self.sectors[zone.sector()].memberships.get(zone.number() as usize).copied()
    }
}
