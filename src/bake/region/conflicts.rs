//! Splits groups that overlap themselves, by greedy merging in the manner of Kruskal's algorithm.
//!
//! The runs of such a group are merged again one connection at a time, level connections first. A merge that would put
//! conflicting runs together is refused. The refused merges come last and lie on slopes, so a seam crosses a ramp
//! rather than level ground.

use std::collections::BTreeSet;

use super::groups::{NO_GROUP, is_inner, runs_of};
use crate::bake::config::Config;
use crate::bake::grid::{STRIP_CELLS, first_and_last};
use crate::bake::voxel::{CompactHeightfield, SpanRun};
use crate::disjoint_sets::DisjointSets;

/// The runs that may not share a region with some other run of their group.
pub(super) struct Conflicts {
    max_region_rise: i32,
    is_conflicting: Vec<bool>,
    /// Whether a group has a conflicting run, indexed by the group's first run.
    by_group: Vec<bool>,
}

impl Conflicts {
    pub fn find(compact: &CompactHeightfield, group_of: &[u32], config: &Config) -> Self {
        let (count, stride) = (compact.runs.len(), compact.grid.stride());
        let mut conflicts = Self {
            max_region_rise: config.max_region_rise(),
            is_conflicting: vec![false; count],
            by_group: vec![false; count],
        };
        for (number, run) in
            compact.runs.iter().enumerate().filter(|&(number, run)| !run.is_uniform && group_of[number] != NO_GROUP)
        {
            let slot = compact.grid.index(run.slot);
            for later in [
                number + 1..compact.in_slots(slot..slot + 2).end,
                compact.in_slots(slot + stride - 1..slot + stride + 2),
            ] {
                for other in
                    later.filter(|&other| group_of[other] == group_of[number] && !compact.runs[other].is_uniform)
                {
                    if conflicts.in_conflict(run, &compact.runs[other]) {
                        (conflicts.is_conflicting[number], conflicts.is_conflicting[other]) = (true, true);
                        conflicts.by_group[group_of[number] as usize] = true;
                    }
                }
            }
        }
        conflicts
    }

    /// Whether any group has a conflict.
    pub fn is_any(&self) -> bool {
        self.by_group.contains(&true)
    }

    /// Whether a group has a conflict.
    pub fn affects(&self, group: u32) -> bool {
        self.by_group.get(group as usize) == Some(&true)
    }

    /// Whether two runs of the same or neighbouring rows lie over each other, or side by side on different storeys.
    #[inline]
    fn in_conflict(&self, a: &SpanRun, b: &SpanRun) -> bool {
        if a.slot == b.slot && a.cells & b.cells != 0 && a.strip != b.strip {
            return true;
        } else if (a.high - b.low).max(b.high - a.low) <= self.max_region_rise {
            return false;
        }
        let [[a_west, a_east], [b_west, b_east]] =
            [a, b].map(|run| first_and_last(run.cells).map(|index| run.slot.cell(index).x));
        let (west, east) = (a_west.max(b_west), a_east.min(b_east));
        let is_too_high = |in_a: i32, in_b: i32| {
            (a.z[in_a as usize % STRIP_CELLS] - b.z[in_b as usize % STRIP_CELLS]).abs() > self.max_region_rise
        };
        // The runs are compared in each column that both have, and diagonally at both ends of that interval.
        let at_ends = [west - 1, west, east, east + 1].into_iter().any(|x| {
            let (in_a, in_b) = (x.clamp(a_west, a_east), x.clamp(b_west, b_east));
            (in_a - in_b).abs() == 1 && is_too_high(in_a, in_b)
        });
        at_ends || (west..east + 1).fold(false, |any, x| any | is_too_high(x, x))
    }

    /// Starting from single runs, merges the sets of each pair of runs in turn, unless the sets conflict.
    fn merge(&self, compact: &CompactHeightfield, merges: impl Iterator<Item = [u32; 2]>) -> DisjointSets {
        let stride = compact.grid.stride();
        let mut groups = DisjointSets::new(compact.runs.len());
        // The conflicting runs of each set form a circular list. At the set's root, `lists` has their count and one of
        // them.
        let mut next_member: Vec<u32> = (0..compact.runs.len() as u32).collect();
        let mut lists: Vec<(u32, u32)> =
            self.is_conflicting.iter().map(|&conflicts| u32::from(conflicts)).zip(0..).collect();
        let mut refused = BTreeSet::new();
        for [a, b] in merges {
            let (a, b) = (groups.root(a), groups.root(b));
            if a == b || refused.contains(&(a.min(b), a.max(b))) {
                continue;
            }
            let (smaller, larger) = if lists[a as usize].0 < lists[b as usize].0 { (a, b) } else { (b, a) };
            let [(smaller_count, start), (larger_count, member)] = [smaller, larger].map(|root| lists[root as usize]);
            let mut members =
                std::iter::successors(Some(start), |&run| Some(next_member[run as usize])).take(smaller_count as usize);
            let in_conflict = members.any(|run| {
                let run = &compact.runs[run as usize];
                let slot = compact.grid.index(run.slot);
                [slot - stride, slot, slot + stride].into_iter().any(|middle| {
                    compact.in_slots(middle - 1..middle + 2).any(|other| {
                        self.is_conflicting[other]
                            && groups.root(other as u32) == larger
                            && self.in_conflict(run, &compact.runs[other])
                    })
                })
            });
            if in_conflict {
                refused.insert((a.min(b), a.max(b)));
                continue;
            }
            lists[groups.join(a, b) as usize] = (smaller_count + larger_count, member);
            if smaller_count > 0 {
                next_member.swap(start as usize, member as usize);
            }
        }
        groups
    }
}

/// Splits each group that has conflicting runs into groups that have none.
pub(super) fn split_conflicting_groups(conflicts: &Conflicts, compact: &CompactHeightfield, group_of: &mut [u32]) {
    let mut merges: Vec<_> = (compact.connections.iter().flatten())
        .filter(|connection| {
            conflicts.affects(group_of[connection.from.index()]) && is_inner(connection, &compact.runs)
        })
        .map(|connection| {
            let [a, b] = runs_of(connection, &compact.runs).map(|run| run.low + run.high);
            (a.abs_diff(b) / 16, connection.from.0, connection.to.0)
        })
        .collect();
    // Most connections are level, and need no sorting.
    let mut sloping: Vec<_> = merges.extract_if(.., |merge| merge.0 > 0).collect();
    sloping.sort_unstable();
    let mut groups = conflicts.merge(compact, merges.into_iter().chain(sloping).map(|(_, a, b)| [a, b]));
    for (run, group) in (0..).zip(group_of).filter(|(_, group)| conflicts.affects(**group)) {
        *group = groups.root(run);
    }
}
