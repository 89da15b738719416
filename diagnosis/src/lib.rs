//! Explains why a walk fails, and carries a server's state to navbuild. Nothing here is a stable interface.
#![doc(hidden)]

pub mod bounded_polygon;
pub mod geometry;
pub mod mapping;
mod scene;
pub mod state;
mod walk;
pub mod why;

pub use scene::Scene;
pub use walk::{Walk, profile_options};
