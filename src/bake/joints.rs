//! Which floors carry on into which: those of neighbouring cells that are within a step of each other.

use super::calm::Calm;
use super::raster::{Raster, Strip};
use super::rules::Rules;
use super::squares::{Cells, STRIP, Squares, cell, cells_where};
use crate::mesh::Side;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Axis {
    Eastwards,
    Northwards,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Eastwards, Self::Northwards];

    #[inline]
    pub fn ahead(self) -> Side {
        if self == Self::Eastwards { Side::East } else { Side::North }
    }

    /// Brings the bits of each cell to the cell behind it. Turning serves for the next slot's first cell too.
    #[inline]
    pub fn back(self, bits: u64) -> u64 {
        if self == Self::Eastwards { bits.rotate_right(4) } else { bits }
    }

    /// The inverse of [`Axis::back`].
    #[inline]
    pub fn forth(self, bits: u64) -> u64 {
        if self == Self::Eastwards { bits.rotate_left(4) } else { bits }
    }

    /// For each cell behind, the squares along its side ahead that meet one of the cell there.
    #[inline]
    pub fn contact(self, behind: Squares, ahead: Squares) -> u64 {
        behind.along(self.ahead()) & self.back(ahead.along(self.ahead().opposite()))
    }
}

/// Some cells of one strip carry on, along an axis, into another strip or the same one.
#[derive(Clone, Copy)]
pub(super) struct Joint {
    pub from: u32,
    pub to: u32,
    pub cells: Cells,
}

/// Those between two calm strips go without saying.
#[derive(Default)]
pub(super) struct Joints {
    by_axis: [Vec<Joint>; 2],
    seen: Vec<[u64; 2]>,
}

impl Joints {
    pub fn along(&self, axis: Axis) -> &[Joint] {
        &self.by_axis[axis as usize]
    }

    pub fn find(&mut self, raster: &Raster, calm: &Calm, rules: &Rules) {
        self.by_axis.iter_mut().for_each(Vec::clear);
        self.seen.resize(raster.strips.len(), [0; 2]);
        let (last, stride) = (cell(STRIP - 1), rules.grid.stride());
        let mut join = |axis: Axis, from: usize, to: usize, among: Cells| {
            let cells = level_with(&raster.strips[from], &raster.strips[to], axis, among, rules.step);
            if cells != 0 {
                self.by_axis[axis as usize].push(Joint { from: from as u32, to: to as u32, cells });
            }
        };
        for strip in calm.restless() {
            let slot = rules.grid.index(raster.strips[strip].slot);
            raster.in_slot(slot).for_each(|to| join(Axis::Eastwards, strip, to, !last));
            for (axis, step, among) in [(Axis::Eastwards, 1, last), (Axis::Northwards, stride, !0)] {
                raster.in_slot(slot + step).for_each(|to| join(axis, strip, to, among));
                if calm.holds(slot - step) {
                    raster.in_slot(slot - step).for_each(|from| join(axis, from, strip, among));
                }
            }
        }
    }

    /// Changes each restless strip's value by what the cells ahead and behind show to each of its cells. `show` gives four bits
    /// a cell for a side. Where several floors carry one on, they show together; where none does, nothing shows.
    #[inline(always)]
    pub fn exchange<T: Copy>(
        &mut self,
        axis: Axis,
        calm: &Calm,
        values: &mut [T],
        show: impl Fn(T, Side) -> u64,
        change: impl Fn(T, [u64; 2]) -> T,
    ) {
        calm.restless().for_each(|strip| self.seen[strip] = [0; 2]);
        for &Joint { from, to, cells } in &self.by_axis[axis as usize] {
            let (from, to) = (from as usize, to as usize);
            self.seen[from][0] |= axis.back(show(values[to], axis.ahead().opposite())) & cells;
            self.seen[to][1] |= axis.forth(show(values[from], axis.ahead()) & cells);
        }
        calm.restless().for_each(|strip| values[strip] = change(values[strip], self.seen[strip]));
    }
}

/// Those of the cells `among` whose floors are within a step of the floor of `next` in the cell ahead. Eastwards, the
/// last cell looks into another slot than the rest, so it is asked about alone.
#[inline(always)]
pub(super) fn level_with(strip: &Strip, next: &Strip, axis: Axis, among: Cells, step: i32) -> Cells {
    let cells = strip.cells & axis.back(next.cells) & among;
    if cells == 0 || (strip.low - next.high).max(next.low - strip.high) > step {
        return 0;
    } else if (strip.high - next.low).max(next.high - strip.low) <= step {
        return cells;
    }
    let shift = usize::from(axis == Axis::Eastwards);
    // Negative where the step is too high.
    let spare = |index: usize| {
        let rise = strip.z[index] - next.z[(index + shift) % STRIP];
        (step - rise) | (step + rise)
    };
    // A slope is the usual case, and is told four cells at a time, with no branch.
    let is_slope = || {
        let lane = |index: usize| spare(index) | spare(4 + index) | spare(8 + index) | spare(12 - shift + index);
        (0..4).fold(0, |all, index| all | lane(index)) >= 0
    };
    if cells == cell(STRIP - 1) {
        if spare(STRIP - 1) >= 0 { cells } else { 0 }
    } else if is_slope() {
        cells
    } else {
        cells_where(cells, |index| spare(index) >= 0)
    }
}
