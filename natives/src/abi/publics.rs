//! Calls a script's public functions, and tracks which scripts are loaded so that no call reaches an unloaded one.

use std::collections::BTreeMap;
use std::ffi::{CStr, c_int};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::amx::Amx;
use super::memory::{CELL_BYTES, ScriptId};
use super::server::{Server, Value};

/// Room needed besides the arguments: 16 cells that a machine keeps free between heap and stack, and 16 for the frame.
const SPARE_CELLS: usize = 32;

/// The machines between `AmxLoad` and `AmxUnload`. A weak reference to an entry expires at `AmxUnload`, and loadeds
/// expired even if another script is loaded at the same address.
static LOADED: Mutex<BTreeMap<ScriptId, Arc<Loaded>>> = Mutex::new(BTreeMap::new());

struct Loaded(Amx);

// SAFETY: only the server's thread calls into this module.
unsafe impl Send for Loaded {}
// SAFETY: only the server's thread calls into this module.
unsafe impl Sync for Loaded {}

pub(super) fn add_script(amx: Amx) {
    LOADED.lock().entry(amx.id()).or_insert_with(|| Arc::new(Loaded(amx)));
}

pub(super) fn remove_script(amx: Amx) {
    LOADED.lock().remove(&amx.id());
}

pub(super) fn remove_all_scripts() {
    LOADED.lock().clear();
}

/// Why a public did not run to its end.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum CallError {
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
    /// Expires when the script unloads.
    loaded: Weak<Loaded>,
}

fn find(script: ScriptId, name: &CStr) -> Option<Public> {
    let server = Server::current()?;
    let (amx, loaded) = LOADED.lock().get(&script).map(|loaded| (loaded.0, Arc::downgrade(loaded)))?;
    Some(Public { server, amx, index: server.find_public(amx, name)?, loaded })
}

/// False for any machine that was never passed to `AmxLoad`, because the plugin would not learn when it is freed.
pub fn has_public(script: ScriptId, name: &CStr) -> bool {
    find(script, name).is_some()
}

/// Runs a public, which may call any native. If the script unloads during the call, a run time error is ignored.
pub fn call_public(script: ScriptId, name: &CStr, values: &[Value]) -> Result<(), CallError> {
    // The public is looked up for every call, because plugins that hook `amx_Exec` take its name from the last look-up.
    let Public { server, amx, index, loaded } = find(script, name).ok_or(CallError::Missing)?;
    let size = |value: &Value| if let Value::Array(cells) = value { 1 + cells.len() } else { 1 };
    let cells = values.iter().map(size).sum::<usize>() + SPARE_CELLS;
    // The room is checked first, because a failed push would leave the earlier arguments on the stack.
    let free = amx.free_memory();
    if free.len() / CELL_BYTES < cells {
        return Err(CallError::NoRoom(cells));
    }
    values.iter().rev().for_each(|value| server.push(amx, value));
    let error = server.execute(amx, index);
    if loaded.strong_count() == 0 {
        return Ok(());
    }
    server.release(amx, free.start);
    if error == 0 { Ok(()) } else { Err(CallError::Stopped(error)) }
}
