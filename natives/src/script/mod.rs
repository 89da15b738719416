//! What all natives share in dealing with scripts: native errors and their logging, handles, and callbacks.

mod callback;
mod error;
mod error_log;
mod handles;

pub use callback::Callback;
pub use error::{NativeError, finite, positive};
pub use error_log::ErrorLog;
pub use handles::{Handles, INVALID_HANDLE};
