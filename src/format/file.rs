//! The public functions that read and write a mesh.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::error::LoadError;
use super::layout::{NAME_LENGTH, SIGNATURE};
use super::read::{self, TileSelector};
use super::write;
use crate::mesh::{Coverage, Mesh};
use crate::settings::Settings;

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
    /// The file cannot be read, is not a mesh, or is damaged.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        open_part(path.as_ref(), &everything)
    }

    /// Reads the bytes of a file, and checks every checksum and invariant.
    ///
    /// # Errors
    /// The bytes are not a mesh, or are damaged.
    pub fn from_bytes(mut bytes: &[u8]) -> Result<Self, LoadError> {
        let length = bytes.len() as u64;
        read::mesh(&mut bytes, length, &everything)
    }

    /// The mesh as the bytes of a file, which are the same on every machine.
    pub fn to_bytes(&self) -> Vec<u8> {
        write::mesh(self)
    }
}

fn everything(settings: &Settings) -> Coverage {
    Coverage::new(&Settings { bounds: None, ..settings.clone() })
}

/// Reads only the `wanted` tiles. Edges that lead to the other tiles become walls, which the caller must stitch again.
pub(crate) fn open_part(path: &Path, wanted: TileSelector<'_>) -> Result<Mesh, LoadError> {
    // Checked before opening, because opening a named pipe blocks until something writes to it.
    let metadata = std::fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("not a regular file").into());
    }
    let mut file = io::BufReader::with_capacity(1 << 16, File::open(path)?.take(metadata.len()));
    read::mesh(&mut file, metadata.len(), wanted)
}
