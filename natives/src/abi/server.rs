//! Safe wrappers for the functions that the server passes to a plugin.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::mem::transmute;
use std::ptr;

use parking_lot::Mutex;

use super::amx::{Amx, Params};
use super::memory::Cell;

// Indices into the table that the server passes to `Load`.
const LOG_PRINTF: usize = 0x00;
const AMX_FUNCTIONS: usize = 0x10;
// Indices into the server's table of AMX functions.
const EXECUTE: usize = 7;
const FIND_PUBLIC: usize = 9;
const FIND_PUBLIC_VARIABLE: usize = 10;
const PUSH: usize = 29;
const PUSH_ARRAY: usize = 30;
const REGISTER: usize = 33;
const RELEASE: usize = 34;

type LogPrintf = unsafe extern "C" fn(format: *const c_char, ...);
type Execute = unsafe extern "C" fn(Amx, result: *mut Cell, index: c_int) -> c_int;
type FindPublic = unsafe extern "C" fn(Amx, name: *const c_char, index: *mut c_int) -> c_int;
type FindPublicVariable = unsafe extern "C" fn(Amx, name: *const c_char, address: *mut Cell) -> c_int;
type Push = unsafe extern "C" fn(Amx, value: Cell) -> c_int;
type PushArray =
    unsafe extern "C" fn(Amx, address: *mut Cell, copy: *mut *mut Cell, cells: *const Cell, count: c_int) -> c_int;
type Release = unsafe extern "C" fn(Amx, address: Cell) -> c_int;
type Register = unsafe extern "C" fn(Amx, natives: *const Native, count: c_int) -> c_int;

/// Set by `Load`.
static SERVER: Mutex<Option<Server>> = Mutex::new(None);

/// An argument of a public.
pub enum Value {
    Cell(Cell),
    /// An array, or a string with its terminator. It is copied to the script's heap for the call.
    Array(Box<[Cell]>),
}

impl Value {
    /// An unpacked string.
    pub fn text(text: &str) -> Self {
        Self::Array(text.bytes().chain([0]).map(Cell::from).collect())
    }
}

/// A native, laid out as `amx_Register` takes it.
#[repr(C)]
pub struct Native {
    name: *const c_char,
    entry: extern "C" fn(Amx, Params) -> Cell,
}

impl Native {
    pub const fn new(name: &'static CStr, entry: extern "C" fn(Amx, Params) -> Cell) -> Self {
        Self { name: name.as_ptr(), entry }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Server {
    log_printf: LogPrintf,
    execute: Execute,
    find_public: FindPublic,
    find_public_variable: FindPublicVariable,
    push: Push,
    push_array: PushArray,
    register: Register,
    release: Release,
}

impl Server {
    /// Stores the server's functions, for [`Server::current`] to return.
    ///
    /// # Safety
    /// `table` must be the table that the server passed to `Load`.
    pub unsafe fn install(table: *const *const c_void) {
        // SAFETY: both servers fill these entries with functions of these types, which live as long as the process.
        let server = unsafe {
            let amx_functions = table.add(AMX_FUNCTIONS).read().cast::<*const c_void>();
            let function = |index| amx_functions.add(index).read();
            Self {
                log_printf: transmute::<*const c_void, LogPrintf>(table.add(LOG_PRINTF).read()),
                execute: transmute::<*const c_void, Execute>(function(EXECUTE)),
                find_public: transmute::<*const c_void, FindPublic>(function(FIND_PUBLIC)),
                find_public_variable: transmute::<*const c_void, FindPublicVariable>(function(FIND_PUBLIC_VARIABLE)),
                push: transmute::<*const c_void, Push>(function(PUSH)),
                push_array: transmute::<*const c_void, PushArray>(function(PUSH_ARRAY)),
                register: transmute::<*const c_void, Register>(function(REGISTER)),
                release: transmute::<*const c_void, Release>(function(RELEASE)),
            }
        };
        *SERVER.lock() = Some(server);
    }

    /// Returns a copy, so that no lock is held during a call to the server. `None` before `Load`.
    pub fn current() -> Option<Self> {
        *SERVER.lock()
    }

    /// Writes a line to the server's log. Only the server's thread may call this.
    pub fn print(&self, line: &str) {
        let line = CString::new(line.replace('\0', " ")).unwrap_or_default();
        // SAFETY: the format takes one string, and gets one.
        unsafe { (self.log_printf)(c"%s".as_ptr(), line.as_ptr()) }
    }

    pub fn register(&self, amx: Amx, natives: &'static [Native]) {
        // The result is ignored: an error only means that the script still lacks a native, perhaps of a later plugin.
        // SAFETY: the machine is live, and the list and its names are static.
        unsafe { (self.register)(amx, natives.as_ptr(), natives.len() as c_int) };
    }

    /// A negative index is no public. sampgdk, which the streamer contains, gives one for any name that a gamemode lacks.
    pub fn find_public(&self, amx: Amx, name: &CStr) -> Option<c_int> {
        let mut index = 0;
        // SAFETY: the machine is live, and both pointers outlive the call.
        (unsafe { (self.find_public)(amx, name.as_ptr(), &raw mut index) } == 0 && index >= 0).then_some(index)
    }

    /// Pushes one argument for the next public that is run. The caller must have checked that the script has room.
    pub fn push(&self, amx: Amx, value: &Value) {
        let (mut address, mut copy) = (0, ptr::null_mut());
        // SAFETY: the machine is live, the pointers outlive the call, and the count is the length of `cells`.
        unsafe {
            match value {
                Value::Cell(cell) => (self.push)(amx, *cell),
                Value::Array(cells) => {
                    (self.push_array)(amx, &raw mut address, &raw mut copy, cells.as_ptr(), cells.len() as c_int)
                }
            }
        };
    }

    /// Runs a public, and returns the machine's error code. The public may unload its script, which invalidates `amx`.
    pub fn execute(&self, amx: Amx, index: c_int) -> c_int {
        let mut result = 0;
        // SAFETY: the machine is live, and the pointer outlives the call.
        unsafe { (self.execute)(amx, &raw mut result, index) }
    }

    /// Frees the script's heap from `address` upwards.
    pub fn release(&self, amx: Amx, address: Cell) {
        // SAFETY: the machine is live.
        unsafe { (self.release)(amx, address) };
    }
}

/// Returns the value of a script's public variable, if the script has one of that name.
pub fn public_variable(amx: Amx, name: &CStr) -> Option<Cell> {
    let (server, mut address) = (Server::current()?, 0);
    // SAFETY: the machine is live, and both pointers outlive the call.
    if unsafe { (server.find_public_variable)(amx, name.as_ptr(), &raw mut address) } != 0 {
        return None;
    }
    let [globals, _] = amx.segments();
    Some(globals.get(address, 1)?[0].get())
}
