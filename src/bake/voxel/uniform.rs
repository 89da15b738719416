//! Finds the uniform strips: those well inside smooth, unobstructed ground of one area, as most strips are. No filter
//! can change such a strip, and it has no second storey and no wall, so the stages from connections to contours skip
//! it. This is an optimisation with no counterpart in Recast.

use super::axis::Axis;
use super::climb::cells_within_climb;
use super::heightfield::Heightfield;
use crate::bake::config::Config;
use crate::bake::grid::{CellMask, STRIP_CELLS, Slot, cell_mask};

/// Plain cells must extend this many cells beyond a uniform strip. That is as far as the filters look for their initial
/// state.
const REACH: usize = 2;

/// Which strips of a heightfield are uniform.
#[derive(Default)]
pub(crate) struct UniformStrips {
    /// By slot, the *plain* cells: those with a single, wholly walkable span that continues smoothly to the east and
    /// north in the same area. Cells beyond the grid count as plain.
    plain: Vec<CellMask>,
    /// Indexed by slot.
    is_uniform: Vec<bool>,
    /// The indices of the strips that are not uniform, in order.
    non_uniform: Vec<u32>,
}

impl UniformStrips {
    /// Whether a slot, given by its index in the grid, holds one uniform strip and nothing else.
    #[inline]
    pub fn holds(&self, slot: usize) -> bool {
        self.is_uniform[slot]
    }

    #[inline]
    pub fn non_uniform(&self) -> impl Iterator<Item = usize> {
        self.non_uniform.iter().map(|&strip| strip as usize)
    }

    /// Replaces the contents with the result for a heightfield whose obstructed squares are already blocked.
    pub fn find(&mut self, heightfield: &Heightfield, config: &Config) {
        let (grid, stride) = (&config.grid, config.grid.stride());
        self.plain.clear();
        self.plain.extend(grid.slots().map(|slot| !grid.cells_in(slot) | plain_cells(heightfield, slot, config)));

        let [west, east] = [!0 << (4 * (STRIP_CELLS - REACH)), !0 >> (4 * (STRIP_CELLS - REACH))];
        let is_wide = |slot: usize| match self.plain.get(slot.wrapping_sub(1)..slot.wrapping_add(2)) {
            Some(&[before, here, after]) => (before | !west) & here & (after | !east) == !0,
            _ => true,
        };
        self.is_uniform.clear();
        self.is_uniform.resize(grid.slot_count(), false);
        self.non_uniform.clear();
        for (number, strip) in (0..).zip(&heightfield.strips) {
            let slot = grid.index(strip.slot);
            if (0..=2 * REACH).all(|row| is_wide((slot + row * stride).wrapping_sub(REACH * stride))) {
                self.is_uniform[slot] = true;
            } else {
                self.non_uniform.push(number);
            }
        }
    }
}

#[inline]
fn plain_cells(heightfield: &Heightfield, slot: Slot, config: &Config) -> CellMask {
    let (grid, last) = (&config.grid, cell_mask(STRIP_CELLS - 1));
    let Some(strip) = heightfield.alone_in(grid.index(slot)) else { return 0 };
    let Some(area) = strip.sole_area() else { return 0 };
    // With this limit, diagonal neighbours also stay within `max_region_rise`.
    let rise = config.max_smooth_rise.min(config.max_region_rise() / 2);
    let same_area = |next: Slot| heightfield.alone_in(grid.index(next)).filter(|next| next.areas[0] == area);
    let (east, north) = (Slot { block: slot.block + 1, ..slot }, Slot { row: slot.row + 1, ..slot });
    let mut eastwards = !(grid.cells_in(slot) >> 4 | grid.cells_in(east) << 60);
    let mut northwards = !grid.cells_in(north);
    eastwards |= cells_within_climb(strip, strip, Axis::Eastwards, !last, rise);
    if let Some(next) = same_area(east) {
        eastwards |= cells_within_climb(strip, next, Axis::Eastwards, last, rise);
    }
    if let Some(next) = same_area(north) {
        northwards |= cells_within_climb(strip, next, Axis::Northwards, !0, rise);
    }
    (strip.covered & !strip.blocked).whole_cells() & eastwards & northwards
}
