//! `navbuild draw`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{UsageError, open_mesh};
use crate::destination::Destination;
use crate::picture::Format;

#[derive(clap::Args)]
pub struct Arguments {
    /// A baked mesh
    mesh: PathBuf,
    /// A .png or .svg file for a view from above, or an .obj file for the polygons with Y up
    picture: PathBuf,
}

pub fn run(Arguments { mesh: source, picture }: &Arguments) -> Result<()> {
    let unknown = || UsageError(format!("the name {} must end in .png, .svg or .obj", picture.display()));
    let format = Format::of(picture).ok_or_else(unknown)?;
    let file = Destination::claim(picture, format.kind(), &[source])?;
    let mesh = open_mesh(source)?;
    ensure!(mesh.statistics().polygons > 0, "{} has no polygons to draw", source.display());
    file.write(|out| format.write(&mesh, out))?;
    log::info!("Wrote {}", picture.display());
    Ok(())
}
