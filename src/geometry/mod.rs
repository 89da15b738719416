//! Points, units and exact predicates.

mod point;

pub use point::{Point, WORLD_EXTENT};
