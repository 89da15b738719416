//! Polygons' bounding rectangles, quantised to a byte a side, for finding the polygons near a place by a linear scan.

use bytemuck::{Pod, Zeroable};

use crate::geometry::{CELL, Rect, TILE, Xy};

/// The side of a block in lattice units. Bounding rectangles are rounded outwards to whole blocks.
pub(crate) const BLOCK: i32 = 2 * CELL;
const BLOCKS: i32 = TILE / BLOCK;

/// A rectangle of blocks within a tile, packed so that one subtraction compares all four sides (SIMD within a
/// register).
///
/// The four bytes hold the least X and Y, and the distances from the greatest X and Y to the far sides of the tile.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct PackedBounds(u32);

impl PackedBounds {
    /// Meets no rectangle, and has no blocks.
    pub const NOWHERE: Self = Self(0x7F7F_7F7F);
    const TOP_BITS: u32 = 0x8080_8080;

    /// The corners are relative to the tile's origin, and lie within the tile.
    #[inline]
    pub fn new(min: Xy, max: Xy) -> Self {
        Self(u32::from_le_bytes(
            [min.x, min.y, TILE - max.x, TILE - max.y].map(|lane| (lane as u32 / BLOCK as u32) as u8),
        ))
    }

    /// How many blocks the rectangle covers.
    #[inline]
    pub fn blocks(self) -> u32 {
        let [a, b, c, d] = self.0.to_le_bytes().map(i32::from);
        ((BLOCKS - a - c).max(0) * (BLOCKS - b - d)) as u32
    }

    #[inline]
    pub fn rect(self, origin: Xy) -> Rect {
        let [a, b, c, d] = self.0.to_le_bytes().map(|lane| i32::from(lane) * BLOCK);
        Rect { min: origin + Xy::new(a, b), max: origin + Xy::new(TILE - c, TILE - d) }
    }

    /// Whether two rectangles meet. `inverted` is the other rectangle, packed with its corners exchanged.
    ///
    /// In the subtraction, a byte keeps its top bit unless that side separates the rectangles.
    #[inline]
    pub fn meets(self, inverted: Self) -> bool {
        ((inverted.0 | Self::TOP_BITS) - self.0) & Self::TOP_BITS == Self::TOP_BITS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_bounds_meet_just_the_windows_that_their_rectangle_does() {
        let places = [0, 1, BLOCK - 1, BLOCK, BLOCK + 1, 5 * BLOCK, TILE - BLOCK, TILE - 1, TILE];
        let intervals =
            || places.into_iter().flat_map(|a| places.into_iter().filter(move |&b| a <= b).map(move |b| (a, b)));
        for ((a, b), (c, d)) in intervals().flat_map(|one| intervals().map(move |other| (one, other))) {
            let (own, window) =
                (Rect::around([Xy::new(a, 0), Xy::new(b, 9)]), Rect::around([Xy::new(c, 3), Xy::new(d, 4)]));
            let (bounds, inverted) = (PackedBounds::new(own.min, own.max), PackedBounds::new(window.max, window.min));
            let rect = bounds.rect(Xy::default());
            assert!(rect.contains(own.min) && rect.contains(own.max));
            assert_eq!(bounds.meets(inverted), rect.meets(window));
            assert!(!PackedBounds::NOWHERE.meets(inverted));
        }
    }
}
