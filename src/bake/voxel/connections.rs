//! Connections between spans: those of neighbouring cells that are within the climb of each other. Recast finds its own
//! in `rcBuildCompactHeightfield`; here the filters need them first.

use super::axis::Axis;
use super::climb::cells_within_climb;
use super::heightfield::Heightfield;
use super::ids::StripId;
use super::storeys::Storeys;
use super::uniform::UniformStrips;
use crate::bake::config::Config;
use crate::bake::grid::{CellMask, STRIP_CELLS, cell_mask};
use crate::mesh::Side;

/// Connects the spans of `from` in `cells` to the spans of `to` one cell ahead. `from` and `to` may be equal.
#[derive(Clone, Copy)]
pub(crate) struct Connection<Id> {
    pub from: Id,
    pub to: Id,
    pub cells: CellMask,
}

/// The connections of a heightfield. Those between two uniform strips are implicit, and not listed.
#[derive(Default)]
pub(crate) struct Connections {
    by_axis: [Vec<Connection<StripId>>; 2],
    /// The indices of the strips that a stencil updates, in order.
    strips: Vec<u32>,
    /// Scratch space for [`Self::apply_along`]: by strip, the bits from ahead and from behind.
    gathered: Vec<[u64; 2]>,
}

impl Connections {
    pub(super) fn along(&self, axis: Axis) -> &[Connection<StripId>] {
        &self.by_axis[axis as usize]
    }

    /// The indices of the strips that a stencil updates: the non-uniform strips, or those chosen from them.
    #[inline]
    pub(super) fn strips(&self) -> impl Iterator<Item = usize> {
        self.strips.iter().map(|&strip| strip as usize)
    }

    /// A copy whose stencils update only the chosen strips, and so cost less.
    pub(super) fn restricted_to(&self, is_chosen: impl Fn(usize) -> bool) -> Self {
        let is_read =
            |connection: &&Connection<StripId>| is_chosen(connection.from.index()) || is_chosen(connection.to.index());
        Self {
            by_axis: self.by_axis.each_ref().map(|connections| connections.iter().filter(is_read).copied().collect()),
            strips: self.strips.iter().copied().filter(|&strip| is_chosen(strip as usize)).collect(),
            gathered: vec![[0; 2]; self.gathered.len()],
        }
    }

    /// Replaces the contents with the connections that start or end in a non-uniform strip.
    pub fn find(&mut self, heightfield: &Heightfield, storeys: &Storeys, uniform: &UniformStrips, config: &Config) {
        self.by_axis.iter_mut().for_each(Vec::clear);
        self.strips.clear();
        self.strips.extend(uniform.non_uniform().map(|strip| strip as u32));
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
                self.by_axis[axis as usize].push(Connection {
                    from: StripId(from as u32),
                    to: StripId(to as u32),
                    cells,
                });
            }
        };
        for strip in uniform.non_uniform() {
            let slot = config.grid.index(heightfield.strips[strip].slot);
            let heights = heightfield.strips[strip].heights_within(config.walkable_climb);
            storeys.within(slot, heights).for_each(|to| join(Axis::Eastwards, strip, to, !last));
            for (axis, offset, among) in [(Axis::Eastwards, 1, last), (Axis::Northwards, stride, !0)] {
                storeys.within(slot + offset, heights).for_each(|to| join(axis, strip, to, among));
                if uniform.holds(slot - offset) {
                    heightfield.in_slot(slot - offset).for_each(|from| join(axis, from, strip, among));
                }
            }
        }
    }

    /// Applies a three-cell stencil along an axis to the value of each of [`Self::strips`].
    ///
    /// `side_bits` extracts four bits a cell for one side of a value. `update` receives a value, and the facing bits of
    /// the cells ahead and behind. The bits of several connected spans are ORed, and a cell with no connection gets
    /// zeros.
    #[inline(always)]
    pub(super) fn apply_along<T: Copy>(
        &mut self,
        axis: Axis,
        values: &mut [T],
        side_bits: impl Fn(T, Side) -> u64,
        update: impl Fn(T, [u64; 2]) -> T,
    ) {
        self.strips.iter().for_each(|&strip| self.gathered[strip as usize] = [0; 2]);
        for &Connection { from, to, cells } in &self.by_axis[axis as usize] {
            let (from, to) = (from.index(), to.index());
            self.gathered[from][0] |= axis.back(side_bits(values[to], axis.ahead().opposite())) & cells;
            self.gathered[to][1] |= axis.forth(side_bits(values[from], axis.ahead()) & cells);
        }
        self.strips().for_each(|strip| values[strip] = update(values[strip], self.gathered[strip]));
    }
}
