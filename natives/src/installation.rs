//! Warnings about a server that is put together wrongly.

use std::ffi::CStr;
use std::fs;

use crate::abi::Cell;

/// A public variable that `a3dnav.inc` puts into every script: its version as major × 10,000 + minor × 100 + patch.
pub const INCLUDE_VERSION_VARIABLE: &CStr = c"A3D_WalkIncludeVersion";

pub fn check_include_version(number: Cell) {
    let include = format!("{}.{}.{}", number / 10_000, number / 100 % 100, number % 100);
    let plugin = env!("CARGO_PKG_VERSION");
    if include != plugin {
        log::warn!("a script was compiled with a3dnav.inc {include}, but the plugin is {plugin}; use one release");
    }
}

/// 3DAndreas registers natives of the same names, and which of the two a script gets is not ours to choose.
pub fn warn_of_3dandreas() {
    // open.mp loads every library in this folder.
    for entry in fs::read_dir("components").into_iter().flatten().flatten() {
        if ["3dandreas.so", "3dandreas.dll"].iter().any(|name| entry.file_name().eq_ignore_ascii_case(name)) {
            let path = entry.path();
            log::warn!("{} is installed, and 3DAndreas has natives of the same names; keep only one", path.display());
        }
    }
}
