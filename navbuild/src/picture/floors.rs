//! The floor that is seen at each pixel.

use std::ops::Range;

use a3dnav::Point;

use super::Subject;
use super::figure::Place;
use super::view::View;
use crate::patch::{Patch, extent, sides};

#[derive(Clone, Copy)]
pub struct Floor {
    pub height: f32,
    /// Which of the picture's patches it is on.
    pub patch: u32,
}

const NONE: Floor = Floor { height: 0.0, patch: u32::MAX };

pub struct Floors {
    /// The picture's pixels, row by row, down to the bottom of the ground.
    pixels: Vec<Floor>,
    width: usize,
}

impl Floors {
    pub fn of(patches: &[Patch<'_>], subject: &Subject<'_>, view: &View) -> Self {
        let width = view.width as usize;
        let mut pixels = vec![NONE; width * view.window[3] as usize];
        for (patch, Patch { polygon, .. }) in (0..).zip(patches) {
            let corners: Vec<_> = polygon.corners().map(|corner| view.project(corner)).collect();
            for row in spans(view, extent(corners.iter().copied())).1 {
                let down = row as f32 + 0.5;
                for column in spans(view, extent(crossings(&corners, down).map(|right| [right, down]))).0 {
                    let [x, y] = view.unproject([column as f32 + 0.5, down]);
                    let (height, seen) = (polygon.height_at(x, y), &mut pixels[row * width + column]);
                    let is_on_top = seen.patch == NONE.patch || subject.rank(seen.height) < subject.rank(height);
                    if is_on_top && subject.shows_height(height) {
                        *seen = Floor { height, patch };
                    }
                }
            }
        }
        Self { pixels, width }
    }

    pub fn at(&self, column: i32, row: i32) -> Option<Floor> {
        let column = usize::try_from(column).ok().filter(|&column| column < self.width)?;
        let floor = *self.pixels.get(usize::try_from(row).ok()? * self.width + column)?;
        (floor.patch != NONE.patch).then_some(floor)
    }

    pub fn all(&self) -> impl Iterator<Item = Floor> {
        self.pixels.iter().copied().filter(|floor| floor.patch != NONE.patch)
    }

    /// Whether floors more than `apart` from the point's height cover the pixels all round it.
    pub fn hide(&self, view: &View, point: Point, apart: f32) -> bool {
        let [column, row] = view.project(point).map(|value| value as i32);
        [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().all(|(right, down)| {
            self.at(column + right, row + down).is_some_and(|seen| (seen.height - point.z).abs() > apart)
        })
    }
}

/// The columns and the rows of the window whose middles lie in a rectangle of the picture.
pub fn spans(view: &View, rectangle: [f32; 4]) -> (Range<usize>, Range<usize>) {
    let edge = |side: usize| rectangle[side].round().clamp(view.window[side % 2], view.window[side % 2 + 2]) as usize;
    (edge(0)..edge(2), edge(1)..edge(3))
}

/// Where the sides of a polygon cross a row.
fn crossings(corners: &[Place], down: f32) -> impl Iterator<Item = f32> {
    sides(corners).filter_map(move |[a, b]| {
        // Neighbours list a side in opposite directions. Both must find the same crossing, or a pixel falls between.
        let (upper, lower) = if a[1] < b[1] { (a, b) } else { (b, a) };
        (upper[1] < down && down <= lower[1])
            .then(|| upper[0] + (lower[0] - upper[0]) * (down - upper[1]) / (lower[1] - upper[1]))
    })
}
