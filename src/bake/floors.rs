//! Where a walker can stand in each cell of a tile and its margin, and from which cell it can step to which.

use std::ops::Range;

use super::column::{self, Stand};
use super::mask::{self, FULL, Mask};
use super::raster::{Fragment, Matter, Raster};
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
    ground: Mask,
    blocked: Mask,
    /// The squares where a walker's centre may be, were it a point.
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
}

#[derive(Default)]
pub(super) struct Floors {
    side: i32,
    margin: i32,
    /// Row by row, the first floor of each cell; then the number of floors.
    firsts: Vec<u32>,
    all: Vec<Floor>,
}

impl std::ops::Index<u32> for Floors {
    type Output = Floor;
    #[inline]
    fn index(&self, index: u32) -> &Floor {
        &self.all[index as usize]
    }
}

/// The cell that holds a lattice point.
pub(super) fn cell_at(point: Xy) -> Xy {
    Xy::new(point.x.div_euclid(CELL), point.y.div_euclid(CELL))
}

impl Floors {
    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// The floors of the cells from `cell` to `width - 1` east of it; none when it is off the grid.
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
    pub fn of_sheet(&self, sheet: u32, cell: Xy) -> Option<u32> {
        self.in_cells(cell, 1).find(|&floor| self[floor].sheet == sheet)
    }

    pub fn set_sheet(&mut self, floor: u32, sheet: u32) {
        self.all[floor as usize].sheet = sheet;
    }

    pub fn find(&mut self, raster: &Raster, rules: &Rules) {
        (self.side, self.margin) = (rules.grid_side(), rules.margin);
        self.read_columns(raster, rules);
        let partial = self.trim_ledges(rules);
        self.drop_slivers(&partial);
    }

    /// Makes the floors, and links each cell to those west and south of it.
    fn read_columns(&mut self, raster: &Raster, rules: &Rules) {
        self.all.clear();
        self.firsts.clear();
        self.firsts.push(0);
        let mut fragments: Vec<Fragment> = Vec::new();
        let side = self.side as usize;
        for (row, column) in (0..side).flat_map(|row| (0..side).map(move |column| (row, column))) {
            let cell = row * side + column;
            let (x, y) = (column as i16 - self.margin as i16, row as i16 - self.margin as i16);
            let first = self.all.len() as u32;
            let mut add = |Stand { z, area, ground, blocked }| {
                let (links, open) = ([NONE; 4], ground & !blocked);
                self.all.push(Floor { links, z, sheet: NONE, x, y, ground, blocked, open, area });
            };
            let mut list = raster.fragments(cell);
            match (list.next(), list.next()) {
                (Some(&Fragment { matter: Matter::Ground(area), level, mask, .. }), None) => {
                    add(Stand { z: level, area, ground: mask, blocked: 0 });
                }
                (Some(&first), Some(&second)) => {
                    fragments.clear();
                    fragments.extend([first, second]);
                    fragments.extend(list);
                    column::resolve(&mut fragments, rules, add);
                }
                _ => {}
            }
            let here = first..self.all.len() as u32;
            self.firsts.push(here.end);
            if column > 0 {
                self.link_cells(here.clone(), Side::West, self.firsts[cell - 1]..first, rules);
            }
            if row > 0 {
                self.link_cells(here, Side::South, self.firsts[cell - side]..self.firsts[cell - side + 1], rules);
            }
        }
    }

    /// Links the floors of two cells that are each other's best match.
    #[inline]
    fn link_cells(&mut self, here: Range<u32>, side: Side, there: Range<u32>, rules: &Rules) {
        let joins = |a: &Floor, b: &Floor| a.open != 0 && b.open != 0 && (a.z - b.z).abs() <= rules.step;
        if here.len() == 1 && there.len() == 1 {
            if joins(&self[here.start], &self[there.start]) {
                self.link(here.start, side, there.start);
            }
            return;
        }
        // Both lists run from the top down, so the candidates of each floor start no earlier than those of the last.
        let mut from = there.start;
        for floor in here.clone() {
            let this = &self[floor];
            from += (from..there.end).take_while(|&other| self[other].z > this.z + rules.step).count() as u32;
            let fit = |a: u32, b: u32| {
                let (a, b) = (&self[a], &self[b]);
                joins(a, b).then(|| (mask::contact(a.open, side, b.open).count_ones(), -(a.z - b.z).abs()))
            };
            // Floors of one cell are more than a step apart, so at most two can be within a step of another.
            let rivals = floor.saturating_sub(1).max(here.start)..(floor + 2).min(here.end);
            if let Some((Some(best), other)) = (from..there.end.min(from + 2)).map(|b| (fit(floor, b), b)).max()
                && rivals.filter(|&rival| rival != floor).all(|rival| (fit(rival, other), rival) < (Some(best), floor))
            {
                self.link(floor, side, other);
            }
        }
    }

    #[inline]
    fn link(&mut self, floor: u32, side: Side, other: u32) {
        self.all[floor as usize].links[side as usize] = other;
        self.all[other as usize].links[side.opposite() as usize] = floor;
    }

    /// The floor of the next cell that carries the ground on: the linked one, or one that runs on under a wall.
    fn continuation(&self, floor: u32, side: Side, rules: &Rules) -> Option<u32> {
        let this = &self[floor];
        this.link(side).or_else(|| {
            let level = |&other: &u32| (self[other].z - this.z).abs() <= rules.step;
            self.in_cells(this.cell() + side.step(), 1)
                .filter(level)
                .find(|&other| this.open == 0 || self[other].open == 0)
        })
    }

    /// The floors that carry the ground on in the 3 x 3 cells about one, from the south-west.
    fn block(&self, floor: u32, step: impl Fn(u32, Side) -> Option<u32>) -> [[Option<u32>; 3]; 3] {
        let [east, north, west, south] = Side::ALL.map(|side| step(floor, side));
        let row = |middle: Option<u32>, up: Side| {
            let corner = |beside: Option<u32>, across| {
                middle.and_then(|middle| step(middle, across)).or_else(|| step(beside?, up))
            };
            [corner(west, Side::West), middle, corner(east, Side::East)]
        };
        [row(south, Side::South), [west, Some(floor), east], row(north, Side::North)]
    }

    /// Fills the cracks in floors that have ground all round, and takes a square off those that have not, since the
    /// ground only touches its outermost squares. Returns the floors that are left partly open.
    fn trim_ledges(&mut self, rules: &Rules) -> Vec<u32> {
        let (mut ledges, mut partial) = (Vec::new(), Vec::new());
        for floor in 0..self.all.len() as u32 {
            let this = &self[floor];
            if this.open == 0 {
                continue;
            }
            let linked_across = |side| {
                this.link(side)
                    .is_some_and(|next| self[next].link(Side::North).and(self[next].link(Side::South)).is_some())
            };
            let plainly_inside = this.link(Side::North).and(this.link(Side::South)).is_some()
                && linked_across(Side::East)
                && linked_across(Side::West);
            if !plainly_inside {
                let block = self.block(floor, |floor, side| self.continuation(floor, side, rules));
                if block.as_flattened().contains(&None) {
                    ledges.push((floor, block));
                    continue;
                }
            }
            let this = &mut self.all[floor as usize];
            (this.ground, this.open) = (FULL, !this.blocked);
            if this.open != FULL {
                partial.push(floor);
            }
        }
        for (floor, block) in ledges {
            let ground = block.map(|row| row.map(|next| next.map_or(0, |next| self[next].ground)));
            self.all[floor as usize].open &= mask::erode(ground);
            partial.push(floor);
        }
        partial
    }

    /// Shuts the scraps of floor that lie beside no whole cell, and cuts the links whose floors no longer meet.
    fn drop_slivers(&mut self, partial: &[u32]) {
        for &floor in partial {
            let block = self.block(floor, |floor, side| self[floor].link(side));
            if !block.as_flattened().iter().flatten().any(|&near| self[near].open == FULL) {
                self.all[floor as usize].open = 0;
            }
        }
        for (&floor, side) in partial.iter().flat_map(|floor| Side::ALL.map(|side| (floor, side))) {
            if let Some(next) =
                self[floor].link(side).filter(|&next| mask::contact(self[floor].open, side, self[next].open) == 0)
            {
                self.all[floor as usize].links[side as usize] = NONE;
                self.all[next as usize].links[side.opposite() as usize] = NONE;
            }
        }
    }
}
