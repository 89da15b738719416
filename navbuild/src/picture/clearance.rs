//! Rasterises the strip along the walls that the centre of a walker cannot enter.

use std::ops::Range;

use a3dnav::Point;

use super::band::{pixel_ranges, polygons_near};
use super::floors::FloorBuffer;
use super::ground::Ground;
use super::view::View;
use a3dnav_diagnosis::geometry::{bounds_2d, closest_on_segment, distance_2d, lerp};

/// Walls are split into pieces of this many pixels, so that the bounding boxes of a diagonal wall stay small.
const PIECE_LENGTH: f32 = 32.0;

pub struct Clearance {
    /// How much of each pixel is in the strip, out of 255, row by row.
    coverage: Vec<u8>,
    width: usize,
    rows: Range<usize>,
}

impl Clearance {
    /// The strip within a band of rows, which `floors` must cover. `None` if the picture has no radius.
    pub fn of(ground: &Ground<'_>, floors: &FloorBuffer, rows: Range<usize>) -> Option<Self> {
        let Ground { subject, polygons, view, floor_gap, .. } = ground;
        let clearance = (subject.radius? - subject.mesh.settings().margin).max(0.0) * view.scale;
        let (width, near) = (view.width as usize, polygons_near(polygons, view, &rows, clearance + 2.0));
        let mut strip = Self { coverage: vec![0; width * rows.len()], width, rows };
        for polygon in near.map(|(_, bounded)| bounded.polygon) {
            for wall @ [from, to] in polygon.walls().filter_map(|wall| view.clip(wall, clearance)) {
                let pieces = (distance_2d(from, to) * view.scale / PIECE_LENGTH.max(clearance)).ceil().max(1.0);
                let at = |piece: u32| {
                    let point = lerp(wall, piece as f32 / pieces);
                    Point { z: polygon.height_at(point.x, point.y), ..point }
                };
                (0..pieces as u32)
                    .for_each(|piece| strip.shade(view, floors, *floor_gap, [at(piece), at(piece + 1)], clearance));
            }
        }
        Some(strip)
    }

    /// Adds the strip along one piece of wall. `clearance` is its width in pixels. Ground more than `floor_gap` above
    /// or below the wall is on another floor.
    fn shade(&mut self, view: &View, floors: &FloorBuffer, floor_gap: f32, wall: [Point; 2], clearance: f32) {
        let padding = clearance + 1.0;
        let [left, top, right, bottom] = bounds_2d(wall.into_iter().map(|end| view.project(end)));
        let (columns, rows) =
            pixel_ranges(view, &self.rows, [left - padding, top - padding, right + padding, bottom + padding]);
        for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
            let Some(floor) = floors.at(column as i32, row as i32) else { continue };
            let [x, y] = view.unproject([column as f32 + 0.5, row as f32 + 0.5]);
            let point = Point::new(x, y, floor.height);
            let closest = closest_on_segment(wall, point);
            let distance = distance_2d(closest, point);
            if (closest.z - point.z).abs() <= floor_gap + distance / 2.0 {
                let fraction = (clearance - distance * view.scale + 0.5).min(clearance).clamp(0.0, 1.0);
                let coverage = &mut self.coverage[(row - self.rows.start) * self.width + column];
                *coverage = (*coverage).max((fraction * 255.0) as u8);
            }
        }
    }

    /// How much of a pixel is in the strip, from 0 to 1.
    pub fn at(&self, column: usize, row: usize) -> f32 {
        f32::from(self.coverage[(row - self.rows.start) * self.width + column]) / 255.0
    }

    /// The column, row and length of each run of pixels that are mostly in the strip.
    pub fn runs(&self) -> Vec<[usize; 3]> {
        let mut runs = Vec::new();
        for (row, pixels) in self.rows.clone().zip(self.coverage.chunks(self.width)) {
            let mut column = 0;
            for run in pixels.chunk_by(|a, b| (*a > 127) == (*b > 127)) {
                runs.extend((run[0] > 127).then_some([column, row, run.len()]));
                column += run.len();
            }
        }
        runs
    }
}
