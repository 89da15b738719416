//! Loads the built plugin as a server does, and calls it as a script does.

mod background;
mod callbacks;
mod conversion;
#[path = "../../../tests/support/detour.rs"]
mod detour;
mod fields;
mod graphs;
mod include;
mod lifecycle;
mod links;
mod loading;
mod mistakes;
mod mock;
mod obstacles;
mod paths;
mod profiles;
mod queries;
mod settings;
mod surroundings;
mod yard;
