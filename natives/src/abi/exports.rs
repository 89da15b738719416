//! The six functions that the server looks up by name.
//!
//! open.mp calls each of them twice when the plugin is listed under two spellings, so a repeat changes nothing.
#![allow(non_snake_case)]

use std::ffi::{c_int, c_void};

use super::boundary::{PLUGIN, SERVER, guarded};
use super::server::Server;
use super::{Amx, publics};
use crate::plugin::Plugin;
use crate::{background, installation, logging, natives};

const INTERFACE_VERSION: u32 = 0x0200;
const HAS_NATIVES: u32 = 0x1_0000;
const WANTS_TICKS: u32 = 0x2_0000;
const AMX_NO_ERROR: c_int = 0;

#[unsafe(no_mangle)]
extern "system" fn Supports() -> u32 {
    INTERFACE_VERSION | HAS_NATIVES | WANTS_TICKS
}

/// Always succeeds: after a failure, no script that names one of our natives would run at all.
#[unsafe(no_mangle)]
unsafe extern "system" fn Load(table: *const *const c_void) -> c_int {
    guarded(|| {
        // SAFETY: this is that table.
        *SERVER.lock() = Some(unsafe { Server::from_table(table) });
        logging::install();
        PLUGIN.lock().get_or_insert_with(Plugin::start);
    });
    1
}

/// The library is closed right after this, so dropping the plugin joins its threads.
#[unsafe(no_mangle)]
extern "system" fn Unload() {
    guarded(|| {
        publics::dismiss_all();
        drop(PLUGIN.lock().take());
    });
}

#[unsafe(no_mangle)]
extern "system" fn AmxLoad(amx: Amx) -> c_int {
    guarded(|| {
        let Some(server) = *SERVER.lock() else { return };
        publics::admit(amx);
        server.register(amx, natives::ALL);
        if let Some(version) = server.public_variable(amx, installation::INCLUDE_VERSION_VARIABLE) {
            installation::check_include_version(version);
        }
    });
    AMX_NO_ERROR
}

#[unsafe(no_mangle)]
extern "system" fn AmxUnload(amx: Amx) -> c_int {
    guarded(|| {
        publics::dismiss(amx);
        PLUGIN.lock().as_mut().map(|plugin| plugin.forget_script(amx.id()))
    });
    AMX_NO_ERROR
}

#[unsafe(no_mangle)]
extern "system" fn ProcessTick() {
    guarded(|| {
        if let Some(plugin) = PLUGIN.lock().as_mut() {
            plugin.timed(Plugin::tick);
        }
        background::deliver(&PLUGIN);
    });
}
