//! Finds the point that greedy insertion adds next to a detail triangle, by scanning the cells under the triangle.

use spade::Triangulation as _;

use super::height_patch::{HeightPatch, LANES, cell_centre};
use super::step_tops::step_tops_in_rows;
use crate::bake::config::{ERROR_SHARE_AT_CELLS, ERROR_SHARE_AT_SAMPLES};
use crate::bake::contour::ContourTriangulation;
use crate::bake::grid::cell_at;
use crate::geometry::{CELL, Face, Rect, Xy, min};

/// Which rows of a triangle are scanned. Most bad triangles show an error in the first pass.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RowPass {
    /// The rows of the sample grid, and every eighth row.
    Sparse,
    /// Every row but those eighth rows.
    Remaining,
}

/// Whether a row is scanned as a row of the sample grid, whose samples have a tighter tolerance than other cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RowKind {
    Sampled,
    Ordinary,
}

impl HeightPatch<'_> {
    /// Returns the error, place and height of a point to insert, or `None` if the triangle is within tolerance.
    ///
    /// The point is the centre of the worst wholly walkable cell in the first [`RowPass`] that finds one out of
    /// tolerance. If neither pass does, the point is at the worst step top.
    pub fn worst_cell(&self, mesh: &ContourTriangulation, face: Face) -> Option<(i64, Xy, i32)> {
        let corners @ [a, b, c] = mesh.corners(face);
        let (first, second) = ((b.place - a.place).real(), (c.place - a.place).real());
        let gradient =
            (first * f64::from(c.z - a.z) - second * f64::from(b.z - a.z)).left() * (1.0 / first.cross(second));
        // A centre that lies on a contour edge is excluded: the edge's own vertices set its height.
        let sides = mesh.cdt.face(face).adjacent_edges().map(|edge| {
            let (from, to) = (edge.from().data().place, edge.to().data().place);
            (from, to - from, i64::from(edge.is_constraint_edge()))
        });
        let rect = Rect::around(corners.map(|corner| corner.place));
        let half = Xy::new(CELL / 2, CELL / 2);
        let cells = Rect { min: cell_at(rect.min + half - Xy::new(1, 1)), max: cell_at(rect.max - half) }
            .intersection(self.cells);
        let spacing = self.config.detail_sample_spacing;
        let [at_cells, at_samples] =
            [ERROR_SHARE_AT_CELLS, ERROR_SHARE_AT_SAMPLES].map(|share| (share * self.config.detail_max_error) as f32);
        let rate = (gradient.x * f64::from(CELL)) as f32;

        let rises: [f32; LANES] = std::array::from_fn(|lane| rate * lane as f32);

        let worst_in_row = |row: i32, kind: RowKind, worst: &mut (f32, Option<Xy>)| {
            let start = cell_centre(Xy::new(0, row));
            let (mut west, mut east) = (cells.min.x, cells.max.x);
            for &(from, along, least) in &sides {
                // A column is inside this edge when `spare - fall * column` is at least 0.
                let (spare, fall) = ((along.cross(start - from) - least) as i32, along.y * CELL);
                match fall {
                    1.. => east = east.min(spare.div_euclid(fall)),
                    0 if spare < 0 => east = -1,
                    0 => {}
                    _ => west = west.max(-spare.div_euclid(-fall)),
                }
            }
            if west > east {
                return;
            }
            let heights = &self.whole_cells[self.index(Xy::new(west, row))..];
            let base =
                (f64::from(a.z - self.low) + gradient.dot((cell_centre(Xy::new(west, row)) - a.place).real())) as f32;
            let error = |offset: i32| (base + rate * offset as f32 - heights[offset as usize]).abs();
            let mut consider = |offset: i32, allowed: f32| {
                let cell = Xy::new(west + offset, row);
                if error(offset) > allowed.max(worst.0)
                    && corners.iter().all(|corner| corner.place != cell_centre(cell))
                {
                    *worst = (error(offset), Some(cell));
                }
            };
            if kind == RowKind::Sampled {
                let first = (spacing / 2 - west).rem_euclid(spacing);
                (first..=east - west).step_by(spacing as usize).for_each(|offset| consider(offset, at_samples));
            }
            for (first, heights) in (0..east - west + 1).step_by(LANES).zip(heights.as_chunks::<LANES>().0) {
                // Branch-free, so that the usual cells, which are within tolerance, are tested in one vector operation.
                let (start, mut is_bad) = (base + rate * first as f32, false);
                for lane in 0..LANES {
                    is_bad |= (start + rises[lane] - heights[lane]).abs() > at_cells;
                }
                if is_bad {
                    (first..(first + LANES as i32).min(east - west + 1)).for_each(|offset| consider(offset, at_cells));
                }
            }
        };
        let rows = |period: i32, phase: i32| {
            (cells.min.y + (phase - cells.min.y).rem_euclid(period)..cells.max.y + 1).step_by(period as usize)
        };
        let mut worst = (0.0, None);
        for pass in [RowPass::Sparse, RowPass::Remaining] {
            if pass == RowPass::Sparse {
                rows(spacing, spacing / 2).for_each(|row| worst_in_row(row, RowKind::Sampled, &mut worst));
                rows(8, 2).for_each(|row| worst_in_row(row, RowKind::Ordinary, &mut worst));
            } else {
                rows(1, 0).filter(|row| row & 7 != 2).for_each(|row| worst_in_row(row, RowKind::Ordinary, &mut worst));
            }
            if let (error, Some(cell)) = worst {
                return Some((error as i64, cell_centre(cell), self.low + self.whole_cells[self.index(cell)] as i32));
            }
        }

        // Over the cell of a step top, the triangle's highest point is compared with the foot of the step.
        let (top, half_cell_rise) =
            (a.z.max(b.z).max(c.z), (gradient.x.abs() + gradient.y.abs()) * f64::from(CELL / 2));
        let over =
            |centre: Xy| min(f64::from(a.z) + gradient.dot((centre - a.place).real()) + half_cell_rise, top.into());
        let holds = |centre: Xy| {
            sides.iter().all(|&(from, along, least)| along.cross(centre - from) >= least)
                && corners.iter().all(|corner| corner.place != centre)
        };
        let too_high =
            step_tops_in_rows(self.step_tops, self.region, [cells.min.y, cells.max.y]).iter().filter_map(|step_top| {
                let centre = cell_centre(step_top.cell());
                let error = over(centre) - f64::from(step_top.foot);
                (error > self.config.detail_max_error && holds(centre))
                    .then(|| (error as i64, centre, step_top.top - (step_top.top - step_top.foot) / 4))
            });
        too_high.max()
    }
}
