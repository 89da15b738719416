//! The compact heightfield: the walkable spans of a tile and its padding, in runs, and the connections between the
//! runs. Recast's counterpart is `rcCompactHeightfield`.

use std::ops::Range;

use super::axis::Axis;
use super::connections::{Connection, Connections};
use super::heightfield::{Heightfield, SpanStrip};
use super::ids::{RunId, StripId};
use super::uniform::UniformStrips;
use crate::area::Area;
use crate::bake::config::Config;
use crate::bake::grid::{
    CellMask, Grid, STRIP_CELLS, Slot, SquareMask, cell_mask, cells_where, cells_with_any, first_and_last,
    index_in_strip,
};
use crate::bake::region_id::RegionId;
use crate::geometry::{TILE_CELLS, Xy};
use crate::mesh::Side;

/// Connected squares of one area and one strip, in consecutive spans. A span that a thin wall divides is in a run on
/// each side of the wall.
pub(crate) struct SpanRun {
    pub slot: Slot,
    pub strip: StripId,
    pub cells: CellMask,
    /// The cells in which every square is walkable.
    pub whole: CellMask,
    pub walkable: SquareMask,
    /// [`RegionId::NONE`] in the padding, and on an island that is removed.
    pub region: RegionId,
    pub area: Area,
    /// Whether the run is a uniform strip. Connections between uniform runs are implicit, except across the tile's
    /// border.
    pub is_uniform: bool,
    pub low: i32,
    pub high: i32,
    pub z: [i32; STRIP_CELLS],
}

impl SpanRun {
    #[inline(always)]
    fn new(id: StripId, strip: &SpanStrip, walkable: SquareMask, is_uniform: bool) -> Self {
        let cells = walkable.cells();
        let [first, last] = first_and_last(cells);
        let range = |zs: &[i32]| zs.iter().fold((zs[0], zs[0]), |(low, high), &z| (low.min(z), high.max(z)));
        let (low, high) = match cells {
            _ if strip.low == strip.high => (strip.low, strip.high),
            // With a constant length, the comparison vectorises.
            CellMask::MAX => range(&strip.z),
            _ => range(&strip.z[first..=last]),
        };
        let (slot, whole, area) = (strip.slot, walkable.whole_cells(), strip.areas[first]);
        let region = RegionId::NONE;
        Self { slot, strip: id, cells, whole, walkable, region, area, is_uniform, low, high, z: strip.z }
    }
}

/// One level of ground in one cell.
#[derive(Clone, Copy)]
pub(crate) struct Span<'a> {
    pub run: &'a SpanRun,
    pub cell: Xy,
}

impl Span<'_> {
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

/// The walkable spans of a tile and its padding, sorted by slot.
pub(crate) struct CompactHeightfield {
    pub grid: Grid,
    climb: i32,
    /// Sorted by slot.
    pub runs: Vec<SpanRun>,
    /// The index of each slot's first run, followed by the number of runs.
    firsts: Vec<u32>,
    /// By [`Axis`], the pairs of runs that a walker can step between, except those of
    /// [`Self::for_uniform_connections`].
    pub connections: [Vec<Connection<RunId>>; 2],
}

impl CompactHeightfield {
    pub fn new(config: &Config) -> Self {
        Self {
            grid: config.grid,
            climb: config.walkable_climb,
            runs: Vec::new(),
            firsts: Vec::new(),
            connections: Default::default(),
        }
    }

    /// Replaces the contents with the walkable spans of a heightfield. `walkable` is indexed by strip.
    pub fn build(
        &mut self,
        heightfield: &Heightfield,
        connections: &Connections,
        uniform: &UniformStrips,
        walkable: &[SquareMask],
    ) {
        let mut connected_east = vec![0; walkable.len()];
        for connection in
            connections.along(Axis::Eastwards).iter().filter(|connection| connection.from == connection.to)
        {
            let (strip, squares) = (connection.from.index(), walkable[connection.from.index()]);
            connected_east[strip] = cells_with_any(Axis::Eastwards.contact(squares, squares)) & connection.cells;
        }
        self.runs.clear();
        self.firsts.clear();
        let mut runs_of = vec![0..0; walkable.len()];
        for slot in 0..self.grid.slot_count() {
            self.firsts.push(self.runs.len() as u32);
            for number in heightfield.in_slot(slot) {
                let (start, id, strip) = (self.runs.len() as u32, StripId(number as u32), &heightfield.strips[number]);
                if uniform.holds(slot) {
                    self.runs.push(SpanRun::new(id, strip, SquareMask::of(strip.cells), true));
                } else {
                    self.split(id, strip, walkable[number], connected_east[number]);
                }
                runs_of[number] = start..self.runs.len() as u32;
            }
        }
        self.firsts.push(self.runs.len() as u32);

        for (axis, found) in Axis::BOTH.into_iter().zip(&mut self.connections) {
            found.clear();
            for connection in connections.along(axis) {
                let (behind, ahead) = (&runs_of[connection.from.index()], &runs_of[connection.to.index()]);
                if behind.is_empty() || (connection.from == connection.to && behind.len() == 1) {
                    continue;
                }
                for from in behind.clone() {
                    for to in ahead.clone().filter(|&to| to != from) {
                        let [here, there] = [from, to].map(|run| self.runs[run as usize].walkable);
                        let cells = cells_with_any(axis.contact(here, there)) & connection.cells;
                        found.extend((cells != 0).then_some(Connection { from: RunId(from), to: RunId(to), cells }));
                    }
                }
            }
        }
        // Contours follow the tile's border even on uniform ground, so the connections across the border are listed.
        let (rows, blocks) = (TILE_CELLS, TILE_CELLS / STRIP_CELLS as i32);
        let eastwards = (0..rows).flat_map(|row| [-1, blocks - 1].map(|block| (Axis::Eastwards, Slot { row, block })));
        let northwards =
            (0..blocks).flat_map(|block| [-1, rows - 1].map(|row| (Axis::Northwards, Slot { row, block })));
        for (axis, slot) in eastwards.chain(northwards) {
            let connection = self.uniform_connection(axis, self.grid.index(slot));
            self.connections[axis as usize].extend(connection);
        }
    }

    /// Splits a strip into runs and appends them. `connected_east` has the cells that connect to the next cell of the
    /// same strip.
    #[inline]
    fn split(&mut self, id: StripId, strip: &SpanStrip, walkable: SquareMask, mut connected_east: CellMask) {
        if strip.sole_area().is_none() {
            connected_east =
                cells_where(connected_east, |index| strip.areas[index] == strip.areas[(index + 1) % STRIP_CELLS]);
        }
        let mut remaining = walkable.cells();
        while remaining != 0 {
            let ends = remaining & !connected_east;
            let cells = remaining & !0 >> (60 - ends.trailing_zeros());
            remaining &= !cells;
            let mut squares = walkable & SquareMask::of(cells);
            while !squares.is_empty() {
                let component = if squares == SquareMask::of(cells) { squares } else { squares.first_component() };
                squares &= !component;
                self.runs.push(SpanRun::new(id, strip, component, false));
            }
        }
    }

    /// The connection from a slot to the next along an axis, if both are uniform.
    #[inline]
    fn uniform_connection(&self, axis: Axis, slot: usize) -> Option<Connection<RunId>> {
        let (offset, cells) =
            if axis == Axis::Eastwards { (1, cell_mask(STRIP_CELLS - 1)) } else { (self.grid.stride(), !0) };
        let uniform_run = |slot: usize| self.in_slots(slot..slot + 1).next().filter(|&run| self.runs[run].is_uniform);
        Some(Connection {
            from: RunId(uniform_run(slot)? as u32),
            to: RunId(uniform_run(slot + offset)? as u32),
            cells,
        })
    }

    /// Visits the implicit connections between uniform runs inside the tile.
    #[inline]
    pub fn for_uniform_connections(&self, mut visit: impl FnMut(Axis, Connection<RunId>)) {
        let (rows, blocks) = (TILE_CELLS, TILE_CELLS / STRIP_CELLS as i32);
        for row in 0..rows {
            for block in 0..blocks {
                let slot = self.grid.index(Slot { row, block });
                for (axis, has_next) in [(Axis::Eastwards, block + 1 < blocks), (Axis::Northwards, row + 1 < rows)] {
                    if has_next && let Some(connection) = self.uniform_connection(axis, slot) {
                        visit(axis, connection);
                    }
                }
            }
        }
    }

    /// Adds to `connections` the implicit connections that start in a chosen run, so that a seam may lie there.
    pub fn list_uniform_connections(&mut self, is_chosen: impl Fn(RunId) -> bool) {
        let mut connections = std::mem::take(&mut self.connections);
        self.for_uniform_connections(|axis, connection| {
            connections[axis as usize].extend(is_chosen(connection.from).then_some(connection))
        });
        self.connections = connections;
    }

    /// The indices of the runs in consecutive slots of one row, given by their indices in the grid.
    #[inline]
    pub fn in_slots(&self, slots: Range<usize>) -> Range<usize> {
        self.firsts[slots.start] as usize..self.firsts[slots.end] as usize
    }

    /// The spans of a cell that is on the grid or beside it, with the indices of their runs.
    #[inline]
    fn in_cell(&self, cell: Xy) -> impl Iterator<Item = (usize, Span<'_>)> {
        let slot = self.grid.index(Slot::holding(cell));
        let numbers = self.in_slots(slot..slot + 1);
        let runs = numbers.clone().zip(&self.runs[numbers]);
        let holding = runs.filter(move |(_, run)| run.cells >> (4 * index_in_strip(cell)) & 1 == 1);
        holding.map(move |(number, run)| (number, Span { run, cell }))
    }

    /// The span of a region in a cell. A region has at most one.
    #[inline]
    pub fn span_of_region(&self, region: RegionId, cell: Xy) -> Option<Span<'_>> {
        self.grid
            .cells
            .contains(cell)
            .then(|| self.in_cell(cell).map(|found| found.1).find(|span| span.run.region == region))?
    }

    /// The spans of the next cell that are within the climb of `span`, with the indices of their runs.
    #[inline]
    pub fn all_beside(&self, span: Span<'_>, side: Side) -> impl Iterator<Item = (usize, Span<'_>)> {
        let z = span.z();
        self.in_cell(span.cell + side.step()).filter(move |(_, next)| (next.z() - z).abs() <= self.climb)
    }

    /// One of the spans of [`Self::all_beside`]. There are several only at the side of a ledge.
    #[inline(always)]
    pub fn beside<'a>(&'a self, span: Span<'a>, side: Side) -> Option<Span<'a>> {
        let next = Span { cell: span.cell + side.step(), ..span };
        if Slot::holding(next.cell) == span.run.slot && span.run.cells >> (4 * index_in_strip(next.cell)) & 1 == 1 {
            return Some(next);
        }
        let (slot, z) = (self.grid.index(Slot::holding(next.cell)), span.z());
        let index = index_in_strip(next.cell);
        let is_near = |run: &&SpanRun| run.cells & cell_mask(index) != 0 && (run.z[index] - z).abs() <= self.climb;
        self.runs[self.in_slots(slot..slot + 1)].iter().find(is_near).map(|run| Span { run, ..next })
    }
}
