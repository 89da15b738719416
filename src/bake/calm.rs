//! Finds the strips that lie well within plain ground, as most do. Nothing can trim them, join them to a second floor
//! or outline them, so the stages from the joints to the outlines pass them by.

use super::grid::Slot;
use super::joints::{Axis, level_with};
use super::raster::Raster;
use super::rules::Rules;
use super::squares::{Cells, STRIP, cell};

/// Plain ground must reach this many cells beyond a calm strip: as far as trimming looks to find what it starts with.
const BERTH: usize = 2;

#[derive(Default)]
pub(super) struct Calm {
    /// By slot, the cells that have one floor, open all over, which goes on smoothly to the east and north in the same
    /// area. Those beyond the grid count too.
    plain: Vec<Cells>,
    /// By slot.
    is_calm: Vec<bool>,
    /// The numbers of the other strips, in order.
    restless: Vec<u32>,
}

impl Calm {
    /// Whether a slot, given by its index in the grid, holds one calm strip and nothing else.
    #[inline]
    pub fn holds(&self, slot: usize) -> bool {
        self.is_calm[slot]
    }

    #[inline]
    pub fn restless(&self) -> impl Iterator<Item = usize> {
        self.restless.iter().map(|&strip| strip as usize)
    }

    pub fn find(&mut self, raster: &Raster, rules: &Rules) {
        let (grid, stride) = (&rules.grid, rules.grid.stride());
        self.plain.clear();
        self.plain.extend(grid.slots().map(|slot| !grid.cells_in(slot) | plain_cells(raster, slot, rules)));

        let [west, east] = [!0 << (4 * (STRIP - BERTH)), !0 >> (4 * (STRIP - BERTH))];
        let is_wide = |slot: usize| match self.plain.get(slot.wrapping_sub(1)..slot.wrapping_add(2)) {
            Some(&[before, here, after]) => (before | !west) & here & (after | !east) == !0,
            _ => true,
        };
        self.is_calm.clear();
        self.is_calm.resize(grid.slot_count(), false);
        self.restless.clear();
        for (number, strip) in (0..).zip(&raster.strips) {
            let slot = grid.index(strip.slot);
            if (0..=2 * BERTH).all(|row| is_wide((slot + row * stride).wrapping_sub(BERTH * stride))) {
                self.is_calm[slot] = true;
            } else {
                self.restless.push(number);
            }
        }
    }
}

#[inline]
fn plain_cells(raster: &Raster, slot: Slot, rules: &Rules) -> Cells {
    let (grid, last) = (&rules.grid, cell(STRIP - 1));
    let Some(strip) = raster.alone_in(grid.index(slot)) else { return 0 };
    let Some(area) = strip.sole_area() else { return 0 };
    // Across a corner the floors then differ by less than a cliff.
    let rise = rules.smooth_rise.min(rules.cliff() / 2);
    let alike = |next: Slot| raster.alone_in(grid.index(next)).filter(|next| next.areas[0] == area);
    let (east, north) = (Slot { block: slot.block + 1, ..slot }, Slot { row: slot.row + 1, ..slot });
    let mut eastwards = !(grid.cells_in(slot) >> 4 | grid.cells_in(east) << 60);
    let mut northwards = !grid.cells_in(north);
    eastwards |= level_with(strip, strip, Axis::Eastwards, !last, rise);
    if let Some(next) = alike(east) {
        eastwards |= level_with(strip, next, Axis::Eastwards, last, rise);
    }
    if let Some(next) = alike(north) {
        northwards |= level_with(strip, next, Axis::Northwards, !0, rise);
    }
    (strip.covered & !strip.blocked).whole_cells() & eastwards & northwards
}
