//! Calls from the plugin to a script.

use std::collections::BTreeMap;
use std::ffi::{CStr, c_int};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::arguments::CELL_BYTES;
use super::boundary::SERVER;
use super::server::Server;
use super::{Amx, Cell, ScriptId};

/// The 16 cells that a machine keeps free between its heap and its stack, and as many for the call's own frame.
const SPARE_CELLS: usize = 32;

/// The machines between `AmxLoad` and `AmxUnload`. A weak reference to one dies at `AmxUnload`, and stays dead when
/// another script is loaded at the same address.
static LOADED: Mutex<BTreeMap<ScriptId, Arc<Loaded>>> = Mutex::new(BTreeMap::new());

struct Loaded(Amx);

// SAFETY: only the server's thread calls into this module.
unsafe impl Send for Loaded {}
// SAFETY: likewise.
unsafe impl Sync for Loaded {}

pub(super) fn admit(amx: Amx) {
    LOADED.lock().entry(amx.id()).or_insert_with(|| Arc::new(Loaded(amx)));
}

pub(super) fn dismiss(amx: Amx) {
    LOADED.lock().remove(&amx.id());
}

pub(super) fn dismiss_all() {
    LOADED.lock().clear();
}

/// An argument of a public.
pub enum Value {
    Cell(Cell),
    /// Or a string with its terminator. It is put on the script's heap for the call.
    Array(Box<[Cell]>),
}

/// Why a public did not run to its end.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum CallFailure {
    #[error("was not called, since the server no longer finds it")]
    Missing,
    #[error("was not called, since the script's stack and heap lack room for {0} cells; raise #pragma dynamic")]
    NoRoom(usize),
    #[error("stopped with run time error {0}")]
    Stopped(c_int),
}

struct Public {
    server: Server,
    amx: Amx,
    index: c_int,
    stay: Weak<Loaded>,
}

fn find(script: ScriptId, name: &CStr) -> Option<Public> {
    let server = (*SERVER.lock())?;
    let (amx, stay) = LOADED.lock().get(&script).map(|loaded| (loaded.0, Arc::downgrade(loaded)))?;
    Some(Public { server, amx, index: server.find_public(amx, name)?, stay })
}

/// A machine that never passed `AmxLoad` has none, since there would be no word of its end.
pub fn has_public(script: ScriptId, name: &CStr) -> bool {
    find(script, name).is_some()
}

/// Runs a public, which may call any native. An error in a script that has unloaded meanwhile is of no concern.
pub fn call_public(script: ScriptId, name: &CStr, values: &[Value]) -> Result<(), CallFailure> {
    // Looked up anew, because plugins that hook the call take its name from the look-up before it.
    let Public { server, amx, index, stay } = find(script, name).ok_or(CallFailure::Missing)?;
    let size = |value: &Value| if let Value::Array(cells) = value { 1 + cells.len() } else { 1 };
    let cells = values.iter().map(size).sum::<usize>() + SPARE_CELLS;
    // Checked first, since a push that fails leaves the earlier ones on the stack.
    let free = amx.free_memory();
    if free.len() / CELL_BYTES < cells {
        return Err(CallFailure::NoRoom(cells));
    }
    values.iter().rev().for_each(|value| server.push(amx, value));
    let error = server.execute(amx, index);
    if stay.strong_count() == 0 {
        return Ok(());
    }
    server.release(amx, free.start);
    if error == 0 { Ok(()) } else { Err(CallFailure::Stopped(error)) }
}
