//! The raw outlines of the sheets: rings along the sides of the open squares.

use super::floors::{Floors, NONE};
use super::mask::{self, FULL, Mask, SQUARE, SQUARES};
use super::outline::Boundary;
use super::rules::Rules;
use crate::geometry::{CELL, Rect, TILE_CELLS, Xy};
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
    floor: u32,
    /// From 0 to 3 on each axis.
    place: Xy,
}

impl Square {
    fn bit(self) -> Mask {
        1 << (self.place.y * SQUARES + self.place.x)
    }

    /// The next square of the same sheet, or what is there in its place.
    #[inline]
    fn step(self, side: Side, floors: &Floors) -> Result<Self, Boundary> {
        let moved = self.place + side.step();
        let place = Xy::new(moved.x & (SQUARES - 1), moved.y & (SQUARES - 1));
        let floor = if place == moved { self.floor } else { floors[self.floor].link(side).ok_or(Boundary::Wall)? };
        let next = Self { floor, place };
        match floors[floor].sheet {
            _ if floors[floor].open & next.bit() == 0 => Err(Boundary::Wall),
            sheet if sheet == floors[self.floor].sheet => Ok(next),
            NONE => Err(Boundary::Border(side)),
            sheet => Err(Boundary::Portal { side: None, sheet }),
        }
    }

    /// Where its side starts, going anticlockwise.
    fn corner(self, side: Side, floors: &Floors) -> Xy {
        let (x, y) = [(1, 0), (1, 1), (0, 1), (0, 0)][side as usize];
        let cell = floors[self.floor].cell();
        Xy::new(cell.x * CELL + (self.place.x + x) * SQUARE, cell.y * CELL + (self.place.y + y) * SQUARE)
    }
}

/// Every ring of every sheet, less those of small islands that a thin wall cuts off within a cell.
pub(super) fn rings(floors: &Floors, rules: &Rules) -> Vec<Ring> {
    // Every ring has a southern side, so those are all that need marking.
    let mut traced: Vec<Mask> = vec![0; floors.all().len()];
    let mut rings = Vec::new();
    for floor in (0..TILE_CELLS).flat_map(|row| floors.in_cells(Xy::new(0, row), TILE_CELLS)) {
        let this = &floors[floor];
        if this.sheet == NONE {
            continue;
        }
        let south = this.link(Side::South).map(|south| &floors[south]).filter(|south| south.sheet == this.sheet);
        let south = south.map_or(0, |south| south.open);
        if this.open & south == FULL {
            continue;
        }
        let exposed = this.open & !(this.open << SQUARES | mask::along(south, Side::North));
        while let bits @ 1.. = exposed & !traced[floor as usize] {
            let bit = bits.trailing_zeros() as i32;
            let start = Square { floor, place: Xy::new(bit % SQUARES, bit / SQUARES) };
            rings.push(Ring { sheet: this.sheet, corners: follow(start, floors, &mut traced) });
        }
    }
    drop_small_islands(&mut rings, rules);
    rings
}

fn follow(start: Square, floors: &Floors, traced: &mut [Mask]) -> Vec<(Xy, Boundary)> {
    let mut corners = Vec::new();
    let (mut square, mut side) = (start, Side::South);
    let mut previous = None;
    while let Err(boundary) = square.step(side, floors) {
        if previous.replace((side, boundary)) != Some((side, boundary)) {
            corners.push((square.corner(side, floors), boundary));
        }
        if side == Side::South {
            traced[square.floor as usize] |= square.bit();
        }
        (square, side) = match square.step(side.left(), floors) {
            Err(_) => (square, side.left()),
            Ok(ahead) => ahead.step(side, floors).map_or((ahead, side), |outside| (outside, side.right())),
        };
        if (square, side) == (start, Side::South) {
            break;
        }
    }
    if previous == Some((Side::South, corners[0].1)) {
        corners.remove(0);
    }
    corners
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
