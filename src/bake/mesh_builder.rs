//! The steps that a bake and a conversion share: from new tiles' contours to a checked mesh.

use super::config::Config;
use super::error::BakeError;
use super::parallel::on_threads;
use super::polygon::{CoveredSurface, TileChanges, update_surface};
use crate::format::{BAKE_VERSION, MAX_FILE_SIZE, file_size};
use crate::mesh::{Mesh, TileError};
use crate::settings::Settings;

/// Builds a mesh from the tiles of `old`, if any, and the changes that `bake_changes` returns. A full bake is thus an
/// edit of an empty mesh.
pub(super) fn build_mesh(
    settings: &Settings,
    threads: usize,
    old: Option<&Mesh>,
    bake_changes: impl FnOnce(&Config) -> Result<TileChanges, TileError> + Send,
) -> Result<Mesh, BakeError> {
    settings.check()?;
    let (config, empty) = (Config::new(settings), Mesh::empty(settings.clone(), BAKE_VERSION));
    let old = old.unwrap_or(&empty);
    let covered = CoveredSurface { surface: &old.surface, coverage: &old.coverage };
    let Mesh { surface, connectivity, cluster_stamps, .. } = on_threads(threads, &config, || {
        old.with_surface(update_surface(covered, bake_changes(&config)?, &config.coverage, &config)?)
    })?;
    let mesh = Mesh { surface, connectivity, cluster_stamps, ..empty };
    let size = file_size(&mesh);
    if size > MAX_FILE_SIZE { Err(BakeError::TooLarge(size)) } else { Ok(mesh) }
}
