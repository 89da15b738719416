//! Indexing of the cells and slots of a tile and its padding. Coordinates are relative to the tile's origin.

use super::masks::{CELL_SQUARES, CellMask, STRIP_CELLS};
use crate::geometry::{CELL, Rect, TILE_CELLS, Xy};

/// The cell that holds a lattice point.
pub(crate) fn cell_at(point: Xy) -> Xy {
    Xy::new(point.x.div_euclid(CELL), point.y.div_euclid(CELL))
}

/// The position of a strip: a row, and a block of sixteen columns. The tile's borders fall between slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot {
    pub row: i32,
    pub block: i32,
}

impl Slot {
    /// The coordinates in the tile of the slot's first square.
    pub fn first_square(self) -> Xy {
        Xy::new(CELL_SQUARES * STRIP_CELLS as i32 * self.block, CELL_SQUARES * self.row)
    }

    #[inline]
    pub fn holding(cell: Xy) -> Self {
        Self { row: cell.y, block: cell.x.div_euclid(STRIP_CELLS as i32) }
    }

    #[inline]
    pub fn cell(self, index: usize) -> Xy {
        Xy::new(self.block * STRIP_CELLS as i32 + index as i32, self.row)
    }

    #[inline]
    pub fn is_in_tile(self) -> bool {
        (0..TILE_CELLS).contains(&self.row) && (0..TILE_CELLS / STRIP_CELLS as i32).contains(&self.block)
    }
}

/// A cell's index within its strip.
#[inline]
pub(crate) fn index_in_strip(cell: Xy) -> usize {
    cell.x.rem_euclid(STRIP_CELLS as i32) as usize
}

/// The cells of a tile and its padding.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub cells: Rect,
    /// The south-western slot. The grid has an extra, empty slot on every side, so that a neighbour can always be
    /// looked up.
    first: Slot,
    blocks: i32,
}

impl Grid {
    /// `padding` is in cells.
    pub fn new(padding: i32) -> Self {
        let cells =
            Rect { min: Xy::new(-padding, -padding), max: Xy::new(TILE_CELLS + padding - 1, TILE_CELLS + padding - 1) };
        let first = Slot { row: -padding - 1, block: Slot::holding(cells.min).block - 1 };
        Self { cells, first, blocks: Slot::holding(cells.max).block + 2 - first.block }
    }

    pub fn slot_count(&self) -> usize {
        ((self.cells.max.y + 2 - self.first.row) * self.blocks) as usize
    }

    /// All slots, in the order of their indices.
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
    pub fn cells_in(&self, slot: Slot) -> CellMask {
        if slot.is_in_tile() {
            return !0;
        }
        let from = |x: i32| CellMask::MAX.unbounded_shl(4 * (x - slot.cell(0).x).max(0) as u32);
        let Rect { min, max } = self.cells;
        if (min.y..=max.y).contains(&slot.row) { from(min.x) & !from(max.x + 1) } else { 0 }
    }

    /// The row-major index of a slot.
    #[inline]
    pub fn index(&self, slot: Slot) -> usize {
        ((slot.row - self.first.row) * self.blocks + slot.block - self.first.block) as usize
    }

    /// The difference in index between a slot and its northern neighbour.
    pub fn stride(&self) -> usize {
        self.blocks as usize
    }

    /// Whether a cell is at the outer edge of the padding or beyond, where the data ends though the ground may not.
    pub fn is_at_edge(&self, cell: Xy) -> bool {
        cell.x.min(cell.y) <= self.cells.min.x || cell.x.max(cell.y) >= self.cells.max.x
    }
}
