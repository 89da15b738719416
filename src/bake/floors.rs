//! The open floors of a tile and its margin, in runs, and the ways of moving over them.

use std::ops::Range;

use super::grid::{Grid, Slot, index_in_strip};
use super::joints::{Axis, Joint, Joints};
use super::raster::{Raster, Strip};
use super::rules::Rules;
use super::squares::{Cells, STRIP, Squares, cells_where, cells_with_any, span};
use crate::Area;
use crate::geometry::Xy;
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
    pub low: i32,
    pub high: i32,
    pub z: [i32; STRIP],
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
    /// By axis, the pairs of runs that a walker can step between.
    pub joints: [Vec<Joint>; 2],
}

impl Floors {
    pub fn new(rules: &Rules) -> Self {
        Self { grid: rules.grid, step: rules.step, runs: Vec::new(), firsts: Vec::new(), joints: Default::default() }
    }

    pub fn gather(&mut self, raster: &Raster, joints: &Joints, open: &[Squares]) {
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
            for strip in raster.in_slot(slot) {
                runs_of[strip] = self.split(&raster.strips[strip], open[strip], carried_on[strip]);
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
    }

    /// Adds the runs of a strip, given the cells that carry on into the next.
    #[inline]
    fn split(&mut self, strip: &Strip, open: Squares, mut carried_on: Cells) -> Range<u32> {
        if strip.areas != [strip.areas[0]; STRIP] {
            carried_on = cells_where(carried_on, |index| strip.areas[index] == strip.areas[(index + 1) % STRIP]);
        }
        let (start, mut left) = (self.runs.len() as u32, open.cells());
        while left != 0 {
            let ends = left & !carried_on;
            let cells = left & !0 >> (60 - ends.trailing_zeros());
            left &= !cells;
            let ([first, last], open) = (span(cells), open & Squares::of(cells));
            let (mut low, mut high) = (strip.z[first], strip.z[first]);
            if strip.low < strip.high {
                (low, high) =
                    strip.z[first..=last].iter().fold((low, high), |(low, high), &z| (low.min(z), high.max(z)));
            }
            let (slot, whole, area) = (strip.slot, open.whole_cells(), strip.areas[first]);
            self.runs.push(Run { slot, cells, whole, open, sheet: NONE, area, low, high, z: strip.z });
        }
        start..self.runs.len() as u32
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
    #[inline]
    pub fn beside<'a>(&'a self, floor: Floor<'a>, side: Side) -> Option<Floor<'a>> {
        let next = Floor { cell: floor.cell + side.step(), ..floor };
        if Slot::holding(next.cell) == floor.run.slot && floor.run.cells >> (4 * index_in_strip(next.cell)) & 1 == 1 {
            return Some(next);
        }
        self.all_beside(floor, side).next().map(|found| found.1)
    }
}
