//! Connected-component labelling of runs by union-find, and removal of small islands (Recast's `minRegionArea`).
//!
//! A group is the runs of one area that are connected within the tile. It is identified by the index of its first run.

use crate::bake::config::Config;
use crate::bake::grid::SQUARE;
use crate::bake::voxel::{CompactHeightfield, Connection, RunId, SpanRun};
use crate::disjoint_sets::DisjointSets;

/// The group of a run that will be in no region.
pub(super) const NO_GROUP: u32 = u32::MAX;

/// For each run, the index of the first run of its group, or [`NO_GROUP`].
pub(super) fn connected_groups(compact: &CompactHeightfield, config: &Config) -> Vec<u32> {
    let runs = &compact.runs;
    let mut groups = DisjointSets::new(runs.len());
    compact.for_uniform_connections(|_, connection| _ = groups.join(connection.from.0, connection.to.0));
    let mut crossings = Vec::new();
    for connection in compact.connections.iter().flatten() {
        if is_inner(connection, runs) {
            groups.join(connection.from.0, connection.to.0);
        } else if runs_of(connection, runs).iter().any(|run| run.slot.is_in_tile()) {
            crossings.push(connection);
        }
    }
    let mut group_of: Vec<u32> = (0..runs.len() as u32).map(|run| groups.root(run)).collect();
    remove_small_islands(&mut group_of, groups, &crossings, runs, config);
    group_of
}

/// The two runs of a connection.
#[inline]
pub(super) fn runs_of<'a>(connection: &Connection<RunId>, runs: &'a [SpanRun]) -> [&'a SpanRun; 2] {
    [&runs[connection.from.index()], &runs[connection.to.index()]]
}

/// Whether a connection joins two runs of the same area, both inside the tile.
#[inline]
pub(super) fn is_inner(connection: &Connection<RunId>, runs: &[SpanRun]) -> bool {
    matches!(runs_of(connection, runs), [a, b] if a.area == b.area && a.slot.is_in_tile() && b.slot.is_in_tile())
}

/// Sets [`NO_GROUP`] for the runs of the padding, and for those of small islands that do not reach the padding.
/// `crossings` are the connections between groups, and into the padding.
fn remove_small_islands(
    group_of: &mut [u32],
    mut islands: DisjointSets,
    crossings: &[&Connection<RunId>],
    runs: &[SpanRun],
    config: &Config,
) {
    crossings.iter().for_each(|connection| _ = islands.join(connection.from.0, connection.to.0));
    let mut sizes = vec![0; runs.len()];
    for (run, group) in runs.iter().zip(&mut *group_of) {
        let size = &mut sizes[islands.root(*group) as usize];
        if !run.slot.is_in_tile() {
            (*size, *group) = (config.min_island_area, NO_GROUP);
        } else if *size < config.min_island_area {
            *size += i64::from(run.walkable.count()) * i64::from(SQUARE * SQUARE);
        }
    }
    for group in group_of.iter_mut().filter(|group| **group != NO_GROUP) {
        if sizes[islands.root(*group) as usize] < config.min_island_area {
            *group = NO_GROUP;
        }
    }
}
