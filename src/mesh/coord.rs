//! The grid of tiles.

use crate::geometry::{Rect, TILE, Xy};

/// A tile's place in the grid. Tile (0, 0) has its south-west corner at the origin. Tiles sort by row, then by column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TileCoord {
    /// Counted northwards.
    pub row: i32,
    /// Counted eastwards.
    pub column: i32,
}

/// The bits of a slot for each of a tile's row and column. At the smallest cell, the world has 4,168 of each.
pub(super) const SLOT_BITS: u32 = 13;
const SLOT_BIAS: i32 = 1 << (SLOT_BITS - 1);

impl TileCoord {
    /// One number for a tile of the world, the same in every mesh. Slots sort as tiles do.
    #[inline]
    pub(crate) fn slot(self) -> u32 {
        ((self.row + SLOT_BIAS) << SLOT_BITS | (self.column + SLOT_BIAS)) as u32
    }

    #[inline]
    pub(crate) fn of_slot(slot: u32) -> Self {
        Self { row: (slot >> SLOT_BITS) as i32 - SLOT_BIAS, column: (slot % (1 << SLOT_BITS)) as i32 - SLOT_BIAS }
    }

    pub(crate) fn holding(point: Xy) -> Self {
        Self { row: point.y.div_euclid(TILE), column: point.x.div_euclid(TILE) }
    }

    /// Those whose squares meet a rectangle, row by row.
    pub(crate) fn meeting(rect: Rect) -> impl Iterator<Item = Self> {
        let [low, high] = [rect.min - Xy::new(1, 1), rect.max].map(Self::holding);
        (low.row..=high.row).flat_map(move |row| (low.column..=high.column).map(move |column| Self { row, column }))
    }

    /// Its south-west corner.
    pub(crate) fn origin(self) -> Xy {
        Xy::new(self.column * TILE, self.row * TILE)
    }

    pub(crate) fn square(self) -> Rect {
        Rect { min: self.origin(), max: self.origin() + Xy::new(TILE, TILE) }
    }

    pub(crate) fn beside(self, side: Side) -> Self {
        Self { row: self.row + side.step().y, column: self.column + side.step().x }
    }
}

/// A side of a tile or a cell, in anticlockwise order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Side {
    East,
    North,
    West,
    South,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::East, Self::North, Self::West, Self::South];

    pub fn step(self) -> Xy {
        [Xy::new(1, 0), Xy::new(0, 1), Xy::new(-1, 0), Xy::new(0, -1)][self as usize]
    }

    pub fn left(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    pub fn right(self) -> Self {
        Self::ALL[(self as usize + 3) % 4]
    }
}
