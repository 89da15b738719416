//! A script's virtual machine, and the memory that a native may touch.

use std::ops::Range;
use std::slice;

use super::arguments::{Arguments, CELL_BYTES, Cell, Region, Slot};

/// Where a script's file header keeps the offset of its data.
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

/// A live script. Only the server makes one, by passing it to an export or a native, and it is valid for that call.
/// One that has passed `AmxLoad` is valid until `AmxUnload`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Amx(*mut Registers);

/// A native's argument list: its size in bytes, then the arguments. Made by the server alone, like [`Amx`].
#[repr(transparent)]
pub struct Params(*const Slot);

/// Tells loaded scripts apart. The server gives a new script the id of an unloaded one, so nothing may keep an id
/// past `AmxUnload`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ScriptId(pub usize);

impl Amx {
    pub fn id(self) -> ScriptId {
        ScriptId(self.0.addr())
    }

    /// The script's globals and heap, and its stack. The gap between them holds nothing that a script may name.
    pub(super) fn regions(&self) -> [Region<'_>; 2] {
        // SAFETY: the server passed a live machine, and the structure is packed.
        let Registers { base, mut data, hea, stk, stp, .. } = unsafe { *self.0 };
        if data.is_null() {
            // SAFETY: with no separate data block, `base` is the loaded file, whose header the server has checked.
            data = unsafe { base.add(base.add(DATA_OFFSET_IN_HEADER).cast::<u32>().read_unaligned() as usize) };
        }
        // A script can set `hea` and `stk` with `#emit`. Only `stp` is beyond its reach.
        [(0, hea), (stk, stp)].map(|(start, end)| {
            if !(0 <= start && start <= end && end <= stp) {
                return Region::default();
            }
            let count = (end - start) as usize / CELL_BYTES;
            // SAFETY: `0..stp` is the script's allocation, which outlives this call. A slot needs no alignment and
            // may be aliased, and the script does not run while we hold it.
            let slots = unsafe { slice::from_raw_parts(data.add(start as usize).cast::<Slot>(), count) };
            Region { start, slots }
        })
    }

    /// The addresses of that gap.
    pub(super) fn free_memory(self) -> Range<Cell> {
        // SAFETY: the machine is live, and the structure is packed.
        let Registers { hea, stk, stp, .. } = unsafe { *self.0 };
        if 0 <= hea && stk <= stp { hea..stk } else { 0..0 }
    }

    pub(super) fn arguments<'a>(&'a self, params: &'a Params) -> Arguments<'a> {
        let regions = self.regions();
        // SAFETY: the server always passes at least the size.
        let bytes = unsafe { &*params.0 }.get();
        let mut count = usize::try_from(bytes).unwrap_or(0) / CELL_BYTES;
        // A script pushes the size itself and can overstate it. Another plugin's list lies elsewhere, and is trusted.
        let stack = regions[1].slots.as_ptr_range();
        if stack.contains(&params.0) {
            count = count.min(((stack.end.addr() - params.0.addr()) / CELL_BYTES).saturating_sub(1));
        }
        // SAFETY: that many cells follow the size, as argued above.
        Arguments::new(self.id(), unsafe { slice::from_raw_parts(params.0.add(1), count) }, regions)
    }
}
