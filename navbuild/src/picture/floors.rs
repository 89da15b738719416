//! A depth buffer of the floor visible at each pixel of a band, filled by scanline rasterisation of the polygons.

use std::ops::Range;

use a3dnav::Point;

use super::band::{pixel_ranges, polygons_near};
use super::subject::Subject;
use super::view::{Pixel, View};
use a3dnav_diagnosis::bounded_polygon::BoundedPolygon;
use a3dnav_diagnosis::geometry::{bounds_2d, edges};

#[derive(Clone, Copy, PartialEq)]
pub struct Floor {
    pub height: f32,
    /// An index into the picture's polygons.
    pub polygon: u32,
}

const NONE: Floor = Floor { height: 0.0, polygon: u32::MAX };

/// The most metres of a row over which heights are interpolated. The mesh's surface is made of planes.
const MAX_SPAN: f32 = 0.8;
/// A span is interpolated only if its middle is within this many metres of the straight line.
const SPAN_TOLERANCE: f32 = 0.0002;

#[derive(Clone)]
pub struct FloorBuffer {
    /// The pixels of the rows, row by row.
    pixels: Vec<Floor>,
    width: usize,
    rows: Range<usize>,
}

impl FloorBuffer {
    pub fn of(polygons: &[BoundedPolygon<'_>], subject: &Subject<'_>, view: &View, rows: Range<usize>) -> Self {
        let (width, max_span) = (view.width as usize, (MAX_SPAN * view.scale).max(1.0) as usize);
        let (mut pixels, mut heights) = (vec![NONE; width * rows.len()], Vec::new());
        for (index, BoundedPolygon { polygon, .. }) in polygons_near(polygons, view, &rows, 1.0) {
            let corners: Vec<_> = polygon.corners().map(|corner| view.project(corner)).collect();
            for row in pixel_ranges(view, &rows, bounds_2d(corners.iter().copied())).1 {
                let down = row as f32 + 0.5;
                let columns =
                    pixel_ranges(view, &rows, bounds_2d(crossings(&corners, down).map(|right| [right, down]))).0;
                heights.resize(columns.len(), 0.0);
                sample_row(&mut heights, max_span, &|offset| {
                    let [x, y] = view.unproject([(columns.start + offset) as f32 + 0.5, down]);
                    polygon.height_at(x, y)
                });
                for (seen, &height) in pixels[(row - rows.start) * width..].iter_mut().skip(columns.start).zip(&heights)
                {
                    let is_on_top = seen.polygon == NONE.polygon || subject.rank(seen.height) < subject.rank(height);
                    if is_on_top && subject.shows_height(height) {
                        *seen = Floor { height, polygon: index };
                    }
                }
            }
        }
        Self { pixels, width, rows }
    }

    /// `None` where there is no floor, and outside the rows.
    pub fn at(&self, column: i32, row: i32) -> Option<Floor> {
        let column = usize::try_from(column).ok().filter(|&column| column < self.width)?;
        let floor = *self.pixels.get(usize::try_from(row).ok()?.checked_sub(self.rows.start)? * self.width + column)?;
        (floor.polygon != NONE.polygon).then_some(floor)
    }

    pub fn all(&self) -> impl Iterator<Item = Floor> {
        self.pixels.iter().copied().filter(|floor| floor.polygon != NONE.polygon)
    }

    /// The height of the highest floor in a rectangle of pixels.
    pub fn highest(&self, columns: Range<usize>, rows: Range<usize>) -> f32 {
        let rows = rows.start.max(self.rows.start)..rows.end.min(self.rows.end);
        let floors = rows.flat_map(|row| &self.pixels[(row - self.rows.start) * self.width..][columns.clone()]);
        floors.filter(|floor| floor.polygon != NONE.polygon).fold(f32::MIN, |top, floor| top.max(floor.height))
    }

    /// Whether a point is hidden: all four neighbouring pixels show floors more than `apart` metres above or below it.
    pub fn occludes(&self, view: &View, point: Point, apart: f32) -> bool {
        let [column, row] = view.project(point).map(|value| value as i32);
        [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().all(|(right, down)| {
            self.at(column + right, row + down).is_some_and(|seen| (seen.height - point.z).abs() > apart)
        })
    }
}

/// Fills `heights` with `height_at` of each index, which is asked as seldom as the shape of the ground allows.
fn sample_row(heights: &mut [f32], max_span: usize, height_at: &impl Fn(usize) -> f32) {
    let Some(last) = heights.len().checked_sub(1) else { return };
    heights[0] = height_at(0);
    for first in (0..last).step_by(max_span) {
        let end = (first + max_span).min(last);
        heights[end] = height_at(end);
        fill_span(heights, [first, end], height_at);
    }
}

/// Fills the heights between two that are known, by bisection.
fn fill_span(heights: &mut [f32], [first, last]: [usize; 2], height_at: &impl Fn(usize) -> f32) {
    if last - first < 2 {
        return;
    }
    let (middle, base, slope) =
        (first.midpoint(last), heights[first], (heights[last] - heights[first]) / (last - first) as f32);
    let on_line = |index: usize| base + slope * (index - first) as f32;
    heights[middle] = height_at(middle);
    if (heights[middle] - on_line(middle)).abs() <= SPAN_TOLERANCE {
        (first + 1..last).for_each(|index| heights[index] = on_line(index));
    } else {
        fill_span(heights, [first, middle], height_at);
        fill_span(heights, [middle, last], height_at);
    }
}

/// The X coordinates at which the edges of a polygon cross a scanline.
fn crossings(corners: &[Pixel], down: f32) -> impl Iterator<Item = f32> {
    edges(corners).filter_map(move |[a, b]| {
        // Adjacent polygons list a shared edge in opposite directions. Its ends are ordered so that both polygons
        // compute the same crossing, or a pixel could belong to neither.
        let (upper, lower) = if a[1] < b[1] { (a, b) } else { (b, a) };
        (upper[1] < down && down <= lower[1])
            .then(|| upper[0] + (lower[0] - upper[0]) * (down - upper[1]) / (lower[1] - upper[1]))
    })
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_row_over_planes_and_a_step_is_exact_from_few_samples() {
        let surface = |index: usize| if index < 700 { (index as f32 - 333.0).abs() / 100.0 } else { 9.0 };
        let (mut heights, samples) = ([0.0; 1000], Cell::new(0));
        sample_row(&mut heights, 40, &|index| {
            samples.set(samples.get() + 1);
            surface(index)
        });
        assert!(heights.iter().enumerate().all(|(index, height)| (height - surface(index)).abs() < 1e-4));
        assert!(samples.get() < 100, "{} samples", samples.get());
    }
}
