//! Finds the cells at the top of a step.
//!
//! A cell is as high as the highest ground in it, so such a cell may also hold some of the ground below the step. A
//! simplified seam strays over more. The mesh must keep near that lower ground too, which leaves it less room above.

use super::floors::{Floors, NONE, Run};
use super::joints::Axis;
use super::rules::Rules;
use super::squares::{Cells, STRIP, members};
use crate::geometry::Xy;

/// They are ordered by sheet and then by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Riser {
    pub sheet: u32,
    pub row: i32,
    pub column: i32,
    /// The height of the floor beside it.
    pub foot: i32,
    pub top: i32,
}

impl Riser {
    pub fn cell(&self) -> Xy {
        Xy::new(self.column, self.row)
    }
}

/// Leaves them in `risers`, in order. A step higher than the height error is left out, since nothing keeps near both its
/// sides.
pub(super) fn find(floors: &Floors, rules: &Rules, risers: &mut Vec<Riser>) {
    risers.clear();
    let mut compare = |behind: &Run, ahead: &Run, cells: Cells, shift: usize| {
        if (behind.high - ahead.low).max(ahead.high - behind.low) <= rules.smooth_rise {
            return;
        }
        for index in members(cells) {
            let next = (index + shift) % STRIP;
            let rise = ahead.z[next] - behind.z[index];
            if rise.abs() > rules.smooth_rise && f64::from(rise.abs()) <= rules.height_error {
                let (run, index) = if rise > 0 { (ahead, next) } else { (behind, index) };
                let (Xy { x: column, y: row }, top) = (run.slot.cell(index), run.z[index]);
                risers.extend((run.sheet != NONE).then(|| Riser {
                    sheet: run.sheet,
                    row,
                    column,
                    foot: top - rise.abs(),
                    top,
                }));
            }
        }
    };
    for run in floors.runs.iter().filter(|run| !run.is_calm) {
        compare(run, run, run.cells & run.cells >> 4, 1);
    }
    for (axis, joints) in Axis::BOTH.into_iter().zip(&floors.joints) {
        for joint in joints {
            let (behind, ahead) = (&floors.runs[joint.from as usize], &floors.runs[joint.to as usize]);
            if !behind.is_calm && !ahead.is_calm {
                compare(behind, ahead, joint.cells, usize::from(axis == Axis::Eastwards));
            }
        }
    }
    risers.sort_unstable();
}

/// Those of one sheet, from one row to another.
pub(super) fn in_rows(risers: &[Riser], sheet: u32, [south, north]: [i32; 2]) -> &[Riser] {
    let onwards = &risers[risers.partition_point(|riser| (riser.sheet, riser.row) < (sheet, south))..];
    &onwards[..onwards.partition_point(|riser| (riser.sheet, riser.row) <= (sheet, north))]
}
