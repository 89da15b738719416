//! Narrow places, where avoidance alone would deadlock. Each serves one direction at a time, and has a queue.

mod pinch;
mod queue;
mod right_of_way;
mod survey;

pub(super) use self::queue::{Turn, take_turns};
pub(super) use self::right_of_way::grant_rights;
pub(super) use self::survey::survey_if_due;
