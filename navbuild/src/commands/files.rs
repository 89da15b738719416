//! Opens the mesh and claims the picture that a command line names.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use a3dnav::detour::DetourMesh;
use a3dnav::{LoadError, Mesh};
use anyhow::{Context, Result, anyhow, bail};

use super::usage::UsageError;
use crate::destination::Destination;
use crate::picture::Format;

pub fn open_mesh(path: &Path) -> Result<Mesh> {
    open_mesh_within(path, None)
}

/// With an `area`, only the tiles that touch it are read.
pub fn open_mesh_within(path: &Path, area: Option<[f32; 4]>) -> Result<Mesh> {
    let is_of_detour = || {
        let mut start = [0; 4];
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && DetourMesh::has_signature(&start)
    };
    let mesh = area.map_or_else(|| Mesh::open(path), |area| Mesh::open_area(path, area)).map_err(|error| match error {
        LoadError::NotAMesh if is_of_detour() => {
            anyhow!("it is a mesh of 3DAndreas or Detour; convert it first, with navbuild {} NEW_FILE", path.display())
        }
        error => error.into(),
    });
    mesh.with_context(|| format!("cannot load {}", path.display()))
}

/// Claims the output file, and picks the one of `formats` that matches its extension.
pub fn claim_picture(path: &Path, formats: &[Format], mesh: &Path) -> Result<(Format, Destination)> {
    let Some(&format) = formats.iter().find(|format| format.is_named_by(path)) else {
        let endings: Vec<_> = formats.iter().map(|format| format!(".{}", format.extension())).collect();
        bail!(UsageError(format!("the name {} must end in {}", path.display(), endings.join(" or "))));
    };
    Ok((format, Destination::claim(path, format.kind(), &[mesh])?))
}
