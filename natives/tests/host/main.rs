//! Loads the built plugin as a server does, and calls it as a script does.

mod include;
mod lifecycle;
mod loading;
mod mistakes;
mod mock;
mod queries;
mod settings;
mod yard;
