//! Which floors carry on into which: those of neighbouring cells that are within a step of each other.

use super::axis::Axis;
use super::climb::cells_within_climb;
use super::heightfield::Heightfield;
use super::uniform::UniformStrips;
use crate::bake::config::Config;
use crate::bake::grid::{CellMask, STRIP_CELLS, cell_mask};
use crate::mesh::Side;

/// Some cells of one strip carry on, along an axis, into another strip or the same one.
#[derive(Clone, Copy)]
pub(crate) struct Connection {
    pub from: u32,
    pub to: u32,
    pub cells: CellMask,
}

/// Those between two calm strips go without saying.
#[derive(Default)]
pub(crate) struct Connections {
    by_axis: [Vec<Connection>; 2],
    gathered: Vec<[u64; 2]>,
}

impl Connections {
    pub fn along(&self, axis: Axis) -> &[Connection] {
        &self.by_axis[axis as usize]
    }

    pub fn find(&mut self, heightfield: &Heightfield, uniform: &UniformStrips, config: &Config) {
        self.by_axis.iter_mut().for_each(Vec::clear);
        self.gathered.resize(heightfield.strips.len(), [0; 2]);
        let (last, stride) = (cell_mask(STRIP_CELLS - 1), config.grid.stride());
        let mut join = |axis: Axis, from: usize, to: usize, among: CellMask| {
            let cells = cells_within_climb(
                &heightfield.strips[from],
                &heightfield.strips[to],
                axis,
                among,
                config.walkable_climb,
            );
            if cells != 0 {
                self.by_axis[axis as usize].push(Connection { from: from as u32, to: to as u32, cells });
            }
        };
        for strip in uniform.non_uniform() {
            let slot = config.grid.index(heightfield.strips[strip].slot);
            heightfield.in_slot(slot).for_each(|to| join(Axis::Eastwards, strip, to, !last));
            for (axis, offset, among) in [(Axis::Eastwards, 1, last), (Axis::Northwards, stride, !0)] {
                heightfield.in_slot(slot + offset).for_each(|to| join(axis, strip, to, among));
                if uniform.holds(slot - offset) {
                    heightfield.in_slot(slot - offset).for_each(|from| join(axis, from, strip, among));
                }
            }
        }
    }

    /// Changes each restless strip's value by what the cells ahead and behind show to each of its cells. `side_bits` gives four bits
    /// a cell for a side. Where several floors carry one on, they show together; where none does, nothing shows.
    #[inline(always)]
    pub fn apply_along<T: Copy>(
        &mut self,
        axis: Axis,
        uniform: &UniformStrips,
        values: &mut [T],
        side_bits: impl Fn(T, Side) -> u64,
        update: impl Fn(T, [u64; 2]) -> T,
    ) {
        uniform.non_uniform().for_each(|strip| self.gathered[strip] = [0; 2]);
        for &Connection { from, to, cells } in &self.by_axis[axis as usize] {
            let (from, to) = (from as usize, to as usize);
            self.gathered[from][0] |= axis.back(side_bits(values[to], axis.ahead().opposite())) & cells;
            self.gathered[to][1] |= axis.forth(side_bits(values[from], axis.ahead()) & cells);
        }
        uniform.non_uniform().for_each(|strip| values[strip] = update(values[strip], self.gathered[strip]));
    }
}
