//! TODO

mod masks;
mod slots;

pub(crate) use self::masks::{
    CELL_SQUARES, CellMask, SQUARE, STRIP_CELLS, SquareMask, cell_indices, cell_mask, cells_where, cells_with_any,
    first_and_last,
};
pub(crate) use self::slots::{Grid, Slot, cell_at, index_in_strip};
