//! The commands, a file for each.

pub mod bake;
pub mod check;
pub mod demo;
pub mod draw;
mod files;
pub mod info;
mod input_options;
pub mod query;
mod state;
mod stdout;
mod usage;
pub mod verify;
pub mod view;
pub mod why;

pub use usage::UsageError;
