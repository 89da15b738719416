//! The commands, a file for each.

pub mod bake;
pub mod check;
pub mod demo;
pub mod draw;
pub mod info;
pub mod query;
mod reading;
pub mod verify;
pub mod why;

use std::fmt;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use a3dnav::detour::DetourMesh;
use a3dnav::{LoadError, Mesh};
use anyhow::{Context, Result, anyhow, bail};

use crate::destination::Destination;
use crate::picture::Format;

/// A wrong command line that its parser could not see, which ends the program with status 2.
#[derive(Debug)]
pub struct UsageError(String);

impl fmt::Display for UsageError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for UsageError {}

fn open_mesh(path: &Path) -> Result<Mesh> {
    let is_of_detour = || {
        let mut start = [0; 4];
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && DetourMesh::has_signature(&start)
    };
    let mesh = Mesh::open(path).map_err(|error| match error {
        LoadError::NotAMesh if is_of_detour() => {
            anyhow!("it is a mesh of 3DAndreas or Detour; convert it first, with navbuild {} NEW_FILE", path.display())
        }
        error => error.into(),
    });
    mesh.with_context(|| format!("cannot load {}", path.display()))
}

/// The format is that of `formats` which the name asks for.
fn claim_picture(path: &Path, formats: &[Format], mesh: &Path) -> Result<(Format, Destination)> {
    let Some(&format) = formats.iter().find(|format| format.is_named_by(path)) else {
        let endings: Vec<_> = formats.iter().map(|format| format!(".{}", format.extension())).collect();
        bail!(UsageError(format!("the name {} must end in {}", path.display(), endings.join(" or "))));
    };
    Ok((format, Destination::claim(path, format.kind(), &[mesh])?))
}

/// Prints and flushes a line. Unlike `println!`, it does not panic when nobody reads it.
fn print(line: impl fmt::Display) -> Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "{line}").and_then(|()| out.flush()).context("cannot write to standard output")
}

fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(serde_json::to_string(value)?)
}
