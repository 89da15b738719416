//! TODO

mod fit;
mod height_patch;
mod step_tops;
mod worst_cell;

pub(crate) use self::fit::build_region_detail;
pub(crate) use self::step_tops::{StepTop, find_step_tops};
