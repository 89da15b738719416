//! A script's memory as cells, with bounds-checked access by script address.

/// Identifies a loaded script by the address of its virtual machine.
///
/// The server may give a new script the address of an unloaded one, so nothing may keep an id past `AmxUnload`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ScriptId(pub usize);

/// Pawn's only data type. It has 32 bits on every server.
pub type Cell = i32;
pub(super) const CELL_BYTES: usize = size_of::<Cell>();

/// Converts a Rust value to the cell that represents it in a script.
pub trait IntoCell {
    fn into_cell(self) -> Cell;
}

impl IntoCell for Cell {
    fn into_cell(self) -> Cell {
        self
    }
}

impl IntoCell for bool {
    fn into_cell(self) -> Cell {
        self.into()
    }
}

impl IntoCell for f32 {
    fn into_cell(self) -> Cell {
        self.to_bits().cast_signed()
    }
}

/// A count or an index. The limits on what a script can hold keep these far below 2^31.
impl IntoCell for usize {
    fn into_cell(self) -> Cell {
        self as Cell
    }
}

/// One cell of a script's memory. It is written through `&`, not `&mut`, because a script may pass one variable twice.
#[repr(transparent)]
pub struct Slot(std::cell::Cell<[u8; CELL_BYTES]>);

impl Slot {
    pub fn get(&self) -> Cell {
        Cell::from_ne_bytes(self.0.get())
    }

    pub fn set(&self, value: impl IntoCell) {
        self.0.set(value.into_cell().to_ne_bytes());
    }
}

/// Consecutive cells that a script is using. The first has the script address `start`.
#[derive(Clone, Copy, Default)]
pub(super) struct Segment<'a> {
    pub start: Cell,
    pub slots: &'a [Slot],
}

impl<'a> Segment<'a> {
    /// Returns `count` cells from `address` on, if the address is aligned and they all lie in the segment.
    pub fn get(&self, address: Cell, count: usize) -> Option<&'a [Slot]> {
        self.rest(address)?.get(..count)
    }

    /// Returns the cells from `address` to the end of the segment.
    pub fn rest(&self, address: Cell) -> Option<&'a [Slot]> {
        let offset = usize::try_from(address.checked_sub(self.start)?).ok()?;
        if !offset.is_multiple_of(CELL_BYTES) {
            return None;
        }
        self.slots.get(offset / CELL_BYTES..)
    }
}
