//! The methods of [`Query`]. They check arguments, convert between metres and the lattice, and call the stages.

mod barrier;
mod context;
mod doors;
mod enclosure;
mod escape;
mod nearest_target;
mod paths;
mod points;
mod prepare;
mod recheck;
mod straight;

pub use self::context::Query;
pub(crate) use self::doors::{DoorSearch, DoorStep, Place, Worlds};
