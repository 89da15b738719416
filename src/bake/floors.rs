//! The open floors of a tile and its margin, in runs, and the ways of moving over them.

use std::ops::Range;

use super::calm::Calm;
use super::grid::{Grid, Slot, index_in_strip};
use super::joints::{Axis, Joint, Joints};
use super::raster::{Raster, Strip};
use super::rules::Rules;
use super::squares::{Cells, STRIP, Squares, cell, cells_where, cells_with_any, span};
use crate::area::Area;
use crate::geometry::{TILE_CELLS, Xy};
use crate::mesh::Side;

/// Stands for no sheet, or no corner.
pub(super) const NONE: u32 = u32::MAX;

/// Floors of one area and one slot that a walker can follow from west to east.
pub(super) struct Run {
    pub slot: Slot,
    pub cells: Cells,
    /// The cells that are open all over.
    pub whole: Cells,
    pub open: Squares,
    /// [`NONE`] in the margin, and on an island that is left out.
    pub sheet: u32,
    pub area: Area,
    /// Whether it is a calm strip, and the joints with its like on the same side of the tile's border are left out.
    pub is_calm: bool,
    pub low: i32,
    pub high: i32,
    pub z: [i32; STRIP],
}

impl Run {
    #[inline(always)]
    fn new(strip: &Strip, cells: Cells, open: Squares, is_calm: bool) -> Self {
        let [first, last] = span(cells);
        let range = |zs: &[i32]| zs.iter().fold((zs[0], zs[0]), |(low, high), &z| (low.min(z), high.max(z)));
        let (low, high) = match cells {
            _ if strip.low == strip.high => (strip.low, strip.high),
            // A length that is known is compared several at a time.
            Cells::MAX => range(&strip.z),
            _ => range(&strip.z[first..=last]),
        };
        let (slot, whole, area) = (strip.slot, open.whole_cells(), strip.areas[first]);
        Self { slot, cells, whole, open, sheet: NONE, area, is_calm, low, high, z: strip.z }
    }
}

/// One level of one cell.
#[derive(Clone, Copy)]
pub(super) struct Floor<'a> {
    pub run: &'a Run,
    pub cell: Xy,
}

impl Floor<'_> {
    /// The height at the cell's centre.
    #[inline]
    pub fn z(self) -> i32 {
        self.run.z[index_in_strip(self.cell)]
    }

    #[inline]
    pub fn is_whole(self) -> bool {
        self.run.whole >> (4 * index_in_strip(self.cell)) & 1 == 1
    }
}

pub(super) struct Floors {
    pub grid: Grid,
    step: i32,
    /// In the order of their slots.
    pub runs: Vec<Run>,
    /// The first run of each slot, and then the number of runs.
    firsts: Vec<u32>,
    /// By axis, the pairs of runs that a walker can step between, but for [`Floors::calm_joints`].
    pub joints: [Vec<Joint>; 2],
}

impl Floors {
    pub fn new(rules: &Rules) -> Self {
        Self { grid: rules.grid, step: rules.step, runs: Vec::new(), firsts: Vec::new(), joints: Default::default() }
    }

    pub fn gather(&mut self, raster: &Raster, joints: &Joints, calm: &Calm, open: &[Squares]) {
        let contact = |axis: Axis, joint: &Joint| {
            cells_with_any(axis.contact(open[joint.from as usize], open[joint.to as usize])) & joint.cells
        };
        let mut carried_on = vec![0; open.len()];
        for joint in joints.along(Axis::Eastwards).iter().filter(|joint| joint.from == joint.to) {
            carried_on[joint.from as usize] = contact(Axis::Eastwards, joint);
        }
        self.runs.clear();
        self.firsts.clear();
        let mut runs_of = vec![0..0; open.len()];
        for slot in 0..self.grid.slot_count() {
            self.firsts.push(self.runs.len() as u32);
            for number in raster.in_slot(slot) {
                let (start, strip) = (self.runs.len() as u32, &raster.strips[number]);
                if calm.holds(slot) {
                    self.runs.push(Run::new(strip, strip.cells, Squares::of(strip.cells), true));
                } else {
                    self.split(strip, open[number], carried_on[number]);
                }
                runs_of[number] = start..self.runs.len() as u32;
            }
        }
        self.firsts.push(self.runs.len() as u32);

        for (axis, found) in Axis::BOTH.into_iter().zip(&mut self.joints) {
            found.clear();
            for joint in joints.along(axis) {
                let (behind, ahead) = (&runs_of[joint.from as usize], &runs_of[joint.to as usize]);
                if behind.is_empty() || (joint.from == joint.to && behind.len() == 1) {
                    continue;
                }
                let cells = contact(axis, joint);
                for from in behind.clone() {
                    for to in ahead.clone().filter(|&to| to != from) {
                        let cells = cells & self.runs[from as usize].cells & axis.back(self.runs[to as usize].cells);
                        found.extend((cells != 0).then_some(Joint { from, to, cells }));
                    }
                }
            }
        }
        // Outlines follow the tile's border, however calm the ground.
        let (rows, blocks) = (TILE_CELLS, TILE_CELLS / STRIP as i32);
        let eastwards = (0..rows).flat_map(|row| [-1, blocks - 1].map(|block| (Axis::Eastwards, Slot { row, block })));
        let northwards =
            (0..blocks).flat_map(|block| [-1, rows - 1].map(|row| (Axis::Northwards, Slot { row, block })));
        for (axis, slot) in eastwards.chain(northwards) {
            let joint = self.calm_joint(axis, self.grid.index(slot));
            self.joints[axis as usize].extend(joint);
        }
    }

    /// Adds the runs of a strip, given the cells that carry on into the next.
    #[inline]
    fn split(&mut self, strip: &Strip, open: Squares, mut carried_on: Cells) {
        if strip.sole_area().is_none() {
            carried_on = cells_where(carried_on, |index| strip.areas[index] == strip.areas[(index + 1) % STRIP]);
        }
        let mut left = open.cells();
        while left != 0 {
            let ends = left & !carried_on;
            let cells = left & !0 >> (60 - ends.trailing_zeros());
            left &= !cells;
            self.runs.push(Run::new(strip, cells, open & Squares::of(cells), false));
        }
    }

    /// From a slot to the next, if both are calm.
    #[inline]
    fn calm_joint(&self, axis: Axis, slot: usize) -> Option<Joint> {
        let (step, cells) = if axis == Axis::Eastwards { (1, cell(STRIP - 1)) } else { (self.grid.stride(), !0) };
        let calm_run = |slot: usize| self.in_slots(slot..slot + 1).next().filter(|&run| self.runs[run].is_calm);
        Some(Joint { from: calm_run(slot)? as u32, to: calm_run(slot + step)? as u32, cells })
    }

    /// Visits the joints that are left out in the tile.
    #[inline]
    pub fn calm_joints(&self, mut visit: impl FnMut(Axis, Joint)) {
        let (rows, blocks) = (TILE_CELLS, TILE_CELLS / STRIP as i32);
        for row in 0..rows {
            for block in 0..blocks {
                let slot = self.grid.index(Slot { row, block });
                for (axis, has_next) in [(Axis::Eastwards, block + 1 < blocks), (Axis::Northwards, row + 1 < rows)] {
                    if has_next && let Some(joint) = self.calm_joint(axis, slot) {
                        visit(axis, joint);
                    }
                }
            }
        }
    }

    /// Lists those joints after all where they start in a chosen run, so that a seam may lie there.
    pub fn rouse(&mut self, is_chosen: impl Fn(u32) -> bool) {
        let mut joints = std::mem::take(&mut self.joints);
        self.calm_joints(|axis, joint| joints[axis as usize].extend(is_chosen(joint.from).then_some(joint)));
        self.joints = joints;
    }

    /// The numbers of the runs in some slots of one row, given by their indices in the grid.
    #[inline]
    pub fn in_slots(&self, slots: Range<usize>) -> Range<usize> {
        self.firsts[slots.start] as usize..self.firsts[slots.end] as usize
    }

    /// The floors of a cell that is on the grid or beside it, with the numbers of their runs.
    #[inline]
    fn in_cell(&self, cell: Xy) -> impl Iterator<Item = (usize, Floor<'_>)> {
        let slot = self.grid.index(Slot::holding(cell));
        let numbers = self.in_slots(slot..slot + 1);
        let runs = numbers.clone().zip(&self.runs[numbers]);
        let holding = runs.filter(move |(_, run)| run.cells >> (4 * index_in_strip(cell)) & 1 == 1);
        holding.map(move |(number, run)| (number, Floor { run, cell }))
    }

    /// A sheet has at most one floor in a cell.
    #[inline]
    pub fn of_sheet(&self, sheet: u32, cell: Xy) -> Option<Floor<'_>> {
        self.grid
            .cells
            .contains(cell)
            .then(|| self.in_cell(cell).map(|found| found.1).find(|floor| floor.run.sheet == sheet))?
    }

    /// The floors of the next cell that are within a step of one, with the numbers of their runs.
    #[inline]
    pub fn all_beside(&self, floor: Floor<'_>, side: Side) -> impl Iterator<Item = (usize, Floor<'_>)> {
        let z = floor.z();
        self.in_cell(floor.cell + side.step()).filter(move |(_, next)| (next.z() - z).abs() <= self.step)
    }

    /// One of them. There are several only at the side of a ledge.
    #[inline(always)]
    pub fn beside<'a>(&'a self, floor: Floor<'a>, side: Side) -> Option<Floor<'a>> {
        let next = Floor { cell: floor.cell + side.step(), ..floor };
        if Slot::holding(next.cell) == floor.run.slot && floor.run.cells >> (4 * index_in_strip(next.cell)) & 1 == 1 {
            return Some(next);
        }
        let (slot, z) = (self.grid.index(Slot::holding(next.cell)), floor.z());
        let index = index_in_strip(next.cell);
        let is_near = |run: &&Run| run.cells & cell(index) != 0 && (run.z[index] - z).abs() <= self.step;
        self.runs[self.in_slots(slot..slot + 1)].iter().find(is_near).map(|run| Floor { run, ..next })
    }
}
