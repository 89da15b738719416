//! A depth buffer of the floor visible at each pixel, filled by scanline rasterisation of the polygons.

use std::ops::Range;

use a3dnav::Point;

use super::subject::Subject;
use super::view::{Pixel, View};
use crate::bounded_polygon::BoundedPolygon;
use crate::geometry::{bounds_2d, edges};

#[derive(Clone, Copy)]
pub struct Floor {
    pub height: f32,
    /// An index into the picture's polygons.
    pub polygon: u32,
}

const NONE: Floor = Floor { height: 0.0, polygon: u32::MAX };

pub struct FloorBuffer {
    /// The picture's pixels, row by row, down to the bottom of the ground.
    pixels: Vec<Floor>,
    width: usize,
}

impl FloorBuffer {
    pub fn of(polygons: &[BoundedPolygon<'_>], subject: &Subject<'_>, view: &View) -> Self {
        let width = view.width as usize;
        let mut pixels = vec![NONE; width * view.window[3] as usize];
        for (index, BoundedPolygon { polygon, .. }) in (0..).zip(polygons) {
            let corners: Vec<_> = polygon.corners().map(|corner| view.project(corner)).collect();
            for row in pixel_ranges(view, bounds_2d(corners.iter().copied())).1 {
                let down = row as f32 + 0.5;
                for column in pixel_ranges(view, bounds_2d(crossings(&corners, down).map(|right| [right, down]))).0 {
                    let [x, y] = view.unproject([column as f32 + 0.5, down]);
                    let (height, seen) = (polygon.height_at(x, y), &mut pixels[row * width + column]);
                    let is_on_top = seen.polygon == NONE.polygon || subject.rank(seen.height) < subject.rank(height);
                    if is_on_top && subject.shows_height(height) {
                        *seen = Floor { height, polygon: index };
                    }
                }
            }
        }
        Self { pixels, width }
    }

    pub fn at(&self, column: i32, row: i32) -> Option<Floor> {
        let column = usize::try_from(column).ok().filter(|&column| column < self.width)?;
        let floor = *self.pixels.get(usize::try_from(row).ok()? * self.width + column)?;
        (floor.polygon != NONE.polygon).then_some(floor)
    }

    pub fn all(&self) -> impl Iterator<Item = Floor> {
        self.pixels.iter().copied().filter(|floor| floor.polygon != NONE.polygon)
    }

    /// Whether a point is hidden: all four neighbouring pixels show floors more than `apart` metres above or below it.
    pub fn occludes(&self, view: &View, point: Point, apart: f32) -> bool {
        let [column, row] = view.project(point).map(|value| value as i32);
        [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().all(|(right, down)| {
            self.at(column + right, row + down).is_some_and(|seen| (seen.height - point.z).abs() > apart)
        })
    }
}

/// The columns and rows of the window's pixels whose centres lie in a rectangle of the picture.
pub fn pixel_ranges(view: &View, rectangle: [f32; 4]) -> (Range<usize>, Range<usize>) {
    let edge = |side: usize| rectangle[side].round().clamp(view.window[side % 2], view.window[side % 2 + 2]) as usize;
    (edge(0)..edge(2), edge(1)..edge(3))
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
