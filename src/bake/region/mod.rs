//! TODO

mod conflicts;
mod groups;
mod partition;

pub(crate) use self::partition::{RegionExtent, partition_regions};
