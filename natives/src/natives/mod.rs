//! The natives, by topic. Each reads its arguments in the order of `include/a3dnav.inc`, which documents them.

mod agents;
mod background;
mod bodies;
mod call;
mod diagnosis;
mod fields;
mod ground;
mod mapping;
mod moves;
mod orders;
mod overlay;
mod profiles;
mod routes;
mod searches;
mod sight;
mod statistics;
mod table;
mod tracking;

pub use table::{OWN, SHARED};
