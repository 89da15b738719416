//! Scripts' objects and building removals, and the rebakes that put them into the mesh.
//!
//! The server's thread only records [`edits`] and [`requests`]. On a tick, the [`scheduler`] sends the new edits to the
//! [`rebaker`], which has a thread of its own, and on a later tick it installs the resulting meshes.
//!
//! The rebaker finds each object's [`collision`] and updates the [`scene`], which marks tiles as stale. The
//! [`tile_baker`] provides their replacements, from the [`tile_cache`] if it can, and [`edited_mesh`] assembles a mesh
//! for each virtual world. From the same scene it makes the [`sight`], and the [`models`] of objects that move.

mod bounds;
mod collision;
mod config;
mod database;
mod edited_mesh;
mod edits;
mod gathering;
mod mapped;
mod models;
mod rebaker;
mod requests;
mod scene;
mod scheduler;
mod sight;
mod snapshot;
mod tile_baker;
mod tile_cache;

pub use config::RebakeConfig;
pub use edited_mesh::MAX_WORLDS;
pub use edits::{MAX_OBJECTS, ModelFile, PlacedObject, RemovalKind};
pub use requests::{BaseMesh, Request};
pub use scheduler::Mapping;
pub use snapshot::MappingSnapshot;
