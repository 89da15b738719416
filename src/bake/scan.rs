//! The cells that a triangle touches in plan, and the squares that it touches in each.

use std::ops::Range;

use super::mask::{FULL, Mask, SQUARES};
use crate::geometry::{Rect, Vector, Xy, max, min};

/// Geometry that enters a square by less than this much of it, a millimetre by default, stays out of it. A wall built
/// on a line of the grid would otherwise take a square on the whim of rounding.
pub(super) const SLACK: f64 = 0.02;

/// The first and last square of an interval. There is at least one.
#[inline]
fn squares(low: f64, high: f64) -> [i32; 2] {
    let first = nearest_integer(low + (SLACK - 0.5));
    [first, nearest_integer(high - (SLACK + 0.5)).max(first)]
}

/// Rounds a value within 2^31 of zero, halves to even. The sum has no bits left for a fraction, so IEEE 754 does the
/// rounding, and several times faster than a cast that must saturate.
#[inline]
pub(super) fn nearest_integer(value: f64) -> i32 {
    (value + (3_u64 << 51) as f64).to_bits() as i32
}

/// A triangle in squares from the grid's corner, of which some part may lie on the grid.
#[derive(Clone, Copy)]
pub(super) struct Scan {
    /// From south to north.
    corners: [Vector; 3],
    /// The first and last row of squares, on the grid or not.
    rows: [i32; 2],
    /// The cells of the grid that its rectangle touches.
    pub cells: Rect,
}

impl Scan {
    /// None when the triangle is clear of a grid that is `side` cells wide.
    #[inline]
    pub fn new([a, b, c]: [Vector; 3], side: i32) -> Option<Self> {
        let rows = squares(min(a.y, min(b.y, c.y)), max(a.y, max(b.y, c.y)));
        let columns = squares(min(a.x, min(b.x, c.x)), max(a.x, max(b.x, c.x)));
        let cells = Rect { min: Xy::new(columns[0] >> 2, rows[0] >> 2), max: Xy::new(columns[1] >> 2, rows[1] >> 2) };
        let grid = Rect { min: Xy::new(0, 0), max: Xy::new(side - 1, side - 1) };
        cells.meets(grid).then(|| {
            let order = |a: Vector, b: Vector| if a.y <= b.y { (a, b) } else { (b, a) };
            let (a, b) = order(a, b);
            let (b, c) = order(b, c);
            let (a, b) = order(a, b);
            Self { corners: [a, b, c], rows, cells: cells.intersection(grid) }
        })
    }

    /// Calls `emit` with a row, some of its columns, and the squares touched in each of those cells.
    #[inline]
    pub fn run(&self, mut emit: impl FnMut(i32, Range<i32>, Mask)) {
        let [a, b, c] = self.corners;
        let slants = [c - a, b - a, c - b].map(|edge| if edge.y > 1e-9 { edge.x / edge.y } else { 0.0 });
        let section = |y: f64| {
            let long = a.x + (y - a.y) * slants[0];
            let short = if y < b.y { a.x + (y - a.y) * slants[1] } else { b.x + (y - b.y) * slants[2] };
            (min(long, short), max(long, short))
        };
        // The end rows also take what the slack kept out of the rows beyond them.
        let middle_row = nearest_integer(b.y - 0.5).clamp(self.rows[0], self.rows[1]);
        let first_line = self.cells.min.y * SQUARES;
        let mut south = if first_line <= self.rows[0] { (a.x, a.x) } else { section(first_line.into()) };

        for row in self.cells.min.y..=self.cells.max.y {
            // For each line of squares, the first that is touched and the one after the last.
            let (mut starts, mut ends) = ([1 << 29; 4], [-1 << 29; 4]);
            for line in (row * SQUARES).max(self.rows[0])..(row * SQUARES + SQUARES).min(self.rows[1] + 1) {
                let north = if line == self.rows[1] { (c.x, c.x) } else { section(f64::from(line + 1)) };
                let (mut low, mut high) = (min(south.0, north.0), max(south.1, north.1));
                if line == middle_row {
                    (low, high) = (min(low, b.x), max(high, b.x));
                }
                let [first, last] = squares(low, high);
                (starts[(line & 3) as usize], ends[(line & 3) as usize]) = (first, last + 1);
                south = north;
            }
            let least = |values: [i32; 4]| values[0].min(values[1]).min(values[2].min(values[3]));
            let most = |values: [i32; 4]| values[0].max(values[1]).max(values[2].max(values[3]));
            let end = ((most(ends) + 3) >> 2).min(self.cells.max.x + 1);
            let (full_start, full_end) = ((most(starts) + 3) >> 2, (least(ends) >> 2).min(end));
            let mut column = (least(starts) >> 2).max(self.cells.min.x);
            while column < end {
                let (next, mask) = if (full_start..full_end).contains(&column) {
                    (full_end, FULL)
                } else {
                    let before = |x: i32| (1 << (x - column * SQUARES).clamp(0, SQUARES)) - 1;
                    let line = |line: usize| (before(ends[line]) & !before(starts[line])) << (4 * line);
                    (column + 1, line(0) | line(1) | line(2) | line(3))
                };
                if mask != 0 {
                    emit(row, column..next, mask);
                }
                column = next;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn masks(corners: [[f64; 2]; 3]) -> [[Mask; 8]; 8] {
        let mut grid = [[0; 8]; 8];
        let scan = Scan::new(corners.map(|[x, y]| Vector::new(x, y)), 8).unwrap();
        scan.run(|row, columns, mask| columns.for_each(|column| grid[row as usize][column as usize] |= mask));
        grid
    }

    #[test]
    fn a_square_is_marked_just_when_the_triangle_enters_it() {
        let shapes = [
            [[-3.0, -1.3], [40.0, 7.7], [9.1, 35.2]],
            [[2.3, 2.4], [28.6, 19.1], [28.6, 19.1]],
            [[5.5, 3.3], [25.5, 4.4], [14.2, 6.6]],
        ];
        for corners in shapes {
            let grid = masks(corners);
            let [a, b, c] = corners.map(|[x, y]| Vector::new(x, y));
            for (x, y) in (0..32).flat_map(|x| (0..32).map(move |y| (x, y))) {
                let centre = Vector::new(x as f64 + 0.5, y as f64 + 0.5);
                let sides = [(a, b), (b, c), (c, a)];
                let is_inside = sides.iter().all(|&(from, to)| (to - from).cross(centre - from) > 0.0);
                let distance =
                    sides.iter().map(|&(from, to)| centre.distance_squared_to(from, to).sqrt()).fold(9.0, f64::min);
                let is_marked = grid[y / 4][x / 4] >> (y % 4 * 4 + x % 4) & 1 == 1;
                if is_inside || !(0.47..0.71).contains(&distance) {
                    assert_eq!(is_marked, is_inside || distance < 0.47, "square ({x}, {y}) of {corners:?}");
                }
            }
        }
    }

    #[test]
    fn a_wall_along_a_grid_line_takes_one_whole_row_of_squares() {
        let mut expected = [[0; 8]; 8];
        expected[2] = [0x000F; 8];
        assert_eq!(masks([[0.0, 7.995], [32.0, 8.005], [32.0, 8.005]]), expected);
    }
}
