//! Where a walker can stand in each cell of a tile and its margin, and from which cell it can step to which.

use std::ops::Range;

use super::column::{self, DeepWater, Stand};
use super::mask::{self, Mask};
use super::raster::Raster;
use super::rules::Rules;
use crate::Area;
use crate::geometry::{CELL, Xy};
use crate::mesh::Side;

/// Stands for no floor, or no sheet.
pub(super) const NONE: u32 = u32::MAX;

/// One level of one cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Floor {
    /// By [`Side`], the floor of the next cell that a walker steps to. Every link has its reverse.
    links: [u32; 4],
    /// The height at the cell's centre.
    pub z: i32,
    /// Its sheet; [`NONE`] in the margin, or where nobody stands.
    pub sheet: u32,
    /// The cell, counted from the tile's origin, so negative in the western and southern margins.
    x: i16,
    y: i16,
    /// The squares that the ground touches.
    pub ground: Mask,
    /// The squares where something is in the walker's way.
    pub blocked: Mask,
    /// The squares where a walker's centre may be, were it a point. None on a floor that only runs on under a wall.
    pub open: Mask,
    pub area: Area,
}

impl Floor {
    pub fn cell(&self) -> Xy {
        Xy::new(self.x.into(), self.y.into())
    }

    #[inline]
    pub fn link(&self, side: Side) -> Option<u32> {
        Some(self.links[side as usize]).filter(|&link| link != NONE)
    }

    #[inline]
    pub fn block(&mut self, squares: Mask) {
        self.blocked |= squares;
        self.open &= !squares;
    }
}

#[derive(Default)]
pub(super) struct Floors {
    side: i32,
    margin: i32,
    /// Row by row, the first floor of each cell; then the number of floors.
    firsts: Vec<u32>,
    /// Those of a cell run from the top down.
    all: Vec<Floor>,
    /// The deep water over each floor, as far as the last that has any.
    pub water: Vec<DeepWater>,
}

impl std::ops::Index<u32> for Floors {
    type Output = Floor;
    #[inline]
    fn index(&self, index: u32) -> &Floor {
        &self.all[index as usize]
    }
}

impl std::ops::IndexMut<u32> for Floors {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut Floor {
        &mut self.all[index as usize]
    }
}

/// The cell that holds a lattice point.
pub(super) fn cell_at(point: Xy) -> Xy {
    Xy::new(point.x.div_euclid(CELL), point.y.div_euclid(CELL))
}

impl Floors {
    pub fn all(&self) -> &[Floor] {
        &self.all
    }

    /// The floors of the cells from `cell` to `width - 1` east of it; none when that is off the grid.
    #[inline]
    pub fn in_cells(&self, cell: Xy, width: i32) -> Range<u32> {
        let (x, y) = (cell.x + self.margin, cell.y + self.margin);
        if x < 0 || y < 0 || x + width > self.side || y >= self.side {
            return 0..0;
        }
        let index = (y * self.side + x) as usize;
        self.firsts[index]..self.firsts[index + width as usize]
    }

    /// Whether a cell is among the outermost of the margin, where the ground only seems to end.
    pub fn is_at_rim(&self, cell: Xy) -> bool {
        cell.x.min(cell.y) <= -self.margin || cell.x.max(cell.y) >= self.side - self.margin - 1
    }

    /// A sheet has at most one floor in a cell.
    #[inline]
    pub fn of_sheet(&self, sheet: u32, cell: Xy) -> Option<u32> {
        self.in_cells(cell, 1).find(|&floor| self[floor].sheet == sheet)
    }

    /// Makes the floors, not yet linked.
    pub fn read(&mut self, raster: &Raster, rules: &Rules) {
        let (side, margin) = (rules.grid_side(), rules.margin);
        (self.side, self.margin) = (side, margin);
        self.all.clear();
        self.water.clear();
        self.firsts.resize(side.pow(2) as usize + 1, 0);
        let mut sorted = Vec::new();
        for (row, ends) in (0..side).zip(self.firsts[1..].chunks_exact_mut(side as usize)) {
            for ((x, fragments), end) in (-margin as i16..).zip(raster.row(row, side)).zip(ends) {
                if let Some(fragments) = fragments {
                    column::resolve(fragments, &mut sorted, rules, |Stand { z, area, ground, blocked, water }| {
                        if water.squares != 0 {
                            self.water.resize(self.all.len(), DeepWater::default());
                            self.water.push(water);
                        }
                        let (links, y, open) = ([NONE; 4], (row - margin) as i16, ground & !blocked);
                        self.all.push(Floor { links, z, sheet: NONE, x, y, ground, blocked, open, area });
                    });
                }
                *end = self.all.len() as u32;
            }
        }
    }

    /// Links each floor to its best match in the cells west and south of it.
    pub fn link_all(&mut self, rules: &Rules) {
        let side = self.side as usize;
        let mut first = 0;
        while let Some(floor) = self.all.get(first as usize) {
            let (x, y) = ((floor.cell().x + self.margin) as usize, (floor.cell().y + self.margin) as usize);
            let cell = y * side + x;
            let here = first..self.firsts[cell + 1];
            if x > 0 {
                self.link_cells(here.clone(), Side::West, self.firsts[cell - 1]..first, rules);
            }
            if y > 0 {
                self.link_cells(
                    here.clone(),
                    Side::South,
                    self.firsts[cell - side]..self.firsts[cell - side + 1],
                    rules,
                );
            }
            first = here.end;
        }
    }

    #[inline(always)]
    fn link_cells(&mut self, here: Range<u32>, side: Side, there: Range<u32>, rules: &Rules) {
        // Both lists run from the top down, so they are walked together.
        let (mut floor, mut other) = (here.start, there.start);
        while floor < here.end && other < there.end {
            let (a, b) = (&self[floor], &self[other]);
            if a.open == 0 || a.z > b.z + rules.step {
                floor += 1;
            } else if b.open == 0 || b.z > a.z + rules.step {
                other += 1;
            } else if floor + 1 < here.end && self.fits_better([floor + 1, other], [floor, other], side, rules) {
                floor += 1;
            } else if other + 1 < there.end && self.fits_better([floor, other + 1], [floor, other], side, rules) {
                other += 1;
            } else {
                self[floor].links[side as usize] = other;
                self[other].links[side.opposite() as usize] = floor;
                (floor, other) = (floor + 1, other + 1);
            }
        }
    }

    /// Whether a rival pair of floors can be linked too, and meets along more of the side, or else more nearly level.
    #[inline]
    fn fits_better(&self, rival: [u32; 2], pair: [u32; 2], side: Side, rules: &Rules) -> bool {
        let rise = |[a, b]: [u32; 2]| (self[a].z - self[b].z).abs();
        let contact = |[a, b]: [u32; 2]| mask::contact(self[a].open, side, self[b].open).count_ones();
        rise(rival) <= rules.step
            && rival.iter().all(|&floor| self[floor].open != 0)
            && (contact(rival), -rise(rival)) > (contact(pair), -rise(pair))
    }

    pub fn unlink(&mut self, floor: u32, side: Side) {
        if let Some(next) = self[floor].link(side) {
            self[floor].links[side as usize] = NONE;
            self[next].links[side.opposite() as usize] = NONE;
        }
    }
}
