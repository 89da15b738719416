//! `navbuild verify`.

use std::path::PathBuf;

use anyhow::Result;

use super::files::open_mesh;

#[derive(clap::Args)]
pub struct Arguments {
    /// A baked mesh
    mesh: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    // Opening a mesh always checks every checksum and invariant, so nothing more is needed.
    let counts = open_mesh(&arguments.mesh)?.statistics();
    log::info!("{} is sound: {} tiles, {} polygons", arguments.mesh.display(), counts.tiles, counts.polygons);
    Ok(())
}
