//! Finding an agent's route, mending it when the agent has been pushed aside, and checking it after edits.

mod doors;
mod edits;
mod repair;
mod search;

pub(super) use self::doors::doors_of;
pub(super) use self::edits::notice_changes;
pub(super) use self::repair::repair_if_due;
pub(super) use self::search::{search, search_door, search_field};
