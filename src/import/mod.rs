//! Readers of other programs' files: collision databases, a server's mapping on top of one, and Detour's meshes.

mod collision;
mod database;
#[doc(hidden)]
pub mod detour;
mod footprint;
mod records;
#[doc(hidden)]
pub mod scenery;
mod stage;

pub use self::database::{Database, DatabaseOptions, DatabaseReport, Mobility, PathNode, Placement};
pub use self::records::DatabaseError;
