//! A uniform grid over the discs of all worlds, kept as one sorted list. Detour's counterpart is `dtProximityGrid`.

use super::disc::Disc;
use crate::crowd::position::Position;
use crate::geometry::Vector;

/// The side of a cell, in metres. The world is then under 2^16 cells across.
const CELL: f64 = 2.0;

#[derive(Debug, Default)]
pub(super) struct Grid {
    /// The world, row and column of each disc, and the disc's index. Sorted.
    keys: Vec<(u64, u32)>,
    /// In the order of `keys`.
    positions: Vec<Position>,
    /// The largest radius of a disc.
    pub max_radius: f64,
}

fn cell(coordinate: f64) -> u16 {
    (coordinate / CELL + 32768.0) as u16
}

fn key(world: i32, row: u16, column: u16) -> u64 {
    u64::from(world as u32) << 32 | u64::from(row) << 16 | u64::from(column)
}

impl Grid {
    pub fn fill(&mut self, discs: &[Disc]) {
        // The last tick's order is nearly right, which makes sorting quick.
        if self.keys.len() != discs.len() {
            self.keys = (0..discs.len() as u32).map(|index| (0, index)).collect();
        }
        for (cell_key, index) in &mut self.keys {
            let Disc { position, world, .. } = discs[*index as usize];
            *cell_key = key(world, cell(position.plan.y), cell(position.plan.x));
        }
        self.keys.sort();
        self.positions.clear();
        self.positions.extend(self.keys.iter().map(|&(_, index)| discs[index as usize].position));
        self.max_radius = discs.iter().map(|disc| disc.radius).fold(0.0, f64::max);
    }

    /// Calls `visit` with the index and position of each disc whose centre lies in a rectangle, and of some near it.
    #[inline]
    pub fn visit(&self, world: i32, [low, high]: [Vector; 2], mut visit: impl FnMut(usize, Position)) {
        let mut next = 0;
        for row in cell(low.y)..=cell(high.y) {
            let [first, last] = [low.x, high.x].map(|x| key(world, row, cell(x)));
            next += self.keys[next..].partition_point(|entry| entry.0 < first);
            while let Some(&(_, index)) = self.keys.get(next).filter(|entry| entry.0 <= last) {
                visit(index as usize, self.positions[next]);
                next += 1;
            }
        }
    }
}

/// The corners of the square that holds a circle.
pub(super) fn square(centre: Vector, radius: f64) -> [Vector; 2] {
    [-radius, radius].map(|offset| centre + Vector::new(offset, offset))
}
