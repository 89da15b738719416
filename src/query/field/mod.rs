//! Chase fields: one search from many targets, after which any walker's next step takes no search.

mod api;
mod gaps;
mod path_map;
mod propagate;
mod step;
mod wavefront;

pub use self::api::Field;
pub use self::step::{Step, StepEnd};
