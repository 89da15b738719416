//! The hierarchical search, after customisable route planning (Delling, Goldberg, Pajor and Werneck, 2011) on an
//! abstract graph of entrances as in HPA* (Botea, Müller and Schaeffer, 2004).
//!
//! The partition is fixed, and the tables are made for the walker who asks, among the obstacles, volumes and links of
//! its world. So nothing that a table says needs correcting. The same tables answer what can be reached.

mod abstract_search;
mod block_queue;
mod build_cluster;
mod build_sector;
mod entrances;
mod geodesic;
mod goals;
mod group_rows;
mod move_exits;
mod reachability;
mod route;
mod tables;
mod transient_rows;
mod zone_rows;

pub(crate) use self::reachability::{BudgetSpent, Reachability};
pub(crate) use self::route::{Hierarchy, Route};
