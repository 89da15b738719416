//! Loads the built plugin as a server does, and calls it as a script does.

mod conversion;
#[path = "../../../tests/support/detour.rs"]
mod detour;
mod graphs;
mod include;
mod lifecycle;
mod loading;
mod mistakes;
mod mock;
mod paths;
mod queries;
mod settings;
mod yard;
