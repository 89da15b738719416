//! The cells of a tile and its margin, counted from the tile's origin, and their slots of 16 x 1.

use super::squares::{Cells, STRIP};
use crate::geometry::{CELL, Rect, TILE_CELLS, Xy};

/// The cell that holds a lattice point.
pub(super) fn cell_at(point: Xy) -> Xy {
    Xy::new(point.x.div_euclid(CELL), point.y.div_euclid(CELL))
}

/// The place of a strip: its row, and which sixteen columns. The tile's borders fall between slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot {
    pub row: i32,
    pub block: i32,
}

impl Slot {
    #[inline]
    pub fn holding(cell: Xy) -> Self {
        Self { row: cell.y, block: cell.x.div_euclid(STRIP as i32) }
    }

    #[inline]
    pub fn cell(self, index: usize) -> Xy {
        Xy::new(self.block * STRIP as i32 + index as i32, self.row)
    }

    #[inline]
    pub fn is_in_tile(self) -> bool {
        (0..TILE_CELLS).contains(&self.row) && (0..TILE_CELLS / STRIP as i32).contains(&self.block)
    }
}

/// A cell's number within its strip.
#[inline]
pub(super) fn index_in_strip(cell: Xy) -> usize {
    cell.x.rem_euclid(STRIP as i32) as usize
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub cells: Rect,
    /// The first slot. There is one that stays empty on every side, so that a neighbour can always be looked up.
    first: Slot,
    blocks: i32,
}

impl Grid {
    pub fn new(margin: i32) -> Self {
        let cells =
            Rect { min: Xy::new(-margin, -margin), max: Xy::new(TILE_CELLS + margin - 1, TILE_CELLS + margin - 1) };
        let first = Slot { row: -margin - 1, block: Slot::holding(cells.min).block - 1 };
        Self { cells, first, blocks: Slot::holding(cells.max).block + 2 - first.block }
    }

    pub fn slot_count(&self) -> usize {
        ((self.cells.max.y + 2 - self.first.row) * self.blocks) as usize
    }

    /// In the order of their indices.
    #[inline]
    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        let (end, mut next) = (self.first.block + self.blocks, self.first);
        (0..self.slot_count()).map(move |_| {
            let following = if next.block + 1 < end {
                Slot { block: next.block + 1, ..next }
            } else {
                Slot { row: next.row + 1, ..self.first }
            };
            std::mem::replace(&mut next, following)
        })
    }

    /// The cells of a slot that are on the grid.
    #[inline]
    pub fn cells_in(&self, slot: Slot) -> Cells {
        if slot.is_in_tile() {
            return !0;
        }
        let from = |x: i32| Cells::MAX.unbounded_shl(4 * (x - slot.cell(0).x).max(0) as u32);
        let Rect { min, max } = self.cells;
        if (min.y..=max.y).contains(&slot.row) { from(min.x) & !from(max.x + 1) } else { 0 }
    }

    /// Row by row.
    #[inline]
    pub fn index(&self, slot: Slot) -> usize {
        ((slot.row - self.first.row) * self.blocks + slot.block - self.first.block) as usize
    }

    /// What is added to an index to go one row north.
    pub fn stride(&self) -> usize {
        self.blocks as usize
    }

    /// Whether a cell is among the outermost of the margin, or beyond, where the ground only seems to end.
    pub fn is_at_rim(&self, cell: Xy) -> bool {
        cell.x.min(cell.y) <= self.cells.min.x || cell.x.max(cell.y) >= self.cells.max.x
    }
}
