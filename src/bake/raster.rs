//! The ground of a tile, cut into cells. One level of one cell is a floor, and floors are kept in strips of sixteen.
//!
//! Which of its slot's strips holds a floor matters only to speed: a surface is quickest when it stays in one.

use super::faces::Faces;
use super::grid::Slot;
use super::plane::Plane;
use super::rules::Rules;
use super::scan::{Piece, Scan};
use super::squares::{Cells, STRIP, Squares, cell, members, span};
use crate::area::Area;

/// Surfaces within this many height units are taken for one when choosing the area of a cell.
const FLUSH: i32 = 8;
/// Stands for no strip.
const END: u32 = u32::MAX;

#[derive(Clone)]
pub(super) struct Strip {
    pub slot: Slot,
    /// The cells that hold a floor. The arrays mean nothing for the others.
    pub cells: Cells,
    /// No floor is lower than this.
    pub low: i32,
    pub high: i32,
    /// The next strip of the slot.
    next: u32,
    /// The squares that the ground touches.
    pub touched: Squares,
    /// The squares whose centres are over ground.
    pub covered: Squares,
    /// The squares where something is in the walker's way.
    pub blocked: Squares,
    /// The height at each cell's centre. Surfaces within a step of each other make one floor, as high as the highest.
    pub z: [i32; STRIP],
    /// How far the lowest of those surfaces reaches below that, up to a metre.
    depth: [u8; STRIP],
    pub areas: [Area; STRIP],
}

impl Strip {
    /// No floor reaches farther below its height.
    pub const DEEPEST: i32 = u8::MAX as i32;

    /// The lowest point of a floor, which is a ceiling to any below it.
    #[inline]
    pub fn bottom(&self, index: usize) -> i32 {
        self.z[index] - i32::from(self.depth[index])
    }

    /// The area of its floors, if it is sure that they have but one.
    #[inline]
    pub fn sole_area(&self) -> Option<Area> {
        let numbers = u128::from_ne_bytes(self.areas.map(Area::number));
        (numbers == numbers.rotate_left(8)).then_some(self.areas[0])
    }

    /// Adds a face to the floors that are within a step of it, and returns their cells.
    #[inline]
    fn merge(&mut self, tread: &Tread, cells: Cells, step: i32) -> Cells {
        let mut merged = 0;
        for index in members(cells & self.cells) {
            let (old, new) = (self.z[index], tread.z[index]);
            if (new - old).abs() > step {
                continue;
            }
            if tread.area != self.areas[index] {
                let share = |squares: Squares| (squares & Squares::of(cell(index))).count();
                let has_more = || (share(tread.piece.covered), tread.area) > (share(self.covered), self.areas[index]);
                if new > old + FLUSH || (new >= old - FLUSH && has_more()) {
                    self.areas[index] = tread.area;
                }
            }
            let (top, bottom) = (old.max(new), self.bottom(index).min(new - tread.fall));
            (self.z[index], self.depth[index]) = (top, (top - bottom).min(Self::DEEPEST) as u8);
            self.high = self.high.max(top);
            merged |= cell(index);
        }
        self.cover(tread, merged);
        merged
    }

    /// Makes floors of a face in cells that have none.
    #[inline]
    fn fill(&mut self, tread: &Tread, cells: Cells) {
        for index in members(cells) {
            (self.z[index], self.depth[index], self.areas[index]) = (tread.z[index], tread.fall as u8, tread.area);
        }
        (self.low, self.high) = (self.low.min(tread.low), self.high.max(tread.high));
        self.cells |= cells;
        self.cover(tread, cells);
    }

    #[inline]
    fn cover(&mut self, tread: &Tread, cells: Cells) {
        self.touched |= tread.piece.touched & Squares::of(cells);
        self.covered |= tread.piece.covered & Squares::of(cells);
    }
}

/// What one face has of one slot.
struct Tread {
    piece: Piece,
    z: [i32; STRIP],
    low: i32,
    high: i32,
    fall: i32,
    area: Area,
}

#[derive(Default)]
pub(super) struct Raster {
    /// The first strip of each slot.
    heads: Vec<u32>,
    pub strips: Vec<Strip>,
    /// No floor is lower than this.
    pub low: i32,
}

impl Raster {
    /// The numbers of the strips in a slot, given by its index in the grid.
    #[inline]
    pub fn in_slot(&self, slot: usize) -> impl Iterator<Item = usize> + Clone {
        self.starting_at(self.heads[slot])
    }

    /// The strip of a slot that has just one.
    #[inline]
    pub fn alone_in(&self, slot: usize) -> Option<&Strip> {
        self.strips.get(self.heads[slot] as usize).filter(|strip| strip.next == END)
    }

    /// The strips of a slot that come after one.
    #[inline]
    pub fn after(&self, strip: usize) -> impl Iterator<Item = usize> + Clone {
        self.starting_at(self.strips[strip].next)
    }

    #[inline]
    fn starting_at(&self, mut next: u32) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || {
            let following = self.strips.get(next as usize)?.next;
            Some(std::mem::replace(&mut next, following) as usize)
        })
    }

    /// Calls `visit` with each strip of a slot and its number.
    #[inline]
    pub fn change_slot(&mut self, slot: usize, mut visit: impl FnMut(usize, &mut Strip)) {
        let mut number = self.heads[slot] as usize;
        while let Some(strip) = self.strips.get_mut(number) {
            visit(number, strip);
            number = strip.next as usize;
        }
    }

    pub fn draw(&mut self, faces: &Faces, rules: &Rules) {
        self.heads.clear();
        self.heads.resize(rules.grid.slot_count(), END);
        self.strips.clear();
        self.low = i32::MAX;
        for face in faces.ground() {
            let Some(scan) = Scan::new(face.corners.map(|corner| corner.plan), &rules.grid) else { continue };
            let plane = Plane::new(face.corners);
            let (slope, fall) = (plane.slope(), plane.fall().min(Strip::DEEPEST));
            self.low = self.low.min(plane.low);
            scan.run::<true>(|piece| {
                let cells = piece.touched.cells();
                let [first, last] = span(cells);
                let z = slope.at_centres(piece.slot, [first, last]);
                let (low, high) = (z[first].min(z[last]), z[first].max(z[last]));
                self.add(&Tread { piece, z, low, high, fall, area: face.area }, cells, rules);
            });
        }
    }

    #[inline]
    fn add(&mut self, tread: &Tread, mut cells: Cells, rules: &Rules) {
        let (slot, near) = (rules.grid.index(tread.piece.slot), rules.step + rules.height / 2);
        let mut home = None;
        self.change_slot(slot, |number, strip| {
            if tread.low - strip.high <= near && strip.low - tread.high <= near {
                cells &= !strip.merge(tread, cells, rules.step);
                home = home.or((cells & strip.cells == 0).then_some(number));
            }
        });
        match home {
            _ if cells == 0 => {}
            Some(home) => self.strips[home].fill(tread, cells),
            None => {
                let &Tread { piece: Piece { slot: place, touched, covered }, z, low, high, fall, area } = tread;
                let next = std::mem::replace(&mut self.heads[slot], self.strips.len() as u32);
                self.strips.push(Strip {
                    slot: place,
                    cells,
                    low,
                    high,
                    next,
                    touched: touched & Squares::of(cells),
                    covered: covered & Squares::of(cells),
                    blocked: Squares::NONE,
                    z,
                    depth: [fall as u8; STRIP],
                    areas: [area; STRIP],
                });
            }
        }
    }
}
