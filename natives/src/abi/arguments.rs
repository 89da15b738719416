//! Reads a native's arguments in order, and checks every address among them.

use a3dnav::Point;

use super::memory::{Cell, ScriptId, Segment, Slot};
use super::string::PawnString;

/// An argument list that does not fit the native, or points outside the script's memory. Arguments count from 1.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ArgumentError {
    #[error("{0} arguments are too few; is the script compiled with a3dnav.inc?")]
    TooFew(usize),
    #[error("argument {argument} is not a variable of the script (address {address})")]
    BadAddress { argument: usize, address: Cell },
    #[error("argument {argument} is not an array of {size} cells (address {address})")]
    BadArray { argument: usize, address: Cell, size: Cell },
    #[error("argument {argument} is not a string that ends within {limit} cells, and within the script's memory")]
    BadString { argument: usize, limit: usize },
}

/// The three variables that receive a point.
pub struct PointOutput<'a>([&'a Slot; 3]);

impl PointOutput<'_> {
    pub fn set(&self, point: Point) {
        for (slot, coordinate) in self.0.iter().zip(<[f32; 3]>::from(point)) {
            slot.set(coordinate);
        }
    }

    /// Writes the point if there is one, and returns whether there was.
    pub fn set_found(&self, point: Option<Point>) -> bool {
        point.inspect(|&point| self.set(point)).is_some()
    }
}

/// An array argument whose size is a later argument. [`Arguments::sized`] gives access to its cells.
pub struct UnsizedArray {
    argument: usize,
    address: Cell,
}

/// The arguments of one call.
///
/// A native checks all its output arguments before it writes to any, so that a failed call writes nothing.
pub struct Arguments<'a> {
    script: ScriptId,
    values: &'a [Slot],
    /// The count of arguments read so far. It is also the number of the last one read, counting from 1.
    taken: usize,
    segments: [Segment<'a>; 2],
}

impl<'a> Arguments<'a> {
    pub(super) fn new(script: ScriptId, values: &'a [Slot], segments: [Segment<'a>; 2]) -> Self {
        Self { script, values, taken: 0, segments }
    }

    /// The calling script.
    pub fn script(&self) -> ScriptId {
        self.script
    }

    /// The count of arguments not yet read.
    pub fn remaining(&self) -> usize {
        self.values.len() - self.taken
    }

    /// Reads the next argument, if there is one: a script compiled against an older include passes fewer.
    pub fn optional(&mut self) -> Option<Cell> {
        let value = self.values.get(self.taken)?.get();
        self.taken += 1;
        Some(value)
    }

    pub fn optional_float(&mut self) -> Option<f32> {
        self.optional().map(|bits| f32::from_bits(bits.cast_unsigned()))
    }

    pub fn integer(&mut self) -> Result<Cell, ArgumentError> {
        self.optional().ok_or(ArgumentError::TooFew(self.values.len()))
    }

    /// Any value but 0 is true, as it is in Pawn.
    pub fn boolean(&mut self) -> Result<bool, ArgumentError> {
        Ok(self.integer()? != 0)
    }

    pub fn float(&mut self) -> Result<f32, ArgumentError> {
        self.optional_float().ok_or(ArgumentError::TooFew(self.values.len()))
    }

    /// Reads three floats, without checking that they are finite.
    pub fn point(&mut self) -> Result<Point, ArgumentError> {
        Ok(Point::new(self.float()?, self.float()?, self.float()?))
    }

    /// Reads a variable passed by reference.
    pub fn output(&mut self) -> Result<&'a Slot, ArgumentError> {
        let address = self.integer()?;
        let slots = self.slots(address, 1).ok_or(ArgumentError::BadAddress { argument: self.taken, address })?;
        Ok(&slots[0])
    }

    pub fn point_output(&mut self) -> Result<PointOutput<'a>, ArgumentError> {
        Ok(PointOutput([self.output()?, self.output()?, self.output()?]))
    }

    /// Reads a string of at most `limit` cells, its terminator included.
    pub fn string(&mut self, limit: usize) -> Result<PawnString<'a>, ArgumentError> {
        let (address, argument) = (self.integer()?, self.taken);
        let rest = self.segments.iter().find_map(|segment| segment.rest(address).filter(|rest| !rest.is_empty()));
        let rest = rest.ok_or(ArgumentError::BadAddress { argument, address })?;
        PawnString::at_start_of(&rest[..rest.len().min(limit)]).ok_or(ArgumentError::BadString { argument, limit })
    }

    pub fn array(&mut self) -> Result<UnsizedArray, ArgumentError> {
        let address = self.integer()?;
        Ok(UnsizedArray { argument: self.taken, address })
    }

    /// Returns the cells of an array, if `size` cells fit in the script's memory. The size that the script declared for
    /// the array cannot be known, so it is not checked.
    pub fn sized(&self, array: UnsizedArray, size: Cell) -> Result<&'a [Slot], ArgumentError> {
        let UnsizedArray { argument, address } = array;
        let slots = usize::try_from(size).ok().and_then(|count| self.slots(address, count));
        slots.ok_or(ArgumentError::BadArray { argument, address, size })
    }

    fn slots(&self, address: Cell, count: usize) -> Option<&'a [Slot]> {
        self.segments.iter().find_map(|segment| segment.get(address, count))
    }
}
