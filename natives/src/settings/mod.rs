//! Reads the server's settings from the same sources as open.mp: `config.json`, `server.cfg` and the command line.
//!
//! The server itself is never asked: SA-MP has no call for that, and open.mp 1.5.8 crashes on a key that is not set.

mod command_line;
mod config_json;
mod entry;
mod lookup;
mod server_cfg;
mod text;

pub use lookup::{PathSetting, Settings, portable_path};
