//! The a3dnav plugin for SA-MP and open.mp. Its interface is `include/a3dnav.inc`.
//!
//! The server calls into `abi`, which holds all the unsafe code and hands checked arguments to the safe functions in
//! `natives`. What lasts from one call to the next is in `plugin`.

mod abi;
mod background;
mod conversion;
mod fixtures;
mod handles;
mod installation;
mod loader;
mod logging;
mod mapping;
mod mistake;
mod natives;
mod navigator;
mod network;
mod paths;
mod plugin;
mod route;
mod scratch;
mod settings;
