//! TODO

mod assemble;
mod cuts;
mod islands;
mod pinches;
mod poly_mesh;
mod portals;
mod stitch;
mod update;

pub(crate) use self::update::{CoveredSurface, TileChanges, update_surface};
