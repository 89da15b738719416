//! Chase fields: one search from many targets builds a shortest path map, after which any walker's next step needs no
//! search. Detour has no counterpart.

mod api;
mod ids;
mod path_map;
mod propagate;
mod step;
mod stride;
mod wavefront;

pub use self::api::Field;
pub use self::step::{Step, StepEnd};
