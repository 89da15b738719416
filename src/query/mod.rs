//! Questions to a mesh: where to stand, and how to walk somewhere.
//!
//! A path passes through `spatial` (snapping), `search` or `hierarchy` (a corridor) and `smooth` (waypoints), in the order
//! that `planner` sets.

mod api;
mod blockages;
mod corridor;
mod error;
mod field;
mod hierarchy;
mod links;
mod moves;
mod path;
mod planner;
mod profile;
mod repair;
mod scratch;
mod search;
mod searches;
mod smooth;
mod spatial;
mod walker;

pub use self::api::Query;
pub(crate) use self::api::{DoorSearch, DoorStep, Place, Worlds};
pub use self::error::QueryError;
pub use self::field::{Field, Step, StepEnd};
pub use self::moves::Moves;
pub use self::path::{Crossing, Path, PathStatus};
pub use self::profile::{AreaCosts, Profile};
pub use self::scratch::Scratch;
pub(crate) use self::scratch::Tools;
pub(crate) use self::spatial::slide;
pub use self::spatial::{Ray, Wall};
pub(crate) use self::walker::Walker;
