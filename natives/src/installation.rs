//! Looks at a server's installation: whether it has 3DAndreas, and whether its scripts suit this plugin.

use std::ffi::CStr;
use std::path::PathBuf;
use std::{env, fs};

use crate::abi::{self, Amx};
use crate::settings::Settings;

/// A public variable that `a3dnav.inc` puts into every script: its version as major × 10,000 + minor × 100 + patch.
const INCLUDE_VERSION_VARIABLE: &CStr = c"A3D_WalkIncludeVersion";
/// A public variable of the scripts that call every native by a name that only this plugin has.
const OWN_NAMES_VARIABLE: &CStr = c"A3D_WalkHasOwnNames";
const BESIDE_SETTING: &str = "3dandreas.navmesh_beside";

/// Does nothing for a script that was compiled without `a3dnav.inc`.
pub fn check_include(amx: Amx, is_beside_3dandreas: bool) {
    let Some(number) = abi::public_variable(amx, INCLUDE_VERSION_VARIABLE) else { return };
    let include = format!("{}.{}.{}", number / 10_000, number / 100 % 100, number % 100);
    let plugin = env!("CARGO_PKG_VERSION");
    if include != plugin {
        log::warn!("a script was compiled with a3dnav.inc {include}, but the plugin is {plugin}; use one release");
    }
    if is_beside_3dandreas && abi::public_variable(amx, OWN_NAMES_VARIABLE).is_none() {
        log::warn!(
            "a script was compiled with an older a3dnav.inc, so 3DAndreas answers its calls of the natives that both \
             have; compile it again"
        );
    }
}

/// Whether 3DAndreas is installed, unless the settings say otherwise.
pub fn is_beside_3dandreas(settings: &Settings) -> bool {
    let is_beside = settings.number(BESIDE_SETTING, 0..=1, has_3dandreas_file().into()) == 1;
    if is_beside {
        log::info!("3DAndreas answers to the names that both have; if it is not loaded, set {BESIDE_SETTING} to 0");
    }
    is_beside
}

/// open.mp loads every library in the `components` of its working folder, or else in that of its program's folder.
fn has_3dandreas_file() -> bool {
    let beside_program = env::current_exe().ok().map(|program| program.with_file_name("components"));
    let folder =
        [PathBuf::from("components")].into_iter().chain(beside_program).find_map(|path| fs::read_dir(path).ok());
    folder.into_iter().flatten().flatten().any(|entry| {
        let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
        name.contains("3dandreas") && name.ends_with(env::consts::DLL_SUFFIX)
    })
}
