//! Reads regular files of bounded size, and writes files whole.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read};
use std::path::Path;

/// The size limit of a database, in bytes. The whole file is in memory while its paths are read, and stays there once
/// its collision has been needed.
pub const MAX_DATABASE_SIZE: u64 = 512 << 20;

pub fn open_file(path: &Path) -> io::Result<File> {
    // Opening a pipe would block this thread for ever, and with it any native that waits for the mesh.
    if fs::metadata(path)?.is_file() { File::open(path) } else { Err(io::Error::other("it is not a file")) }
}

/// Reads a whole file. Fails if it has more than `limit` bytes.
pub fn read_file(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = open_file(path)?;
    let (size, mut bytes) = (file.metadata()?.len(), Vec::new());
    if size > limit {
        return Err(io::Error::other(format!(
            "it has {size} bytes, and the plugin reads at most {} MiB of such a file",
            limit >> 20
        )));
    }
    bytes.try_reserve_exact(size as usize)?;
    file.take(size).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writes a file under another name and then renames it, so that it appears whole or not at all. The other name has the
/// same extension, so that whatever clears away such files also finds one that a crash has left behind.
pub fn replace_file<E: From<io::Error>>(path: &Path, write: impl FnOnce(File) -> Result<(), E>) -> Result<(), E> {
    let temporary = path.with_file_name(format!("new_{:016x}", RandomState::new().hash_one(())));
    let temporary = temporary.with_extension(path.extension().unwrap_or_default());
    let moved = write(File::create_new(&temporary)?).and_then(|()| Ok(fs::rename(&temporary, path)?));
    moved.inspect_err(|_| _ = fs::remove_file(&temporary))
}
