//! Blocks the squares of each span where a wall, a ceiling or deep water obstructs the walker. Recast gets this effect
//! by rasterising unwalkable spans, and then from `rcFilterWalkableLowHeightSpans`.
//!
//! Blocking faces are scan-converted against the existing spans, and never stored by cell. Most are over no span, or
//! too high or too low to affect one, and a coarse occupancy grid rejects them without scan conversion.

use super::faces::{PlacedFace, TileFaces, Underside};
use super::heightfield::{Heightfield, SpanStrip};
use super::plane::{FacePlane, height_range};
use super::storeys::Storeys;
use super::undersides::UndersideMap;
use super::water::DeepWater;
use crate::bake::config::Config;
use crate::bake::grid::{CellMask, STRIP_CELLS, Slot, SquareMask, cell_indices, cell_mask};
use crate::geometry::{Rect, Xy};

/// The base-2 logarithm of a band's height in height units. A band is a quarter of a metre high.
const BAND_SHIFT: i32 = 6;

/// A mask of the bands from one height to another. Bit n represents every band whose index is n modulo 64.
fn bands(low: i32, high: i32) -> u64 {
    let (first, last) = (low >> BAND_SHIFT, high >> BAND_SHIFT);
    if last - first >= 63 { u64::MAX } else { ((2_u64 << (last - first)) - 1).rotate_left(first as u32) }
}

/// For each bucket of 4 x 4 cells, the height bands in which a face could affect one of the bucket's spans.
struct Occupancy {
    /// The first cell of the first bucket.
    first: Xy,
    width: i32,
    buckets: Vec<u64>,
}

impl Occupancy {
    fn new(heightfield: &Heightfield, water: &[DeepWater], config: &Config) -> Self {
        let Rect { min, max } = config.grid.cells;
        let (first, last) = (Slot::holding(min).cell(0), Slot::holding(max).cell(STRIP_CELLS - 1));
        let mut occupancy = Self { first, width: (last.x + 1 - first.x) >> 2, buckets: Vec::new() };
        occupancy.buckets.resize(occupancy.bucket(last) + 1, 0);
        for (number, strip) in heightfield.strips.iter().enumerate() {
            let level =
                water.get(number).filter(|water| !water.squares.is_empty()).map_or(i32::MIN, |water| water.level);
            let bands = bands(strip.low + config.walkable_climb, level.max(strip.high + config.walkable_height));
            let west = occupancy.bucket(strip.slot.cell(0));
            for (index, bucket) in occupancy.buckets[west..][..STRIP_CELLS / 4].iter_mut().enumerate() {
                *bucket |= if (strip.cells >> (16 * index)) as u16 != 0 { bands } else { 0 };
            }
        }
        occupancy
    }

    #[inline]
    fn bucket(&self, cell: Xy) -> usize {
        (((cell.y >> 2) - (self.first.y >> 2)) * self.width + ((cell.x - self.first.x) >> 2)) as usize
    }

    #[inline]
    fn meets(&self, cells: Rect, bands: u64) -> bool {
        (cells.min.y >> 2..=cells.max.y >> 2).any(|row| {
            let [west, east] = [cells.min.x, cells.max.x].map(|x| self.bucket(Xy::new(x, 4 * row)));
            self.buckets[west..=east].iter().any(|bucket| bucket & bands != 0)
        })
    }
}

/// Sets the blocked squares of every strip. Deep water blocks a square unless a face lies between the span and the
/// water's surface.
pub(crate) fn block_obstructed_squares(
    heightfield: &mut Heightfield,
    storeys: &Storeys,
    water: &mut [DeepWater],
    faces: &TileFaces,
    undersides: &mut UndersideMap,
    config: &Config,
) {
    let (grid, mut occupancy) = (&config.grid, None);
    let highest_water = water.iter().filter(|water| !water.squares.is_empty()).map(|water| water.level).max();
    undersides.reset();
    for face in &faces.blocking {
        let [low, high] = height_range(&face.corners);
        // Lower and upper bounds on the height of the bottom of the face, or of its solid.
        let (lowest, highest_bottom) = match face.underside {
            Underside::None => (low, high),
            Underside::Level(lowest) => (lowest, lowest),
            Underside::Sloped { lowest, .. } => (lowest, high),
        };
        let Some(scan) = face.scan(grid) else { continue };
        if !occupancy
            .get_or_insert_with(|| Occupancy::new(heightfield, water, config))
            .meets(scan.cells, bands(lowest, high))
        {
            continue;
        }
        undersides.prepare(face, faces, grid);
        let obstruction = Obstruction { face, plane: FacePlane::new(face.corners), undersides, config };
        // A face under water may shelter a span at any depth below.
        let is_submerged = highest_water.is_some_and(|level| lowest < level);
        let heights =
            [if is_submerged { i32::MIN } else { lowest - config.walkable_height }, high - config.walkable_climb];
        scan.run::<false>(|coverage| {
            storeys.within(grid.index(coverage.slot), heights).for_each(|number| {
                let strip = &mut heightfield.strips[number];
                let water = water.get_mut(number).filter(|water| !(water.squares & coverage.touched).is_empty());
                let level = water.as_ref().map_or(i32::MIN, |water| water.level);
                if high <= strip.low + config.walkable_climb || lowest >= level.max(strip.high + config.walkable_height)
                {
                    return;
                }
                let cells = (coverage.touched & !strip.blocked).cells() & strip.cells;
                let lowest_ground = strip.low - if strip.foot.is_empty() { 0 } else { config.walkable_climb };
                if low > strip.high + config.walkable_climb && highest_bottom < lowest_ground + config.walkable_height {
                    strip.blocked |= coverage.touched & SquareMask::of(cells);
                    return;
                }
                let sheltered = obstruction.block_cells(strip, coverage.touched, cells, level);
                if let Some(water) = water {
                    water.squares &= !sheltered;
                }
            });
        });
    }
    for (strip, water) in heightfield.strips.iter_mut().zip(water) {
        strip.blocked |= water.squares;
    }
}

/// A blocking face, whose underside has been prepared.
struct Obstruction<'a> {
    face: &'a PlacedFace,
    plane: FacePlane,
    undersides: &'a UndersideMap,
    config: &'a Config,
}

impl Obstruction<'_> {
    /// Blocks the `touched` squares of some cells where the face lies between a walker's step and its head. Returns the
    /// squares that the face shelters from water at `level`.
    #[inline]
    fn block_cells(&self, strip: &mut SpanStrip, touched: SquareMask, cells: CellMask, level: i32) -> SquareMask {
        let Self { face, plane, undersides, config } = self;
        let mut sheltered = SquareMask::NONE;
        for index in cell_indices(cells) {
            let (cell, z) = (strip.slot.cell(index), strip.z[index]);
            let (step, head) = (z + config.walkable_climb, z + config.walkable_height);
            if plane.high <= step {
                continue;
            }
            let [own_bottom, top] = plane.range(cell, touched);
            if top <= step {
                continue;
            }
            // A slope is followed square by square, or its wall would be a staircase of whole cells.
            let mut squares = touched & SquareMask::of(cell_mask(index));
            if own_bottom <= step {
                squares &= plane.squares_above(cell, step);
            }
            let bottom = undersides.bottom(face, &config.grid, strip.slot, index, own_bottom);
            if bottom < level {
                sheltered |= squares;
            }
            if bottom >= head {
                continue;
            }
            if top >= head && matches!(face.underside, Underside::None) {
                squares &= plane.squares_below(cell, head);
            }
            if bottom >= head - i32::from(strip.foot_drop[index]) {
                squares &= !strip.foot;
            }
            strip.blocked |= squares;
        }
        sheltered
    }
}
