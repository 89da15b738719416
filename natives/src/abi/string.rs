//! Reads Pawn strings. An unpacked string has one character per cell. A packed one has four, the first in the highest
//! byte.

use super::memory::{Cell, Slot};

/// A string in a script's memory, with its terminator.
pub struct PawnString<'a>(&'a [Slot]);

/// Decides from a string's first cell. The servers store characters 128 to 255 as -128 to -1, so those values begin an
/// unpacked string although their highest byte is set.
fn is_packed(first: Cell) -> bool {
    !(-128..=0x00FF_FFFF).contains(&first)
}

impl<'a> PawnString<'a> {
    /// Returns the string that begins at the first slot, if its terminator is among the slots.
    pub(super) fn at_start_of(slots: &'a [Slot]) -> Option<Self> {
        let is_packed = is_packed(slots.first()?.get());
        let is_last = |slot: &Slot| if is_packed { slot.get().to_be_bytes().contains(&0) } else { slot.get() == 0 };
        Some(Self(&slots[..=slots.iter().position(is_last)?]))
    }

    pub fn slots(&self) -> &'a [Slot] {
        self.0
    }

    /// Decodes the string as ASCII, which is enough for names and formats. Any other character becomes U+FFFD.
    pub fn text(&self) -> String {
        let mut codes: Vec<Cell> = self.0.iter().map(Slot::get).collect();
        if is_packed(codes[0]) {
            codes = codes.into_iter().flat_map(Cell::to_be_bytes).map(Cell::from).collect();
        }
        let character = |code| u8::try_from(code).ok().filter(u8::is_ascii).map_or('\u{FFFD}', char::from);
        codes.into_iter().take_while(|&code| code != 0).map(character).collect()
    }
}
