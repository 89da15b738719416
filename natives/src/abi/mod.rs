//! The server's binary interface, which SA-MP and open.mp share. All of the plugin's unsafe code is here.
//!
//! This layer knows nothing of the plugin's state or its natives. It calls them through [`Lifecycle`] and [`Native`].
#![allow(unsafe_code)]

mod amx;
mod arguments;
mod guard;
pub mod lifecycle;
mod memory;
mod publics;
mod server;
mod string;

pub use amx::{Amx, Params};
pub use arguments::{ArgumentError, Arguments};
pub use guard::{catch_panic, guarded};
pub use lifecycle::Lifecycle;
pub(crate) use lifecycle::export_plugin;
pub use memory::{Cell, IntoCell, ScriptId, Slot};
pub use publics::{CallError, call_public, has_public};
pub use server::{Native, Value, public_variable};
