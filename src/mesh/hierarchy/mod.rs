//! The tables of the hierarchical search, as plain data, and the cache that holds them. `query::hierarchy` builds and
//! searches them.
//!
//! The map is partitioned twice: into sectors of 2 x 2 tiles, and into clusters of 4 x 4 sectors. A table is right for
//! one walker among one set of obstacles, volumes and links, and is found again by a stamp of all those.

mod cache;
mod charge;
mod cluster_table;
mod cost;
mod sector_table;
mod zone_paths;

pub(crate) use self::cache::{Lease, TableCache};
pub(crate) use self::charge::Charge;
pub(crate) use self::cluster_table::{ClusterSector, ClusterTable, Group, InSector, Membership, Onward, ROWS_IN_BATCH};
pub(crate) use self::cost::PackedCost;
pub(crate) use self::sector_table::{LinkExit, MoveExit, Passage, Registration, SectorTable, Zone, ZoneExit};
pub(crate) use self::zone_paths::ZonePaths;
