//! Connected components of the mesh for a walker of any width, which answer reachability without a search.
//!
//! Two polygons are connected for a walker if the widest path between them is wide enough. `forest` solves that
//! bottleneck problem on a graph, and `components` applies it to the mesh.

mod components;
mod forest;

pub(crate) use self::components::{Component, Connectivity};
