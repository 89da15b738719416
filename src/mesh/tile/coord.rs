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

/// The bits of a [`TileId`] for each of the row and the column. At the smallest cell, the world has 4,168 of each.
const AXIS_BITS: u32 = 13;
const AXIS_BIAS: i32 = 1 << (AXIS_BITS - 1);

/// A tile's row and column in one word, the same in every mesh. Ids sort as [`TileCoord`]s do.
///
/// An overlay sets the top bit to name its carved copy of the tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TileId(u32);

impl TileId {
    const CARVED: u32 = 1 << 31;

    #[inline]
    pub fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub fn is_carved(self) -> bool {
        self.0 & Self::CARVED != 0
    }

    /// The id of the tile's carved copy.
    #[inline]
    pub fn carved(self) -> Self {
        Self(self.0 | Self::CARVED)
    }

    /// The id of the baked tile, whether or not this id names a carved copy.
    #[inline]
    pub fn baked(self) -> Self {
        Self(self.0 & !Self::CARVED)
    }

    /// The tile that an edge with this [side code](super::Edge::side_code) leads into: the same tile for 0, or else a
    /// neighbour.
    #[inline]
    pub(super) fn stepped(self, code: usize) -> Self {
        const STEPS: [i32; 8] = [0, 1, 1 << AXIS_BITS, -1, -1 << AXIS_BITS, 0, 0, 0];
        Self(self.0.wrapping_add_signed(STEPS[code % 8]))
    }

    /// The row and column of a baked tile.
    #[inline]
    pub fn coord(self) -> TileCoord {
        let (row, column) = (self.0 >> AXIS_BITS, self.0 % (1 << AXIS_BITS));
        TileCoord { row: row as i32 - AXIS_BIAS, column: column as i32 - AXIS_BIAS }
    }
}

impl TileCoord {
    #[inline]
    pub(crate) fn id(self) -> TileId {
        TileId(((self.row + AXIS_BIAS) << AXIS_BITS | (self.column + AXIS_BIAS)) as u32)
    }

    /// The tile that contains a point. A point on a border belongs to the tile on its north or east.
    pub(crate) fn holding(point: Xy) -> Self {
        Self { row: point.y.div_euclid(TILE), column: point.x.div_euclid(TILE) }
    }

    /// The tiles whose squares overlap or touch a rectangle, row by row.
    pub(crate) fn meeting(rect: Rect) -> impl Iterator<Item = Self> {
        let [low, high] = [rect.min - Xy::new(1, 1), rect.max].map(Self::holding);
        (low.row..=high.row).flat_map(move |row| (low.column..=high.column).map(move |column| Self { row, column }))
    }

    /// The tile's south-west corner, in lattice units.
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

    /// The unit offset towards this side.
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
