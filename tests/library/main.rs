//! The library, tested through its public interface.

mod allocation;
mod bad_queries;
mod baking;
mod conversion;
mod files;
mod ground;
mod oracles;
mod paths;
mod properties;
mod random_points;
mod rays;
mod sharing;
mod snapping;
#[path = "../support/mod.rs"]
mod support;
mod targets;
