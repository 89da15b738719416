//! A database with a server's mapping, from which any part of the world can be rebuilt.
//!
//! `navbuild` bakes a whole [`Scenery`] and saves its [origin](Scenery::origin) in the mesh. The plugin reads the
//! origin back, and bakes single tiles through the same code.

mod moving;
mod origin;
mod prop;
mod removal;
mod scene;

pub use self::prop::{Object, Omission, Prop, Template};
pub use self::removal::{ANY, Buildings};
pub use self::scene::{Scenery, StageError};
pub use super::collision::{Collision, Position};
pub use super::footprint::{EVERYWHERE, Footprint, around_both, meet};
pub(crate) use super::stage::ModelKey;
pub use super::stage::Stage;
