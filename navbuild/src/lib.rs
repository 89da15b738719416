//! What navbuild shares with the project's benchmark and tests. Nothing here is a stable interface.
#![doc(hidden)]

pub mod input;
pub mod town;
pub mod world_db;
