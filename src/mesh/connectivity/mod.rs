//! TODO

mod components;
mod forest;

pub(crate) use self::components::{Component, Connectivity, IslandSet};
