//! Crowds, tested through the library's public interface.

mod avoidance;
mod bad_input;
mod chasing;
mod doors;
mod edits;
mod links;
mod moves;
mod orders;
mod passages;
mod properties;
mod scenes;
#[path = "../support/mod.rs"]
mod support;
