//! The abstract graph for hierarchical search, after HPA* (Botea, Müller and Schaeffer, 2004): entrances on the borders
//! of clusters, and the distances between them.

mod entrances;
mod geodesic;

pub(crate) use self::entrances::{ENTRANCE_RADIUS, Entrance, EntranceTable, Hierarchy};
pub(crate) use self::geodesic::Geodesics;
