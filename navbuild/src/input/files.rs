//! Opens and maps input files.

use std::fs::{self, File};
use std::path::Path;

use a3dnav_mapping::text;
use anyhow::{Context, Result, ensure};
use memmap2::Mmap;

/// Passes the bytes of a file to `parse`. An error names the file.
#[allow(unsafe_code)]
pub fn read<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let read = || {
        let file = open(path)?;
        if file.metadata()?.len() == 0 {
            return parse(&[]);
        }
        // SAFETY: the memory map is only read, and is dropped before the bake starts. It cannot be guarded against
        // another process that rewrites the file meanwhile; that ends this run before it has written anything.
        parse(&unsafe { Mmap::map(&file) }?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Passes the decoded text of a file to `parse`. An error names the file.
pub fn read_text<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    read(path, |bytes| parse(&text::from_file(bytes)?))
}

pub fn open(path: &Path) -> Result<File> {
    // The file type is checked first, since opening a pipe blocks until it has a writer.
    let metadata = fs::metadata(path)?;
    ensure!(!metadata.is_dir(), "it is a folder, not a file");
    ensure!(metadata.is_file(), "it is a pipe or a device; save its content to a file first");
    Ok(File::open(path)?)
}
