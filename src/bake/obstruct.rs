//! Shuts the squares of each floor where a wall, a ceiling or deep water is in the walker's way.
//!
//! These faces are never stored by cell. Most are over no floor, or too high or too low to matter to it, and are
//! dismissed whole.

use super::faces::{Faces, Underside};
use super::grid::Slot;
use super::plane::{Plane, height_range};
use super::raster::Raster;
use super::rules::Rules;
use super::squares::{STRIP, Squares, cell, members};
use super::undersides::UndersideMap;
use super::water::DeepWater;
use crate::geometry::{Rect, Xy};

/// A band is 2 to this power height units high: a quarter of a metre.
const BAND_SHIFT: i32 = 6;

/// The bands from one height to another. Bit n stands for band n and every 64th from it.
fn bands(low: i32, high: i32) -> u64 {
    let (first, last) = (low >> BAND_SHIFT, high >> BAND_SHIFT);
    if last - first >= 63 { u64::MAX } else { ((2_u64 << (last - first)) - 1).rotate_left(first as u32) }
}

/// For each patch of 4 x 4 cells, the bands in which something would matter to one of its floors.
struct Occupancy {
    /// The first cell of the first patch.
    first: Xy,
    width: i32,
    patches: Vec<u64>,
}

impl Occupancy {
    fn new(raster: &Raster, water: &[DeepWater], rules: &Rules) -> Self {
        let Rect { min, max } = rules.grid.cells;
        let (first, last) = (Slot::holding(min).cell(0), Slot::holding(max).cell(STRIP - 1));
        let mut occupancy = Self { first, width: (last.x + 1 - first.x) >> 2, patches: Vec::new() };
        occupancy.patches.resize(occupancy.patch(last) + 1, 0);
        for (number, strip) in raster.strips.iter().enumerate() {
            let level =
                water.get(number).filter(|water| !water.squares.is_empty()).map_or(i32::MIN, |water| water.level);
            let bands = bands(strip.low + rules.step, level.max(strip.high + rules.height));
            let west = occupancy.patch(strip.slot.cell(0));
            for (index, patch) in occupancy.patches[west..][..STRIP / 4].iter_mut().enumerate() {
                *patch |= if (strip.cells >> (16 * index)) as u16 != 0 { bands } else { 0 };
            }
        }
        occupancy
    }

    #[inline]
    fn patch(&self, cell: Xy) -> usize {
        (((cell.y >> 2) - (self.first.y >> 2)) * self.width + ((cell.x - self.first.x) >> 2)) as usize
    }

    #[inline]
    fn meets(&self, cells: Rect, bands: u64) -> bool {
        (cells.min.y >> 2..=cells.max.y >> 2).any(|row| {
            let [west, east] = [cells.min.x, cells.max.x].map(|x| self.patch(Xy::new(x, 4 * row)));
            self.patches[west..=east].iter().any(|patch| patch & bands != 0)
        })
    }
}

pub(super) fn apply(
    raster: &mut Raster,
    water: &mut [DeepWater],
    faces: &Faces,
    undersides: &mut UndersideMap,
    rules: &Rules,
) {
    let (grid, mut occupancy) = (&rules.grid, None);
    undersides.forget();
    for face in &faces.obstacles {
        let [low, high] = height_range(&face.corners);
        // The lowest that it reaches anywhere, and everywhere.
        let (lowest, reaches) = match face.underside {
            Underside::None => (low, high),
            Underside::Level(lowest) => (lowest, lowest),
            Underside::Faces(_, lowest) => (lowest, high),
        };
        let Some(scan) = face.scan(grid) else { continue };
        if !occupancy.get_or_insert_with(|| Occupancy::new(raster, water, rules)).meets(scan.cells, bands(lowest, high))
        {
            continue;
        }
        let plane = Plane::new(face.corners);
        undersides.prepare(face, faces, grid);
        scan.run::<false>(|piece| {
            raster.change_slot(grid.index(piece.slot), |number, strip| {
                let water = water.get_mut(number).filter(|water| !(water.squares & piece.touched).is_empty());
                let level = water.as_ref().map_or(i32::MIN, |water| water.level);
                if high <= strip.low + rules.step || lowest >= level.max(strip.high + rules.height) {
                    return;
                }
                let cells = (piece.touched & !strip.blocked).cells() & strip.cells;
                let (mut blocked, mut sheltered) = (cells, 0);
                if low <= strip.high + rules.step || reaches >= strip.low + rules.height {
                    blocked = 0;
                    for index in members(cells).filter(|&index| high > strip.z[index] + rules.step) {
                        let [bottom, top] = plane.range(piece.slot.cell(index), piece.touched);
                        let bottom = undersides.bottom(face, grid, piece.slot, index, bottom);
                        if top > strip.z[index] + rules.step && bottom < strip.z[index] + rules.height {
                            blocked |= cell(index);
                        } else if top > strip.z[index] + rules.step && bottom < level {
                            sheltered |= cell(index);
                        }
                    }
                }
                strip.blocked |= piece.touched & Squares::of(blocked);
                if let Some(water) = water {
                    water.squares &= !(piece.touched & Squares::of(sheltered));
                }
            });
        });
    }
    for (strip, water) in raster.strips.iter_mut().zip(water) {
        strip.blocked |= water.squares;
    }
}
