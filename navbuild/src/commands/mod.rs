//! The commands, a file for each.

pub mod bake;
pub mod demo;
pub mod draw;
pub mod info;
pub mod query;
mod reading;
pub mod verify;

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use a3dnav::Mesh;
use anyhow::{Context, Result};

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
    Mesh::open(path).with_context(|| format!("cannot load {}", path.display()))
}

/// Prints and flushes a line. Unlike `println!`, it does not panic when nobody reads it.
fn print(line: impl fmt::Display) -> Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "{line}").and_then(|()| out.flush()).context("cannot write to standard output")
}

fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(serde_json::to_string(value)?)
}
