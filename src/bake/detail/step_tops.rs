//! Finds the cells at the top of a step.
//!
//! A span is as high as the highest ground in its cell, so such a cell may also contain ground below the step, and a
//! simplified seam may take in more. The detail mesh must stay near that lower ground too, so it has less room to rise
//! there.

use crate::bake::config::Config;
use crate::bake::grid::{CellMask, STRIP_CELLS, cell_indices};
use crate::bake::region_id::RegionId;
use crate::bake::voxel::{Axis, CompactHeightfield, SpanRun};
use crate::geometry::Xy;

/// A cell at the top of a step. The derived order is by region and then by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct StepTop {
    pub region: RegionId,
    pub row: i32,
    pub column: i32,
    /// The height of the lower span beside the cell.
    pub foot: i32,
    pub top: i32,
}

impl StepTop {
    pub fn cell(&self) -> Xy {
        Xy::new(self.column, self.row)
    }
}

/// Fills `step_tops`, sorted. A step higher than the maximum detail error is left out, since no surface is within
/// tolerance of both its sides.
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
            let (behind, ahead) = (&compact.runs[connection.from.index()], &compact.runs[connection.to.index()]);
            if !behind.is_uniform && !ahead.is_uniform {
                compare(behind, ahead, connection.cells, axis);
            }
        }
    }
    step_tops.sort_unstable();
}

/// The step tops of one region in a range of rows, inclusive.
pub(super) fn step_tops_in_rows(step_tops: &[StepTop], region: RegionId, [south, north]: [i32; 2]) -> &[StepTop] {
    let onwards = &step_tops[step_tops.partition_point(|step_top| (step_top.region, step_top.row) < (region, south))..];
    &onwards[..onwards.partition_point(|step_top| (step_top.region, step_top.row) <= (region, north))]
}
