//! Finds the open squares: where a walker's centre may be, were it a point.
//!
//! Cracks are bridged, ledges lose the squares that may hang over them, floors shut those too near below them, and
//! scraps too narrow to use are dropped.

use super::calm::Calm;
use super::joints::{Axis, Joints};
use super::raster::{Raster, Strip};
use super::rules::Rules;
use super::squares::{Cells, STRIP, Squares, cell, cells_where, members};

/// Leaves the open squares of each strip in `open`.
pub(super) fn open_squares(
    raster: &mut Raster,
    joints: &mut Joints,
    calm: &Calm,
    rules: &Rules,
    open: &mut Vec<Squares>,
) {
    // A gap is a crack, and ground, unless it is within two cells of one that has no floor at all.
    let mut cells: Vec<Cells> = raster.strips.iter().map(|strip| strip.cells).collect();
    for _ in 0..2 {
        spread(joints, calm, &mut cells, |cells, [ahead, behind]| cells & ahead & behind);
    }
    open.clear();
    open.extend(cells.iter().map(|&inland| Squares::of(inland)));
    calm.restless().for_each(|strip| open[strip] |= raster.strips[strip].touched);
    shut_below(raster, calm, open, rules);

    // The ground only touches its outermost squares, so one is taken off. At the tip of a notch it touches a square
    // from both sides, so one whose centre is bare counts as part of the drop. That would narrow doors for nothing.
    erode(joints, calm, open);
    for number in calm.restless() {
        let strip = &raster.strips[number];
        open[number] |= strip.covered | strip.touched & strip.blocked;
    }
    erode(joints, calm, open);
    calm.restless().for_each(|strip| open[strip] &= !raster.strips[strip].blocked);
    drop_scraps(joints, calm, open, &mut cells);
    absorb_slivers(raster, joints, calm, open, &mut cells);
}

/// Changes sets of cells by those beside them, along one axis and then the other.
#[inline]
fn spread(joints: &mut Joints, calm: &Calm, cells: &mut [Cells], change: impl Fn(Cells, [Cells; 2]) -> Cells) {
    joints.exchange(Axis::Eastwards, calm, cells, |cells, _| cells, &change);
    joints.exchange(Axis::Northwards, calm, cells, |cells, _| cells, &change);
}

/// Keeps the squares that have all eight of their neighbours.
fn erode(joints: &mut Joints, calm: &Calm, squares: &mut [Squares]) {
    joints.exchange(Axis::Eastwards, calm, squares, Squares::along, Squares::between_east_and_west);
    joints.exchange(Axis::Northwards, calm, squares, Squares::along, Squares::between_north_and_south);
}

/// Blocks what has `ground` too near above it. Open squares over each other are then more than two steps apart, so a
/// walker never has two to choose from.
fn shut_below(raster: &mut Raster, calm: &Calm, ground: &[Squares], rules: &Rules) {
    let room = rules.height.max(2 * rules.step + 1);
    let mut shut = Vec::new();
    for (first, one) in calm.restless().map(|strip| (strip, &raster.strips[strip])) {
        for second in raster.after(first) {
            let other = &raster.strips[second];
            let shared = one.cells & other.cells;
            if shared == 0 || (one.low - other.high).max(other.low - one.high) >= room + Strip::DEEPEST {
                continue;
            }
            let over = cells_where(shared, |index| one.z[index] > other.z[index]);
            for (upper, lower, cells) in [(first, second, over), (second, first, shared & !over)] {
                let is_low = |index| raster.strips[upper].bottom(index) - raster.strips[lower].z[index] < room;
                let squares = ground[upper] & Squares::of(cells_where(cells, is_low));
                if !squares.is_empty() {
                    shut.push((lower, squares));
                }
            }
        }
    }
    shut.into_iter().for_each(|(strip, squares)| raster.strips[strip].blocked |= squares);
}

/// Shuts the ground that lies neither in nor beside a square of 2 x 2 whole cells: sills, copings and the gaps behind
/// furniture. Any passage 3.6 cells wide keeps a chain of such squares, at whatever angle.
///
/// `kept` is room to work in, and holds the cells of each calm strip.
fn drop_scraps(joints: &mut Joints, calm: &Calm, open: &mut [Squares], kept: &mut [Cells]) {
    calm.restless().for_each(|strip| kept[strip] = open[strip].whole_cells());
    spread(joints, calm, kept, |cells, [ahead, _]| cells & ahead);
    spread(joints, calm, kept, |cells, [_, behind]| cells | behind);
    spread(joints, calm, kept, |cells, [ahead, behind]| cells | ahead | behind);
    calm.restless().for_each(|strip| open[strip] &= Squares::of(kept[strip]));
}

/// Gives a cell that is only partly open the area of the ground beside it, unless some of that has its own. A plinth
/// of another surface would otherwise line its wall with tiny sheets.
///
/// `settled` is room to work in, as for [`drop_scraps`].
fn absorb_slivers(raster: &mut Raster, joints: &Joints, calm: &Calm, open: &[Squares], settled: &mut [Cells]) {
    let mut areas = calm.restless().map(|strip| raster.strips[strip].sole_area());
    if areas.next().is_none_or(|first| first.is_some() && areas.all(|area| area == first)) {
        return;
    }
    let mut loose = vec![0; open.len()];
    for strip in calm.restless() {
        settled[strip] = open[strip].whole_cells();
        loose[strip] = open[strip].cells() & !settled[strip];
    }
    // Each pair of cells side by side of which one is loose, as strips and places in them.
    let mut pairs = Vec::new();
    for axis in Axis::BOTH {
        for joint in joints.along(axis) {
            let (from, to) = (joint.from as usize, joint.to as usize);
            for index in members(joint.cells & (loose[from] | axis.back(loose[to]))) {
                pairs.push([(from, index), (to, (index + usize::from(axis == Axis::Eastwards)) % STRIP)]);
            }
        }
    }
    for may_change in [false, true, true] {
        let sources = settled.to_vec();
        for [(strip, index), (source, place)] in pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            if loose[strip] & cell(index) != 0 && sources[source] & cell(place) != 0 {
                let area = raster.strips[source].areas[place];
                if may_change || area == raster.strips[strip].areas[index] {
                    raster.strips[strip].areas[index] = area;
                    (loose[strip], settled[strip]) = (loose[strip] & !cell(index), settled[strip] | cell(index));
                }
            }
        }
    }
}
