//! The climb test between neighbouring spans, a strip at a time.

use super::axis::Axis;
use super::heightfield::SpanStrip;
use crate::bake::grid::{CellMask, STRIP_CELLS, cell_mask, cells_where};

/// The cells of `among` whose span in `strip` is within `climb` of the span of `next` in the cell ahead. Eastwards, the
/// last cell's neighbour is in the next slot, so that cell must be tested in a call of its own.
#[inline(always)]
pub(super) fn cells_within_climb(
    strip: &SpanStrip,
    next: &SpanStrip,
    axis: Axis,
    among: CellMask,
    climb: i32,
) -> CellMask {
    let cells = strip.cells & axis.back(next.cells) & among;
    if cells == 0 || (strip.low - next.high).max(next.low - strip.high) > climb {
        return 0;
    } else if (strip.high - next.low).max(next.high - strip.low) <= climb {
        return cells;
    }
    let shift = axis.index_shift();
    // Negative where the height difference exceeds the climb.
    let spare = |index: usize| {
        let rise = strip.z[index] - next.z[(index + shift) % STRIP_CELLS];
        (climb - rise) | (climb + rise)
    };
    // Usually every cell passes, which is tested four cells at a time with no branch.
    let all_pass = || {
        let lane = |index: usize| spare(index) | spare(4 + index) | spare(8 + index) | spare(12 - shift + index);
        (0..4).fold(0, |all, index| all | lane(index)) >= 0
    };
    if cells == cell_mask(STRIP_CELLS - 1) {
        if spare(STRIP_CELLS - 1) >= 0 { cells } else { 0 }
    } else if all_pass() {
        cells
    } else {
        cells_where(cells, |index| spare(index) >= 0)
    }
}
