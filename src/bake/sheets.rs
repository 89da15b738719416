//! Splits the floors of a tile into sheets: pieces of one area that do not lie over themselves in plan.
//!
//! Floors are gathered into short runs along each row, and runs are merged, those at the same height first. The
//! merges that have to be refused therefore come last and lie on slopes, so a seam crosses a ramp, not a square.

use std::collections::BTreeSet;
use std::ops::Range;

use super::floors::{Floors, NONE};
use super::mask::SQUARE;
use super::rules::Rules;
use crate::Area;
use crate::disjoint_sets::DisjointSets;
use crate::geometry::{Rect, TILE_CELLS, Xy};
use crate::mesh::Side;

/// No run crosses a multiple of this many cells, so that runs which may overlap are found by their block.
const BLOCK: i32 = 16;
const BLOCKS_IN_ROW: i32 = TILE_CELLS / BLOCK;

/// What is known of a sheet before it is outlined.
pub(super) struct Extent {
    pub area: Area,
    pub low: i32,
    pub high: i32,
    pub cells: Rect,
}

/// Linked floors of one area, from west to east.
struct Run {
    first: u32,
    row: i32,
    columns: Range<i32>,
    area: Area,
    low: i32,
    high: i32,
    squares: u32,
    leaves_tile: bool,
}

struct Runs {
    all: Vec<Run>,
    /// Row by row, the first run of each block; then the number of runs.
    blocks: Vec<u32>,
    /// Pairs of linked runs.
    links: Vec<[u32; 2]>,
    of_floor: Vec<u32>,
}

/// Gives each floor its sheet, and returns the sheets. Small islands that lie wholly in the tile get none.
pub(super) fn partition(floors: &mut Floors, rules: &Rules) -> Vec<Extent> {
    let mut runs = Runs::gather(floors);
    let kept = runs.on_large_islands(rules);
    let mut links = std::mem::take(&mut runs.links);
    links.retain(|&[a, b]| kept[a as usize] && runs.all[a as usize].area == runs.all[b as usize].area);
    let middle = |run: u32| runs.all[run as usize].low + runs.all[run as usize].high;
    links.sort_by_cached_key(|&[a, b]| middle(a).abs_diff(middle(b)) / 16);
    let mut groups = runs.merge(&links, floors, rules);

    let mut sheets: Vec<Extent> = Vec::new();
    let mut sheet_of_run = vec![NONE; runs.all.len()];
    for (number, run) in runs.all.iter().enumerate().filter(|&(number, _)| kept[number]) {
        let root = groups.root(number as u32) as usize;
        if root == number {
            sheet_of_run[root] = sheets.len() as u32;
            sheets.push(Extent { area: run.area, low: run.low, high: run.high, cells: Rect::around([]) });
        }
        sheet_of_run[number] = sheet_of_run[root];
        let sheet = &mut sheets[sheet_of_run[root] as usize];
        (sheet.low, sheet.high) = (sheet.low.min(run.low), sheet.high.max(run.high));
        let [west, east] = [run.columns.start, run.columns.end - 1].map(|column| Xy::new(column, run.row));
        sheet.cells = if root == number {
            Rect { min: west, max: east }
        } else {
            Rect::around([sheet.cells.min, sheet.cells.max, west, east])
        };
    }
    for (floor, &run) in (0..).zip(&runs.of_floor).filter(|&(_, &run)| run != NONE) {
        floors[floor].sheet = sheet_of_run[run as usize];
    }
    sheets
}

impl Runs {
    fn gather(floors: &Floors) -> Self {
        let mut runs =
            Self { all: Vec::new(), blocks: vec![0], links: Vec::new(), of_floor: vec![NONE; floors.all().len()] };
        for row in 0..TILE_CELLS {
            for block in 0..BLOCKS_IN_ROW {
                for floor in floors.in_cells(Xy::new(block * BLOCK, row), BLOCK) {
                    if runs.of_floor[floor as usize] == NONE && floors[floor].open != 0 {
                        runs.follow(floors, floor, (block + 1) * BLOCK);
                    }
                }
                runs.blocks.push(runs.all.len() as u32);
            }
        }
        runs
    }

    /// Adds the run that starts at `first`.
    fn follow(&mut self, floors: &Floors, first: u32, end: i32) {
        let number = self.all.len() as u32;
        let (Xy { x: start, y: row }, area, z) = (floors[first].cell(), floors[first].area, floors[first].z);
        let mut run = Run { first, row, columns: start..start, area, low: z, high: z, squares: 0, leaves_tile: false };
        match floors[first].link(Side::West) {
            Some(_) if start == 0 => run.leaves_tile = true,
            // The floors of the cell before have all been given runs, as they come earlier.
            Some(west) => self.links.push([self.of_floor[west as usize], number]),
            None => {}
        }
        let (mut next, mut below) = (Some(first), NONE);
        while let Some(floor) = next.filter(|&floor| run.columns.end < end && floors[floor].area == area) {
            let this = &floors[floor];
            self.of_floor[floor as usize] = number;
            (run.low, run.high) = (run.low.min(this.z), run.high.max(this.z));
            run.squares += if this.open == u16::MAX { 16 } else { this.open.count_ones() };
            run.columns.end += 1;
            match this.link(Side::South).map(|south| self.of_floor[south as usize]) {
                Some(NONE) => run.leaves_tile = true,
                Some(other) if other != below => {
                    self.links.push([other, number]);
                    below = other;
                }
                _ => {}
            }
            run.leaves_tile |= row == TILE_CELLS - 1 && this.link(Side::North).is_some();
            next = this.link(Side::East);
        }
        run.leaves_tile |= run.columns.end == TILE_CELLS && next.is_some();
        self.all.push(run);
    }

    fn on_large_islands(&self, rules: &Rules) -> Vec<bool> {
        let mut islands = DisjointSets::new(self.all.len());
        for &[a, b] in &self.links {
            islands.join(a, b);
        }
        let mut sizes = vec![0; self.all.len()];
        for (number, run) in (0..).zip(&self.all) {
            let size = if run.leaves_tile {
                rules.smallest_island
            } else {
                i64::from(run.squares) * i64::from(SQUARE * SQUARE)
            };
            sizes[islands.root(number) as usize] += size;
        }
        (0..self.all.len() as u32).map(|run| sizes[islands.root(run) as usize] >= rules.smallest_island).collect()
    }

    /// Merges the groups at the ends of each link in turn, unless they clash.
    fn merge(&self, links: &[[u32; 2]], floors: &Floors, rules: &Rules) -> DisjointSets {
        let count = self.all.len();
        let mut groups = DisjointSets::new(count);
        // The members of each group form a ring.
        let mut next_member: Vec<u32> = (0..count as u32).collect();
        let mut sizes = vec![1_u32; count];
        let mut refused = BTreeSet::new();
        for &[a, b] in links {
            let (a, b) = (groups.root(a), groups.root(b));
            if a == b || refused.contains(&(a.min(b), a.max(b))) {
                continue;
            }
            let (smaller, larger) = if sizes[a as usize] < sizes[b as usize] { (a, b) } else { (b, a) };
            let following = |&run: &u32| Some(next_member[run as usize]).filter(|&next| next != smaller);
            let clash = std::iter::successors(Some(smaller), following).any(|run| {
                let run = &self.all[run as usize];
                self.near(run)
                    .any(|other| run.clashes(&self.all[other as usize], floors, rules, || groups.root(other) == larger))
            });
            if clash {
                refused.insert((a.min(b), a.max(b)));
            } else {
                sizes[groups.join(a, b) as usize] = sizes[a as usize] + sizes[b as usize];
                next_member.swap(a as usize, b as usize);
            }
        }
        groups
    }

    /// The runs of the blocks that a run lies in or beside.
    fn near(&self, run: &Run) -> impl Iterator<Item = u32> {
        let (west, east) = ((run.columns.start - 1).max(0) / BLOCK, run.columns.end.min(TILE_CELLS - 1) / BLOCK);
        ((run.row - 1).max(0)..=(run.row + 1).min(TILE_CELLS - 1)).flat_map(move |row| {
            self.blocks[(row * BLOCKS_IN_ROW + west) as usize]..self.blocks[(row * BLOCKS_IN_ROW + east + 1) as usize]
        })
    }
}

impl Run {
    /// Whether two runs share a cell, or lie side by side on different floors, and `matters` says so too.
    #[inline]
    fn clashes(&self, other: &Self, floors: &Floors, rules: &Rules, matters: impl FnOnce() -> bool) -> bool {
        let overlap = self.columns.end.min(other.columns.end) - self.columns.start.max(other.columns.start);
        if self.row == other.row && overlap > 0 {
            return matters();
        }
        // Linked floors differ by two steps at most across a corner; floors that can overlap differ by a body.
        let cliff = (2 * rules.step).min(rules.height - rules.step - 1);
        if overlap < 0 || self.high.max(other.high) - self.low.min(other.low) <= cliff || !matters() {
            return false;
        }
        let mut heights = [None; BLOCK as usize + 4];
        for (column, z) in other.heights(floors) {
            if let Some(slot) = heights.get_mut((column - self.columns.start + 1) as usize) {
                *slot = Some(z);
            }
        }
        self.heights(floors).any(|(column, z)| {
            heights[(column - self.columns.start) as usize..][..3]
                .iter()
                .flatten()
                .any(|beside| (beside - z).abs() > cliff)
        })
    }

    fn heights(&self, floors: &Floors) -> impl Iterator<Item = (i32, i32)> {
        let members = std::iter::successors(Some(self.first), |&floor| floors[floor].link(Side::East));
        self.columns.clone().zip(members.map(|floor| floors[floor].z))
    }
}
