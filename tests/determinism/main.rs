//! Bakes and answers are the same, bit for bit, on every target and at every optimisation level.
//!
//! A change that is meant to alter them fails here too. The test then prints its new table, to be pasted over the old.
//! If a released bake's bytes change, the library's `BAKE_VERSION` must be raised too.

#[path = "../support/mod.rs"]
mod support;

mod bakes;
mod conversion;
mod crowds;
mod edits;
mod long_paths;
mod moves;
mod queries;
mod transcript;
