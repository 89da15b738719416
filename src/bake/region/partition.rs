//! Runs the partition, and numbers the regions.

use super::conflicts::{Conflicts, split_conflicting_groups};
use super::groups::{NO_GROUP, connected_groups};
use crate::area::Area;
use crate::bake::config::Config;
use crate::bake::grid::first_and_last;
use crate::bake::region_id::RegionId;
use crate::bake::voxel::{CompactHeightfield, SpanRun};
use crate::geometry::Rect;

/// A region's area, range of heights and bounding cells.
pub(crate) struct RegionExtent {
    pub area: Area,
    pub low: i32,
    pub high: i32,
    pub cells: Rect,
}

/// Sets the region of each run, and returns the regions' extents. Islands that lie wholly in the tile and are
/// too small for a perch get no region. An area that `is_exact` neither loses its slivers nor gains those of another.
pub(crate) fn partition_regions(
    compact: &mut CompactHeightfield,
    is_exact: impl Fn(Area) -> bool,
    config: &Config,
) -> Vec<RegionExtent> {
    let mut group_of = connected_groups(compact, is_exact, config);
    let conflicts = Conflicts::find(compact, &group_of, config);
    if conflicts.is_any() {
        compact.list_uniform_connections(|run| conflicts.affects(group_of[run.index()]));
        split_conflicting_groups(&conflicts, compact, &mut group_of);
    }
    assign_ids(&mut compact.runs, &group_of)
}

/// Makes a region of each group, numbered in the order of their first runs.
fn assign_ids(runs: &mut [SpanRun], group_of: &[u32]) -> Vec<RegionExtent> {
    let mut regions = Vec::new();
    for (number, &group) in group_of.iter().enumerate().filter(|&(_, &group)| group != NO_GROUP) {
        let SpanRun { slot, cells, area, low, high, .. } = runs[number];
        let [min, max] = first_and_last(cells).map(|index| slot.cell(index));
        if group as usize == number {
            runs[number].region = RegionId::new(regions.len());
            regions.push(RegionExtent { area, low, high, cells: Rect { min, max } });
        } else {
            runs[number].region = runs[group as usize].region;
            let region = &mut regions[runs[number].region.index()];
            (region.low, region.high) = (region.low.min(low), region.high.max(high));
            region.cells = region.cells.union(Rect { min, max });
        }
    }
    regions
}
