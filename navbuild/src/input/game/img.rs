//! Extracts files from IMG archives of version 2. An archive can reach a gigabyte, so only the wanted parts are read.

use std::io::{Read, Seek, SeekFrom};

use a3dnav_mapping::binary::FileSlice;
use a3dnav_mapping::text::{decode, quoted};
use anyhow::{Result, ensure};

const SECTOR: u64 = 2048;
const HEADER_SIZE: u64 = 8;
const ENTRY_SIZE: usize = 32;

/// A file extracted from an archive.
pub struct Entry {
    /// In lower case.
    pub name: Vec<u8>,
    bytes: Vec<u8>,
    offset: u64,
}

impl Entry {
    /// The bytes, including the padding of the last sector. Offsets count from the start of the archive.
    pub fn content(&self) -> FileSlice<'_> {
        FileSlice { bytes: &self.bytes, offset: self.offset }
    }
}

/// Extracts the entries whose names, in lower case, are `wanted`.
pub fn extract(mut archive: impl Read + Seek, wanted: impl Fn(&[u8]) -> bool) -> Result<Vec<Entry>> {
    let length = archive.seek(SeekFrom::End(0))?;
    let mut read = |offset: u64, size: u64, what: &str| {
        ensure!(
            offset + size <= length,
            "at byte {offset}: {size} bytes are needed for {what}, but the file ends at byte {length}: it is cut short \
             or damaged"
        );
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size.try_into()?)?;
        archive.seek(SeekFrom::Start(offset))?;
        archive.by_ref().take(size).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 == size, "at byte {offset}: the file shrank while it was read");
        Ok(bytes)
    };
    let header = read(0, HEADER_SIZE, "the header")?;
    ensure!(header.starts_with(b"VER2"), "at byte 0: an archive of San Andreas starts with VER2");
    let count = FileSlice::of_file(&header).u32(4);
    let directory = read(HEADER_SIZE, u64::from(count) * ENTRY_SIZE as u64, &format!("{count} entries"))?;

    let (mut entries, mut total) = (Vec::new(), 0);
    for record in (FileSlice { bytes: &directory, offset: HEADER_SIZE }).table(count, ENTRY_SIZE, "entries")? {
        let name = record.name(8, 24);
        if !wanted(&name) {
            continue;
        }
        let sectors = if record.u16(6) == 0 { record.u16(4) } else { record.u16(6) };
        let (offset, mut size) = (u64::from(record.u32(0)) * SECTOR, u64::from(sectors) * SECTOR);
        // Some editors do not pad the last sector of the archive.
        if size > 0 && (length..length + SECTOR).contains(&(offset + size)) {
            size = length - offset;
        }
        let bytes = read(offset, size, &quoted(&decode(&name)))?;
        total += size;
        ensure!(total <= length, "at byte {}: the entries overlap: the file is damaged", record.offset);
        entries.push(Entry { name, bytes, offset });
    }
    Ok(entries)
}
