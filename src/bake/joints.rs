//! Which floors carry on into which: those of neighbouring cells that are within a step of each other.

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

#[derive(Default)]
pub(super) struct Joints {
    by_axis: [Vec<Joint>; 2],
    seen: Vec<[u64; 2]>,
}

impl Joints {
    pub fn along(&self, axis: Axis) -> &[Joint] {
        &self.by_axis[axis as usize]
    }

    pub fn find(&mut self, raster: &Raster, rules: &Rules) {
        self.by_axis.iter_mut().for_each(Vec::clear);
        let last = cell(STRIP - 1);
        for (from, strip) in (0..).zip(&raster.strips) {
            let slot = rules.grid.index(strip.slot);
            let mut join = |axis: Axis, slot: usize, among: Cells| {
                for to in raster.in_slot(slot) {
                    let cells = level_with(strip, &raster.strips[to], axis, among, rules.step);
                    if cells != 0 {
                        self.by_axis[axis as usize].push(Joint { from, to: to as u32, cells });
                    }
                }
            };
            join(Axis::Eastwards, slot, !last);
            if strip.cells & last != 0 {
                join(Axis::Eastwards, slot + 1, last);
            }
            join(Axis::Northwards, slot + rules.grid.stride(), !0);
        }
    }

    /// Changes each strip's value by what the cells ahead and behind show to each of its cells. `show` gives four bits
    /// a cell for a side. Where several floors carry one on, they show together; where none does, nothing shows.
    #[inline]
    pub fn exchange<T: Copy>(
        &mut self,
        axis: Axis,
        values: &mut [T],
        show: impl Fn(T, Side) -> u64,
        change: impl Fn(T, [u64; 2]) -> T,
    ) {
        self.seen.clear();
        self.seen.resize(values.len(), [0; 2]);
        for &Joint { from, to, cells } in &self.by_axis[axis as usize] {
            let (from, to) = (from as usize, to as usize);
            self.seen[from][0] |= axis.back(show(values[to], axis.ahead().opposite())) & cells;
            self.seen[to][1] |= axis.forth(show(values[from], axis.ahead()) & cells);
        }
        values.iter_mut().zip(&self.seen).for_each(|(value, &seen)| *value = change(*value, seen));
    }
}

/// Those of the cells `among` whose floors are within a step of the floor of `next` in the cell ahead.
#[inline]
fn level_with(strip: &Strip, next: &Strip, axis: Axis, among: Cells, step: i32) -> Cells {
    let cells = strip.cells & axis.back(next.cells) & among;
    if cells == 0 || (strip.low - next.high).max(next.low - strip.high) > step {
        return 0;
    } else if (strip.high - next.low).max(next.high - strip.low) <= step {
        return cells;
    }
    let shift = usize::from(axis == Axis::Eastwards);
    let is_level = |index: usize| (strip.z[index] - next.z[(index + shift) % STRIP]).abs() <= step;
    // A whole strip on a slope is the usual case, and is told without a branch.
    let is_long = cells | cell(STRIP - 1) == !0;
    if is_long && (0..STRIP - 1).fold(true, |all, index| all & is_level(index)) && (shift == 1 || is_level(STRIP - 1)) {
        cells
    } else {
        cells_where(cells, is_level)
    }
}
