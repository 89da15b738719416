//! A uniform grid of rectangles, which finds those near a place without testing all of them.

use crate::geometry::{Rect, Xy};

/// The grid is made coarser until a rectangle is filed in no more than this many cells, on average.
const CELLS_PER_RECT: usize = 4;

/// Square cells over a rectangle. A place outside the rectangle belongs to the nearest cell.
#[derive(Clone, Copy)]
struct Cells {
    origin: Xy,
    /// The column and row of the last cell.
    last: Xy,
    /// The binary logarithm of a cell's side.
    shift: u32,
}

impl Cells {
    fn new(bounds: Rect, shift: u32) -> Self {
        let size = bounds.max - bounds.min;
        Self { origin: bounds.min, last: Xy::new(size.x >> shift, size.y >> shift), shift }
    }

    fn holding(self, place: Xy) -> Xy {
        let Xy { x, y } = place - self.origin;
        Xy::new((x >> self.shift).clamp(0, self.last.x), (y >> self.shift).clamp(0, self.last.y))
    }

    fn number(self, cell: Xy) -> usize {
        (cell.y * (self.last.x + 1) + cell.x) as usize
    }

    fn meeting(self, rect: Rect) -> impl Iterator<Item = Xy> + Clone {
        let [low, high] = [rect.min, rect.max].map(|corner| self.holding(corner));
        (low.y..high.y + 1).flat_map(move |y| (low.x..high.x + 1).map(move |x| Xy::new(x, y)))
    }

    fn count_meeting(self, rect: Rect) -> usize {
        let size = self.holding(rect.max) - self.holding(rect.min);
        (size.x + 1) as usize * (size.y + 1) as usize
    }
}

pub(super) struct RectGrid {
    rects: Vec<Rect>,
    cells: Cells,
    /// Where each cell's entries start, and then where the last cell's end.
    starts: Vec<u32>,
    /// Indices of `rects`.
    entries: Vec<u32>,
}

impl RectGrid {
    /// Any rectangle can be filed and found, but only those within `bounds` are found quickly.
    pub fn new(bounds: Rect, rects: Vec<Rect>) -> Self {
        let used = rects.iter().copied().filter(|rect| rect.meets(bounds)).reduce(Rect::union);
        let bounds = used.map_or(bounds, |used| used.intersection(bounds));
        let mut cells = Cells::new(bounds, 4);
        while cells.count_meeting(bounds) > rects.len() + 1
            || rects.iter().map(|&rect| cells.count_meeting(rect)).sum::<usize>() > CELLS_PER_RECT * rects.len()
        {
            cells = Cells::new(bounds, cells.shift + 1);
        }
        // A counting sort, which fills each cell from its end.
        let mut starts = vec![0; cells.number(cells.last) + 2];
        rects.iter().flat_map(|&rect| cells.meeting(rect)).for_each(|cell| starts[cells.number(cell)] += 1);
        (1..starts.len()).for_each(|number| starts[number] += starts[number - 1]);
        let mut entries = vec![0; starts[starts.len() - 1] as usize];
        for (index, &rect) in rects.iter().enumerate().rev() {
            cells.meeting(rect).for_each(|cell| {
                let start = &mut starts[cells.number(cell)];
                *start -= 1;
                entries[*start as usize] = index as u32;
            });
        }
        Self { rects, cells, starts, entries }
    }

    fn entries_of(&self, cell: Xy) -> &[u32] {
        let number = self.cells.number(cell);
        &self.entries[self.starts[number] as usize..self.starts[number + 1] as usize]
    }

    /// Calls `visit` once with the indices of each two rectangles that meet, the lower index first.
    pub fn for_pairs(&self, mut visit: impl FnMut(usize, usize)) {
        for cell in (0..=self.cells.last.y).flat_map(|y| (0..=self.cells.last.x).map(move |x| Xy::new(x, y))) {
            let entries = self.entries_of(cell);
            for (position, &first) in entries.iter().enumerate() {
                let rect = self.rects[first as usize];
                for &second in &entries[position + 1..] {
                    let other = self.rects[second as usize];
                    if rect.meets(other) && self.cells.holding(rect.intersection(other).min) == cell {
                        visit(first as usize, second as usize);
                    }
                }
            }
        }
    }

    /// The index of each rectangle that meets `window`, once.
    pub fn meeting(&self, window: Rect) -> impl Iterator<Item = usize> + Clone {
        self.cells.meeting(window).flat_map(move |cell| {
            self.entries_of(cell).iter().map(|&index| index as usize).filter(move |&index| {
                let rect = self.rects[index];
                rect.meets(window) && self.cells.holding(rect.intersection(window).min) == cell
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::{RngCore, SeedableRng};

    use super::*;

    #[test]
    fn the_grid_finds_each_rectangle_that_meets_a_window_or_another_rectangle_once() {
        let mut random = Pcg32::seed_from_u64(1);
        let mut rect = |most: u32| {
            let [x, y, width, height] = [1400, 1400, most, most].map(|limit| (random.next_u32() % limit) as i32);
            Rect { min: Xy::new(x - 200, y - 200), max: Xy::new(x - 200 + width, y - 200 + height) }
        };
        for (count, size) in [(0, 1), (1, 1), (300, 40), (300, 900)] {
            let rects: Vec<_> = (0..count).map(|_| rect(size)).collect();
            let grid = RectGrid::new(Rect { min: Xy::new(0, 0), max: Xy::new(1000, 1000) }, rects.clone());
            let mut pairs = Vec::new();
            grid.for_pairs(|first, second| pairs.push((first, second)));
            pairs.sort_unstable();
            let all = (0..count).flat_map(|first| (first + 1..count).map(move |second| (first, second)));
            assert_eq!(pairs, all.filter(|&(first, second)| rects[first].meets(rects[second])).collect::<Vec<_>>());
            for window in (0..200).map(|_| rect(300)) {
                let mut found: Vec<_> = grid.meeting(window).collect();
                found.sort_unstable();
                assert_eq!(found, (0..count).filter(|&index| rects[index].meets(window)).collect::<Vec<_>>());
            }
        }
    }
}
