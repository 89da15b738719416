//! The layout of the heightfield, and bit masks over it.
//!
//! A *cell* is one column of the heightfield, and is divided into 4 x 4 *squares*. Heights are stored by cell and
//! walkability by square, so walls are found to a quarter of a cell. A *slot* is 16 consecutive cells of one row, and a
//! *strip* is one layer of data in a slot. One *line* of a strip's squares is 64 bits, so most stages work a machine
//! word at a time.

mod masks;
mod slots;

pub(crate) use self::masks::{
    CELL_SQUARES, CellMask, SQUARE, STRIP_CELLS, SquareMask, cell_indices, cell_mask, cells_where, cells_with_any,
    first_and_last,
};
pub(crate) use self::slots::{Grid, Slot, cell_at, index_in_strip};
