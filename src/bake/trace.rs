//! The raw outlines of the sheets: rings along the sides of the open squares.

use super::floors::{Floor, Floors, NONE};
use super::joints::Axis;
use super::outline::Boundary;
use super::rules::Rules;
use super::squares::{SQUARE, Squares};
use crate::geometry::{Rect, Xy};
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
    /// The next square of the same sheet, or what is there in its place.
    #[inline]
    fn step(self, side: Side, floors: &Floors) -> Result<Self, Boundary> {
        let (run, place) = (&floors.runs[self.run], self.place + side.step());
        let changed = Xy::new(place.x ^ self.place.x, place.y ^ self.place.y);
        if changed.x >> 6 | changed.y >> 2 == 0 && run.open.holds(place.x, place.y) {
            return Ok(Self { place, ..self });
        } else if (changed.x | changed.y) >> 2 == 0 {
            return Err(Boundary::Wall);
        }
        let floor = Floor { run, cell: Xy::new(self.place.x >> 2, self.place.y >> 2) };
        let open = floors.all_beside(floor, side).find(|(_, next)| next.run.open.holds(place.x, place.y));
        let (number, next) = open.ok_or(Boundary::Wall)?;
        match next.run.sheet {
            sheet if sheet == run.sheet => Ok(Self { run: number, place }),
            NONE => Err(Boundary::Border(side)),
            sheet => Err(Boundary::Portal { side: None, sheet }),
        }
    }

    /// Where its side starts, going anticlockwise.
    fn corner(self, side: Side) -> Xy {
        let (x, y) = [(1, 0), (1, 1), (0, 1), (0, 0)][side as usize];
        Xy::new((self.place.x + x) * SQUARE, (self.place.y + y) * SQUARE)
    }
}

/// Every ring of every sheet, less those of small islands that a thin wall cuts off within a cell.
pub(super) fn rings(floors: &Floors, rules: &Rules) -> Vec<Ring> {
    // Every ring has a southern side, so those are all that need marking until they are traced.
    let bare = |Squares([a, b, c, d])| Squares([a, b & !a, c & !b, d & !c]);
    let mut untraced: Vec<Squares> = floors.runs.iter().map(|run| bare(run.open)).collect();
    for joint in &floors.joints[Axis::Northwards as usize] {
        let (south, north) = (&floors.runs[joint.from as usize], &floors.runs[joint.to as usize]);
        if south.sheet == north.sheet {
            untraced[joint.to as usize].0[0] &= !(south.open.along(Side::North) & joint.cells);
        }
    }
    let mut rings = Vec::new();
    for (number, run) in floors.runs.iter().enumerate().filter(|(_, run)| run.sheet != NONE) {
        while let Some(line) = untraced[number].0.iter().position(|&line| line != 0) {
            let column = untraced[number].0[line].trailing_zeros() as i32;
            let start =
                Square { run: number, place: Xy::new(64 * run.slot.block + column, 4 * run.slot.row + line as i32) };
            rings.push(Ring { sheet: run.sheet, corners: follow(start, floors, &mut untraced) });
        }
    }
    drop_small_islands(&mut rings, rules);
    rings
}

fn follow(start: Square, floors: &Floors, untraced: &mut [Squares]) -> Vec<(Xy, Boundary)> {
    let mut corners = Vec::new();
    let (mut square, mut side) = (start, Side::South);
    let mut previous = None;
    while let Err(boundary) = square.step(side, floors) {
        if previous.replace((side, boundary)) != Some((side, boundary)) {
            corners.push((square.corner(side), boundary));
        }
        if side == Side::South {
            untraced[square.run].0[(square.place.y & 3) as usize] &= !(1 << (square.place.x & 63));
        }
        (square, side) = match square.step(side.left(), floors) {
            Err(_) => (square, side.left()),
            Ok(ahead) => ahead.step(side, floors).map_or((ahead, side), |outside| (outside, side.right())),
        };
        if (square, side) == (start, Side::South) {
            break;
        }
    }
    if (square, side) != (start, Side::South) { eprintln!("DBG open ring at {:?} {side:?} z {:?}", square.place, floors.runs[square.run].z); }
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
