//! Finds the third-party sample files, which are not part of the project. The other crates' tests use this too.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, thread};

/// A folder in `$A3DNAV_TEST_DATA`. If that variable is not set, it reports that the calling test is skipped.
pub fn folder(name: &str) -> Option<PathBuf> {
    let folder = env::var_os("A3DNAV_TEST_DATA").map(|data| Path::new(&data).join(name));
    if folder.is_none() {
        // The harness names each test's thread, and hides the `eprintln!` of a test that passes.
        let line = format!("SKIPPED {}: A3DNAV_TEST_DATA is not set\n", thread::current().name().unwrap_or("a test"));
        io::stderr().write_all(line.as_bytes()).unwrap();
    }
    folder
}
