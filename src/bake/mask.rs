//! The sixteen squares of a cell. They let walls be found to a quarter of a cell while heights stay one a cell.

use crate::geometry::CELL;
use crate::mesh::Side;

/// Bit `4 y + x` stands for the square `x` from the west and `y` from the south.
pub(super) type Mask = u16;

pub(super) const FULL: Mask = 0xFFFF;
/// Squares along one side of a cell.
pub(super) const SQUARES: i32 = 4;
/// Lattice units across a square.
pub(super) const SQUARE: i32 = CELL / SQUARES;

/// The squares along a side, placed so that they line up with those along the opposite side of the next cell.
pub(super) fn along(mask: Mask, side: Side) -> Mask {
    match side {
        Side::East => mask >> 3 & 0x1111,
        Side::West => mask & 0x1111,
        Side::North => mask >> 12,
        Side::South => mask & 0x000F,
    }
}

/// The inverse of [`along`].
pub(super) fn at_side(squares: Mask, side: Side) -> Mask {
    squares << [3, 12, 0, 0][side as usize]
}

/// The squares where a cell meets the next one on `side`, both being set.
pub(super) fn contact(mask: Mask, side: Side, next: Mask) -> Mask {
    along(mask, side) & along(next, side.opposite())
}

/// The squares of the middle cell whose eight neighbours are all set. Rows run south to north, and west to east.
pub(super) fn erode(block: [[Mask; 3]; 3]) -> Mask {
    let [south, middle, north] = block.map(|[west, mask, east]| {
        mask & (mask << 1 & 0xEEEE | along(west, Side::East)) & (mask >> 1 & 0x7777 | along(east, Side::West) << 3)
    });
    middle & (middle << 4 | south >> 12) & (middle >> 4 | north << 12)
}

/// The first and last column, then the first and last row, that hold a square.
pub(super) fn bounds(mask: Mask) -> [[i32; 2]; 2] {
    let columns = (mask | mask >> 4 | mask >> 8 | mask >> 12) & 0xF;
    let last = |bits: Mask| 15 - bits.leading_zeros() as i32;
    [[columns.trailing_zeros() as i32, last(columns)], [mask.trailing_zeros() as i32 / 4, last(mask) / 4]]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn erosion_takes_one_square_from_each_bare_side_and_corner() {
        assert_eq!(erode([[FULL; 3]; 3]), FULL);
        assert_eq!(erode([[0, 0, 0], [0, FULL, 0], [0, 0, 0]]), 0x0660);
        assert_eq!(erode([[FULL, FULL, 0], [FULL; 3], [FULL; 3]]), FULL & !0x0008);
    }

    #[test]
    fn bounds_hold_every_square() {
        assert_eq!(bounds(0x0240), [[1, 2], [1, 2]]);
        assert_eq!(bounds(FULL), [[0, 3], [0, 3]]);
    }
}
