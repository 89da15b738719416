//! Wraps every call from the server: aligns the stack, catches panics, and prints the queued log lines.

use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::server::Server;
use crate::logging;

/// Runs a call from the server and then prints what was logged. Returns `None` if the call panicked.
#[inline(always)]
pub fn guarded<T>(call: impl FnOnce() -> T) -> Option<T> {
    // On 32-bit Linux, Rust assumes a stack aligned to 16 bytes and faults on SSE moves without one, while a script
    // run by assembly or a JIT may align it to only 4. A local aligned to more than 16 makes the compiler realign it.
    #[repr(align(32))]
    struct Realign(#[expect(dead_code)] u8);
    black_box(&mut Realign(0));

    let result = catch_panic(call);
    catch_panic(print_log);
    result
}

/// Returns `None` if the call panicked.
#[inline(never)]
pub fn catch_panic<T>(call: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(call)).ok()
}

/// Holds no lock while printing: other plugins pass log lines to scripts, which may then call a native.
fn print_log() {
    let Some(server) = Server::current() else { return };
    for line in logging::take_lines() {
        server.print(&line);
    }
}
