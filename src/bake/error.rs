//! The error of a bake or an edit.

use super::config::Config;
use crate::format::MAX_FILE_SIZE;
use crate::mesh::{TileCoord, TileError};
use crate::settings::SettingsProblem;

/// The most tiles of one bake. The whole world has slightly fewer at the default cell.
pub(super) const MAX_TILES: u64 = 1_100_000;
/// The most pairs of a tile and a shape whose bounds come near it. A shape is a solid, a group of up to 64 faces, a
/// face of water or a volume.
pub(super) const MAX_TILE_VISITS: u64 = 50_000_000;

/// Why a bake failed. The message names the setting or the tile.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BakeError {
    /// A setting is out of range.
    #[error(transparent)]
    Settings(#[from] SettingsProblem),
    /// A tile cannot be built. A mesh is never made with a hole in its place.
    #[error("tile ({column}, {row}), whose south-west corner is at ({x:.1}, {y:.1}), cannot be built: {reason}")]
    #[non_exhaustive]
    Tile {
        /// The tile's column in the grid.
        column: i32,
        /// The tile's row in the grid.
        row: i32,
        /// The tile's least X, in metres.
        x: f64,
        /// The tile's least Y, in metres.
        y: f64,
        /// Why the tile cannot be built.
        reason: String,
    },
    /// The mesh would make a file larger than any that can be opened.
    #[error("the mesh would take {0} bytes, and the limit is {MAX_FILE_SIZE}; bake a part, or with larger cells")]
    TooLarge(u64),
    /// The faces reach this many tiles, which is more than one bake takes.
    #[error(
        "the faces reach {0} tiles, and the limit is {MAX_TILES}; look for a huge face, or bake a part, or with larger \
         cells"
    )]
    TooManyTiles(u64),
    /// So many shapes each span so many tiles that the lists of each tile's shapes would not fit in memory.
    #[error(
        "counting each shape once for each tile under its bounds gives more than the limit of {MAX_TILE_VISITS}; look \
         for huge faces, or bake a part, or with larger cells"
    )]
    TooManyLargeShapes,
    /// The threads could not be started.
    #[error("cannot start the threads: {0}")]
    Threads(String),
}

impl BakeError {
    /// Adds the tile's position in metres to a stage's error.
    pub(super) fn from_tile(TileError { tile, reason }: TileError, config: &Config) -> Self {
        let [x, y] = [tile.origin().x, tile.origin().y].map(|units| config.scale.metres(units.into()).0);
        Self::Tile { column: tile.column, row: tile.row, x, y, reason }
    }
}

/// For `map_err`: attaches a tile to the reason why a stage failed.
pub(super) fn error_in(tile: TileCoord) -> impl Fn(String) -> TileError {
    move |reason| TileError { tile, reason }
}
