//! Bounds-checked reading of little-endian files, whose counts and offsets are not trusted.

use anyhow::{Result, ensure};
use byteorder::{ByteOrder, LittleEndian};

/// A slice of a file that knows its offset, for error messages.
///
/// Splitting checks lengths. Reading a field does not: the caller must first have split off enough bytes for it.
#[derive(Clone, Copy)]
pub struct FileSlice<'a> {
    pub bytes: &'a [u8],
    /// The offset of the first byte in the file.
    pub offset: u64,
}

impl<'a> FileSlice<'a> {
    pub fn of_file(bytes: &'a [u8]) -> Self {
        Self { bytes, offset: 0 }
    }

    pub fn size(self) -> u64 {
        self.bytes.len() as u64
    }

    /// Splits off the first `size` bytes.
    pub fn take(&mut self, size: u64, what: impl std::fmt::Display) -> Result<Self> {
        let (offset, left) = (self.offset, self.size());
        ensure!(
            size <= left,
            "at byte {offset}: {size} bytes are needed for {what} and {left} are left: the file is cut short or damaged"
        );
        let (bytes, rest) = self.bytes.split_at(size as usize);
        *self = Self { bytes: rest, offset: offset + size };
        Ok(Self { bytes, offset })
    }

    /// Splits off `count` items of `size` bytes each.
    pub fn table(&mut self, count: u32, size: usize, items: &str) -> Result<impl Iterator<Item = Self> + use<'a>> {
        let table = self.take(u64::from(count) * size as u64, format_args!("{count} {items}"))?;
        let offsets = (table.offset..).step_by(size);
        Ok(table.bytes.chunks_exact(size).zip(offsets).map(|(bytes, offset)| Self { bytes, offset }))
    }

    /// Skips `start` bytes, the offset that the file gives for `items`.
    pub fn after(mut self, start: u64, items: &str) -> Result<Self> {
        self.take(start, format_args!("what precedes the {items}"))?;
        Ok(self)
    }

    pub fn u16(self, at: usize) -> u16 {
        LittleEndian::read_u16(&self.bytes[at..])
    }

    pub fn u32(self, at: usize) -> u32 {
        LittleEndian::read_u32(&self.bytes[at..])
    }

    pub fn floats<const N: usize>(self, at: usize) -> [f32; N] {
        std::array::from_fn(|index| LittleEndian::read_f32(&self.bytes[at + 4 * index..]))
    }

    /// Reads three `i16` fixed-point coordinates as metres, given the steps per metre.
    pub fn fixed_point(self, at: usize, steps: f32) -> [f32; 3] {
        [0, 2, 4].map(|axis| f32::from(LittleEndian::read_i16(&self.bytes[at + axis..])) / steps)
    }

    /// Reads a NUL-terminated field in lower case.
    pub fn name(self, at: usize, size: usize) -> Vec<u8> {
        self.bytes[at..at + size].iter().take_while(|&&byte| byte != 0).map(u8::to_ascii_lowercase).collect()
    }
}
