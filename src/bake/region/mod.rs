//! Partitions the walkable spans into regions: connected ground of one area that does not overlap itself in plan.
//! Recast's counterpart is `rcBuildRegions`, and these regions are nearest to those of `rcBuildLayerRegions`: they may
//! have holes.
//!
//! [`groups`] labels connected components by union-find. Each such *group* becomes one region, unless it is one of the
//! [`slivers`], which join a neighbour, or [`conflicts`] has to split it.

mod conflicts;
mod groups;
mod partition;
mod slivers;

pub(crate) use self::partition::{RegionExtent, partition_regions};
