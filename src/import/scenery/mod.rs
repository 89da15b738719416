//! A database with a server's mapping, from which any part of the world can be rebuilt.
//!
//! `navbuild` bakes a whole [`Scenery`] and saves its [origin](Scenery::origin) in the mesh. The plugin reads the
//! origin back, and bakes single tiles through the same code.

mod collision;
mod origin;
mod prop;
mod removal;
mod scene;

pub use self::collision::{Collision, Position};
pub use self::prop::{Object, Omission, Prop, Template};
pub use self::removal::{ANY, Buildings};
pub use self::scene::{Scenery, StageError};
pub use super::footprint::{EVERYWHERE, Footprint, around_both, meet};
pub use super::stage::Stage;
