//! A server and a script, as far as a plugin can tell. They share no code with the plugin.
#![allow(unsafe_code)]

#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub mod process;
mod publics;
mod script;
mod server;

#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub use publics::Call;
pub use publics::{HOOKED_NAME, wait_until};
pub use script::{Script, cells};
pub use server::{DATABASE_PATH, MESH_PATH, Server};
