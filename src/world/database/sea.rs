//! The water that a database does not list.

use std::collections::BTreeMap;

use crate::world::vector::{self, Vector};
use crate::{Point, WORLD_EXTENT, World};

/// The game lists its water up to this many metres from the origin. Beyond lies open sea at height 0.
const MAP_EXTENT: usize = 3000;
/// Cover is sampled at each whole metre of the map.
const SAMPLES: usize = 2 * MAP_EXTENT + 1;
const WORDS: usize = SAMPLES.div_ceil(64);
/// Higher than any land or building. The interiors that hang above it hide nothing from the sky.
const SKY: f64 = 800.0;
/// Metres by which a face is widened, so that a sample on the edge between two does not miss both.
const OVERLAP: f64 = 0.01;

pub(super) fn beyond_the_map() -> impl Iterator<Item = [Point; 3]> {
    let (map, edge) = (MAP_EXTENT as f32, WORLD_EXTENT);
    [[-edge, -edge, edge, -map], [-edge, map, edge, edge], [-edge, -map, -map, map], [map, -map, edge, map]]
        .into_iter()
        .flat_map(rectangle)
}

/// Water at height 0 on the map, but for the square metres that have something over all four corners.
///
/// Water stops at the first solid below it, which spares a deep tunnel, but not one whose roof lies above 0.
pub(super) fn under_open_sky(world: &World) -> Vec<[Point; 3]> {
    let mut cover = Cover(vec![[0; WORDS]; SAMPLES]);
    for (face, _) in world.triangles() {
        cover.draw(face.map(vector::widen));
    }
    let mut water = Vec::new();
    // The runs of the row before, each with the row where it began. Equal runs of several rows make one rectangle.
    let mut growing = BTreeMap::new();
    for row in 0..SAMPLES {
        let runs = cover.open_runs(row).into_iter().map(|run| (run, growing.remove(&run).unwrap_or(row))).collect();
        for ([west, east], south) in std::mem::replace(&mut growing, runs) {
            water.extend(rectangle([west, south, east, row].map(|sample| sample as f32 - MAP_EXTENT as f32)));
        }
    }
    water
}

fn rectangle([west, south, east, north]: [f32; 4]) -> [[Point; 3]; 2] {
    let [a, b, c, d] = [(west, south), (east, south), (east, north), (west, north)].map(|(x, y)| Point::new(x, y, 0.0));
    [[a, b, c], [a, c, d]]
}

/// Rows from south to north, with a bit for each sample that has a face between it and the sky.
struct Cover(Vec<[u64; WORDS]>);

impl Cover {
    fn draw(&mut self, [a, b, c]: [Vector; 3]) {
        if a[2].min(b[2]).min(c[2]) > SKY {
            return;
        }
        // The outline of the part that is not under the sea.
        let (mut outline, mut count) = ([a; 4], 0);
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let crossing = ((from[2] < 0.0) != (to[2] < 0.0)).then(|| crossing(from, to, 2, 0.0));
            for corner in (from[2] >= 0.0).then_some(from).into_iter().chain(crossing) {
                outline[count] = corner;
                count += 1;
            }
        }
        let outline = &outline[..count];
        let (south, north) = range(outline.iter().map(|corner| corner[1]));
        for row in samples((south, north)) {
            let y = (row as f64 - MAP_EXTENT as f64).clamp(south, north);
            let edges = outline.iter().zip(outline.iter().cycle().skip(1));
            let met = edges.filter(|(from, to)| from[1] != to[1] && from[1].min(to[1]) <= y && y <= from[1].max(to[1]));
            let columns = samples(range(met.map(|(&from, &to)| crossing(from, to, 1, y)[0])));
            let mut column = columns.start;
            while column < columns.end {
                let width = (64 - column % 64).min(columns.end - column);
                self.0[row][column / 64] |= u64::MAX >> (64 - width) << (column % 64);
                column += width;
            }
        }
    }

    /// The west and east ends of each run of open squares between a row and the next.
    fn open_runs(&self, row: usize) -> Vec<[usize; 2]> {
        let Some([south, north]) = self.0.get(row..row + 2) else { return Vec::new() };
        let both = |word: usize| if word < WORDS { south[word] & north[word] } else { 0 };
        let (mut ends, mut was_open) = (Vec::new(), 0);
        for word in 0..WORDS {
            let on_the_map = u64::MAX >> (64 * (word + 1)).saturating_sub(SAMPLES - 1);
            let open = !(both(word) & (both(word) >> 1 | both(word + 1) << 63)) & on_the_map;
            let mut changes = open ^ (open << 1 | was_open);
            was_open = open >> 63;
            while changes != 0 {
                ends.push(64 * word + changes.trailing_zeros() as usize);
                changes &= changes - 1;
            }
        }
        ends.as_chunks().0.to_vec()
    }
}

/// The point of a segment that has `value` along `axis`.
fn crossing(from: Vector, to: Vector, axis: usize, value: f64) -> Vector {
    vector::add(from, vector::scale(vector::subtract(to, from), (value - from[axis]) / (to[axis] - from[axis])))
}

fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
}

/// The samples from one coordinate to another. The casts stop at 0.
fn samples((low, high): (f64, f64)) -> std::ops::Range<usize> {
    let origin = MAP_EXTENT as f64;
    (low + origin - OVERLAP).ceil() as usize..((high + origin + OVERLAP + 1.0) as usize).min(SAMPLES)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Area, Model};

    /// The square metres of the map that stay dry under a ramp between two corners.
    fn dry_under([west, south, low]: [f32; 3], [east, north, high]: [f32; 3]) -> f64 {
        let [a, b, c, d] = [[west, south, low], [east, south, high], [east, north, high], [west, north, low]];
        let (mut world, mut ramp) = (World::new(), Model::new());
        for face in [[a, b, c], [a, c, d]] {
            ramp.add_triangle(face.map(Point::from), Area::DEFAULT);
        }
        world.add(ramp).unwrap();
        let sizes = under_open_sky(&world).into_iter().map(|water| vector::normal(water.map(vector::widen))[2] / 2.0);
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
