//! Logs native errors at a falling rate, so that a wrong call in a timer does not flood the log.

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};

use a3dnav::{CrowdError, EditError, QueryError};

use super::error::{FormatError, NativeError};
use crate::abi::{ArgumentError, CallError};

/// An error without its values. Errors of one kind are counted together.
#[derive(PartialEq, Eq, Hash)]
enum ErrorKind {
    Plain(Discriminant<NativeError>),
    Argument(Discriminant<ArgumentError>),
    Query(Discriminant<QueryError>),
    Edit(Discriminant<EditError>),
    Crowd(Discriminant<CrowdError>),
    /// Holds the name of the link's end that has no ground, so that each end is counted separately.
    NoGround(&'static str),
    Format(Discriminant<FormatError>),
    Callback(Discriminant<CallError>),
}

impl ErrorKind {
    fn of(error: &NativeError) -> Self {
        match error {
            NativeError::Argument(error) => Self::Argument(discriminant(error)),
            NativeError::Query(error) => Self::Query(discriminant(error)),
            NativeError::Edit(EditError::NoGround { which, .. }) => Self::NoGround(which),
            NativeError::Edit(error) => Self::Edit(discriminant(error)),
            NativeError::Crowd(error) => Self::Crowd(discriminant(error)),
            NativeError::BadFormat(_, error) => Self::Format(discriminant(error)),
            NativeError::Callback(_, error) => Self::Callback(discriminant(error)),
            _ => Self::Plain(discriminant(error)),
        }
    }
}

/// Counts one script's errors, by native and by kind.
#[derive(Default)]
pub struct ErrorLog {
    counts: HashMap<(&'static str, ErrorKind), u64>,
}

impl ErrorLog {
    /// Counts an error, and logs it if it is the 1st, 100th, 10,000th and so on of its kind in this native.
    pub fn report(&mut self, native: &'static str, error: &NativeError) {
        let count = self.counts.entry((native, ErrorKind::of(error))).or_default();
        *count += 1;
        // These errors say what the plugin cannot do on this server, so a count of the calls would not help.
        let is_logged_once = matches!(
            error,
            NativeError::NoMesh
                | NativeError::NoCollision(_)
                | NativeError::NoSight(_)
                | NativeError::NoPaths(_)
                | NativeError::NoMeshOrPaths(_)
                | NativeError::NotAWalk(_)
        );
        if *count == 1 {
            log::error!("{native}: {error}");
        } else if !is_logged_once && *count == 100_u64.pow(count.ilog(100)) {
            log::error!("{native}: {error} ({count} such calls so far)");
        }
    }
}
