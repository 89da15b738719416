//! TODO

mod baker;
mod config;
mod contour;
mod convert;
mod detail;
mod edit;
mod error;
mod grid;
mod key;
mod mesh_builder;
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
