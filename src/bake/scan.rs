//! The cells that one triangle touches, with the squares that it touches in each and its heights there.

use super::mask::{self, FULL, Mask, SQUARES};
use crate::geometry::Vector;

/// Geometry that enters a square by less than this much of it, a millimetre by default, stays out of it. A wall built
/// on a line of the grid would otherwise take a square on the whim of rounding.
const SLACK: f64 = 0.02;
/// A triangle that rises more than this many height units across a square is clipped to each cell at its edge. Its
/// plane would overstate its heights there, and the lintel of a door would reach the floor.
const STEEP: f64 = 24.0;

/// A corner in squares from the grid's corner, and height units.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub plan: Vector,
    pub z: f64,
}

/// What a triangle leaves in one cell.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub mask: Mask,
    pub bottom: i32,
    pub top: i32,
    /// The height at the cell's centre, or the nearest to it that the triangle has.
    pub centre: i32,
}

/// Rounds down a value known to lie within 2^30 of zero.
fn floor(value: f64) -> i32 {
    const BIAS: i32 = 1 << 30;
    (value + f64::from(BIAS)) as i32 - BIAS
}

fn round(value: f64) -> i32 {
    floor(value + 0.5)
}

/// The first and last square of an interval. There is at least one.
fn squares(low: f64, high: f64) -> [i32; 2] {
    let first = floor(low + SLACK);
    [first, floor(high - SLACK).max(first)]
}

/// The lesser, without the care for NaN that makes `f64::min` slow.
fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// Calls `emit` with the index and sample of every cell of a grid, `side` cells wide, that the triangle touches.
#[inline]
pub(super) fn scan(mut corners: [Corner; 3], side: i32, mut emit: impl FnMut(usize, Sample)) {
    let limit = side * SQUARES - 1;
    let [a, b, c] = corners.map(|corner| corner.plan);
    let rows = squares(min(a.y, min(b.y, c.y)), max(a.y, max(b.y, c.y)));
    let columns = squares(min(a.x, min(b.x, c.x)), max(a.x, max(b.x, c.x)));
    if rows[1] < 0 || rows[0] > limit || columns[1] < 0 || columns[0] > limit {
        return;
    }
    // A total order, so that the result does not depend on which corner came first.
    corners.sort_unstable_by(|a, b| {
        a.plan.y.total_cmp(&b.plan.y).then(a.plan.x.total_cmp(&b.plan.x)).then(a.z.total_cmp(&b.z))
    });
    let (outline, heights) = (Outline::new(corners, rows), Heights::new(corners));

    for row in rows[0].max(0) / SQUARES..=rows[1].min(limit) / SQUARES {
        let spans: [[i32; 2]; 4] = std::array::from_fn(|line| outline.span(row * SQUARES + line as i32));
        let first = spans.iter().map(|span| span[0]).fold(i32::MAX, i32::min).max(0) >> 2;
        let last = spans.iter().map(|span| span[1]).fold(i32::MIN, i32::max).min(limit) >> 2;
        let first_full = spans.iter().map(|span| span[0]).fold(0, i32::max) + SQUARES - 1 >> 2;
        let last_full = (spans.iter().map(|span| span[1]).fold(limit, i32::min) + 1 >> 2) - 1;
        let start = (row * side) as usize;
        let mut column = first;
        while column <= last {
            if column == first_full && first_full <= last_full && !heights.steep {
                heights.whole_cells(row, first_full..last_full + 1, |column, sample| {
                    emit(start + column as usize, sample)
                });
                column = last_full + 1;
                continue;
            }
            let mask = (0..4).fold(0, |mask, line| {
                let [from, to] = [spans[line][0], spans[line][1] + 1].map(|x| (x - column * SQUARES).clamp(0, SQUARES));
                mask | (0xF << from & !(0xF << to) & 0xF) << (4 * line)
            });
            if mask != 0 {
                emit(start + column as usize, heights.part_of_cell(column, row, mask));
            }
            column += 1;
        }
    }
}

/// A triangle in plan, its corners from south to north.
struct Outline {
    corners: [Vector; 3],
    /// The change in x for each y along the long edge, the lower edge and the upper edge.
    slants: [f64; 3],
    rows: [i32; 2],
}

impl Outline {
    const NOTHING: [i32; 2] = [1 << 29, -1 << 29];

    fn new(corners: [Corner; 3], rows: [i32; 2]) -> Self {
        let corners @ [a, b, c] = corners.map(|corner| corner.plan);
        let slants = [c - a, b - a, c - b].map(|edge| if edge.y > 1e-9 { edge.x / edge.y } else { 0.0 });
        Self { corners, slants, rows }
    }

    /// The first and last square that it touches in a row of squares.
    fn span(&self, row: i32) -> [i32; 2] {
        if row < self.rows[0] || row > self.rows[1] {
            return Self::NOTHING;
        }
        let [a, b, c] = self.corners;
        let section = |y: f64| {
            let long = a.x + (y - a.y) * self.slants[0];
            let short = if y < b.y { a.x + (y - a.y) * self.slants[1] } else { b.x + (y - b.y) * self.slants[2] };
            (min(long, short), max(long, short), y)
        };
        // The end rows also take what the slack kept out of the rows beyond them.
        let south = if row == self.rows[0] { (a.x, a.x, a.y) } else { section(f64::from(row)) };
        let north = if row == self.rows[1] { (c.x, c.x, c.y) } else { section(f64::from(row + 1)) };
        let (low, high) = (min(south.0, north.0), max(south.1, north.1));
        if south.2 <= b.y && b.y <= north.2 { squares(min(low, b.x), max(high, b.x)) } else { squares(low, high) }
    }
}

struct Heights {
    corners: [Corner; 3],
    /// The rise across one square.
    gradient: Vector,
    low: f64,
    high: f64,
    steep: bool,
    upright: bool,
}

impl Heights {
    fn new(corners: [Corner; 3]) -> Self {
        let [a, b, c] = corners;
        let (low, high) = (min(a.z, min(b.z, c.z)), max(a.z, max(b.z, c.z)));
        let (first, second) = (b.plan - a.plan, c.plan - a.plan);
        let area = first.cross(second);
        let upright = area.abs() < 1e-6;
        let gradient = (first * (c.z - a.z) - second * (b.z - a.z)).left() * if upright { 0.0 } else { 1.0 / area };
        let steep = low < high && (upright || gradient.length_squared() > STEEP * STEEP);
        Self { corners, gradient, low, high, steep, upright }
    }

    fn plane(&self, x: i32, y: i32) -> f64 {
        self.corners[0].z + self.gradient.dot(Vector::new(x.into(), y.into()) - self.corners[0].plan)
    }

    fn clamp(&self, z: f64) -> i32 {
        round(min(max(z, self.low), self.high))
    }

    #[inline]
    fn whole_cells(&self, row: i32, columns: std::ops::Range<i32>, mut emit: impl FnMut(i32, Sample)) {
        if self.low == self.high {
            let z = round(self.low);
            return columns.for_each(|column| emit(column, Sample { mask: FULL, bottom: z, top: z, centre: z }));
        }
        let spread = round((self.gradient.x.abs() + self.gradient.y.abs()) * 2.0);
        let (start, rise) = (self.plane(2, row * SQUARES + 2), self.gradient.x * f64::from(SQUARES));
        for column in columns {
            let centre = round(start + rise * f64::from(column));
            emit(column, Sample { mask: FULL, bottom: centre - spread, top: centre + spread, centre });
        }
    }

    fn part_of_cell(&self, column: i32, row: i32, mask: Mask) -> Sample {
        if self.low == self.high {
            let z = round(self.low);
            return Sample { mask, bottom: z, top: z, centre: z };
        }
        let (x, y) = (column * SQUARES, row * SQUARES);
        let [[west, east], [south, north]] = mask::bounds(mask);
        let (least, most) = ([x + west, y + south], [x + east + 1, y + north + 1]);
        let centre = self.plane(x + 2, y + 2);
        if self.steep {
            let [bottom, top] = self.clipped_range(least, most).map(round);
            return Sample { mask, bottom, top, centre: self.clamp(centre).clamp(bottom, top) };
        }
        let (rises_x, rises_y) = (self.gradient.x > 0.0, self.gradient.y > 0.0);
        let pick = |axis: usize, upper: bool| if upper { most[axis] } else { least[axis] };
        let bottom = self.clamp(self.plane(pick(0, !rises_x), pick(1, !rises_y)));
        let top = self.clamp(self.plane(pick(0, rises_x), pick(1, rises_y)));
        Sample { mask, bottom, top, centre: self.clamp(centre) }
    }

    /// The lowest and highest point of the triangle within a rectangle: on one of its edges, or at a corner.
    fn clipped_range(&self, least: [i32; 2], most: [i32; 2]) -> [f64; 2] {
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        let [a, b, c] = self.corners;
        for (from, to) in [(a, b), (b, c), (a, c)] {
            let (mut enter, mut leave) = (0.0, 1.0);
            for (axis, start, end) in [(0, from.plan.x, to.plan.x), (1, from.plan.y, to.plan.y)] {
                let (near, far) =
                    (f64::from(least[axis]) - 2.0 * SLACK - start, f64::from(most[axis]) + 2.0 * SLACK - start);
                if (end - start).abs() > 1e-9 {
                    let rate = 1.0 / (end - start);
                    (enter, leave) =
                        (max(enter, min(near * rate, far * rate)), min(leave, max(near * rate, far * rate)));
                } else if near > 0.0 || far < 0.0 {
                    leave = -1.0;
                }
            }
            if enter <= leave {
                let [first, second] = [enter, leave].map(|fraction| from.z + (to.z - from.z) * fraction);
                (low, high) = (min(low, min(first, second)), max(high, max(first, second)));
            }
        }
        if !self.upright {
            for (x, y) in [(least[0], least[1]), (most[0], least[1]), (least[0], most[1]), (most[0], most[1])] {
                let [a, b, c] = self.corners.map(|corner| corner.plan - Vector::new(x.into(), y.into()));
                let sides = [a.cross(b), b.cross(c), c.cross(a)];
                if sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0) {
                    let z = min(max(self.plane(x, y), self.low), self.high);
                    (low, high) = (min(low, z), max(high, z));
                }
            }
        }
        if low <= high { [low, high] } else { [self.low, self.high] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn samples(corners: [[f64; 3]; 3]) -> Vec<(usize, Sample)> {
        let mut found = Vec::new();
        let corners = corners.map(|[x, y, z]| Corner { plan: Vector::new(x, y), z });
        scan(corners, 8, |cell, sample| found.push((cell, sample)));
        found
    }

    #[test]
    fn every_point_of_a_triangle_lies_in_a_marked_square_and_within_its_heights() {
        let shapes = [
            [[-3.0, 1.3, 0.0], [40.0, 7.7, 90.0], [9.1, 30.2, 20.0]],
            [[2.3, 2.4, 0.0], [28.6, 19.1, 0.0], [28.6, 19.1, 900.0]],
            [[5.5, 3.3, 0.0], [25.5, 4.4, 100.0], [14.2, 6.6, 2000.0]],
        ];
        for corners in shapes {
            let found = samples(corners);
            for (u, v) in (1..60).flat_map(|u| (1..60 - u).map(move |v| (f64::from(u) / 60.0, f64::from(v) / 60.0))) {
                let [a, b, c] = corners;
                let [x, y, z] = [0, 1, 2].map(|axis| a[axis] + (b[axis] - a[axis]) * u + (c[axis] - a[axis]) * v);
                if (0.0..32.0).contains(&x) && (0.03..0.97).contains(&x.fract()) && (0.03..0.97).contains(&y.fract()) {
                    let (x, y) = (x as usize, y as usize);
                    let (_, sample) = found.iter().find(|(cell, _)| *cell == y / 4 * 8 + x / 4).unwrap();
                    assert_ne!(sample.mask >> (y % 4 * 4 + x % 4) & 1, 0);
                    assert!((sample.bottom - 1..=sample.top + 1).contains(&(z as i32)));
                }
            }
        }
    }

    #[test]
    fn a_wall_along_a_grid_line_takes_one_whole_row_of_squares() {
        let found = samples([[0.0, 7.995, 0.0], [32.0, 8.005, 0.0], [32.0, 8.005, 500.0]]);
        assert_eq!(found.iter().map(|(_, sample)| sample.mask).collect::<Vec<_>>(), [0x000F; 8]);
    }
}
