//! Scenes and oracles. They reach the library through its public interface alone, and share no code with it.
//!
//! Scenes are built with `libm` and exactly rounded arithmetic, so they are the same on every target.
#![allow(dead_code, unused_imports, reason = "each test program uses its own part of this")]

pub mod detour;
mod maze;
pub mod oracle;
mod query_mix;
pub mod random_scenes;
mod rng;
pub mod samples;
mod scene;
mod site;
mod slab;
pub mod tenement;
pub mod throng;
mod walker;

pub use maze::Maze;
pub use query_mix::QueryMix;
pub use rng::{Rng, for_each_seed, seeds};
pub use scene::Scene;
pub use site::{Site, TILE, at, at_every_site, direction, to_point};
pub use slab::Slab;
pub use walker::{Walker, assert_near, plan_length};
