//! The squares that a triangle touches in plan, a strip at a time.

use super::grid::{Grid, Slot};
use super::squares::{SQUARES, Squares};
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

/// For each of the four lines of a row, the first square of an interval and the one after its last.
#[derive(Clone, Copy)]
struct Intervals {
    starts: [i32; 4],
    ends: [i32; 4],
}

impl Intervals {
    const EMPTY: Self = Self { starts: [1 << 29; 4], ends: [-1 << 29; 4] };

    #[inline]
    fn in_block(&self, block: i32) -> Squares {
        const FROM: [u64; 65] = {
            let (mut masks, mut bit) = ([0; 65], 0);
            while bit < 64 {
                masks[bit] = !0 << bit;
                bit += 1;
            }
            masks
        };
        let from = |x: i32| FROM[(x - 64 * block).clamp(0, 64) as usize];
        Squares(std::array::from_fn(|line| from(self.starts[line]) & !from(self.ends[line])))
    }
}

/// What a triangle has of one slot.
pub(super) struct Piece {
    pub slot: Slot,
    /// Never empty.
    pub touched: Squares,
    /// The squares whose centres it holds, if they were asked for.
    pub covered: Squares,
}

/// A triangle in squares from the tile's origin, of which some part may lie on the grid.
#[derive(Clone, Copy)]
pub(super) struct Scan {
    corners: [Vector; 3],
    /// The first and last line of squares, on the grid or not.
    lines: [i32; 2],
    /// The cells of the grid that its rectangle touches.
    pub cells: Rect,
}

impl Scan {
    /// None when the triangle is clear of the grid.
    #[inline]
    pub fn new(corners @ [a, b, c]: [Vector; 3], grid: &Grid) -> Option<Self> {
        let lines = squares(min(a.y, min(b.y, c.y)), max(a.y, max(b.y, c.y)));
        let columns = squares(min(a.x, min(b.x, c.x)), max(a.x, max(b.x, c.x)));
        let cells = Rect { min: Xy::new(columns[0] >> 2, lines[0] >> 2), max: Xy::new(columns[1] >> 2, lines[1] >> 2) };
        cells.meets(grid.cells).then(|| Self { corners, lines, cells: cells.intersection(grid.cells) })
    }

    /// Calls `emit` with each piece. Only with `COVER` are the covered squares found.
    #[inline]
    pub fn run<const COVER: bool>(&self, mut emit: impl FnMut(Piece)) {
        let order = |a: Vector, b: Vector| if a.y <= b.y { (a, b) } else { (b, a) };
        let (a, b) = order(self.corners[0], self.corners[1]);
        let (b, c) = order(b, self.corners[2]);
        let (a, b) = order(a, b);
        let slants = [c - a, b - a, c - b].map(|edge| if edge.y > 1e-9 { edge.x / edge.y } else { 0.0 });
        let section = |y: f64| {
            let long = a.x + (y - a.y) * slants[0];
            let short = if y < b.y { a.x + (y - a.y) * slants[1] } else { b.x + (y - b.y) * slants[2] };
            (min(long, short), max(long, short))
        };
        // The end lines also take what the slack kept out of the lines beyond them.
        let middle_line = nearest_integer(b.y - 0.5).clamp(self.lines[0], self.lines[1]);
        let first_line = self.cells.min.y * SQUARES;
        let mut south = if first_line <= self.lines[0] { (a.x, a.x) } else { section(first_line.into()) };
        let (west, east) = (self.cells.min.x * SQUARES, (self.cells.max.x + 1) * SQUARES);

        for row in self.cells.min.y..=self.cells.max.y {
            let (mut touched, mut covered) = (Intervals::EMPTY, Intervals::EMPTY);
            let (mut least, mut most) = (east, west);
            for line in (row * SQUARES).max(self.lines[0])..(row * SQUARES + SQUARES).min(self.lines[1] + 1) {
                let north = if line == self.lines[1] { (c.x, c.x) } else { section(f64::from(line + 1)) };
                let (mut low, mut high) = (min(south.0, north.0), max(south.1, north.1));
                if line == middle_line {
                    (low, high) = (min(low, b.x), max(high, b.x));
                }
                let ([first, last], number) = (squares(low, high), (line & 3) as usize);
                let (start, end) = (first.max(west), (last + 1).min(east));
                (touched.starts[number], touched.ends[number]) = (start, end);
                (least, most, south) = (least.min(start), most.max(end), north);
                let centre = f64::from(line) + 0.5;
                if COVER && a.y <= centre && centre <= c.y {
                    let (low, high) = section(centre);
                    covered.starts[number] = nearest_integer(low - SLACK).max(start);
                    covered.ends[number] = nearest_integer(high + SLACK).min(end);
                }
            }
            let inner = if COVER { &covered } else { &touched };
            let inner =
                inner.starts.into_iter().fold(west, i32::max)..=inner.ends.into_iter().fold(east, i32::min) - 64;
            for block in least >> 6..(most + 63) >> 6 {
                let slot = Slot { row, block };
                if inner.contains(&(64 * block)) {
                    emit(Piece { slot, touched: Squares::ALL, covered: Squares::ALL });
                    continue;
                }
                let touched = touched.in_block(block);
                if !touched.is_empty() {
                    emit(Piece { slot, touched, covered: if COVER { covered.in_block(block) } else { touched } });
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For each square of 200 x 32, whether it is touched and whether it is covered.
    fn marks(corners: [[f64; 2]; 3]) -> impl Fn(i32, i32) -> [bool; 2] {
        let mut pieces = Vec::new();
        Scan::new(corners.map(|[x, y]| Vector::new(x, y)), &Grid::new(5))
            .unwrap()
            .run::<true>(|piece| pieces.push(piece));
        move |x, y| {
            let piece = pieces.iter().find(|piece| piece.slot == Slot::holding(Xy::new(x >> 2, y >> 2)));
            piece.map_or([false; 2], |piece| [piece.touched.holds(x, y), piece.covered.holds(x, y)])
        }
    }

    fn every_square() -> impl Iterator<Item = (i32, i32)> {
        (-20..180).flat_map(|x| (-8..24).map(move |y| (x, y)))
    }

    #[test]
    fn a_square_is_marked_just_when_the_triangle_enters_it() {
        let shapes = [
            [[-43.0, -11.3], [240.0, 7.7], [9.1, 35.2]],
            [[2.3, 2.4], [78.6, 19.1], [78.6, 19.1]],
            [[5.5, 3.3], [25.5, 4.4], [14.2, 6.6]],
        ];
        for corners in shapes {
            let (marks, [a, b, c]) = (marks(corners), corners.map(|[x, y]| Vector::new(x, y)));
            for (x, y) in every_square() {
                let centre = Vector::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
                let sides = [(a, b), (b, c), (c, a)];
                let is_inside = sides.iter().all(|&(from, to)| (to - from).cross(centre - from) > 0.0);
                let distance =
                    sides.iter().map(|&(from, to)| centre.distance_squared_to(from, to).sqrt()).fold(9.0, f64::min);
                let [is_touched, is_covered] = marks(x, y);
                if is_inside || !(0.47..0.71).contains(&distance) {
                    assert_eq!(is_touched, is_inside || distance < 0.47, "square ({x}, {y}) of {corners:?}");
                }
                assert!(is_covered == is_inside || distance <= SLACK, "square ({x}, {y}) of {corners:?}");
            }
        }
    }

    #[test]
    fn a_wall_along_a_grid_line_takes_one_whole_line_of_squares() {
        let marks = marks([[0.0, 7.995], [96.0, 8.005], [96.0, 8.005]]);
        for (x, y) in every_square() {
            assert_eq!(marks(x, y)[0], y == 8 && (0..96).contains(&x), "square ({x}, {y})");
        }
    }
}
