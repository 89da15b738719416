//! Evaluates the heights of a triangle over the cells that it touches.

use super::scan_conversion::{SLACK, nearest_integer};
use crate::bake::grid::{CELL_SQUARES, STRIP_CELLS, Slot, SquareMask, index_in_strip};
use crate::geometry::{Vector, Xy, max, min};

/// A triangle that rises more than this many height units across a square is clipped to each cell. Its plane would
/// overstate its range of heights there, and the lintel of a door would reach the floor.
const STEEP: f64 = 24.0;

/// A triangle's corner: `plan` is in squares from the tile's origin, and `z` is in height units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct GridVertex {
    pub plan: Vector,
    pub z: f64,
}

/// The heights of the lowest and highest of three corners, rounded.
#[inline]
pub(super) fn height_range([a, b, c]: &[GridVertex; 3]) -> [i32; 2] {
    [min(a.z, min(b.z, c.z)), max(a.z, max(b.z, c.z))].map(nearest_integer)
}

/// The least and greatest X, then Y, of the bounding rectangle of `squares` within one cell.
#[inline]
fn bounding_lines(cell: Xy, squares: SquareMask) -> [[i32; 2]; 2] {
    let (x, y) = (cell.x * CELL_SQUARES, cell.y * CELL_SQUARES);
    let [[west, east], [south, north]] = squares.bounds(index_in_strip(cell));
    [[x + west, x + east + 1], [y + south, y + north + 1]]
}

/// A triangle with its plane and its range of heights.
pub(super) struct FacePlane {
    corners: [GridVertex; 3],
    /// The rise across one square. `None` for an upright triangle.
    pub gradient: Option<Vector>,
    pub low: i32,
    pub high: i32,
}

/// The fractional bits of a height in a [`FixedPointPlane`]. The world's heights take 23 more bits.
const FRACTION: u32 = 7;

/// A plane in fixed point, which gives a whole strip of heights by a few vector instructions.
pub(super) struct FixedPointPlane {
    /// The height at the centre of cell (0, 0), plus half a height unit so that a right shift rounds.
    origin: f64,
    /// The rise across one cell.
    gradient: Vector,
    /// The rise from the first cell of a strip to each of its cells.
    rises: [i32; STRIP_CELLS],
    range: [i32; 2],
}

impl FixedPointPlane {
    /// The rise across a cell is clamped to this: 256 m, which no walkable face approaches.
    const MAX_RATE: f64 = (1 << 23) as f64;
    /// The height at a strip's start is clamped to this, which is beyond the world's heights but cannot overflow when a
    /// strip's rise is added.
    const MAX_START: f64 = (1 << 30) as f64;

    /// The heights at the centres of a slot's cells. Those from `first` to `last` stay within the triangle's range of
    /// heights.
    #[inline(always)]
    pub fn at_centres(&self, slot: Slot, [first, last]: [usize; 2]) -> [i32; STRIP_CELLS] {
        let [low, high] = self.range;
        if low == high {
            return [low; STRIP_CELLS];
        }
        let start = self.origin + self.gradient.dot(slot.cell(0).real());
        let start = nearest_integer(min(max(start, -Self::MAX_START), Self::MAX_START));
        let mut heights = self.rises;
        heights.iter_mut().for_each(|z| *z = (start + *z) >> FRACTION);
        if heights[first].min(heights[last]) < low || heights[first].max(heights[last]) > high {
            heights.iter_mut().for_each(|z| *z = (*z).max(low).min(high));
        }
        heights
    }
}

impl FacePlane {
    #[inline]
    pub fn new(corners: [GridVertex; 3]) -> Self {
        let [a, b, c] = corners;
        let [low, high] = height_range(&corners);
        let (first, second) = (b.plan - a.plan, c.plan - a.plan);
        let area = first.cross(second);
        let gradient = (area.abs() > 1e-4).then(|| (first * (c.z - a.z) - second * (b.z - a.z)).left() * (1.0 / area));
        Self { corners, gradient, low, high }
    }

    /// The plane's height at a corner of a square, clamped to the triangle's range of heights.
    #[inline]
    fn at(&self, x: i32, y: i32) -> i32 {
        let offset = Vector::new(x.into(), y.into()) - self.corners[0].plan;
        let z = self.corners[0].z + self.gradient.unwrap_or_default().dot(offset);
        nearest_integer(min(max(z, self.low.into()), self.high.into()))
    }

    pub fn fixed_point(&self) -> FixedPointPlane {
        let gradient = self.gradient.unwrap_or_default() * f64::from(CELL_SQUARES << FRACTION);
        let first = self.corners[0].plan * (1.0 / f64::from(CELL_SQUARES)) - Vector::new(0.5, 0.5);
        let rate = nearest_integer(gradient.x.clamp(-FixedPointPlane::MAX_RATE, FixedPointPlane::MAX_RATE));
        FixedPointPlane {
            origin: (self.corners[0].z + 0.5) * f64::from(1 << FRACTION) - gradient.dot(first),
            gradient,
            rises: std::array::from_fn(|index| rate * index as i32),
            range: [self.low, self.high],
        }
    }

    /// How far the plane falls from the centre of a cell to its lowest corner.
    pub fn fall(&self) -> i32 {
        let gradient = self.gradient.unwrap_or_default();
        nearest_integer(min(
            (gradient.x.abs() + gradient.y.abs()) * f64::from(CELL_SQUARES / 2),
            (self.high - self.low).into(),
        ))
    }

    /// The lowest and highest point of the triangle over the bounding rectangle of `squares` within one cell.
    pub fn range(&self, cell: Xy, squares: SquareMask) -> [i32; 2] {
        if self.low == self.high {
            return [self.low; 2];
        }
        let [xs, ys] = bounding_lines(cell, squares);
        match self.gradient.filter(|gradient| gradient.length_squared() <= STEEP * STEEP) {
            Some(gradient) => {
                let (up_x, up_y) = (usize::from(gradient.x > 0.0), usize::from(gradient.y > 0.0));
                [self.at(xs[1 - up_x], ys[1 - up_y]), self.at(xs[up_x], ys[up_y])]
            }
            None => self.clipped_range(xs, ys),
        }
    }

    /// Squares of a cell that include all where the triangle rises above a height.
    pub fn squares_above(&self, cell: Xy, height: i32) -> SquareMask {
        self.squares_where(cell, |centre, spread| centre + spread > f64::from(height))
    }

    /// Squares of a cell that include all where the triangle reaches below a height.
    pub fn squares_below(&self, cell: Xy, height: i32) -> SquareMask {
        self.squares_where(cell, |centre, spread| centre - spread < f64::from(height))
    }

    /// The squares of a cell that pass a test of the plane's height at their centre, and of the most that the height
    /// differs from that within the square. All squares pass if the triangle is upright.
    #[inline]
    fn squares_where(&self, cell: Xy, test: impl Fn(f64, f64) -> bool) -> SquareMask {
        let Some(gradient) = self.gradient else { return SquareMask::ALL };
        let first = cell.real() * f64::from(CELL_SQUARES) + Vector::new(0.5, 0.5) - self.corners[0].plan;
        let at_first = self.corners[0].z + gradient.dot(first);
        let spread = (gradient.x.abs() + gradient.y.abs()) * (0.5 + 2.0 * SLACK);
        let passes = |x: u8, y: u8| test(at_first + gradient.dot(Vector::new(x.into(), y.into())), spread);
        let line = |y: u8| (0..4).fold(0, |bits, x| bits | u64::from(passes(x, y)) << x);
        SquareMask([0, 1, 2, 3].map(|y| line(y) << (4 * index_in_strip(cell))))
    }

    /// Like [`Self::range`], but slower, and never counts the plane beyond the triangle's edges.
    pub fn exact_range(&self, cell: Xy, squares: SquareMask) -> [i32; 2] {
        let [xs, ys] = bounding_lines(cell, squares);
        self.clipped_range(xs, ys)
    }

    /// The triangle's range of heights within a rectangle. The extremes lie on an edge of the triangle, or at a corner
    /// of the rectangle.
    fn clipped_range(&self, xs: [i32; 2], ys: [i32; 2]) -> [i32; 2] {
        let (mut low, mut high) = (i32::MAX, i32::MIN);
        let [a, b, c] = self.corners;
        for (from, to) in [(a, b), (b, c), (a, c)] {
            let (mut enter, mut leave) = (0.0, 1.0);
            for (sides, start, end) in [(xs, from.plan.x, to.plan.x), (ys, from.plan.y, to.plan.y)] {
                let (near, far) =
                    (f64::from(sides[0]) - 2.0 * SLACK - start, f64::from(sides[1]) + 2.0 * SLACK - start);
                if (end - start).abs() > 1e-9 {
                    let rate = 1.0 / (end - start);
                    (enter, leave) =
                        (max(enter, min(near * rate, far * rate)), min(leave, max(near * rate, far * rate)));
                } else if near > 0.0 || far < 0.0 {
                    leave = -1.0;
                }
            }
            if enter <= leave {
                let [first, second] =
                    [enter, leave].map(|fraction| nearest_integer(from.z + (to.z - from.z) * fraction));
                (low, high) = (low.min(first.min(second)), high.max(first.max(second)));
            }
        }
        if self.gradient.is_some() {
            for (x, y) in [(xs[0], ys[0]), (xs[1], ys[0]), (xs[0], ys[1]), (xs[1], ys[1])] {
                let [a, b, c] = self.corners.map(|corner| corner.plan - Vector::new(x.into(), y.into()));
                let sides = [a.cross(b), b.cross(c), c.cross(a)];
                if sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0) {
                    (low, high) = (low.min(self.at(x, y)), high.max(self.at(x, y)));
                }
            }
        }
        if low <= high { [low, high] } else { [self.low, self.high] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plane(corners: [[f64; 3]; 3]) -> FacePlane {
        FacePlane::new(corners.map(|[x, y, z]| GridVertex { plan: Vector::new(x, y), z }))
    }

    #[test]
    fn an_upright_triangle_is_only_as_low_in_a_cell_as_its_edge_there() {
        let lintel = plane([[0.0, 1.5, 0.0], [40.0, 1.5, 1000.0], [0.0, 1.5, 1000.0]]);
        assert_eq!(lintel.range(Xy::new(5, 0), SquareMask([0, !0, 0, 0])), [499, 1000]);
    }

    #[test]
    fn a_ramp_has_the_heights_of_its_plane() {
        let ramp = plane([[0.0, 0.0, 0.0], [100.0, 0.0, 1000.0], [0.0, 100.0, 0.0]]);
        let centre = ramp.fixed_point().at_centres(Slot { row: 1, block: 0 }, [1, 3])[2];
        assert_eq!((centre, ramp.fall(), ramp.range(Xy::new(2, 1), SquareMask::ALL)), (100, 20, [80, 120]));
    }
}
