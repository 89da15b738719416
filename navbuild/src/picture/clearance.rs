//! The strip along the walls that a walker's centre keeps off.

use a3dnav::Point;

use super::floors::spans;
use super::ground::Ground;
use crate::patch::{across, between, extent, nearest_on};

/// Pixels of wall that are taken at a time, so that few are tried beside one that runs aslant.
const PIECE: f32 = 32.0;

pub struct Clearance {
    /// How much of each pixel is in the strip, out of 255, row by row.
    cover: Vec<u8>,
    width: usize,
}

impl Clearance {
    pub fn of(ground: &Ground<'_>, radius: f32) -> Self {
        let (view, width) = (&ground.view, ground.view.width as usize);
        let mut strip = Self { cover: vec![0; width * view.window[3] as usize], width };
        let berth = (radius - ground.subject.mesh.settings().margin).max(0.0) * view.scale;
        for polygon in ground.patches.iter().map(|patch| patch.polygon) {
            for wall @ [from, to] in polygon.walls().filter_map(|wall| view.clip(wall, berth)) {
                let pieces = (across(from, to) * view.scale / PIECE.max(berth)).ceil().max(1.0);
                let at = |piece: u32| {
                    let point = between(wall, piece as f32 / pieces);
                    Point { z: polygon.height_at(point.x, point.y), ..point }
                };
                (0..pieces as u32).for_each(|piece| strip.shade(ground, [at(piece), at(piece + 1)], berth));
            }
        }
        strip
    }

    /// `berth` is in pixels.
    fn shade(&mut self, ground: &Ground<'_>, wall: [Point; 2], berth: f32) {
        let (view, spare) = (&ground.view, berth + 1.0);
        let [left, top, right, bottom] = extent(wall.into_iter().map(|end| view.project(end)));
        let (columns, rows) = spans(view, [left - spare, top - spare, right + spare, bottom + spare]);
        for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
            let Some(floor) = ground.floors.at(column as i32, row as i32) else { continue };
            let [x, y] = view.unproject([column as f32 + 0.5, row as f32 + 0.5]);
            let point = Point::new(x, y, floor.height);
            let foot = nearest_on(wall, point);
            let distance = across(foot, point);
            if (foot.z - point.z).abs() <= ground.storey + distance / 2.0 {
                let share = (berth - distance * view.scale + 0.5).min(berth).clamp(0.0, 1.0);
                let cover = &mut self.cover[row * self.width + column];
                *cover = (*cover).max((share * 255.0) as u8);
            }
        }
    }

    /// From 0 to 1.
    pub fn at(&self, column: usize, row: usize) -> f32 {
        f32::from(self.cover[row * self.width + column]) / 255.0
    }

    /// The column, row and length of each run of pixels that are mostly in the strip.
    pub fn runs(&self) -> Vec<[usize; 3]> {
        let mut runs = Vec::new();
        for (row, pixels) in self.cover.chunks(self.width).enumerate() {
            let mut column = 0;
            for run in pixels.chunk_by(|a, b| (*a > 127) == (*b > 127)) {
                runs.extend((run[0] > 127).then_some([column, row, run.len()]));
                column += run.len();
            }
        }
        runs
    }
}
