//! The server's binary interface, which SA-MP and open.mp share.
#![allow(unsafe_code)]

mod amx;
mod arguments;
mod boundary;
mod exports;
mod publics;
mod server;
mod string;

pub use amx::{Amx, Params, ScriptId};
pub use arguments::{Arguments, Cell, IntoCell, Slot};
pub use boundary::answer;
pub use publics::{CallFailure, Value, call_public, has_public};
pub use server::Native;
