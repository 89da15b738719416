//! The game's pedestrian paths and roads as one graph, joined as 3DAndreas joins them.
//!
//! Routes follow this graph when there is no mesh. What the game calls a link between two nodes is an edge here, to
//! keep it apart from an off-mesh link.

mod edges;
mod graph;
mod index;
mod nearest;
mod router;
mod search;

pub use router::Router;
pub use search::SearchScratch;
