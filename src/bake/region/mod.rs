//! Partitions the walkable spans into regions: connected ground of one area that does not overlap itself in plan.
//! Recast's counterpart is `rcBuildRegions`, and these regions are nearest to those of `rcBuildLayerRegions`: they may
//! have holes.
//!
//! [`groups`] labels connected components by union-find. Each such *group* becomes one region, unless [`conflicts`] has
//! to split it.

mod conflicts;
mod groups;
mod partition;

pub(crate) use self::partition::{RegionExtent, partition_regions};
