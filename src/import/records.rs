//! Reads little-endian records without trusting any count, and names the record at fault in each error.

use byteorder::{ByteOrder, LittleEndian};

use crate::geometry::Point;

/// Why a database was refused. The message gives the record, its offset and the reason, not the path.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{record}, at byte {offset}: {reason}")]
#[non_exhaustive]
pub struct DatabaseError {
    /// The record at fault, such as "placement 12". Records are numbered from 0.
    pub record: String,
    /// Where that record starts in the file.
    pub offset: usize,
    /// What is wrong with that record.
    pub reason: String,
}

/// The kind, number and position of a record, for error messages.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    kind: &'static str,
    number: Option<u32>,
    pub offset: usize,
}

impl Record {
    pub fn error(self, reason: impl ToString) -> DatabaseError {
        let Self { kind, number, offset } = self;
        let record = number.map_or_else(|| kind.to_owned(), |number| format!("{kind} {number}"));
        DatabaseError { record, offset, reason: reason.to_string() }
    }
}

/// A cursor over a file's bytes, which knows the record that it is reading.
pub(crate) struct Records<'a> {
    bytes: &'a [u8],
    position: usize,
    current: Record,
}

impl<'a> Records<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0, current: Record { kind: "the header", number: None, offset: 0 } }
    }

    /// Starts a record at the current position. Errors name this record until the next one begins.
    pub fn begin(&mut self, kind: &'static str, number: Option<u32>) {
        self.current = Record { kind, number, offset: self.position };
    }

    /// Reads `count` records. No memory is reserved, and each record consumes bytes, so a false count fails at the end
    /// of the file.
    pub fn each(
        &mut self,
        kind: &'static str,
        count: u32,
        mut read: impl FnMut(&mut Self) -> Result<(), DatabaseError>,
    ) -> Result<(), DatabaseError> {
        (0..count).try_for_each(|number| {
            self.begin(kind, Some(number));
            read(self)
        })
    }

    pub fn current(&self) -> Record {
        self.current
    }

    pub fn error(&self, reason: impl ToString) -> DatabaseError {
        self.current.error(reason)
    }

    /// How many bytes have not been read.
    pub fn left(&self) -> usize {
        self.bytes.len() - self.position
    }

    /// The next `size` bytes.
    pub fn fields(&mut self, size: usize) -> Result<Fields<'a>, DatabaseError> {
        let Some(fields) = self.bytes[self.position..].get(..size) else {
            return Err(self.error(format!("the file is cut short: it ends at byte {}", self.bytes.len())));
        };
        self.position += size;
        Ok(Fields(fields))
    }

    /// The next `count` items of `size` bytes each.
    pub fn list(
        &mut self,
        count: u64,
        size: usize,
        items: &str,
    ) -> Result<impl Iterator<Item = Fields<'a>> + use<'a>, DatabaseError> {
        let (needed, left) = (count * size as u64, self.left());
        if needed > left as u64 {
            let reason = format!(
                "its {count} {items} need {needed} bytes and {left} are left: the file is cut short or damaged"
            );
            return Err(self.error(reason));
        }
        Ok(self.fields(needed as usize)?.0.chunks_exact(size).map(Fields))
    }
}

/// The bytes of one fixed-size record. Reading more than was requested from [`Records`] is a bug, and panics.
pub(crate) struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    pub fn bytes(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.0.split_at(count);
        self.0 = rest;
        taken
    }

    pub fn u8(&mut self) -> u8 {
        self.bytes(1)[0]
    }

    pub fn u16(&mut self) -> u16 {
        LittleEndian::read_u16(self.bytes(2))
    }

    pub fn i16(&mut self) -> i16 {
        LittleEndian::read_i16(self.bytes(2))
    }

    pub fn u32(&mut self) -> u32 {
        LittleEndian::read_u32(self.bytes(4))
    }

    pub fn floats<const N: usize>(&mut self) -> [f32; N] {
        std::array::from_fn(|_| LittleEndian::read_f32(self.bytes(4)))
    }

    pub fn point(&mut self) -> Point {
        self.floats().into()
    }
}
