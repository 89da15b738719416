//! Bit masks of the cells and squares of one strip.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use crate::geometry::{CELL, Xy};
use crate::mesh::Side;

/// Squares along one side of a cell.
pub(crate) const CELL_SQUARES: i32 = 4;
/// Lattice units across a square.
pub(crate) const SQUARE: i32 = CELL / CELL_SQUARES;
/// Cells in a strip.
pub(crate) const STRIP_CELLS: usize = 16;

/// A set of a strip's cells, with four bits for each cell, from the west. All four bits of a member are set, so the set
/// also masks a line of squares.
pub(crate) type CellMask = u64;

const FIRST_BITS: u64 = 0x1111_1111_1111_1111;

/// The set that contains one cell.
pub(crate) fn cell_mask(index: usize) -> CellMask {
    0xF << (4 * index)
}

/// The cells in which any bit is set.
#[inline]
pub(crate) fn cells_with_any(bits: u64) -> CellMask {
    let pairs = bits | bits >> 2;
    ((pairs | pairs >> 1) & FIRST_BITS) * 0xF
}

/// The indices of the first and last cell of a set, which must not be empty.
#[inline]
pub(crate) fn first_and_last(cells: CellMask) -> [usize; 2] {
    [cells.trailing_zeros() as usize / 4 % STRIP_CELLS, (63 - cells.leading_zeros() as usize) / 4 % STRIP_CELLS]
}

/// The indices of a set's cells, from the west.
#[inline]
pub(crate) fn cell_indices(cells: CellMask) -> impl Iterator<Item = usize> {
    let mut left = cells & FIRST_BITS;
    std::iter::from_fn(move || {
        let index = (left != 0).then(|| left.trailing_zeros() as usize / 4 % STRIP_CELLS)?;
        left &= left - 1;
        Some(index)
    })
}

/// The subset of `cells` whose indices pass a test.
#[inline]
pub(crate) fn cells_where(cells: CellMask, mut test: impl FnMut(usize) -> bool) -> CellMask {
    cell_indices(cells).fold(0, |passed, index| passed | (u64::from(test(index)) * 0xF) << (4 * index))
}

/// A set of a strip's squares: four lines from the south, each with its lowest bit to the west.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SquareMask(pub [u64; 4]);

impl SquareMask {
    pub const NONE: Self = Self([0; 4]);
    pub const ALL: Self = Self([!0; 4]);

    #[inline]
    pub fn of(cells: CellMask) -> Self {
        Self([cells; 4])
    }

    #[inline]
    fn union(self) -> u64 {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.union() == 0
    }

    /// The cells with at least one square in the set.
    #[inline]
    pub fn cells(self) -> CellMask {
        cells_with_any(self.union())
    }

    /// The cells with all sixteen squares in the set.
    #[inline]
    pub fn whole_cells(self) -> CellMask {
        !(!self).cells()
    }

    pub fn count(self) -> u32 {
        if self == Self::ALL { 256 } else { self.0.iter().map(|line| line.count_ones()).sum() }
    }

    /// The squares that are joined side to side with the set's first, which is the lowest bit of its first line that
    /// has any.
    #[inline]
    pub fn first_component(self) -> Self {
        let mut found = Self::NONE;
        if let Some(line) = self.0.iter().position(|&line| line != 0) {
            found.0[line] = self.0[line] & self.0[line].wrapping_neg();
        }
        // Adding the seeds carries through the rest of their stretches of ones. Reversed, that fills westwards.
        let eastwards = |seeds: u64, line: u64| (line.wrapping_add(seeds) ^ line) & line | seeds;
        let westwards = |seeds: u64, line: u64| eastwards(seeds.reverse_bits(), line.reverse_bits()).reverse_bits();
        loop {
            let (before, mut beside) = (found, 0);
            for number in [0, 1, 2, 3, 2, 1, 0] {
                beside = eastwards((found.0[number] | beside) & self.0[number], self.0[number]);
                if beside >> 1 & self.0[number] & !beside != 0 {
                    beside = westwards(beside, self.0[number]);
                }
                found.0[number] = beside;
            }
            if found == self || found == before {
                return found;
            }
        }
    }

    /// Whether the set contains a square, given by its coordinates in the tile.
    #[inline]
    pub fn holds(self, x: i32, y: i32) -> bool {
        self.0[(y & 3) as usize] >> (x & 63) & 1 == 1
    }

    /// The coordinates within the strip of the set's first and last square, line by line. The set must not be empty.
    pub fn first_and_last_squares(self) -> [Xy; 2] {
        let mut lines = (0..CELL_SQUARES).zip(self.0).filter(|line| line.1 != 0);
        let first = lines.next().unwrap_or_default();
        let last = lines.next_back().unwrap_or(first);
        [(first.1.trailing_zeros(), first.0), (last.1.ilog2(), last.0)].map(|(x, y)| Xy::new(x as i32, y))
    }

    /// The first and last column, then the first and last line, of the set's squares within one cell, which must have
    /// some.
    #[inline]
    pub fn bounds(self, index: usize) -> [[i32; 2]; 2] {
        let lines = self.0.map(|line| (line >> (4 * index)) as u32 & 0xF);
        let columns = lines[0] | lines[1] | lines[2] | lines[3];
        let rows = (0..4).fold(0_u32, |rows, line| rows | u32::from(lines[line] != 0) << line);
        [columns, rows].map(|bits| [bits.trailing_zeros() as i32, 31 - bits.leading_zeros() as i32])
    }

    /// Packs the four squares along one side of each cell into that cell's four bits. The bits line up with those of
    /// the opposite side of the next cell.
    #[inline]
    pub fn along(self, side: Side) -> u64 {
        let column = |x: u32| (0..4).fold(0, |packed, line| packed | (self.0[line] >> x & FIRST_BITS) << line);
        match side {
            Side::East => column(3),
            Side::West => column(0),
            Side::North => self.0[3],
            Side::South => self.0[0],
        }
    }

    /// The inverse of [`SquareMask::along`].
    #[inline]
    pub fn lying_along(side: Side, bits: u64) -> Self {
        let column = |x: u32| Self(std::array::from_fn(|line| (bits >> line & FIRST_BITS) << x));
        match side {
            Side::East => column(3),
            Side::West => column(0),
            Side::North => Self([0, 0, 0, bits]),
            Side::South => Self([bits, 0, 0, 0]),
        }
    }

    /// The squares whose neighbour on a side is not in the set.
    #[inline]
    pub fn ending(self, side: Side) -> Self {
        let [a, b, c, d] = self.0;
        self & !Self(match side {
            Side::East => [a >> 1, b >> 1, c >> 1, d >> 1],
            Side::West => [a << 1, b << 1, c << 1, d << 1],
            Side::North => [b, c, d, 0],
            Side::South => [0, a, b, c],
        })
    }

    /// The squares whose eastern and western neighbours are both present. Beyond its own cell, a square's neighbours
    /// are read from `east` and `west`, which are packed as by [`Self::along`].
    #[inline]
    pub fn between_east_and_west(self, [east, west]: [u64; 2]) -> Self {
        Self(std::array::from_fn(|number| {
            let line = self.0[number];
            let ahead = line >> 1 & !(FIRST_BITS << 3) | (east >> number & FIRST_BITS) << 3;
            line & ahead & (line << 1 & !FIRST_BITS | west >> number & FIRST_BITS)
        }))
    }

    /// Like [`Self::between_east_and_west`], for the northern and southern neighbours.
    #[inline]
    pub fn between_north_and_south(self, [north, south]: [u64; 2]) -> Self {
        let [a, b, c, d] = self.0;
        self & Self([b, c, d, north]) & Self([south, a, b, c])
    }
}

impl Not for SquareMask {
    type Output = Self;
    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|line| !line))
    }
}

impl BitAnd for SquareMask {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|line| self.0[line] & other.0[line]))
    }
}

impl BitOr for SquareMask {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|line| self.0[line] | other.0[line]))
    }
}

impl BitAndAssign for SquareMask {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOrAssign for SquareMask {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_looks_only_at_the_neighbours_that_it_is_shown() {
        let pair = SquareMask::of(cell_mask(0) | cell_mask(1));
        assert_eq!(pair.between_east_and_west([0, 0]), SquareMask([0x66; 4]));
        assert_eq!(pair.between_east_and_west([0x01, 0xF0]), SquareMask([0x7E, 0x76, 0x76, 0x76]));
        assert_eq!(pair.between_north_and_south([0xF0, 0]), SquareMask([0, 0xFF, 0xFF, 0xF0]));
    }

    #[test]
    fn a_component_follows_every_turn_and_crosses_no_corner() {
        let winding = SquareMask([0b1_0000_0100, 0b1_0111_0111, 0b1_0101_0001, 0b1_1101_1111]);
        assert_eq!(winding.first_component(), winding);
        let across_the_strip = SquareMask([1 << 63, !0, 1, !0]);
        assert_eq!(across_the_strip.first_component(), across_the_strip);
        assert_eq!(SquareMask([0, 0b0110, 0b1001, 0b1111]).first_component(), SquareMask([0, 0b0110, 0, 0]));
        assert_eq!(SquareMask([0b1011; 4]).first_component(), SquareMask([0b0011; 4]));
    }

    #[test]
    fn cells_and_bounds_hold_every_square() {
        let squares = SquareMask([0xF000, 0xF040, 0xF020, 0xF000]);
        assert_eq!((squares.cells(), squares.whole_cells(), squares.count()), (0xF0F0, 0xF000, 18));
        assert_eq!((squares.bounds(1), first_and_last(squares.cells())), ([[1, 2], [1, 2]], [1, 3]));
        assert_eq!(cell_indices(squares.cells()).collect::<Vec<_>>(), [1, 3]);
    }
}
