//! The six functions that the server looks up by name, and the safe trait to which they forward.
//!
//! open.mp calls each function twice when the plugin is listed under two spellings, so a repeat must change nothing.

use std::ffi::{c_int, c_void};

use super::amx::Amx;
use super::guard::guarded;
use super::memory::ScriptId;
use super::publics;
use super::server::{Native, Server};
use crate::logging;

const INTERFACE_VERSION: u32 = 0x0200;
const HAS_NATIVES: u32 = 0x1_0000;
const WANTS_TICKS: u32 = 0x2_0000;
/// What `Supports` returns.
pub const CAPABILITIES: u32 = INTERFACE_VERSION | HAS_NATIVES | WANTS_TICKS;
const AMX_NO_ERROR: c_int = 0;

/// A plugin's response to the server's events. Each function runs on the server's thread, inside [`guarded`].
pub trait Lifecycle {
    /// The lists of natives to register with a script that loads.
    fn natives() -> &'static [&'static [Native]];
    fn load();
    /// Must join the plugin's threads, because the server closes the library right afterwards.
    fn unload();
    fn script_loaded(amx: Amx);
    fn script_unloaded(script: ScriptId);
    fn tick();
}

/// Defines the library's six exports for a type that implements [`Lifecycle`].
macro_rules! export_plugin {
    ($plugin:ty) => {
        #[allow(non_snake_case, unsafe_code)]
        const _: () = {
            use std::ffi::{c_int, c_void};

            use $crate::abi::{Amx, lifecycle};

            #[unsafe(no_mangle)]
            extern "system" fn Supports() -> u32 {
                lifecycle::CAPABILITIES
            }

            #[unsafe(no_mangle)]
            unsafe extern "system" fn Load(table: *const *const c_void) -> c_int {
                // SAFETY: only the server calls this export, and it passes its table.
                unsafe { lifecycle::load::<$plugin>(table) }
            }

            #[unsafe(no_mangle)]
            extern "system" fn Unload() {
                lifecycle::unload::<$plugin>();
            }

            #[unsafe(no_mangle)]
            extern "system" fn AmxLoad(amx: Amx) -> c_int {
                lifecycle::amx_load::<$plugin>(amx)
            }

            #[unsafe(no_mangle)]
            extern "system" fn AmxUnload(amx: Amx) -> c_int {
                lifecycle::amx_unload::<$plugin>(amx)
            }

            #[unsafe(no_mangle)]
            extern "system" fn ProcessTick() {
                lifecycle::process_tick::<$plugin>();
            }
        };
    };
}
pub(crate) use export_plugin;

/// Always reports success: after a failed `Load`, no script that uses one of the plugin's natives would run at all.
///
/// # Safety
/// `table` must be the table that the server passed to `Load`.
pub unsafe fn load<P: Lifecycle>(table: *const *const c_void) -> c_int {
    guarded(|| {
        // SAFETY: the caller guarantees that this is the server's table.
        unsafe { Server::install(table) };
        logging::install();
        P::load();
    });
    1
}

pub fn unload<P: Lifecycle>() {
    guarded(|| {
        publics::remove_all_scripts();
        P::unload();
    });
}

pub fn amx_load<P: Lifecycle>(amx: Amx) -> c_int {
    guarded(|| {
        let Some(server) = Server::current() else { return };
        publics::add_script(amx);
        P::natives().iter().for_each(|natives| server.register(amx, natives));
        P::script_loaded(amx);
    });
    AMX_NO_ERROR
}

pub fn amx_unload<P: Lifecycle>(amx: Amx) -> c_int {
    guarded(|| {
        publics::remove_script(amx);
        P::script_unloaded(amx.id());
    });
    AMX_NO_ERROR
}

pub fn process_tick<P: Lifecycle>() {
    guarded(P::tick);
}
