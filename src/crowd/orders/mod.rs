//! What each order means: when an agent searches, where to, and what it does at the end of its route.

mod chase;
mod escort;
mod flee;
mod other_world;
mod outcome;
mod sighting;
mod surround;
mod wander;
mod watch;

pub(super) use self::outcome::{conclude, crowd_out};
pub(super) use self::sighting::Sighting;
pub(super) use self::surround::{assign_slots, way_to_slot};
pub(super) use self::watch::{plan, watch};
