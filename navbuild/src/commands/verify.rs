//! `navbuild verify`.

use std::path::PathBuf;

use anyhow::Result;

use super::open_mesh;

#[derive(clap::Args)]
pub struct Arguments {
    /// A baked mesh
    mesh: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    // Loading checks everything: there is no laxer way to open a mesh.
    let counts = open_mesh(&arguments.mesh)?.statistics();
    log::info!("{} is sound: {} tiles, {} polygons", arguments.mesh.display(), counts.tiles, counts.polygons);
    Ok(())
}
