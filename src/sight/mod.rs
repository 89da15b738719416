//! Lines of sight through the collision that a mesh is baked from, and through an overlay's obstacles.
//!
//! The method is a two-level bounding volume hierarchy, as in ray tracing: a tree of instances, each of which shares
//! the tree of its model. The trees only choose what to test. An answer is the nearest hit, computed in `f64`, so it is
//! the same on every target and for any order of the input.

mod instance;
mod line;
mod occluder;
mod scene;
mod tree;

pub use self::instance::{Group, Instance, Occluders};
pub use self::occluder::Occluder;
pub use self::scene::Sight;
