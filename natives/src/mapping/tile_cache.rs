//! A least-recently-used cache of rebaked tiles on disk, one file per tile. A failure only causes a tile to be rebaked.
//!
//! Several servers may share the folder: a file is written under a temporary name and then renamed, its contents never
//! change, and its name contains the tile's key.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use a3dnav::{BakedTile, TileCoord};

use super::config::RebakeConfig;
use crate::loading::{read_file, replace_file};

const EXTENSION: &str = "a3dtile";
/// In bytes. It is far more than any tile needs.
const MAX_FILE_SIZE: u64 = 16 << 20;
/// A file's size is rounded up to a multiple of this many bytes, as it is on a disk.
const DISK_BLOCK_SIZE: u64 = 4096;
/// An eviction leaves the cache's size divided by this free, so that the folder is not listed at every write.
const HEADROOM_DIVISOR: u64 = 8;

#[derive(Default)]
pub struct TileCache {
    /// The bytes that may be written before the next eviction.
    free_bytes: u64,
    has_warned: bool,
}

fn path_of(coord: TileCoord, key: u64, config: &RebakeConfig) -> PathBuf {
    config.cache_folder.join(format!("{}_{}_{key:016x}.{EXTENSION}", coord.column, coord.row))
}

fn size_on_disk(length: u64) -> u64 {
    length.max(1).next_multiple_of(DISK_BLOCK_SIZE)
}

impl TileCache {
    pub fn read(&self, coord: TileCoord, key: u64, config: &RebakeConfig) -> Option<BakedTile> {
        let path = Some(path_of(coord, key, config)).filter(|_| config.cache_size > 0)?;
        let tile = BakedTile::from_bytes(&read_file(&path, MAX_FILE_SIZE).ok()?).ok()?;
        // Eviction goes by modification time, so this marks the file as recently used.
        _ = File::options().write(true).open(&path).and_then(|file| file.set_modified(SystemTime::now()));
        Some(tile).filter(|tile| (tile.coord(), tile.key()) == (coord, key))
    }

    pub fn write(&mut self, tile: &BakedTile, config: &RebakeConfig) {
        if let Err(error) = self.try_write(tile, config)
            && !std::mem::replace(&mut self.has_warned, true)
        {
            log::warn!(
                "cannot keep tiles in {}, so each start bakes them again: {error}",
                config.cache_folder.display()
            );
        }
    }

    fn try_write(&mut self, tile: &BakedTile, config: &RebakeConfig) -> io::Result<()> {
        let bytes = tile.to_bytes();
        let (size, headroom) = (size_on_disk(bytes.len() as u64), config.cache_size / HEADROOM_DIVISOR);
        if size > config.cache_size {
            return Ok(());
        }
        fs::create_dir_all(&config.cache_folder)?;
        if size > self.free_bytes {
            evict(&config.cache_folder, config.cache_size - headroom.max(size))?;
            self.free_bytes = headroom.max(size);
        }
        self.free_bytes -= size;
        replace_file(&path_of(tile.coord(), tile.key(), config), |mut file| file.write_all(&bytes))
    }
}

/// Deletes the least recently used tiles until the rest take at most `size` bytes. Other files are not touched.
fn evict(folder: &Path, size: u64) -> io::Result<()> {
    let tiles = fs::read_dir(folder)?.flatten().filter_map(|entry| {
        let path = Some(entry.path()).filter(|path| path.extension() == Some(OsStr::new(EXTENSION)))?;
        let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
        Some((metadata.modified().ok(), path, size_on_disk(metadata.len())))
    });
    let mut tiles: Vec<_> = tiles.collect();
    tiles.sort_unstable();
    let mut total = 0;
    for (_, path, length) in tiles.into_iter().rev() {
        total += length;
        if total > size {
            // Another server may have deleted the file already.
            fs::remove_file(path)
                .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })?;
        }
    }
    Ok(())
}
