//! Splits the floors of a tile into sheets: pieces of one area that do not lie over themselves in plan.
//!
//! Connected ground is one sheet unless some of its runs clash. Its runs are then merged one pair at a time, those at
//! the same height first. The merges that have to be refused come last and lie on slopes, so a seam crosses a ramp,
//! not a square.

use std::collections::BTreeSet;

use super::floors::{Floors, NONE, Run};
use super::joints::Joint;
use super::rules::Rules;
use super::squares::{SQUARE, STRIP, span};
use crate::area::Area;
use crate::disjoint_sets::DisjointSets;
use crate::geometry::Rect;

/// What is known of a sheet before it is outlined.
pub(super) struct Extent {
    pub area: Area,
    pub low: i32,
    pub high: i32,
    pub cells: Rect,
}

/// Gives each run its sheet, and returns the sheets. Small islands that lie wholly in the tile get none.
pub(super) fn partition(floors: &mut Floors, rules: &Rules) -> Vec<Extent> {
    let runs = &floors.runs;
    let mut regions = DisjointSets::new(runs.len());
    floors.calm_joints(|_, joint| _ = regions.join(joint.from, joint.to));
    let mut crossings = Vec::new();
    for joint in floors.joints.iter().flatten() {
        if is_inner(joint, runs) {
            regions.join(joint.from, joint.to);
        } else if ends(joint, runs).iter().any(|run| run.slot.is_in_tile()) {
            crossings.push(joint);
        }
    }
    let mut region_of: Vec<u32> = (0..runs.len() as u32).map(|run| regions.root(run)).collect();
    leave_out_small_islands(&mut region_of, regions, &crossings, runs, rules);

    let tangle = Tangle::find(floors, &region_of, rules);
    if tangle.regions.contains(&true) {
        floors.rouse(|run| tangle.holds(region_of[run as usize]));
        untangle(&tangle, floors, &mut region_of);
    }
    number(&mut floors.runs, &region_of)
}

#[inline]
fn ends<'a>(joint: &Joint, runs: &'a [Run]) -> [&'a Run; 2] {
    [&runs[joint.from as usize], &runs[joint.to as usize]]
}

#[inline]
fn is_inner(joint: &Joint, runs: &[Run]) -> bool {
    matches!(ends(joint, runs), [a, b] if a.area == b.area && a.slot.is_in_tile() && b.slot.is_in_tile())
}

/// Splits the regions that have runs which clash.
fn untangle(tangle: &Tangle, floors: &Floors, region_of: &mut [u32]) {
    let mut links: Vec<_> = (floors.joints.iter().flatten())
        .filter(|joint| tangle.holds(region_of[joint.from as usize]) && is_inner(joint, &floors.runs))
        .map(|joint| {
            let [a, b] = ends(joint, &floors.runs).map(|run| run.low + run.high);
            (a.abs_diff(b) / 16, joint.from, joint.to)
        })
        .collect();
    // Most are level, and need no sorting.
    let mut sloping: Vec<_> = links.extract_if(.., |link| link.0 > 0).collect();
    sloping.sort_unstable();
    let mut groups = tangle.merge(floors, links.into_iter().chain(sloping).map(|(_, a, b)| [a, b]));
    for (run, region) in (0..).zip(region_of).filter(|(_, region)| tangle.holds(**region)) {
        *region = groups.root(run);
    }
}

/// Takes their regions from the runs of the margin, and of islands that neither are large nor lead into it.
fn leave_out_small_islands(
    region_of: &mut [u32],
    mut islands: DisjointSets,
    crossings: &[&Joint],
    runs: &[Run],
    rules: &Rules,
) {
    crossings.iter().for_each(|joint| _ = islands.join(joint.from, joint.to));
    let mut sizes = vec![0; runs.len()];
    for (run, region) in runs.iter().zip(&mut *region_of) {
        let size = &mut sizes[islands.root(*region) as usize];
        if !run.slot.is_in_tile() {
            (*size, *region) = (rules.smallest_island, NONE);
        } else if *size < rules.smallest_island {
            *size += i64::from(run.open.count()) * i64::from(SQUARE * SQUARE);
        }
    }
    for region in region_of.iter_mut().filter(|region| **region != NONE) {
        if sizes[islands.root(*region) as usize] < rules.smallest_island {
            *region = NONE;
        }
    }
}

/// Makes a sheet of each region, which is named by its first run.
fn number(runs: &mut [Run], region_of: &[u32]) -> Vec<Extent> {
    let mut sheets = Vec::new();
    for (number, &region) in region_of.iter().enumerate().filter(|&(_, &region)| region != NONE) {
        let Run { slot, cells, area, low, high, .. } = runs[number];
        let [min, max] = span(cells).map(|index| slot.cell(index));
        if region as usize == number {
            runs[number].sheet = sheets.len() as u32;
            sheets.push(Extent { area, low, high, cells: Rect { min, max } });
        } else {
            runs[number].sheet = runs[region as usize].sheet;
            let sheet = &mut sheets[runs[number].sheet as usize];
            (sheet.low, sheet.high) = (sheet.low.min(low), sheet.high.max(high));
            sheet.cells = sheet.cells.union(Rect { min, max });
        }
    }
    sheets
}

/// The runs that may not share a sheet with some other run of their region.
struct Tangle {
    cliff: i32,
    clashing: Vec<bool>,
    /// By its first run, whether a region has any.
    regions: Vec<bool>,
}

impl Tangle {
    fn find(floors: &Floors, region_of: &[u32], rules: &Rules) -> Self {
        let (count, stride) = (floors.runs.len(), floors.grid.stride());
        let mut tangle = Self { cliff: rules.cliff(), clashing: vec![false; count], regions: vec![false; count] };
        for (number, run) in
            floors.runs.iter().enumerate().filter(|&(number, run)| !run.is_calm && region_of[number] != NONE)
        {
            let slot = floors.grid.index(run.slot);
            for later in
                [number + 1..floors.in_slots(slot..slot + 2).end, floors.in_slots(slot + stride - 1..slot + stride + 2)]
            {
                for other in later.filter(|&other| region_of[other] == region_of[number] && !floors.runs[other].is_calm)
                {
                    if tangle.clash(run, &floors.runs[other]) {
                        (tangle.clashing[number], tangle.clashing[other]) = (true, true);
                        tangle.regions[region_of[number] as usize] = true;
                    }
                }
            }
        }
        tangle
    }

    fn holds(&self, region: u32) -> bool {
        self.regions.get(region as usize) == Some(&true)
    }

    /// Whether two runs of the same or neighbouring rows share a cell, or lie side by side on different floors.
    #[inline]
    fn clash(&self, a: &Run, b: &Run) -> bool {
        if a.slot == b.slot && a.cells & b.cells != 0 {
            return true;
        } else if (a.high - b.low).max(b.high - a.low) <= self.cliff {
            return false;
        }
        let [[a_west, a_east], [b_west, b_east]] =
            [a, b].map(|run| span(run.cells).map(|index| run.slot.cell(index).x));
        let (west, east) = (a_west.max(b_west), a_east.min(b_east));
        let is_cliff =
            |in_a: i32, in_b: i32| (a.z[in_a as usize % STRIP] - b.z[in_b as usize % STRIP]).abs() > self.cliff;
        // Where they overlap they are compared column by column, and then across the corners at both ends.
        let at_ends = [west - 1, west, east, east + 1].into_iter().any(|x| {
            let (in_a, in_b) = (x.clamp(a_west, a_east), x.clamp(b_west, b_east));
            (in_a - in_b).abs() == 1 && is_cliff(in_a, in_b)
        });
        at_ends || (west..east + 1).fold(false, |any, x| any | is_cliff(x, x))
    }

    /// Merges the groups at the ends of each link in turn, unless they clash.
    fn merge(&self, floors: &Floors, links: impl Iterator<Item = [u32; 2]>) -> DisjointSets {
        let stride = floors.grid.stride();
        let mut groups = DisjointSets::new(floors.runs.len());
        // The clashing members of each group form a ring. At its root: how many they are, and one of them.
        let mut next_member: Vec<u32> = (0..floors.runs.len() as u32).collect();
        let mut rings: Vec<(u32, u32)> = self.clashing.iter().map(|&clashes| u32::from(clashes)).zip(0..).collect();
        let mut refused = BTreeSet::new();
        for [a, b] in links {
            let (a, b) = (groups.root(a), groups.root(b));
            if a == b || refused.contains(&(a.min(b), a.max(b))) {
                continue;
            }
            let (smaller, larger) = if rings[a as usize].0 < rings[b as usize].0 { (a, b) } else { (b, a) };
            let [(few, start), (many, member)] = [smaller, larger].map(|root| rings[root as usize]);
            let mut members =
                std::iter::successors(Some(start), |&run| Some(next_member[run as usize])).take(few as usize);
            let clash = members.any(|run| {
                let run = &floors.runs[run as usize];
                let slot = floors.grid.index(run.slot);
                [slot - stride, slot, slot + stride].into_iter().any(|middle| {
                    floors.in_slots(middle - 1..middle + 2).any(|other| {
                        self.clashing[other]
                            && groups.root(other as u32) == larger
                            && self.clash(run, &floors.runs[other])
                    })
                })
            });
            if clash {
                refused.insert((a.min(b), a.max(b)));
                continue;
            }
            rings[groups.join(a, b) as usize] = (few + many, member);
            if few > 0 {
                next_member.swap(start as usize, member as usize);
            }
        }
        groups
    }
}
