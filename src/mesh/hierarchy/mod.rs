//! TODO

mod entrances;
mod geodesic;

pub(crate) use self::entrances::{ENTRANCE_RADIUS, Entrance, EntranceTable, Hierarchy};
pub(crate) use self::geodesic::Geodesics;
