//! Writes the results of commands to standard output.

use std::fmt;
use std::io::{self, Write};

use anyhow::{Context, Result};

/// Prints and flushes a line. Unlike `println!`, it does not panic on a closed pipe.
pub fn print(line: impl fmt::Display) -> Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "{line}").and_then(|()| out.flush()).context("cannot write to standard output")
}

pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(serde_json::to_string(value)?)
}
