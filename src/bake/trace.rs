//! The raw outlines of the sheets: rings along the sides of the open squares.

use super::floors::{Floor, Floors, NONE};
use super::joints::Axis;
use super::outline::Boundary;
use super::rules::Rules;
use super::squares::{SQUARE, SQUARES, Squares};
use crate::geometry::{Rect, TILE_CELLS, Xy};
use crate::mesh::Side;

/// A closed outline with its sheet on the left: anticlockwise round ground, clockwise round a hole.
pub(super) struct Ring {
    pub sheet: u32,
    /// Each corner, and what lies across the edge that starts there.
    pub corners: Vec<(Xy, Boundary)>,
}

/// One open square.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Square {
    run: usize,
    /// In squares from the tile's origin.
    place: Xy,
}

impl Square {
    /// Where its side starts, going anticlockwise.
    fn corner(self, side: Side) -> Xy {
        let (x, y) = [(1, 0), (1, 1), (0, 1), (0, 0)][side as usize];
        Xy::new((self.place.x + x) * SQUARE, (self.place.y + y) * SQUARE)
    }

    fn is_in(self, squares: Squares) -> bool {
        squares.holds(self.place.x, self.place.y)
    }
}

/// The edge of a sheet within one run. Both are by [`Side`].
#[derive(Clone, Copy)]
pub(super) struct Rim {
    /// The squares whose sheet does not go on to that side.
    ends: [Squares; 4],
    /// [Along](Squares::along) that side of each cell, those of them where another sheet does, or the margin.
    portals: [u64; 4],
}

/// Every ring of every sheet, less those of small islands that a thin wall cuts off within a cell.
pub(super) fn rings(floors: &Floors, rims: &mut Vec<Rim>, rules: &Rules) -> Vec<Ring> {
    find_rims(floors, rims);
    // Every ring has a southern side, so those are all that need marking until they are traced.
    let mut untraced: Vec<Squares> = rims.iter().map(|rim| rim.ends[Side::South as usize]).collect();
    let mut rings = Vec::new();
    for (number, run) in floors.runs.iter().enumerate() {
        while let Some(line) = untraced[number].0.iter().position(|&line| line != 0).filter(|_| run.sheet != NONE) {
            let column = untraced[number].0[line].trailing_zeros() as i32;
            let place = Xy::new(64 * run.slot.block + column, SQUARES * run.slot.row + line as i32);
            let corners = Tracer { floors, rims }.follow(Square { run: number, place }, &mut untraced);
            rings.push(Ring { sheet: run.sheet, corners });
        }
    }
    drop_small_islands(&mut rings, rules);
    rings
}

fn find_rims(floors: &Floors, rims: &mut Vec<Rim>) {
    rims.clear();
    // Where calm ground ends, a joint says so.
    rims.resize(floors.runs.len(), Rim { ends: [Squares::NONE; 4], portals: [0; 4] });
    for (rim, run) in rims.iter_mut().zip(&floors.runs).filter(|(_, run)| !run.is_calm) {
        for side in Side::ALL {
            rim.ends[side as usize] = run.open.ending(side);
        }
    }
    for (axis, joints) in Axis::BOTH.into_iter().zip(&floors.joints) {
        for joint in joints {
            let (behind, ahead) = (&floors.runs[joint.from as usize], &floors.runs[joint.to as usize]);
            let contact = axis.contact(behind.open, ahead.open) & joint.cells;
            let mut mark = |run: u32, side: Side, squares: u64| {
                let rim = &mut rims[run as usize];
                if behind.sheet == ahead.sheet {
                    rim.ends[side as usize] &= !Squares::lying_along(side, squares);
                } else {
                    rim.portals[side as usize] |= squares;
                    if floors.runs[run as usize].is_calm {
                        rim.ends[side as usize] |= Squares::lying_along(side, squares);
                    }
                }
            };
            mark(joint.from, axis.ahead(), contact);
            mark(joint.to, axis.ahead().opposite(), axis.forth(contact));
        }
    }
}

struct Tracer<'a> {
    floors: &'a Floors,
    rims: &'a [Rim],
}

impl Tracer<'_> {
    fn follow(&self, start: Square, untraced: &mut [Squares]) -> Vec<(Xy, Boundary)> {
        let mut corners = Vec::new();
        let (mut square, mut side, mut previous) = (start, Side::South, None);
        // Each southern side is passed once, so the ring ends at the first that has been.
        while side != Side::South || square.is_in(untraced[square.run]) {
            let (boundary, length) = self.stretch(square, side, untraced);
            if previous.replace((side, boundary)) != Some((side, boundary)) {
                corners.push((square.corner(side), boundary));
            }
            if side == Side::South {
                untraced[square.run].0[(square.place.y & 3) as usize] &=
                    !(!0 >> (64 - length) << (square.place.x & 63));
            }
            let step = side.left().step();
            square.place = square.place + Xy::new(step.x * (length - 1), step.y * (length - 1));
            (square, side) = match self.step(square, side.left()) {
                None => (square, side.left()),
                Some(ahead) => self.step(ahead, side).map_or((ahead, side), |outside| (outside, side.right())),
            };
        }
        if previous == Some((Side::South, corners[0].1)) {
            corners.remove(0);
        }
        corners
    }

    /// What lies on a side of a square, and for how many squares of the run that stays so, going anticlockwise.
    #[inline]
    fn stretch(&self, square: Square, side: Side, untraced: &[Squares]) -> (Boundary, i32) {
        let (rim, Xy { x, y }) = (&self.rims[square.run], square.place);
        let ends = if side == Side::South { untraced[square.run] } else { rim.ends[side as usize] };
        let (mut boundary, mut alike) = (Boundary::Wall, ends);
        if rim.portals[side as usize] != 0 {
            let portals = Squares::lying_along(side, rim.portals[side as usize]);
            alike &= !portals;
            if square.is_in(portals) {
                let beyond = square.place + side.step();
                (boundary, alike) = (Boundary::Border(side), ends & portals);
                if [beyond.x, beyond.y].iter().all(|along| (0..TILE_CELLS * SQUARES).contains(along)) {
                    let next = self.beyond(square, side).map_or(square.run, |next| next.run);
                    return (Boundary::Portal { side: None, sheet: self.floors.runs[next].sheet }, 1);
                }
            }
        }
        let column = || (0..4).fold(0_u8, |column, line| column | ((alike.0[line] >> (x & 63)) as u8 & 1) << line);
        let length = match side {
            Side::South => (alike.0[(y & 3) as usize] >> (x & 63)).trailing_ones(),
            Side::North => (alike.0[(y & 3) as usize] << (63 - (x & 63))).leading_ones(),
            Side::East => (column() >> (y & 3)).trailing_ones(),
            Side::West => (column() << (7 - (y & 3))).leading_ones(),
        };
        (boundary, length.max(1) as i32)
    }

    /// The next square, if it is of the same sheet.
    #[inline]
    fn step(&self, square: Square, side: Side) -> Option<Square> {
        if square.is_in(self.rims[square.run].ends[side as usize]) {
            return None;
        }
        let next = Square { place: square.place + side.step(), ..square };
        let stays_in_slot = (next.place.x ^ square.place.x) >> 6 | (next.place.y ^ square.place.y) >> 2 == 0;
        if stays_in_slot && next.is_in(self.floors.runs[square.run].open) {
            Some(next)
        } else {
            self.beyond(square, side)
        }
    }

    /// The open square of another run that a walker steps to.
    #[inline]
    fn beyond(&self, square: Square, side: Side) -> Option<Square> {
        let floor =
            Floor { run: &self.floors.runs[square.run], cell: Xy::new(square.place.x >> 2, square.place.y >> 2) };
        let place = square.place + side.step();
        let open = self.floors.all_beside(floor, side).find(|(_, next)| next.run.open.holds(place.x, place.y));
        open.map(|(run, _)| Square { run, place })
    }
}

impl Ring {
    fn edges(&self) -> impl Iterator<Item = (Xy, Xy)> {
        let places = self.corners.iter().map(|corner| corner.0);
        places.clone().zip(places.cycle().skip(1))
    }

    fn is_walled(&self) -> bool {
        self.corners.iter().all(|corner| corner.1 == Boundary::Wall)
    }

    /// A point just inside its sheet, on no line of the grid.
    fn inner_point(&self) -> Xy {
        let along = self.corners[1].0 - self.corners[0].0;
        let (x, y) = (along.x.signum(), along.y.signum());
        self.corners[0].0 + Xy::new(x - y, y + x)
    }

    fn encloses(&self, point: Xy) -> bool {
        self.edges().filter(|(a, b)| a.x > point.x && (a.y > point.y) != (b.y > point.y)).count() % 2 == 1
    }
}

fn drop_small_islands(rings: &mut Vec<Ring>, rules: &Rules) {
    let inner_points: Vec<Xy> = rings.iter().map(Ring::inner_point).collect();
    let mut dropped = vec![false; rings.len()];
    for outer in rings.iter().filter(|ring| ring.is_walled()) {
        if (1..2 * rules.smallest_island).contains(&outer.edges().map(|(a, b)| a.cross(b)).sum()) {
            let rect = Rect::around(outer.corners.iter().map(|corner| corner.0));
            let inside = |&index: &usize| {
                rect.contains(inner_points[index])
                    && rings[index].sheet == outer.sheet
                    && outer.encloses(inner_points[index])
            };
            // The ring itself is among them.
            let members: Vec<usize> = (0..rings.len()).filter(inside).collect();
            if members.iter().all(|&index| rings[index].is_walled()) {
                members.iter().for_each(|&index| dropped[index] = true);
            }
        }
    }
    let mut dropped = dropped.into_iter();
    rings.retain(|_| dropped.next() == Some(false));
}
