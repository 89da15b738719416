//! The heights of one region: at the centres of its cells, and extrapolated to its contours.

use super::step_tops::{StepTop, step_tops_in_rows};
use crate::bake::config::{Config, ERROR_SHARE_AT_PORTALS};
use crate::bake::grid::{CellMask, STRIP_CELLS, Slot, cell_at, cell_indices};
use crate::bake::region::RegionExtent;
use crate::bake::region_id::RegionId;
use crate::bake::voxel::{CompactHeightfield, Span};
use crate::geometry::{CELL, Rect, TILE, Xy};
use crate::mesh::Side;

/// The number of cells compared at once, so that the comparison vectorises.
pub(super) const LANES: usize = 8;

/// A step top limits the height of contour vertices within this many cells.
pub(super) const STEP_REACH: i32 = 2;

/// The heights of one region over its bounding rectangle. Recast's counterpart is `rcHeightPatch`.
pub(super) struct HeightPatch<'a> {
    compact: &'a CompactHeightfield,
    pub step_tops: &'a [StepTop],
    pub region: RegionId,
    pub config: &'a Config,
    pub low: i32,
    pub cells: Rect,
    /// Row by row, the height above `low` of each cell in `cells`. A cell that is not wholly walkable is NaN, which
    /// never compares as out of tolerance. [`LANES`] extra values follow, so that the last cells can be read like the
    /// rest.
    pub whole_cells: Vec<f32>,
}

pub(super) fn cell_centre(cell: Xy) -> Xy {
    Xy::new(cell.x * CELL + CELL / 2, cell.y * CELL + CELL / 2)
}

impl<'a> HeightPatch<'a> {
    pub fn new(
        compact: &'a CompactHeightfield,
        step_tops: &'a [StepTop],
        region: RegionId,
        extent: &RegionExtent,
        config: &'a Config,
    ) -> Self {
        let (cells, low) = (extent.cells, extent.low);
        let mut patch = Self {
            compact,
            step_tops,
            region,
            config,
            low,
            cells,
            whole_cells: vec![f32::NAN; cells.lattice_points() as usize + LANES],
        };
        for row in cells.min.y..=cells.max.y {
            let [west, east] = [cells.min.x, cells.max.x].map(|x| compact.grid.index(Slot::holding(Xy::new(x, row))));
            for run in compact.runs[compact.in_slots(west..east + 1)].iter().filter(|run| run.region == region) {
                if run.whole == CellMask::MAX {
                    let first = patch.index(run.slot.cell(0));
                    let cells = &mut patch.whole_cells[first..][..STRIP_CELLS];
                    cells.iter_mut().zip(&run.z).for_each(|(cell, z)| *cell = (z - low) as f32);
                    continue;
                }
                for member in cell_indices(run.whole) {
                    let index = patch.index(run.slot.cell(member));
                    patch.whole_cells[index] = (run.z[member] - low) as f32;
                }
            }
        }
        patch
    }

    pub fn index(&self, cell: Xy) -> usize {
        ((cell.y - self.cells.min.y) * (self.cells.max.x - self.cells.min.x + 1) + cell.x - self.cells.min.x) as usize
    }

    /// The height at a place on a contour, extrapolated from the region's nearest span.
    pub fn height(&self, place: Xy) -> i32 {
        let home = cell_at(Xy::new(place.x.min(TILE - 1), place.y.min(TILE - 1)));
        let nearest = |reach: i32| {
            let cells = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| home + Xy::new(x, y)));
            let spans = cells.filter_map(|cell| self.compact.span_of_region(self.region, cell));
            spans.min_by_key(|span| (cell_centre(span.cell) - place).real().length_squared() as i64)
        };
        // A simplified seam may lie up to 32 cells inside the other region.
        let Some(span) =
            self.compact.span_of_region(self.region, home).or_else(|| [1, 2, 4, 8, 34].into_iter().find_map(nearest))
        else {
            return self.low;
        };
        let offset = place - cell_centre(span.cell);
        let [x, y] = [offset.x, offset.y].map(|units| units.clamp(-2 * CELL, 2 * CELL));
        self.clamp_near_step(
            home,
            span.z() + (self.rise(span, Side::East) * x + self.rise(span, Side::North) * y) / CELL,
        )
    }

    /// Lowers a height on a contour to within tolerance of the foot of each nearby step, if that takes at most half the
    /// maximum error.
    fn clamp_near_step(&self, cell: Xy, z: i32) -> i32 {
        let [headroom, max_drop] =
            [1.0 - ERROR_SHARE_AT_PORTALS, 0.5].map(|share| (share * self.config.detail_max_error) as i32);
        let near = step_tops_in_rows(self.step_tops, self.region, [cell.y - STEP_REACH, cell.y + STEP_REACH]);
        let limits = near
            .iter()
            .filter(|step_top| (step_top.column - cell.x).abs() <= STEP_REACH)
            .map(|step_top| step_top.foot + headroom);
        limits.filter(|limit| z - limit <= max_drop).fold(z, i32::min)
    }

    /// The rise across a cell towards a side, by the minmod limiter: the smaller of the differences ahead and behind,
    /// or 0 if their signs differ. A step is therefore not taken for a slope.
    fn rise(&self, span: Span<'a>, side: Side) -> i32 {
        let [next, previous] = [side, side.opposite()].map(|side| self.compact.beside(span, side));
        let beyond = |next: Option<Span<'a>>, side: Side| Some(self.compact.beside(next?, side)?.z() - next?.z());
        let ahead =
            next.map(|next| next.z() - span.z()).or_else(|| beyond(previous, side.opposite()).map(|fall| -fall));
        let behind = previous.map(|previous| span.z() - previous.z()).or_else(|| beyond(next, side));
        match (ahead, behind) {
            (Some(a), Some(b)) if a > 0 && b > 0 => a.min(b),
            (Some(a), Some(b)) if a < 0 && b < 0 => a.max(b),
            _ => 0,
        }
    }
}
