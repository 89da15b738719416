//! Reads a server's Pawn mapping and custom models, for navbuild and the plugin. Nothing here is a stable interface.
#![doc(hidden)]

pub mod binary;
pub mod col;
mod dff;
pub mod map;
pub mod models;
pub mod names;
pub mod pawn;
pub mod text;
