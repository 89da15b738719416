//! Finds the files made by other people, which are not part of the project.

use std::io::Write;
use std::path::{Path, PathBuf};

/// A folder of `$A3DNAV_TEST_DATA`. Without that, it says that `test` was skipped.
pub fn folder(name: &str, test: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("A3DNAV_TEST_DATA").map(|data| Path::new(&data).join(name));
    if folder.is_none() {
        // Not `eprintln!`, which the harness hides when a test passes.
        writeln!(std::io::stderr().lock(), "skipped {test}: A3DNAV_TEST_DATA is not set").unwrap();
    }
    folder
}
