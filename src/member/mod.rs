//! The members of an overlay as plain data: the shapes of obstacles and volumes, off-mesh links, and their ids.
//!
//! A world and a mesh hold members too, as baked volumes and baked links.

mod counts;
mod error;
mod id;
mod kind;
mod link;
mod shape;

pub(crate) use self::counts::WorldCounts;
pub use self::error::EditError;
pub use self::id::{ALL_WORLDS, Id};
pub(crate) use self::id::{MAX_CORNERS_NEAR_A_TILE, MAX_DOORS, MAX_MEMBERS};
pub use self::kind::LinkKind;
pub use self::link::{Door, Link};
pub use self::shape::Shape;
pub(crate) use self::shape::{Prism, check_place};
