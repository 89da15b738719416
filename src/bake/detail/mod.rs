//! The detail mesh: triangles that follow the height of the ground, and take no part in a search.
//!
//! Recast's counterpart is `rcBuildPolyMeshDetail`, which works polygon by polygon. Here each region has one detail
//! mesh, built before there are polygons, so an edit can rebuild polygons without the heightfield.

mod fit;
mod height_patch;
mod step_tops;
mod worst_cell;

pub(crate) use self::fit::build_region_detail;
pub(crate) use self::step_tops::{StepTop, find_step_tops};
