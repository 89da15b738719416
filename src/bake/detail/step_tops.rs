//! Finds the cells at the top of a step.
//!
//! A cell is as high as the highest ground in it, so such a cell may also hold some of the ground below the step. A
//! simplified seam strays over more. The mesh must keep near that lower ground too, which leaves it less room above.

use crate::bake::config::Config;
use crate::bake::grid::{CellMask, STRIP_CELLS, cell_indices};
use crate::bake::region_id::RegionId;
use crate::bake::voxel::{Axis, CompactHeightfield, SpanRun};
use crate::geometry::Xy;

/// They are ordered by sheet and then by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct StepTop {
    pub region: RegionId,
    pub row: i32,
    pub column: i32,
    /// The height of the floor beside it.
    pub foot: i32,
    pub top: i32,
}

impl StepTop {
    pub fn cell(&self) -> Xy {
        Xy::new(self.column, self.row)
    }
}

/// Leaves them in `step_tops`, in order. A step higher than the height error is left out, since nothing keeps near both its
/// sides.
pub(crate) fn find_step_tops(compact: &CompactHeightfield, config: &Config, step_tops: &mut Vec<StepTop>) {
    step_tops.clear();
    let mut compare = |behind: &SpanRun, ahead: &SpanRun, cells: CellMask, axis: Axis| {
        if (behind.high - ahead.low).max(ahead.high - behind.low) <= config.max_smooth_rise {
            return;
        }
        for index in cell_indices(cells) {
            let next = (index + axis.index_shift()) % STRIP_CELLS;
            let rise = ahead.z[next] - behind.z[index];
            if rise.abs() > config.max_smooth_rise && f64::from(rise.abs()) <= config.detail_max_error {
                let (run, index) = if rise > 0 { (ahead, next) } else { (behind, index) };
                let (Xy { x: column, y: row }, top) = (run.slot.cell(index), run.z[index]);
                step_tops.extend((run.region != RegionId::NONE).then(|| StepTop {
                    region: run.region,
                    row,
                    column,
                    foot: top - rise.abs(),
                    top,
                }));
            }
        }
    };
    for run in compact.runs.iter().filter(|run| !run.is_uniform) {
        compare(run, run, run.cells & run.cells >> 4, Axis::Eastwards);
    }
    for (axis, connections) in Axis::BOTH.into_iter().zip(&compact.connections) {
        for connection in connections {
            let (behind, ahead) = (&compact.runs[connection.from as usize], &compact.runs[connection.to as usize]);
            if !behind.is_uniform && !ahead.is_uniform {
                compare(behind, ahead, connection.cells, axis);
            }
        }
    }
    step_tops.sort_unstable();
}

/// Those of one sheet, from one row to another.
pub(super) fn step_tops_in_rows(step_tops: &[StepTop], region: RegionId, [south, north]: [i32; 2]) -> &[StepTop] {
    let onwards = &step_tops[step_tops.partition_point(|step_top| (step_top.region, step_top.row) < (region, south))..];
    &onwards[..onwards.partition_point(|step_top| (step_top.region, step_top.row) <= (region, north))]
}
