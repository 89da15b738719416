//! The two directions in which connections are stored, and the bit shifts that align a cell with its neighbour.

use crate::bake::grid::SquareMask;
use crate::mesh::Side;

/// The direction from a cell, which is *behind*, to its neighbour, which is *ahead*.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Axis {
    Eastwards,
    Northwards,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Eastwards, Self::Northwards];

    #[inline]
    pub fn ahead(self) -> Side {
        if self == Self::Eastwards { Side::East } else { Side::North }
    }

    /// What to add to a cell's index in its strip, modulo `STRIP_CELLS`, to get the index of the cell ahead.
    #[inline]
    pub fn index_shift(self) -> usize {
        usize::from(self == Self::Eastwards)
    }

    /// Moves each cell's bits to the cell behind. The shift is a rotation, so the next slot's first cell lands on the
    /// last cell.
    #[inline]
    pub fn back(self, bits: u64) -> u64 {
        if self == Self::Eastwards { bits.rotate_right(4) } else { bits }
    }

    /// The inverse of [`Axis::back`].
    #[inline]
    pub fn forth(self, bits: u64) -> u64 {
        if self == Self::Eastwards { bits.rotate_left(4) } else { bits }
    }

    /// The squares on the leading side of each cell of `behind` that touch a square of `ahead`, packed as by
    /// [`SquareMask::along`].
    #[inline]
    pub fn contact(self, behind: SquareMask, ahead: SquareMask) -> u64 {
        behind.along(self.ahead()) & self.back(ahead.along(self.ahead().opposite()))
    }
}
