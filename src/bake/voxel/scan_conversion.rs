//! Conservative scan conversion: finds the squares that a triangle touches in plan, as bit masks, a strip at a time.
//! Recast's counterpart is `rasterizeTri`, which clips the triangle to each cell.

use crate::bake::grid::{CELL_SQUARES, Grid, Slot, SquareMask};
use crate::geometry::{Rect, Vector, Xy, max, min};

/// Geometry must enter a square by this fraction of its width, a millimetre by default, to touch the square. Otherwise
/// rounding would decide which squares a wall on a grid line takes.
pub(super) const SLACK: f64 = 0.02;

/// The first and last square that an interval touches. An interval touches at least one.
#[inline]
fn squares(low: f64, high: f64) -> [i32; 2] {
    let first = nearest_integer(low + (SLACK - 0.5));
    [first, nearest_integer(high - (SLACK + 0.5)).max(first)]
}

/// Rounds a value within 2^31 of zero, halves to even. The sum has no bits left for a fraction, so IEEE 754 addition
/// does the rounding, several times faster than a saturating cast.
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

    /// The half-open range of blocks that all four intervals contain completely.
    #[inline]
    fn inner_blocks(&self) -> [i32; 2] {
        let ([a, b, c, d], [e, f, g, h]) = (self.starts, self.ends);
        [(a.max(b).max(c.max(d)) + 63) >> 6, e.min(f).min(g.min(h)) >> 6]
    }

    /// The intervals' squares within one block. `inner` is [`Intervals::inner_blocks`] of these intervals or of
    /// narrower ones.
    #[inline(always)]
    fn in_block(&self, block: i32, inner: [i32; 2]) -> SquareMask {
        const FROM: [u64; 65] = {
            let (mut masks, mut bit) = ([0; 65], 0);
            while bit < 64 {
                masks[bit] = !0 << bit;
                bit += 1;
            }
            masks
        };
        let line = |x: i32| FROM[(x - 64 * block).clamp(0, 64) as usize];
        let from = |[a, b, c, d]: [i32; 4]| SquareMask([line(a), line(b), line(c), line(d)]);
        let started = if block < inner[0] { from(self.starts) } else { SquareMask::ALL };
        if block < inner[1] { started } else { started & !from(self.ends) }
    }
}

/// The squares of a triangle within one slot.
pub(super) struct SlotCoverage {
    pub slot: Slot,
    /// The squares that the triangle touches. Never empty.
    pub touched: SquareMask,
    /// The squares whose centres the triangle covers. Equal to `touched` unless `COVER` was set.
    pub covered: SquareMask,
}

/// A triangle whose bounds meet the grid. Coordinates are in squares from the tile's origin.
#[derive(Clone, Copy)]
pub(super) struct ScanConverter {
    corners: [Vector; 3],
    /// The triangle's first and last line of squares, which may be off the grid.
    lines: [i32; 2],
    /// The cells of the grid that the triangle's bounds touch.
    pub cells: Rect,
}

impl ScanConverter {
    /// Returns `None` when the triangle's bounds miss the grid.
    #[inline]
    pub fn new(corners @ [a, b, c]: [Vector; 3], grid: &Grid) -> Option<Self> {
        let lines = squares(min(a.y, min(b.y, c.y)), max(a.y, max(b.y, c.y)));
        let columns = squares(min(a.x, min(b.x, c.x)), max(a.x, max(b.x, c.x)));
        let cells = Rect { min: Xy::new(columns[0] >> 2, lines[0] >> 2), max: Xy::new(columns[1] >> 2, lines[1] >> 2) };
        cells.meets(grid.cells).then(|| Self { corners, lines, cells: cells.intersection(grid.cells) })
    }

    /// Calls `emit` for each slot that the triangle touches. Covered squares are computed only if `COVER` is set.
    #[inline]
    pub fn run<const COVER: bool>(&self, mut emit: impl FnMut(SlotCoverage)) {
        let triangle = SortedTriangle::new(self.corners, self.lines);
        let bounds @ [west, east] = [self.cells.min.x * CELL_SQUARES, (self.cells.max.x + 1) * CELL_SQUARES];
        for row in self.cells.min.y..self.cells.max.y + 1 {
            let [touched, covered] = match triangle.edges_through(row) {
                Some(edges) => intervals_between(edges, row, bounds),
                None => triangle.line_by_line::<COVER>(row, bounds),
            };
            let inner = if COVER { covered.inner_blocks() } else { touched.inner_blocks() };
            let (least, most) =
                (touched.starts.into_iter().fold(east, i32::min), touched.ends.into_iter().fold(west, i32::max));
            for block in least >> 6..(most + 63) >> 6 {
                let touched = touched.in_block(block, inner);
                if !touched.is_empty() {
                    let covered = if COVER { covered.in_block(block, inner) } else { touched };
                    emit(SlotCoverage { slot: Slot { row, block }, touched, covered });
                }
            }
        }
    }
}

/// The line through one edge of a triangle.
#[derive(Clone, Copy)]
struct ScanEdge {
    from: Vector,
    /// The change in X for each unit of Y.
    slant: f64,
    /// The change in X from the first line of a row to each of its lines, in fixed point.
    offsets: [i32; 4],
}

impl ScanEdge {
    /// The fractional bits of a fixed-point coordinate in squares.
    const FRACTION: u32 = 14;
    /// At a greater slant, four lines could overflow, or return to the grid from an X clamped to [`ScanEdge::FAR`].
    const MAX_SLANT: f64 = 1024.0;
    const FAR: f64 = 16_384.0;

    #[inline]
    fn new(from: Vector, to: Vector) -> Self {
        let slant = if to.y - from.y > 1e-9 { (to.x - from.x) / (to.y - from.y) } else { 0.0 };
        let rate = Self::fixed(min(max(slant, -Self::MAX_SLANT), Self::MAX_SLANT));
        Self { from, slant, offsets: [0, rate, 2 * rate, 3 * rate] }
    }

    #[inline]
    fn at(&self, y: f64) -> f64 {
        self.from.x + (y - self.from.y) * self.slant
    }

    /// For each line of a row, the square in which the edge crosses the line's middle, after the edge is moved east by
    /// `shift`.
    #[inline(always)]
    fn crossings(&self, row: i32, shift: f64) -> [i32; 4] {
        let x = min(max(self.at(f64::from(row * CELL_SQUARES) + 0.5), -Self::FAR), Self::FAR);
        let (first, mut squares) = (Self::fixed(x + shift), self.offsets);
        squares.iter_mut().for_each(|offset| *offset = (first + *offset) >> Self::FRACTION);
        squares
    }

    #[inline]
    fn fixed(squares: f64) -> i32 {
        nearest_integer(squares * f64::from(1 << Self::FRACTION))
    }
}

/// The touched and covered intervals of a row that two edges cross completely. This fast path takes nearly all rows.
#[inline(always)]
fn intervals_between([left, right]: [&ScanEdge; 2], row: i32, [west, east]: [i32; 2]) -> [Intervals; 2] {
    let mut touched = Intervals {
        starts: left.crossings(row, SLACK - left.slant.abs() / 2.0),
        ends: right.crossings(row, right.slant.abs() / 2.0 - SLACK + 1.0),
    };
    let mut covered = Intervals { starts: left.crossings(row, 0.5 - SLACK), ends: right.crossings(row, 0.5 + SLACK) };
    for line in 0..4 {
        touched.ends[line] = touched.ends[line].max(touched.starts[line] + 1).min(east);
        touched.starts[line] = touched.starts[line].max(west);
        covered.ends[line] = covered.ends[line].min(east);
        covered.starts[line] = covered.starts[line].max(west);
    }
    [touched, covered]
}

struct SortedTriangle {
    /// Sorted from south to north.
    corners: [Vector; 3],
    /// The edges from the first corner to the last, from the first to the middle, and from the middle to the last.
    edges: [ScanEdge; 3],
    /// The line of squares of each corner. The first and last lines also take the tips that [`SLACK`] keeps out of the
    /// lines beyond.
    lines: [i32; 3],
}

impl SortedTriangle {
    #[inline]
    fn new(corners: [Vector; 3], [first, last]: [i32; 2]) -> Self {
        let order = |a: Vector, b: Vector| if a.y <= b.y { (a, b) } else { (b, a) };
        let (a, b) = order(corners[0], corners[1]);
        let (b, c) = order(b, corners[2]);
        let (a, b) = order(a, b);
        let lines = [first, nearest_integer(b.y - 0.5).clamp(first, last), last];
        Self { corners: [a, b, c], edges: [ScanEdge::new(a, c), ScanEdge::new(a, b), ScanEdge::new(b, c)], lines }
    }

    /// The western and eastern edges of a row. `None` if the row contains a corner or an edge exceeds
    /// [`ScanEdge::MAX_SLANT`].
    #[inline]
    fn edges_through(&self, row: i32) -> Option<[&ScanEdge; 2]> {
        let (first, middle, last) = (self.lines[0] >> 2, self.lines[1] >> 2, self.lines[2] >> 2);
        let (long, short) = (&self.edges[0], &self.edges[if row < middle { 1 } else { 2 }]);
        let has_no_corner = first < row && row != middle && row < last;
        (has_no_corner && max(long.slant.abs(), short.slant.abs()) <= ScanEdge::MAX_SLANT)
            .then_some(if (long.slant < short.slant) == (row < middle) { [long, short] } else { [short, long] })
    }

    /// The least and greatest X of the triangle at a Y.
    #[inline]
    fn section(&self, y: f64) -> (f64, f64) {
        let (long, short) = (self.edges[0].at(y), self.edges[if y < self.corners[1].y { 1 } else { 2 }].at(y));
        (min(long, short), max(long, short))
    }

    /// The touched and covered intervals of any row. This is the slow path.
    fn line_by_line<const COVER: bool>(&self, row: i32, [west, east]: [i32; 2]) -> [Intervals; 2] {
        let ([a, b, c], [first_line, middle_line, last_line]) = (self.corners, self.lines);
        let (mut touched, mut covered) = (Intervals::EMPTY, Intervals::EMPTY);
        let lines = (row * CELL_SQUARES).max(first_line)..(row * CELL_SQUARES + CELL_SQUARES).min(last_line + 1);
        let mut south = if lines.start == first_line { (a.x, a.x) } else { self.section(lines.start.into()) };
        for line in lines {
            let north = if line == last_line { (c.x, c.x) } else { self.section(f64::from(line + 1)) };
            let (mut low, mut high) = (min(south.0, north.0), max(south.1, north.1));
            if line == middle_line {
                (low, high) = (min(low, b.x), max(high, b.x));
            }
            let ([first, last], number) = (squares(low, high), (line & 3) as usize);
            let (start, end) = (first.max(west), (last + 1).min(east));
            (touched.starts[number], touched.ends[number], south) = (start, end, north);
            let centre = f64::from(line) + 0.5;
            if COVER && a.y <= centre && centre <= c.y {
                let (low, high) = self.section(centre);
                covered.starts[number] = nearest_integer(low - SLACK).max(start);
                covered.ends[number] = nearest_integer(high + SLACK).min(end);
            }
        }
        [touched, covered]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns a function that gives, for a square, whether the triangle touches it and whether the triangle covers it.
    fn marks(corners: [[f64; 2]; 3]) -> impl Fn(i32, i32) -> [bool; 2] {
        let mut coverages = Vec::new();
        ScanConverter::new(corners.map(|[x, y]| Vector::new(x, y)), &Grid::new(5))
            .unwrap()
            .run::<true>(|coverage| coverages.push(coverage));
        move |x, y| {
            let coverage = coverages.iter().find(|coverage| coverage.slot == Slot::holding(Xy::new(x >> 2, y >> 2)));
            coverage.map_or([false; 2], |coverage| [coverage.touched.holds(x, y), coverage.covered.holds(x, y)])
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
