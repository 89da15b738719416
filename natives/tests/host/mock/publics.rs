//! The script's side of a callback: the AMX functions with which a plugin calls a public, and the test's closure that
//! runs as its body.

use std::cell::Cell;
use std::ffi::{CStr, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Duration;
use std::{mem, ptr, slice, thread};

use super::script::{Machine, NOT_FOUND};
use super::{Script, Server};

/// The publics of every script.
const PUBLICS: [&str; 2] = ["OnWalk", "OnOtherWalk"];

/// No public has this name, but it is found as sampgdk's hook finds any name in a gamemode.
pub const HOOKED_NAME: &str = "OnMistypedWalk";

/// A public being run.
#[derive(Debug)]
pub struct Call {
    machine: *const Machine,
    pub public: &'static str,
    pub arguments: Vec<i32>,
    /// The run time error that it ends with.
    pub error: i32,
}

impl Call {
    pub fn is_to(&self, script: &Script) -> bool {
        ptr::eq(self.machine, &*script.machine)
    }
}

type Body<'a> = &'a mut dyn FnMut(&mut Call);

thread_local! {
    /// Set only during a tick that expects callbacks, and only on the server's thread.
    static BODY: Cell<Option<Body<'static>>> = const { Cell::new(None) };
}

pub(super) extern "C" fn find(_: &Machine, name: *const c_char, index: &mut i32) -> i32 {
    // SAFETY: the plugin passes a string.
    let name = unsafe { CStr::from_ptr(name) }.to_bytes();
    if name == HOOKED_NAME.as_bytes() {
        *index = -10_001;
        return 0;
    }
    let Some(found) = PUBLICS.iter().position(|public| public.as_bytes() == name) else { return NOT_FOUND };
    *index = found as i32;
    0
}

pub(super) extern "C" fn push(machine: &Machine, value: i32) -> i32 {
    machine.push(value);
    machine.pushed.update(|count| count + 1);
    0
}

pub(super) extern "C" fn push_array(
    machine: &Machine,
    address: &mut i32,
    _: usize,
    cells: *const i32,
    count: i32,
) -> i32 {
    // SAFETY: the plugin passes `count` cells.
    *address = machine.allot(unsafe { slice::from_raw_parts(cells, count.try_into().unwrap()) });
    push(machine, *address)
}

pub(super) extern "C" fn release(machine: &Machine, address: i32) -> i32 {
    machine.hea.update(|top| top.min(address));
    0
}

pub(super) extern "C" fn execute(machine: &Machine, _: &mut i32, index: i32) -> i32 {
    let (count, top) = (machine.pushed.take(), machine.stk.get());
    let arguments = (0..count).map(|index| machine.read(top + 4 * index)).collect();
    let mut call = Call { machine, public: PUBLICS[index as usize], arguments, error: 0 };
    let body = BODY.take().expect("a callback that no test expects");
    body(&mut call);
    BODY.set(Some(body));
    machine.stk.set(top + 4 * count);
    call.error
}

impl Server {
    /// One tick, with `body` as the code of every public. Returns how many ran.
    pub fn tick_running(&self, mut body: impl FnMut(&mut Call)) -> usize {
        let (mut count, mut panic) = (0, None);
        // A failed assertion must not unwind through the plugin.
        let mut contained = |call: &mut Call| {
            count += 1;
            panic = panic.take().or_else(|| catch_unwind(AssertUnwindSafe(|| body(call))).err());
        };
        // SAFETY: the reference is taken back below, before the closure goes.
        BODY.set(Some(unsafe { mem::transmute::<Body<'_>, Body<'static>>(&mut contained) }));
        self.tick();
        BODY.take();
        panic.map_or(count, |panic| resume_unwind(panic))
    }

    /// Ticks until exactly `count` publics have run, and returns the most that ran in one tick.
    pub fn run_callbacks(&self, count: usize, mut body: impl FnMut(&mut Call)) -> usize {
        let (mut run, mut most) = (0, 0);
        wait_until(|| {
            let in_tick = self.tick_running(&mut body);
            (run, most) = (run + in_tick, most.max(in_tick));
            run >= count
        });
        assert_eq!(run, count);
        most
    }
}

/// Polls until `is_done`, and panics after at least 200 seconds.
#[track_caller]
pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    for _ in 0..200_000 {
        if is_done() {
            return;
        }
        thread::sleep(Duration::from_millis(1));
    }
    panic!("it never happened");
}
