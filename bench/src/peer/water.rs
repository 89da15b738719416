//! Recast knows nothing of water, so the deep is taken out of its cells as 3DAndreas takes it out.

use std::slice;

use a3dnav::Area;
use recastnavigation_sys::{RC_NULL_AREA, rcCompactHeightfield};

use super::Vector;
use super::bake::{CELL, range};

const WADING_DEPTH: f32 = 1.0;

/// Removes the ground that lies too deep at a cell's centre. With areas, it also marks the shallows, as we do.
///
/// # Safety
/// `field` has been built.
pub unsafe fn drown(field: &mut rcCompactHeightfield, water: &[[Vector; 3]], has_areas: bool) {
    let (width, count, [west, bottom, north]) = (field.width as usize, field.spanCount as usize, field.bmin);
    if count == 0 {
        return;
    }
    // SAFETY: a built field has arrays of these sizes.
    let (cells, spans, areas) = unsafe {
        (
            slice::from_raw_parts(field.cells, width * field.height as usize),
            slice::from_raw_parts(field.spans, count),
            slice::from_raw_parts_mut(field.areas, count),
        )
    };
    for corners in water.iter().filter(|corners| range(corners.iter().map(|corner| corner[1])).1 > bottom + 1.0) {
        let [columns, rows] = [(0, west), (2, north)].map(|(axis, origin)| {
            let (low, high) = range(corners.iter().map(|corner| (corner[axis] - origin) / CELL));
            low as usize..(high.ceil() as usize).min(width)
        });
        for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
            let centre = [west + (column as f32 + 0.5) * CELL, north + (row as f32 + 0.5) * CELL];
            let (Some(level), cell) = (level_at(corners, centre), cells[row * width + column]) else { continue };
            for span in (cell.index()..cell.index() + cell.count()).map(|span| span as usize) {
                let depth = level - (bottom + f32::from(spans[span].y) * CELL);
                if depth > WADING_DEPTH {
                    areas[span] = RC_NULL_AREA;
                } else if has_areas && depth > 0.0 && areas[span] != RC_NULL_AREA {
                    areas[span] = Area::WATER.number() + 1;
                }
            }
        }
    }
}

/// The height of a triangle at a place in it.
fn level_at(&[a, b, c]: &[Vector; 3], [x, z]: [f32; 2]) -> Option<f32> {
    let weights = [(b, c), (c, a), (a, b)].map(|(p, q)| (p[0] - x) * (q[2] - z) - (p[2] - z) * (q[0] - x));
    let whole: f32 = weights.iter().sum();
    let is_inside = whole != 0.0 && weights.iter().all(|weight| weight * whole >= 0.0);
    is_inside.then(|| (weights[0] * a[1] + weights[1] * b[1] + weights[2] * c[1]) / whole)
}
