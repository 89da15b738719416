//! A script's virtual machine (AMX), and the parts of its memory that a native may access.

use std::ops::Range;
use std::slice;

use super::arguments::Arguments;
use super::memory::{CELL_BYTES, Cell, ScriptId, Segment, Slot};

/// The byte position, in a script's file header, of the offset of its data section.
const DATA_OFFSET_IN_HEADER: usize = 16;

/// The leading fields of the server's `AMX` structure, under the server's names.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Registers {
    base: *mut u8,
    data: *mut u8,
    _callback_and_debug: [usize; 2],
    _cip_and_frm: [Cell; 2],
    /// The end of the globals and the heap.
    hea: Cell,
    _hlw: Cell,
    /// The stack is `stk..stp`.
    stk: Cell,
    stp: Cell,
}

/// A pointer to a live virtual machine.
///
/// Only the server creates an `Amx`, by passing it to an export or a native, and it is valid during that call. One that
/// was passed to `AmxLoad` stays valid until `AmxUnload`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Amx(*mut Registers);

/// A native's argument list: its size in bytes, then the arguments. As with [`Amx`], only the server creates one.
#[repr(transparent)]
pub struct Params(*const Slot);

impl Amx {
    pub fn id(self) -> ScriptId {
        ScriptId(self.0.addr())
    }

    /// Returns two segments: the globals with the heap, and the stack. No variable lies in the gap between them.
    pub(super) fn segments(&self) -> [Segment<'_>; 2] {
        // SAFETY: the server passed a live machine, and the structure is packed.
        let Registers { base, mut data, hea, stk, stp, .. } = unsafe { *self.0 };
        if data.is_null() {
            // SAFETY: with no separate data block, `base` is the loaded file, whose header the server has checked.
            data = unsafe { base.add(base.add(DATA_OFFSET_IN_HEADER).cast::<u32>().read_unaligned() as usize) };
        }
        // A script can set `hea` and `stk` with `#emit`. It cannot set `stp`, so both are checked against that.
        [(0, hea), (stk, stp)].map(|(start, end)| {
            if !(0 <= start && start <= end && end <= stp) {
                return Segment::default();
            }
            let count = (end - start) as usize / CELL_BYTES;
            // SAFETY: `0..stp` is the script's allocation, which outlives this call. A slot needs no alignment and
            // may be aliased, and the script does not run while we hold it.
            let slots = unsafe { slice::from_raw_parts(data.add(start as usize).cast::<Slot>(), count) };
            Segment { start, slots }
        })
    }

    /// Returns the script addresses of the unused gap between the heap and the stack.
    pub(super) fn free_memory(self) -> Range<Cell> {
        // SAFETY: the machine is live, and the structure is packed.
        let Registers { hea, stk, stp, .. } = unsafe { *self.0 };
        if 0 <= hea && stk <= stp { hea..stk } else { 0..0 }
    }

    pub fn arguments<'a>(&'a self, params: &'a Params) -> Arguments<'a> {
        let segments = self.segments();
        // SAFETY: the server always passes at least the size.
        let bytes = unsafe { &*params.0 }.get();
        let mut count = usize::try_from(bytes).unwrap_or(0) / CELL_BYTES;
        // A script pushes the size itself and can overstate it, so a list on the script's stack is cut at the stack's
        // end. A list elsewhere comes from another plugin, and its size is trusted.
        let stack = segments[1].slots.as_ptr_range();
        if stack.contains(&params.0) {
            count = count.min(((stack.end.addr() - params.0.addr()) / CELL_BYTES).saturating_sub(1));
        }
        // SAFETY: `count` cells follow the size: they lie within the stack, or another plugin has provided them.
        Arguments::new(self.id(), unsafe { slice::from_raw_parts(params.0.add(1), count) }, segments)
    }
}
