//! The game's objects, as `a3dnav_objects.inc` reports them.
//!
//! The [`tracker`] keeps each [`object`]'s state, and passes those that stand still to the rebakes. Those that move
//! get [`obstacles`], a few on each tick.

mod object;
mod obstacles;
mod tracker;

use crate::abi::{Cell, ScriptId};

pub use object::{Attachment, Tracked};
pub use obstacles::Obstacles;
pub use tracker::Tracker;

/// The number by which scripts name a tracked object.
type Key = Cell;

/// The owner of the walk objects and the obstacles that stand for tracked objects. No script has this address.
const OWNER: ScriptId = ScriptId(0);
