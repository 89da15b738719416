//! Connected-component labelling of runs by union-find, and removal of islands too small even for a perch
//! (Recast's `minRegionArea`).
//!
//! A group is the runs of one area that are connected within the tile. It is identified by the index of its first run.

use super::slivers::absorb_slivers;
use crate::area::Area;
use crate::bake::config::Config;
use crate::bake::grid::SQUARE;
use crate::bake::voxel::{CompactHeightfield, Connection, RunId, SpanRun};
use crate::disjoint_sets::DisjointSets;

/// The group of a run that will be in no region.
pub(super) const NO_GROUP: u32 = u32::MAX;

/// For each run, the index of the first run of its group, or [`NO_GROUP`]. Slivers take the area of a neighbour, and
/// join its group, unless either area `is_exact`.
pub(super) fn connected_groups(
    compact: &mut CompactHeightfield,
    is_exact: impl Fn(Area) -> bool,
    config: &Config,
) -> Vec<u32> {
    let mut groups = DisjointSets::new(compact.runs.len());
    compact.for_uniform_connections(|_, connection| _ = groups.join(connection.from.0, connection.to.0));
    let (mut seams, mut crossings) = (Vec::new(), Vec::new());
    for connection in compact.connections.iter().flatten() {
        let runs = runs_of(connection, &compact.runs);
        if is_inner(connection, &compact.runs) {
            groups.join(connection.from.0, connection.to.0);
        } else if runs.iter().all(|run| run.slot.is_in_tile() && !is_exact(run.area)) {
            seams.push(*connection);
        } else if runs.iter().any(|run| run.slot.is_in_tile()) {
            crossings.push(*connection);
        }
    }
    let mut group_of: Vec<u32> = (0..compact.runs.len() as u32).map(|run| groups.root(run)).collect();
    if !seams.is_empty() {
        absorb_slivers(compact, &group_of, &seams);
        for seam in seams.iter().filter(|seam| is_inner(seam, &compact.runs)) {
            groups.join(seam.from.0, seam.to.0);
        }
        group_of.iter_mut().for_each(|group| *group = groups.root(*group));
    }
    for crossing in seams.iter().chain(&crossings) {
        groups.join(crossing.from.0, crossing.to.0);
    }
    remove_small_islands(&mut group_of, groups, &compact.runs, config);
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

/// Sets [`NO_GROUP`] for the runs of the padding, and for those of tiny islands that do not reach the padding.
/// `islands` has the runs joined across areas, and into the padding.
fn remove_small_islands(group_of: &mut [u32], mut islands: DisjointSets, runs: &[SpanRun], config: &Config) {
    let mut sizes = vec![0; runs.len()];
    for (run, group) in runs.iter().zip(&mut *group_of) {
        let size = &mut sizes[islands.root(*group) as usize];
        if !run.slot.is_in_tile() {
            (*size, *group) = (config.min_perch_area, NO_GROUP);
        } else if *size < config.min_perch_area {
            *size += i64::from(run.walkable.count()) * i64::from(SQUARE * SQUARE);
        }
    }
    for group in group_of.iter_mut().filter(|group| **group != NO_GROUP) {
        if sizes[islands.root(*group) as usize] < config.min_perch_area {
            *group = NO_GROUP;
        }
    }
}
