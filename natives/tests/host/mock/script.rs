//! A Pawn machine that runs no code: memory, registers, and the natives bound to it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ffi::{CStr, c_char, c_void};
use std::ops::Range;
use std::{ptr, slice};

use super::{Server, publics};

/// An odd size, so that the script's cells are not aligned in the process.
const HEADER_BYTES: usize = 57;
pub(super) const NOT_FOUND: i32 = 19;

type NativeFunction = extern "C" fn(*const Machine, *const u8) -> i32;

/// The server's structure as far as `stp`, and then the mock's own.
#[repr(C)]
pub(super) struct Machine {
    base: *const Cell<u8>,
    data_callback_debug: [usize; 3],
    cip_frm: [i32; 2],
    pub hea: Cell<i32>,
    hlw: i32,
    pub stk: Cell<i32>,
    stp: i32,
    natives: RefCell<BTreeMap<String, NativeFunction>>,
    /// The address of the include's public variable.
    version: Cell<Option<i32>>,
    /// How many arguments wait for the next public.
    pub pushed: Cell<i32>,
    file: Vec<Cell<u8>>,
}

impl Machine {
    fn bytes(&self, address: i32) -> &[Cell<u8>; 4] {
        self.file[HEADER_BYTES + address as usize..].first_chunk().unwrap()
    }

    fn write(&self, address: i32, value: i32) {
        self.bytes(address).iter().zip(value.to_ne_bytes()).for_each(|(byte, value)| byte.set(value));
    }

    pub fn read(&self, address: i32) -> i32 {
        i32::from_ne_bytes(self.bytes(address).each_ref().map(Cell::get))
    }

    /// Puts cells on the heap, and returns their address.
    pub fn allot(&self, cells: &[i32]) -> i32 {
        let start = self.hea.replace(self.hea.get() + 4 * cells.len() as i32);
        assert!(self.hea.get() <= self.stk.get(), "the heap has run into the stack");
        (start..).step_by(4).zip(cells).for_each(|(address, &value)| self.write(address, value));
        start
    }

    pub fn push(&self, value: i32) -> i32 {
        self.stk.update(|address| address - 4);
        assert!(self.hea.get() <= self.stk.get(), "the stack has run into the heap");
        self.write(self.stk.get(), value);
        self.stk.get()
    }
}

#[repr(C)]
struct Native(*const c_char, NativeFunction);

extern "C" fn register(machine: &Machine, list: *const Native, count: i32) -> i32 {
    // SAFETY: the plugin passes `count` pairs of pointers.
    for &Native(name, function) in unsafe { slice::from_raw_parts(list, count.try_into().unwrap()) } {
        // SAFETY: the first of each pair is a string.
        let name = unsafe { CStr::from_ptr(name) }.to_str().unwrap();
        machine.natives.borrow_mut().insert(name.into(), function);
    }
    // The real `amx_Register` returns this while another plugin's natives are unbound.
    NOT_FOUND
}

extern "C" fn find_public_variable(machine: &Machine, name: *const c_char, address: &mut i32) -> i32 {
    // SAFETY: the plugin passes a string.
    let known = unsafe { CStr::from_ptr(name) } == c"A3D_WalkIncludeVersion";
    machine.version.get().filter(|_| known).map(|found| *address = found).map_or(NOT_FOUND, |()| 0)
}

pub fn amx_functions() -> [*const c_void; 44] {
    let mut functions = [ptr::null(); 44];
    functions[7] = publics::execute as *const c_void;
    functions[9] = publics::find as *const c_void;
    functions[10] = find_public_variable as *const c_void;
    functions[29] = publics::push as *const c_void;
    functions[30] = publics::push_array as *const c_void;
    functions[33] = register as *const c_void;
    functions[34] = publics::release as *const c_void;
    functions
}

/// Something that a script can pass.
pub trait Argument {
    fn cells(&self) -> Vec<i32>;
}

impl Argument for i32 {
    fn cells(&self) -> Vec<i32> {
        vec![*self]
    }
}

impl Argument for f32 {
    fn cells(&self) -> Vec<i32> {
        vec![self.to_bits().cast_signed()]
    }
}

impl Argument for Vec<i32> {
    fn cells(&self) -> Vec<i32> {
        self.clone()
    }
}

impl<T: Argument, const N: usize> Argument for [T; N] {
    fn cells(&self) -> Vec<i32> {
        self.iter().flat_map(T::cells).collect()
    }
}

/// The addresses of neighbouring variables: `N` references, or an array that starts at the first.
pub type Variables<const N: usize> = [i32; N];

pub fn cells(arguments: &[&dyn Argument]) -> Vec<i32> {
    arguments.iter().flat_map(|argument| argument.cells()).collect()
}

pub struct Script<'a> {
    server: &'a Server,
    pub(super) machine: Box<Machine>,
}

impl<'a> Script<'a> {
    /// The address just past its memory.
    pub const TOP: i32 = 16_384;
    /// What a variable holds until something writes to it.
    pub const UNTOUCHED: f32 = -12_345.0;

    pub fn load(server: &'a Server, include_version: Option<i32>) -> Self {
        let file = vec![Cell::new(0); HEADER_BYTES + Self::TOP as usize];
        file[16].set(HEADER_BYTES as u8);
        let machine = Box::new(Machine {
            base: file.as_ptr(),
            data_callback_debug: [0; 3],
            cip_frm: [0; 2],
            hea: Cell::new(0),
            hlw: 0,
            stk: Cell::new(Self::TOP),
            stp: Self::TOP,
            natives: RefCell::default(),
            version: Cell::new(None),
            pushed: Cell::new(0),
            file,
        });
        let script = Self { server, machine };
        if let Some(version) = include_version {
            let [address] = script.variables();
            script.write(address, version);
            script.machine.version.set(Some(address));
        }
        script.announce("AmxLoad");
        script
    }

    pub fn announce(&self, export: &str) {
        self.server.announce(export, ptr::from_ref(&*self.machine).cast_mut().cast());
    }

    /// As `gmx` does, which gives the new script the old one's address.
    pub fn reload(&self) {
        self.announce("AmxUnload");
        self.server.tick();
        self.announce("AmxLoad");
    }

    pub fn natives(&self) -> Vec<String> {
        self.machine.natives.borrow().keys().cloned().collect()
    }

    /// The addresses between its heap and its stack.
    pub fn free_memory(&self) -> Range<i32> {
        self.machine.hea.get()..self.machine.stk.get()
    }

    /// Frees the globals from this address up.
    pub fn release(&self, address: i32) {
        self.machine.hea.set(address);
    }

    pub fn write(&self, address: i32, value: i32) {
        self.machine.write(address, value);
    }

    pub fn integer(&self, address: i32) -> i32 {
        self.machine.read(address)
    }

    pub fn floats<const N: usize>(&self, variables: Variables<N>) -> [f32; N] {
        variables.map(|address| f32::from_bits(self.integer(address).cast_unsigned()))
    }

    /// New globals.
    pub fn variables<const N: usize>(&self) -> Variables<N> {
        std::array::from_fn(|_| self.array(Self::UNTOUCHED))
    }

    /// The address of a new global array.
    pub fn array(&self, values: impl Argument) -> i32 {
        self.machine.allot(&values.cells())
    }

    /// The address of a new string, with a character to a cell.
    pub fn string(&self, text: &str) -> i32 {
        self.array(text.bytes().map(i32::from).chain([0]).collect::<Vec<_>>())
    }

    /// New locals.
    pub fn stack_variables<const N: usize>(&self) -> Variables<N> {
        let mut addresses = std::array::from_fn(|_| self.machine.push(Self::UNTOUCHED.cells()[0]));
        addresses.reverse();
        addresses
    }

    pub fn call(&self, native: &str, arguments: &[&dyn Argument]) -> i32 {
        let cells = cells(arguments);
        self.call_claiming(native, &cells, 4 * cells.len() as i32)
    }

    pub fn call_float(&self, native: &str, arguments: &[&dyn Argument]) -> f32 {
        f32::from_bits(self.call(native, arguments).cast_unsigned())
    }

    /// Pushes the arguments and then their size in bytes, which a script is free to get wrong.
    pub fn call_claiming(&self, native: &str, arguments: &[i32], bytes: i32) -> i32 {
        let function = *self.machine.natives.borrow().get(native).unwrap_or_else(|| panic!("{native} is not bound"));
        let frame = self.machine.stk.get();
        for &argument in arguments.iter().rev() {
            self.machine.push(argument);
        }
        let params = self.machine.base.wrapping_add(HEADER_BYTES + self.machine.push(bytes) as usize);
        let result = enter(function, &raw const *self.machine, params.cast());
        self.machine.stk.set(frame);
        result
    }
}

impl Drop for Script<'_> {
    fn drop(&mut self) {
        self.announce("AmxUnload");
    }
}

#[cfg(not(target_arch = "x86"))]
fn enter(native: NativeFunction, machine: *const Machine, params: *const u8) -> i32 {
    native(machine, params)
}

/// Calls with the stack off its 16-byte alignment, as an interpreter written in assembly may.
#[cfg(target_arch = "x86")]
fn enter(native: NativeFunction, machine: *const Machine, params: *const u8) -> i32 {
    let result;
    // SAFETY: this is the C convention, and the stack is put back.
    unsafe {
        std::arch::asm!(
            "push ecx", "push edx", "call eax", "add esp, 8",
            inout("eax") native => result, in("ecx") params, in("edx") machine, clobber_abi("C"),
        );
    }
    result
}
