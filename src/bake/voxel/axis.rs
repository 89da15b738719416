//! TODO

use crate::bake::grid::SquareMask;
use crate::mesh::Side;

/// TODO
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

    /// What to add to a cell's index in its strip, modulo [`STRIP_CELLS`], to get the index of the cell ahead.
    #[inline]
    pub fn index_shift(self) -> usize {
        usize::from(self == Self::Eastwards)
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
    pub fn contact(self, behind: SquareMask, ahead: SquareMask) -> u64 {
        behind.along(self.ahead()) & self.back(ahead.along(self.ahead().opposite()))
    }
}
