//! What happens round every call from the server.

use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind};

use parking_lot::Mutex;

use super::server::Server;
use super::{Amx, Arguments, Cell, IntoCell, Params};
use crate::logging;
use crate::mistake::Mistake;
use crate::plugin::Plugin;

/// Set by `Load`.
pub static SERVER: Mutex<Option<Server>> = Mutex::new(None);
/// Present from `Load` to `Unload`.
pub static PLUGIN: Mutex<Option<Plugin>> = Mutex::new(None);

/// Runs a call from the server and then prints what was logged. `None` means that it panicked.
#[inline(always)]
pub fn guarded<T>(call: impl FnOnce() -> T) -> Option<T> {
    // On 32-bit Linux, Rust assumes a stack aligned to 16 bytes and faults on SSE moves without one, while a script
    // run by assembly or a JIT may leave it at 4. A local aligned to more than 16 makes the compiler realign it.
    #[repr(align(32))]
    struct Realign(#[expect(dead_code)] u8);
    black_box(&mut Realign(0));

    let result = catching(call);
    catching(print_log);
    result
}

#[inline(never)]
fn catching<T>(call: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(call)).ok()
}

/// Holds no lock while printing: other plugins pass log lines to scripts, which may then call a native.
fn print_log() {
    let Some(server) = *SERVER.lock() else { return };
    for line in logging::take_lines() {
        server.print(&line);
    }
}

/// Runs one native. A mistake or a panic is logged, and the script gets `failure`.
#[inline(always)]
pub fn answer<T: IntoCell>(
    name: &'static str,
    native: fn(&mut Plugin, &mut Arguments) -> Result<T, Mistake>,
    failure: T,
    amx: Amx,
    params: Params,
) -> Cell {
    let result = guarded(|| {
        let mut plugin = PLUGIN.lock();
        let plugin = plugin.as_mut()?;
        let result = plugin.timed(|plugin| native(plugin, &mut amx.arguments(&params)));
        result.map_err(|mistake| plugin.script(amx.id()).mistakes.report(name, &mistake)).ok()
    });
    if result.is_none() {
        catching(|| PLUGIN.lock().as_mut().map(|plugin| plugin.navigator.discard_scratch()));
    }
    result.flatten().unwrap_or(failure).into_cell()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_stops_at_the_boundary_and_releases_the_plugin() {
        let result: Option<()> = guarded(|| {
            let _plugin = PLUGIN.lock();
            panic!("a fault in a native");
        });
        assert_eq!(result, None);
        assert_eq!(guarded(|| PLUGIN.try_lock().is_some()), Some(true));
    }
}
