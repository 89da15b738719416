//! How a place in a tile and a height are packed into bits.

use crate::geometry::Xy;

/// The bits of a place in a tile: X in the low half, and Y in the high half.
pub(crate) const PLACE_BITS: u8 = 28;
/// The bits of a height that is measured up from `-MAX_HEIGHT`.
pub(crate) const HEIGHT_BITS: u8 = 25;
pub(super) const PLACE_MASK: u32 = (1 << PLACE_BITS) - 1;

#[inline]
pub(crate) fn pack_place(Xy { x, y }: Xy) -> u32 {
    (y as u32) << (PLACE_BITS / 2) | x as u32
}

/// The place in the low [`PLACE_BITS`] of a word. Higher bits are ignored.
#[inline]
pub(crate) fn unpack_place(bits: u32) -> Xy {
    Xy::new((bits % (1 << (PLACE_BITS / 2))) as i32, ((bits & PLACE_MASK) >> (PLACE_BITS / 2)) as i32)
}
