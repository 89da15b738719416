//! `navmesh.db`. `docs/file-format.md` gives the layout.

mod gates;
mod read;
mod tile;
mod write;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub(crate) use self::tile::{read_lone_tile, write_lone_tile};
pub(crate) use self::write::file_size;
use crate::mesh::Coverage;
use crate::{Mesh, Settings};

/// The line ending shows up a transfer that took the file for text, as FTP clients do.
const SIGNATURE: [u8; 8] = *b"A3DNAV\r\n";
/// So much of the signature makes a file ours, damaged or not.
const NAME_LENGTH: usize = 6;
const VERSION: u32 = 1;
/// The signature, version, tile count, length, settings, recipe, and the sizes of what follows.
const HEADER_SIZE: usize = 108;
const DIRECTORY_ENTRY_SIZE: usize = 16;
const COORD_SIZE: usize = 4;
const LINK_SIZE: usize = 36;
const CHECKSUM_SIZE: usize = 8;
// The header's flags.
const HAS_BOUNDS: u32 = 1;
const HAS_NO_AREAS: u32 = 2;
/// The largest file. A 32-bit server could not hold more.
pub(crate) const MAX_FILE_SIZE: u64 = 1 << 29;

/// Why a file was refused. The message gives the reason, not the path.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is some other kind of file.
    #[error("not an a3dnav navigation mesh")]
    NotAMesh,
    /// It has a version of the format that this release does not know.
    #[error("format version {0} is not known to this release, which reads version {VERSION}")]
    Version(u32),
    /// It is cut short, fails a checksum or breaks an invariant.
    #[error("damaged: {0}")]
    Damaged(String),
    /// The rectangle that was asked for is of no use.
    #[error("{0}")]
    Area(String),
}

impl Mesh {
    /// Whether a file that starts with these bytes claims to be a mesh, damaged or not. Eight bytes suffice.
    pub fn has_signature(start: &[u8]) -> bool {
        start.starts_with(&SIGNATURE[..NAME_LENGTH])
    }

    /// Reads a file, and checks every checksum and invariant.
    ///
    /// The file is read rather than mapped, because a mapping kills the process when an upload cuts the file short.
    /// Nothing that happens to the file afterwards affects the mesh.
    ///
    /// # Errors
    /// The file cannot be read, is no mesh, or is damaged.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        open(path.as_ref(), &everything)
    }

    /// Reads the bytes of a file, and checks every checksum and invariant.
    ///
    /// # Errors
    /// They are no mesh, or are damaged.
    pub fn from_bytes(mut bytes: &[u8]) -> Result<Self, LoadError> {
        let length = bytes.len() as u64;
        read::mesh(&mut bytes, length, &everything)
    }

    /// The bytes of its file: the same on every machine.
    pub fn to_bytes(&self) -> Vec<u8> {
        write::mesh(self)
    }
}

/// Gives the tiles to read, of a file with these settings.
type Wanted<'a> = &'a dyn Fn(&Settings) -> Coverage;

fn everything(settings: &Settings) -> Coverage {
    Coverage::new(&Settings { bounds: None, ..settings.clone() })
}

/// Edges that lead to tiles which are not wanted become walls, and are left to be stitched again.
pub(crate) fn open(path: &Path, wanted: Wanted<'_>) -> Result<Mesh, LoadError> {
    // Asked before opening, which would wait for ever on a named pipe.
    let metadata = std::fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("not a regular file").into());
    }
    let mut file = io::BufReader::with_capacity(1 << 16, File::open(path)?.take(metadata.len()));
    read::mesh(&mut file, metadata.len(), wanted)
}
