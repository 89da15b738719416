//! `navmesh.db`.
#![allow(unused)]
use crate::Mesh;

/// Why a file was refused. The message gives the reason, not the path.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Mesh {
    /// Whether a file that starts with these bytes (8 suffice) claims to be a mesh of ours, damaged or not.
    pub fn has_signature(start: &[u8]) -> bool {
        todo!()
    }
    /// Reads a file into memory of its own, and checks every checksum and invariant.
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Self, LoadError> {
        todo!()
    }
    /// The same, from bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        todo!()
    }
    /// The bytes of `navmesh.db`.
    pub fn to_bytes(&self) -> Vec<u8> {
        todo!()
    }
}
