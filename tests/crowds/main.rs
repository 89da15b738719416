//! Crowds, tested through the library's public interface.

mod avoidance;
mod bad_input;
mod chasing;
mod edits;
mod links;
mod orders;
mod passages;
mod properties;
mod scenes;
#[path = "../support/mod.rs"]
mod support;
