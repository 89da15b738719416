//! A seeded Detour mesh whose connectivity is known by construction.

use a3dnav::detour::Tile;

use super::Rng;
use super::detour::tile;

/// Squares of a warped grid on two sloping storeys, each as two triangles or missing.
pub struct Maze {
    /// By row and column. A corner on a tile's border is displaced only along that border.
    corners: Vec<Vec<[f32; 2]>>,
    /// By storey, row and column.
    open: [Vec<Vec<bool>>; 2],
}

impl Maze {
    const SIDE: usize = 24;
    const TILE: usize = 6;

    pub fn new(rng: &mut Rng, origin: [f64; 2], spacing: f64, warp: f64) -> Self {
        let mut place = |axis: usize, index: usize| {
            let moved = if index.is_multiple_of(Self::TILE) { 0.0 } else { rng.within(-warp..warp) };
            (origin[axis] + (index as f64 + moved) * spacing) as f32
        };
        let corners =
            (0..=Self::SIDE).map(|y| (0..=Self::SIDE).map(|x| [place(0, x), place(1, y)]).collect()).collect();
        let open =
            [(); 2].map(|()| (0..Self::SIDE).map(|_| (0..Self::SIDE).map(|_| rng.chance(0.66)).collect()).collect());
        Self { corners, open }
    }

    pub fn squares(&self) -> impl Iterator<Item = [usize; 3]> {
        let all = (0..2 * Self::SIDE * Self::SIDE).map(|it| [it % 2, it / 2 / Self::SIDE, it / 2 % Self::SIDE]);
        all.filter(|&[storey, y, x]| self.open[storey][y][x])
    }

    pub fn triangles(&self, [storey, y, x]: [usize; 3]) -> [Vec<[f32; 3]>; 2] {
        let [a, b, c, d] = [(y, x), (y, x + 1), (y + 1, x + 1), (y + 1, x)].map(|(y, x)| {
            let [east, north] = self.corners[y][x];
            [east, north, 4.0 * storey as f32 + 0.3 * x as f32 + 0.2 * (y % 2) as f32]
        });
        [vec![a, b, c], vec![a, c, d]]
    }

    pub fn tiles(&self) -> Vec<Tile> {
        let count = Self::SIDE / Self::TILE;
        let tiles = (0..count * count).map(|number| {
            let (row, column) = (number / count, number % count);
            let [[west, south], [east, north]] =
                [0, 1].map(|far| self.corners[(row + far) * Self::TILE][(column + far) * Self::TILE]);
            let within = self.squares().filter(|[_, y, x]| (y / Self::TILE, x / Self::TILE) == (row, column));
            let outlines: Vec<_> = within.flat_map(|square| self.triangles(square)).collect();
            // Detour's rows run southwards.
            tile([column as i32, -(row as i32)], [west, south, east, north], &outlines)
        });
        tiles.collect()
    }

    pub fn centre(&self, square: [usize; 3]) -> [f32; 3] {
        let [triangle, _] = self.triangles(square);
        [0, 1, 2].map(|axis| triangle.iter().map(|corner| corner[axis]).sum::<f32>() / 3.0)
    }

    pub fn flood(&self, start: [usize; 3]) -> Vec<[usize; 3]> {
        let (mut found, mut next) = (vec![start], 0);
        while let Some(&[storey, y, x]) = found.get(next) {
            next += 1;
            for (y, x) in [(y + 1, x), (y.wrapping_sub(1), x), (y, x + 1), (y, x.wrapping_sub(1))] {
                if y.max(x) < Self::SIDE && self.open[storey][y][x] && !found.contains(&[storey, y, x]) {
                    found.push([storey, y, x]);
                }
            }
        }
        found
    }
}
