//! Reads a native's arguments in order, and checks every address among them.

use a3dnav::Point;

use super::ScriptId;
use super::string::PawnString;
use crate::mistake::Mistake;

/// Pawn's one type: 32 bits on every server.
pub type Cell = i32;
pub(super) const CELL_BYTES: usize = size_of::<Cell>();

/// A Rust value as a script sees it.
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

/// One cell of a script's memory. Shared rather than `&mut`, because a script may pass one variable twice.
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

/// The three variables that receive a point.
pub struct PointOutput<'a>([&'a Slot; 3]);

impl PointOutput<'_> {
    pub fn set(&self, point: Point) {
        for (slot, coordinate) in self.0.iter().zip(<[f32; 3]>::from(point)) {
            slot.set(coordinate);
        }
    }

    /// Writes the point if there is one, and tells whether there was.
    pub fn set_found(&self, point: Option<Point>) -> bool {
        point.inspect(|&point| self.set(point)).is_some()
    }
}

/// A run of live cells, the first of which has the script address `start`.
#[derive(Clone, Copy, Default)]
pub(super) struct Region<'a> {
    pub start: Cell,
    pub slots: &'a [Slot],
}

impl<'a> Region<'a> {
    pub fn get(&self, address: Cell, count: usize) -> Option<&'a [Slot]> {
        self.rest(address)?.get(..count)
    }

    /// The cells from an address to the end.
    fn rest(&self, address: Cell) -> Option<&'a [Slot]> {
        let offset = usize::try_from(address.checked_sub(self.start)?).ok()?;
        if !offset.is_multiple_of(CELL_BYTES) {
            return None;
        }
        self.slots.get(offset / CELL_BYTES..)
    }
}

/// An array whose size comes later in the list.
pub struct UnsizedArray {
    argument: usize,
    address: Cell,
}

/// The arguments of one call. A native takes all its outputs before it writes any, so that a failure writes none.
pub struct Arguments<'a> {
    script: ScriptId,
    values: &'a [Slot],
    /// How many have been read, which is also the number of the last one as a scripter counts.
    taken: usize,
    regions: [Region<'a>; 2],
}

impl<'a> Arguments<'a> {
    pub(super) fn new(script: ScriptId, values: &'a [Slot], regions: [Region<'a>; 2]) -> Self {
        Self { script, values, taken: 0, regions }
    }

    /// The caller.
    pub fn script(&self) -> ScriptId {
        self.script
    }

    /// How many have not been read.
    pub fn left(&self) -> usize {
        self.values.len() - self.taken
    }

    /// The next argument, if it is there: a script compiled against an older include passes fewer.
    pub fn optional(&mut self) -> Option<Cell> {
        let value = self.values.get(self.taken)?.get();
        self.taken += 1;
        Some(value)
    }

    pub fn optional_float(&mut self) -> Option<f32> {
        self.optional().map(|bits| f32::from_bits(bits.cast_unsigned()))
    }

    pub fn integer(&mut self) -> Result<Cell, Mistake> {
        self.optional().ok_or(Mistake::TooFewArguments(self.values.len()))
    }

    /// Any value but 0 is true, as it is in Pawn.
    pub fn boolean(&mut self) -> Result<bool, Mistake> {
        Ok(self.integer()? != 0)
    }

    pub fn float(&mut self) -> Result<f32, Mistake> {
        self.optional_float().ok_or(Mistake::TooFewArguments(self.values.len()))
    }

    /// Three floats as given, finite or not.
    pub fn point(&mut self) -> Result<Point, Mistake> {
        Ok(Point::new(self.float()?, self.float()?, self.float()?))
    }

    /// A variable passed by reference.
    pub fn output(&mut self) -> Result<&'a Slot, Mistake> {
        let address = self.integer()?;
        let slots = self.slots(address, 1).ok_or(Mistake::BadAddress { argument: self.taken, address })?;
        Ok(&slots[0])
    }

    pub fn point_output(&mut self) -> Result<PointOutput<'a>, Mistake> {
        Ok(PointOutput([self.output()?, self.output()?, self.output()?]))
    }

    /// A string of at most `limit` cells, its terminator included.
    pub fn string(&mut self, limit: usize) -> Result<PawnString<'a>, Mistake> {
        let (address, argument) = (self.integer()?, self.taken);
        let rest = self.regions.iter().find_map(|region| region.rest(address).filter(|rest| !rest.is_empty()));
        let rest = rest.ok_or(Mistake::BadAddress { argument, address })?;
        PawnString::starting(&rest[..rest.len().min(limit)]).ok_or(Mistake::BadString { argument, limit })
    }

    pub fn array(&mut self) -> Result<UnsizedArray, Mistake> {
        let address = self.integer()?;
        Ok(UnsizedArray { argument: self.taken, address })
    }

    /// The cells of an array. This keeps a wrong size inside the script's memory; no check can know the declared one.
    pub fn sized(&self, array: UnsizedArray, size: Cell) -> Result<&'a [Slot], Mistake> {
        let UnsizedArray { argument, address } = array;
        let slots = usize::try_from(size).ok().and_then(|count| self.slots(address, count));
        slots.ok_or(Mistake::BadArray { argument, address, size })
    }

    fn slots(&self, address: Cell, count: usize) -> Option<&'a [Slot]> {
        self.regions.iter().find_map(|region| region.get(address, count))
    }
}
