//! Bakes a world into a mesh, tile by tile. The stages follow Recast's, but the ground is not eroded by a radius.
//!
//! [`tile_baker`] takes one tile's geometry through [`voxel`], [`region`], [`contour`] and [`detail`], and finds
//! its [`moves`], with no knowledge of other tiles. [`polygon`] then builds the convex polygons from the contours and detail meshes of a tile
//! and its neighbours, and never reads a heightfield. [`convert`] makes contours from a Detour mesh in place of the
//! tile baker.
//!
//! [`baker`], [`edit`] and [`open_area`] are the entry points.

mod baker;
mod config;
mod contour;
mod convert;
mod detail;
mod edit;
mod error;
mod footprint;
mod grid;
mod key;
mod mesh_builder;
mod moves;
mod open_area;
mod parallel;
mod polygon;
mod region;
mod region_id;
mod tile_baker;
mod tile_input;
mod voxel;

pub use self::baker::{Baker, Progress};
pub use self::edit::{BakedTile, MeshEdit};
pub use self::error::BakeError;
