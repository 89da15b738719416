//! The sea that a database does not list: all of it beyond the map, and for a `.cadb` the sea within the map too.
//!
//! Within the map, faces above sea level are scan-converted into a bit mask with a sample at each whole metre. The
//! squares that stay open to the sky are merged into rectangles of water.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::geometry::{Point, Vector3, WORLD_EXTENT};
use crate::import::footprint::{Footprint, around_both};
use crate::world::World;

/// The game lists its water up to this many metres from the origin. Beyond lies open sea at height 0.
const MAP_EXTENT: usize = 3000;
/// Metres across the map.
const WIDTH: usize = 2 * MAP_EXTENT;
/// The side of a block in metres. Water is built block by block, so a changed roof changes no water in other blocks.
const BLOCK: usize = u64::BITS as usize;
/// Metres; higher than any land or building. Faces above this height belong to interiors, and are not roofs.
const SKY: f64 = 800.0;
/// Metres by which a face is widened, so that a sample on the edge between two faces does not miss both.
const OVERLAP: f64 = 0.01;

pub(super) fn beyond_the_map() -> impl Iterator<Item = [Point; 3]> {
    let (map, edge) = (MAP_EXTENT as f32, WORLD_EXTENT);
    [[-edge, -edge, edge, -map], [-edge, map, edge, edge], [-edge, -map, -map, map], [map, -map, edge, map]]
        .into_iter()
        .flat_map(rectangle)
}

/// The columns and the rows of the blocks that a rectangle meets.
fn blocks([west, south, east, north]: Footprint) -> [Range<usize>; 2] {
    let in_blocks = |at: f32| (f64::from(at) + MAP_EXTENT as f64) / BLOCK as f64;
    // A negative number saturates to 0 when it is cast.
    [(west, east), (south, north)].map(|(low, high)| {
        let end = ((in_blocks(high) + 1.0) as usize).min(WIDTH.div_ceil(BLOCK));
        (in_blocks(low) as usize).min(end)..end
    })
}

/// Widens a rectangle to the whole blocks that it meets. The result contains every face that affects the sea in the
/// rectangle, and all the sea that a face in the rectangle affects.
pub(super) fn widened_to_blocks(within: Footprint) -> Footprint {
    let [columns, rows] = blocks(within);
    if columns.is_empty() || rows.is_empty() {
        return within;
    }
    let edges = [columns.start, rows.start, columns.end, rows.end];
    around_both(within, edges.map(|block| (block * BLOCK) as f32 - MAP_EXTENT as f32))
}

/// Water at height 0 in the blocks that `within` meets, except for each square metre with a roof over all four corners.
///
/// Water reaches down only to the first solid, which keeps a deep tunnel dry. A tunnel whose roof lies above height 0
/// needs this test.
pub(super) fn under_open_sky(world: &World, within: Footprint) -> Vec<[Point; 3]> {
    let [columns, rows] = blocks(within);
    let mut roofs = RoofMask::new(&columns, &rows);
    for (face, _) in world.triangles() {
        roofs.rasterise(face.map(Vector3::from));
    }
    let mut water = Vec::new();
    for (first, column) in rows.flat_map(|row| columns.clone().map(move |column| (row * BLOCK, column))) {
        let end = WIDTH.min(first + BLOCK);
        // The previous row's runs of open squares, each with the row where it began. Equal runs in consecutive rows
        // make one rectangle.
        let (mut open_runs, mut was_open) = (BTreeMap::new(), 0);
        for row in first..=end {
            let open = if row < end { roofs.open_squares(row, column) } else { 0 };
            if std::mem::replace(&mut was_open, open) == open {
                continue;
            }
            let runs = runs(open).map(|run| (run, open_runs.remove(&run).unwrap_or(row))).collect();
            for (run, south) in std::mem::replace(&mut open_runs, runs) {
                let [west, east] = run.map(|square| column * BLOCK + square as usize);
                water.extend(rectangle([west, south, east, row].map(|sample| sample as f32 - MAP_EXTENT as f32)));
            }
        }
    }
    water
}

/// The start and the exclusive end of each run of one bits.
fn runs(bits: u64) -> impl Iterator<Item = [u32; 2]> {
    let mut changes = u128::from(bits) ^ u128::from(bits) << 1;
    std::iter::from_fn(move || {
        (changes != 0).then(|| {
            [(); 2].map(|()| {
                let at = changes.trailing_zeros();
                changes &= changes - 1;
                at
            })
        })
    })
}

fn rectangle([west, south, east, north]: [f32; 4]) -> [[Point; 3]; 2] {
    let [a, b, c, d] = [(west, south), (east, south), (east, north), (west, north)].map(|(x, y)| Point::new(x, y, 0.0));
    [[a, b, c], [a, c, d]]
}

/// A bit for each sample in a rectangle of the map, set if a face lies between sea level and the sky there.
struct RoofMask {
    /// The columns of samples. The first is at bit 0 of a word.
    columns: Range<usize>,
    rows: Range<usize>,
    words_per_row: usize,
    words: Vec<u64>,
}

impl RoofMask {
    /// An empty mask, with a sample at each corner of every square in these columns and rows of blocks.
    fn new(columns: &Range<usize>, rows: &Range<usize>) -> Self {
        let words_per_row = columns.len() + 1;
        let [columns, rows] = [columns, rows].map(|blocks| blocks.start * BLOCK..blocks.end * BLOCK + 1);
        Self { words: vec![0; words_per_row * rows.len()], words_per_row, columns, rows }
    }

    /// The index of the word that holds a sample.
    fn index(&self, row: usize, column: usize) -> usize {
        (row - self.rows.start) * self.words_per_row + (column - self.columns.start) / BLOCK
    }

    fn rasterise(&mut self, [a, b, c]: [Vector3; 3]) {
        if a.z.min(b.z).min(c.z) > SKY {
            return;
        }
        // Clip the triangle to the part that is not below sea level.
        let (mut clipped, mut count) = ([a; 4], 0);
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let crossing = ((from.z < 0.0) != (to.z < 0.0)).then(|| crossing(from, to, |point| point.z, 0.0));
            for corner in (from.z >= 0.0).then_some(from).into_iter().chain(crossing) {
                clipped[count] = corner;
                count += 1;
            }
        }
        let clipped = &clipped[..count];
        let (south, north) = range(clipped.iter().map(|corner| corner.y));
        for row in samples((south, north), &self.rows) {
            let y = (row as f64 - MAP_EXTENT as f64).clamp(south, north);
            let edges = clipped.iter().zip(clipped.iter().cycle().skip(1));
            let crossed = edges.filter(|(from, to)| from.y != to.y && from.y.min(to.y) <= y && y <= from.y.max(to.y));
            let columns =
                samples(range(crossed.map(|(&from, &to)| crossing(from, to, |point| point.y, y).x)), &self.columns);
            let mut column = columns.start;
            while column < columns.end {
                let (width, index) = ((BLOCK - column % BLOCK).min(columns.end - column), self.index(row, column));
                self.words[index] |= u64::MAX >> (BLOCK - width) << (column % BLOCK);
                column += width;
            }
        }
    }

    /// A bit for each square between `row` and the next row, in one column of blocks, set if the square is open to the
    /// sky.
    fn open_squares(&self, row: usize, block: usize) -> u64 {
        let [both, beyond] = [block, block + 1]
            .map(|block| self.words[self.index(row, block * BLOCK)] & self.words[self.index(row + 1, block * BLOCK)]);
        let on_the_map = u64::MAX >> (BLOCK * (block + 1)).saturating_sub(WIDTH);
        !(both & (both >> 1 | beyond << (BLOCK - 1))) & on_the_map
    }
}

/// The point of a segment at which `coordinate` equals `value`.
fn crossing(from: Vector3, to: Vector3, coordinate: impl Fn(Vector3) -> f64, value: f64) -> Vector3 {
    from + (to - from) * ((value - coordinate(from)) / (coordinate(to) - coordinate(from)))
}

fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
}

/// The indices within `limits` of the samples from `low` to `high` metres. A negative index saturates to 0.
fn samples((low, high): (f64, f64), limits: &Range<usize>) -> Range<usize> {
    let origin = MAP_EXTENT as f64;
    let (first, end) = ((low + origin - OVERLAP).ceil() as usize, (high + origin + OVERLAP + 1.0) as usize);
    first.max(limits.start)..end.min(limits.end)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::area::Area;
    use crate::import::footprint::EVERYWHERE;
    use crate::world::Model;

    /// The square metres of the map that stay dry under a ramp between two corners.
    fn dry_under([west, south, low]: [f32; 3], [east, north, high]: [f32; 3]) -> f64 {
        let [a, b, c, d] = [[west, south, low], [east, south, high], [east, north, high], [west, north, low]];
        let (mut world, mut ramp) = (World::new(), Model::new());
        for face in [[a, b, c], [a, c, d]] {
            ramp.add_triangle(face.map(Point::from), Area::DEFAULT);
        }
        world.add(ramp).unwrap();
        let sizes = under_open_sky(&world, EVERYWHERE)
            .into_iter()
            .map(|water| Vector3::normal_of(water.map(Vector3::from)).z / 2.0);
        6000.0 * 6000.0 - sizes.sum::<f64>()
    }

    #[test]
    fn only_the_squares_wholly_under_a_roof_stay_dry() {
        assert_eq!(dry_under([-100.0, 0.0, 5.0], [100.0, 10.0, 5.0]), 2000.0);
        assert_eq!(dry_under([-99.5, 0.5, 5.0], [99.5, 9.5, 5.0]), 198.0 * 8.0);
        assert_eq!(dry_under([2990.0, -3050.0, 5.0], [3100.0, -2995.0, 5.0]), 50.0);
    }

    #[test]
    fn neither_the_sea_bed_nor_an_interior_in_the_sky_is_a_roof() {
        assert_eq!(dry_under([0.0, 0.0, -6.0], [40.0, 10.0, 2.0]), 100.0);
        assert_eq!(dry_under([0.0, 0.0, -6.0], [40.0, 10.0, -1.0]), 0.0);
        assert_eq!(dry_under([0.0, 0.0, 1000.0], [40.0, 10.0, 1000.0]), 0.0);
    }
}
