//! The functions that the server lends to a plugin.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::mem::transmute;

use super::{Amx, Cell, Params};

// Indices into the table passed to `Load`,
const LOG_PRINTF: usize = 0x00;
const AMX_FUNCTIONS: usize = 0x10;
// and into its table of AMX functions.
const FIND_PUBLIC_VARIABLE: usize = 10;
const REGISTER: usize = 33;

type LogPrintf = unsafe extern "C" fn(format: *const c_char, ...);
type FindPublicVariable = unsafe extern "C" fn(Amx, name: *const c_char, address: *mut Cell) -> c_int;
type Register = unsafe extern "C" fn(Amx, natives: *const Native, count: c_int) -> c_int;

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
pub struct Server {
    log_printf: LogPrintf,
    find_public_variable: FindPublicVariable,
    register: Register,
}

impl Server {
    /// # Safety
    /// `table` is the one that the server passed to `Load`.
    pub unsafe fn from_table(table: *const *const c_void) -> Self {
        // SAFETY: both servers fill these entries with functions of these types, which live as long as the process.
        unsafe {
            let amx_functions = table.add(AMX_FUNCTIONS).read().cast::<*const c_void>();
            let function = |index| amx_functions.add(index).read();
            Self {
                log_printf: transmute::<*const c_void, LogPrintf>(table.add(LOG_PRINTF).read()),
                find_public_variable: transmute::<*const c_void, FindPublicVariable>(function(FIND_PUBLIC_VARIABLE)),
                register: transmute::<*const c_void, Register>(function(REGISTER)),
            }
        }
    }

    /// Writes a line to the server's log, which only the server's thread may do.
    pub fn print(&self, line: &str) {
        let line = CString::new(line.replace('\0', " ")).unwrap_or_default();
        // SAFETY: the format takes one string, and gets one.
        unsafe { (self.log_printf)(c"%s".as_ptr(), line.as_ptr()) }
    }

    pub fn register(&self, amx: Amx, natives: &'static [Native]) {
        // The result only says whether the script still lacks some native, perhaps one of a later plugin.
        // SAFETY: the machine is live, and the list and its names are static.
        unsafe { (self.register)(amx, natives.as_ptr(), natives.len() as c_int) };
    }

    pub fn public_variable(&self, amx: Amx, name: &CStr) -> Option<Cell> {
        let mut address = 0;
        // SAFETY: the machine is live, and both pointers outlive the call.
        if unsafe { (self.find_public_variable)(amx, name.as_ptr(), &raw mut address) } != 0 {
            return None;
        }
        let [globals, _] = amx.regions();
        Some(globals.get(address, 1)?[0].get())
    }
}
