//! Warns of two faults in a server's installation: an include from another release, and 3DAndreas beside this plugin.

use std::ffi::CStr;
use std::fs;

use crate::abi::{self, Amx};

/// A public variable that `a3dnav.inc` puts into every script: its version as major × 10,000 + minor × 100 + patch.
const INCLUDE_VERSION_VARIABLE: &CStr = c"A3D_WalkIncludeVersion";

/// Does nothing for a script that was compiled without `a3dnav.inc`.
pub fn check_include_version(amx: Amx) {
    let Some(number) = abi::public_variable(amx, INCLUDE_VERSION_VARIABLE) else { return };
    let include = format!("{}.{}.{}", number / 10_000, number / 100 % 100, number % 100);
    let plugin = env!("CARGO_PKG_VERSION");
    if include != plugin {
        log::warn!("a script was compiled with a3dnav.inc {include}, but the plugin is {plugin}; use one release");
    }
}

/// 3DAndreas registers natives of the same names, and the plugin cannot control which of the two a script gets.
pub fn warn_of_3dandreas() {
    // open.mp loads every library in this folder.
    for entry in fs::read_dir("components").into_iter().flatten().flatten() {
        if ["3dandreas.so", "3dandreas.dll"].iter().any(|name| entry.file_name().eq_ignore_ascii_case(name)) {
            let path = entry.path();
            log::warn!("{} is installed, and 3DAndreas has natives of the same names; keep only one", path.display());
        }
    }
}
