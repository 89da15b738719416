//! Gives each sliver the area of its neighbour, as the sieve filter of a classified raster does. Recast's counterpart is
//! `mergeRegionArea`, which never merges across areas.
//!
//! A *sliver* is a group too thin to hold a block of two by two whole cells. Most are left where two areas meet under a
//! wall, since a cell has one area on both sides of the wall. Each would be a region, and would pin the wall's contour
//! at both of its ends.

use std::collections::BTreeMap;

use crate::area::Area;
use crate::bake::grid::CellMask;
use crate::bake::voxel::{Axis, CompactHeightfield, Connection, RunId};
use crate::disjoint_sets::DisjointSets;

/// Gives each sliver the area of the wider groups that it shares most cell sides with. Slivers that touch only other
/// slivers, as on top of a wall, all get the area that most of their squares have.
///
/// `seams` are the connections across which one group of the tile may take the area of another.
pub(super) fn absorb_slivers(compact: &mut CompactHeightfield, group_of: &[u32], seams: &[Connection<RunId>]) {
    let mut is_sliver = vec![true; group_of.len()];
    for (is_in_block, &group) in runs_in_blocks(compact).into_iter().zip(group_of) {
        is_sliver[group as usize] &= !is_in_block;
    }
    let groups_of = |seam: &Connection<RunId>| [seam.from, seam.to].map(|run| group_of[run.index()]);

    let mut votes = Votes::default();
    for seam in seams {
        let ([a, b], runs) = (groups_of(seam), [seam.from, seam.to].map(|run| &compact.runs[run.index()]));
        for (own, other, area) in [(a, b, runs[1].area), (b, a, runs[0].area)] {
            if is_sliver[own as usize] && !is_sliver[other as usize] {
                votes.add(own, area, seam.cells.count_ones());
            }
        }
    }
    let mut new_areas = votes.winners(group_of.len());

    let is_left = |&group: &u32| is_sliver[group as usize] && new_areas[group as usize].is_none();
    let (mut chains, mut is_chained) = (DisjointSets::new(group_of.len()), vec![false; group_of.len()]);
    for [a, b] in seams.iter().map(groups_of).filter(|groups| groups.iter().all(is_left)) {
        chains.join(a, b);
        (is_chained[a as usize], is_chained[b as usize]) = (true, true);
    }
    let mut votes = Votes::default();
    for (run, &group) in compact.runs.iter().zip(group_of).filter(|&(_, &group)| is_chained[group as usize]) {
        votes.add(chains.root(group), run.area, run.walkable.count());
    }
    let of_chains = votes.winners(group_of.len());
    for group in (0..group_of.len()).filter(|&group| is_chained[group]) {
        new_areas[group] = of_chains[chains.root(group as u32) as usize];
    }

    for (run, &group) in compact.runs.iter_mut().zip(group_of) {
        run.area = new_areas[group as usize].unwrap_or(run.area);
    }
}

/// The weight of each area, for each of some groups.
#[derive(Default)]
struct Votes(BTreeMap<(u32, Area), u32>);

impl Votes {
    fn add(&mut self, group: u32, area: Area, weight: u32) {
        *self.0.entry((group, area)).or_default() += weight;
    }

    /// For each of `count` groups, its heaviest area. Of equals, the highest number wins.
    fn winners(self, count: usize) -> Vec<Option<Area>> {
        let mut best = vec![None; count];
        for ((group, area), weight) in self.0 {
            best[group as usize] = Some((weight, area)).max(best[group as usize]);
        }
        best.into_iter().map(|best| best.map(|(_, area)| area)).collect()
    }
}

/// For each run, whether it has part of a block of two by two whole cells of one area. The block may reach into the
/// padding, so an area is as wide on a tile's border as elsewhere.
fn runs_in_blocks(compact: &CompactHeightfield) -> Vec<bool> {
    let runs = &compact.runs;
    let within_areas = |axis: Axis| {
        let connections = compact.connections[axis as usize].iter();
        connections.filter(|it| runs[it.from.index()].area == runs[it.to.index()].area)
    };
    // For each run, its whole cells with a whole cell to the north, and those with one to the south.
    let mut paired: Vec<[CellMask; 2]> = runs.iter().map(|run| [if run.is_uniform { !0 } else { 0 }; 2]).collect();
    for &Connection { from, to, cells } in within_areas(Axis::Northwards) {
        let both = cells & runs[from.index()].whole & runs[to.index()].whole;
        paired[from.index()][0] |= both;
        paired[to.index()][1] |= both;
    }
    let mut in_block: Vec<bool> = paired.iter().map(|pair| pair.iter().any(|cells| cells & cells >> 4 != 0)).collect();
    for &Connection { from, to, cells } in within_areas(Axis::Eastwards) {
        let (west, east) = (paired[from.index()], paired[to.index()]);
        if (0..2).any(|half| cells & west[half] & Axis::Eastwards.back(east[half]) != 0) {
            (in_block[from.index()], in_block[to.index()]) = (true, true);
        }
    }
    in_block
}
