//! Rebaked tiles on disk, a file each. Whatever goes wrong here only means that a tile is baked again.
//!
//! Several servers may share the folder: a file appears whole, never changes, and is named for what it holds.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use a3dnav::{BakedTile, TileCoord};

use super::Premises;
use crate::loader::read_file;

const EXTENSION: &str = "a3dtile";
/// Far more than a tile can hold.
const MAX_FILE_SIZE: u64 = 16 << 20;
/// A file counts as whole blocks of this many bytes, as it does on a disk.
const BLOCK: u64 = 4096;
/// Each trimming frees this part of the cache, which is then what can be written before the next.
const SLACK: u64 = 8;

#[derive(Default)]
pub struct Cache {
    /// Bytes that may be written before the folder is looked at again.
    room: u64,
    has_warned: bool,
}

fn path_of(coord: TileCoord, key: u64, premises: &Premises) -> PathBuf {
    premises.cache.join(format!("{}_{}_{key:016x}.{EXTENSION}", coord.column, coord.row))
}

fn on_disk(length: u64) -> u64 {
    length.max(1).next_multiple_of(BLOCK)
}

impl Cache {
    pub fn read(&self, coord: TileCoord, key: u64, premises: &Premises) -> Option<BakedTile> {
        let path = Some(path_of(coord, key, premises)).filter(|_| premises.cache_size > 0)?;
        let tile = BakedTile::from_bytes(&read_file(&path, MAX_FILE_SIZE).ok()?).ok()?;
        // The files that have gone unused for longest are the first to be deleted.
        _ = File::options().write(true).open(&path).and_then(|file| file.set_modified(SystemTime::now()));
        Some(tile).filter(|tile| (tile.coord(), tile.key()) == (coord, key))
    }

    pub fn write(&mut self, tile: &BakedTile, premises: &Premises) {
        if let Err(error) = self.try_write(tile, premises)
            && !std::mem::replace(&mut self.has_warned, true)
        {
            log::warn!("cannot keep tiles in {}, so each start bakes them again: {error}", premises.cache.display());
        }
    }

    fn try_write(&mut self, tile: &BakedTile, premises: &Premises) -> io::Result<()> {
        let bytes = tile.to_bytes();
        let (size, slack) = (on_disk(bytes.len() as u64), premises.cache_size / SLACK);
        if size > premises.cache_size {
            return Ok(());
        }
        fs::create_dir_all(&premises.cache)?;
        if size > self.room {
            trim(&premises.cache, premises.cache_size - slack.max(size))?;
            self.room = slack.max(size);
        }
        self.room -= size;
        // It has the extension too, so that one left by a crash is trimmed away.
        let draft = premises.cache.join(format!("new_{:016x}.{EXTENSION}", RandomState::new().hash_one(())));
        let written = File::create_new(&draft)?.write_all(&bytes);
        let moved = written.and_then(|()| fs::rename(&draft, path_of(tile.coord(), tile.key(), premises)));
        moved.inspect_err(|_| _ = fs::remove_file(&draft))
    }
}

/// Deletes tiles, and nothing else, until those left take at most `size` bytes.
fn trim(folder: &Path, size: u64) -> io::Result<()> {
    let tiles = fs::read_dir(folder)?.flatten().filter_map(|entry| {
        let path = Some(entry.path()).filter(|path| path.extension() == Some(OsStr::new(EXTENSION)))?;
        let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
        Some((metadata.modified().ok(), path, on_disk(metadata.len())))
    });
    let mut tiles: Vec<_> = tiles.collect();
    tiles.sort_unstable();
    let mut total = 0;
    for (_, path, length) in tiles.into_iter().rev() {
        total += length;
        if total > size {
            // Another server may have been quicker.
            fs::remove_file(path)
                .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })?;
        }
    }
    Ok(())
}
