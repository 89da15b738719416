//! The server's binary interface, which SA-MP and open.mp share.
#![allow(unsafe_code)]

mod amx;
mod arguments;
mod boundary;
mod exports;
mod server;

pub use amx::{Amx, Params, ScriptId};
pub use arguments::{Arguments, Cell, IntoCell};
pub use boundary::answer;
pub use server::Native;
