//! The error of loading a mesh.

use std::io;

use super::layout::VERSION;
use crate::mesh::TileError;

/// Why a file was refused. The message gives the reason, not the path.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is not a mesh at all.
    #[error("not an a3dnav navigation mesh")]
    NotAMesh,
    /// The file has a version of the format that this release does not know.
    #[error("format version {0} is not known to this release, which reads versions 1 to {VERSION}")]
    Version(u32),
    /// The file is cut short, fails a checksum or breaks an invariant.
    #[error("damaged: {0}")]
    Damaged(String),
    /// The rectangle of the mesh that was asked for is not valid.
    #[error("{0}")]
    Area(String),
}

pub(super) fn damaged<T>(reason: impl Into<String>) -> Result<T, LoadError> {
    Err(LoadError::Damaged(reason.into()))
}

impl From<TileError> for LoadError {
    fn from(TileError { tile, reason }: TileError) -> Self {
        Self::Damaged(format!("tile ({}, {}): {reason}", tile.column, tile.row))
    }
}
