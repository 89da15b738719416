//! Filters the heightfield down to its walkable squares: those where the centre of a walker with no radius may be.
//!
//! The filters are binary morphology (erosion and dilation) on bit masks, over the connections between spans. They
//! bridge cracks, block spans with too little headroom, trim ledges, and remove ground too narrow to use. Recast's
//! counterparts are in `RecastFilter.cpp`.

use super::axis::Axis;
use super::connections::Connections;
use super::cracks::bridge_cracks;
use super::heightfield::{Heightfield, SpanStrip};
use super::storeys::Storeys;
use super::uniform::UniformStrips;
use crate::bake::config::Config;
use crate::bake::grid::{CellMask, STRIP_CELLS, SquareMask, cell_indices, cell_mask, cells_where};

/// Runs all the filters, and fills `walkable` with the walkable squares of each strip.
pub(crate) fn filter_walkable(
    heightfield: &mut Heightfield,
    storeys: &Storeys,
    connections: &mut Connections,
    uniform: &UniformStrips,
    config: &Config,
    walkable: &mut Vec<SquareMask>,
) {
    let mut cells: Vec<CellMask> = heightfield.strips.iter().map(|strip| strip.cells).collect();
    bridge_cracks(heightfield, connections, walkable);
    filter_low_height_spans(heightfield, storeys, uniform, walkable, config);
    filter_ledges(heightfield, connections, uniform, walkable);
    uniform.non_uniform().for_each(|strip| walkable[strip] &= !heightfield.strips[strip].blocked);
    filter_narrow_ground(connections, uniform, walkable, &mut cells);
    merge_sliver_areas(heightfield, connections, uniform, walkable, &mut cells);
}

/// Removes the squares that may overhang a drop. Recast's counterpart is `rcFilterLedgeSpans`.
///
/// The outermost squares of the ground are only touched, so one layer is eroded. At the tip of a notch the ground
/// touches a square from both sides, so a square whose centre is not covered counts as part of the drop. Blocked
/// squares are exempt from that rule, which would otherwise narrow doors for nothing.
fn filter_ledges(
    heightfield: &Heightfield,
    connections: &mut Connections,
    uniform: &UniformStrips,
    walkable: &mut [SquareMask],
) {
    connections.erode(walkable);
    for number in uniform.non_uniform() {
        let strip = &heightfield.strips[number];
        walkable[number] |= strip.covered | strip.touched & strip.blocked;
    }
    connections.erode(walkable);
}

/// Blocks the squares that have `ground` too close above them. Recast's counterpart is
/// `rcFilterWalkableLowHeightSpans`.
///
/// Walkable squares above one another are then more than twice the climb apart, so a walker never has two to step to.
fn filter_low_height_spans(
    heightfield: &mut Heightfield,
    storeys: &Storeys,
    uniform: &UniformStrips,
    ground: &[SquareMask],
    config: &Config,
) {
    let headroom = config.walkable_height.max(2 * config.walkable_climb + 1);
    let mut blocked = Vec::new();
    for (first, one) in uniform.non_uniform().map(|strip| (strip, &heightfield.strips[strip])) {
        let near = storeys.within(config.grid.index(one.slot), one.heights_within(headroom + SpanStrip::MAX_DEPTH));
        for second in near.filter(|&second| second < first) {
            let other = &heightfield.strips[second];
            let shared = one.cells & other.cells;
            if shared == 0 {
                continue;
            }
            let over = cells_where(shared, |index| one.z[index] > other.z[index]);
            for (upper, lower, cells) in [(first, second, over), (second, first, shared & !over)] {
                let is_low =
                    |index| heightfield.strips[upper].bottom(index) - heightfield.strips[lower].z[index] < headroom;
                let squares = ground[upper] & SquareMask::of(cells_where(cells, is_low));
                if !squares.is_empty() {
                    blocked.push((lower, squares));
                }
            }
        }
    }
    blocked.into_iter().for_each(|(strip, squares)| heightfield.strips[strip].blocked |= squares);
}

/// Removes ground that is neither in nor beside a block of 2 x 2 wholly walkable cells, such as sills, copings and the
/// gaps behind furniture. Any passage 3.6 cells wide contains a chain of such blocks, at any angle.
///
/// `kept` is scratch space, and must already hold the cells of each uniform strip.
fn filter_narrow_ground(
    connections: &mut Connections,
    uniform: &UniformStrips,
    walkable: &mut [SquareMask],
    kept: &mut [CellMask],
) {
    uniform.non_uniform().for_each(|strip| kept[strip] = walkable[strip].whole_cells());
    connections.apply_stencil(kept, |cells, [ahead, _]| cells & ahead);
    connections.apply_stencil(kept, |cells, [_, behind]| cells | behind);
    connections.apply_stencil(kept, |cells, [ahead, behind]| cells | ahead | behind);
    uniform.non_uniform().for_each(|strip| walkable[strip] &= SquareMask::of(kept[strip]));
}

/// How a partly walkable cell is settled by a neighbour that is settled already.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SliverPass {
    /// Only by a neighbour of the cell's own area.
    KeepArea,
    /// By any neighbour, whose area the cell takes.
    AdoptArea,
}

/// Gives a partly walkable cell the area of the ground beside it, unless some of that ground has the cell's own area. A
/// plinth of another material would otherwise line its wall with tiny regions.
///
/// `settled` is scratch space, and must already hold the cells of each uniform strip.
fn merge_sliver_areas(
    heightfield: &mut Heightfield,
    connections: &Connections,
    uniform: &UniformStrips,
    walkable: &[SquareMask],
    settled: &mut [CellMask],
) {
    let mut areas = uniform.non_uniform().map(|strip| heightfield.strips[strip].sole_area());
    if areas.next().is_none_or(|first| first.is_some() && areas.all(|area| area == first)) {
        return;
    }
    let mut slivers = vec![0; walkable.len()];
    for strip in uniform.non_uniform() {
        settled[strip] = walkable[strip].whole_cells();
        slivers[strip] = walkable[strip].cells() & !settled[strip];
    }
    // Each pair of connected cells of which at least one is a sliver. A cell is a strip's index and an index in that
    // strip.
    let mut pairs = Vec::new();
    for axis in Axis::BOTH {
        for connection in connections.along(axis) {
            let (from, to) = (connection.from.index(), connection.to.index());
            for index in cell_indices(connection.cells & (slivers[from] | axis.back(slivers[to]))) {
                pairs.push([(from, index), (to, (index + axis.index_shift()) % STRIP_CELLS)]);
            }
        }
    }
    for pass in [SliverPass::KeepArea, SliverPass::AdoptArea, SliverPass::AdoptArea] {
        let sources = settled.to_vec();
        for [(strip, index), (source, place)] in pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            if slivers[strip] & cell_mask(index) != 0 && sources[source] & cell_mask(place) != 0 {
                let area = heightfield.strips[source].areas[place];
                if pass == SliverPass::AdoptArea || area == heightfield.strips[strip].areas[index] {
                    heightfield.strips[strip].areas[index] = area;
                    (slivers[strip], settled[strip]) =
                        (slivers[strip] & !cell_mask(index), settled[strip] | cell_mask(index));
                }
            }
        }
    }
}
