//! The ground of a tile, cut into cells. One level of one cell is a floor, and floors are kept in strips of sixteen.
//!
//! Which of its slot's strips holds a floor matters only to speed: a surface is quickest when it stays in one.

use crate::area::Area;
use crate::bake::grid::{CellMask, STRIP_CELLS, Slot, SquareMask};

/// Stands for no strip.
pub(super) const NO_STRIP: u32 = u32::MAX;

#[derive(Clone)]
pub(super) struct SpanStrip {
    pub slot: Slot,
    /// The cells that hold a floor. The arrays mean nothing for the others.
    pub cells: CellMask,
    /// No floor is lower than this.
    pub low: i32,
    pub high: i32,
    /// The next strip of the slot.
    pub(super) next: u32,
    /// The squares that the ground touches.
    pub touched: SquareMask,
    /// The squares whose centres are over ground.
    pub covered: SquareMask,
    /// The squares where something is in the walker's way.
    pub blocked: SquareMask,
    /// The height at each cell's centre. Surfaces within a step of each other make one floor, as high as the highest.
    pub z: [i32; STRIP_CELLS],
    /// How far the lowest of those surfaces reaches below that, up to a metre.
    pub(super) depth: [u8; STRIP_CELLS],
    pub areas: [Area; STRIP_CELLS],
}

impl SpanStrip {
    /// No floor reaches farther below its height.
    pub const MAX_DEPTH: i32 = u8::MAX as i32;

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
}

#[derive(Default)]
pub(crate) struct Heightfield {
    /// The first strip of each slot.
    pub(super) heads: Vec<u32>,
    pub(super) strips: Vec<SpanStrip>,
    /// No floor is lower than this.
    pub low: i32,
}

impl Heightfield {
    /// Whether every square of every span is blocked. True when there are no spans.
    pub fn is_all_blocked(&self) -> bool {
        self.strips.iter().all(|strip| (SquareMask::of(strip.cells) & !strip.blocked).is_empty())
    }

    /// The numbers of the strips in a slot, given by its index in the grid.
    #[inline]
    pub fn in_slot(&self, slot: usize) -> impl Iterator<Item = usize> + Clone {
        self.starting_at(self.heads[slot])
    }

    /// The strip of a slot that has just one.
    #[inline]
    pub(super) fn alone_in(&self, slot: usize) -> Option<&SpanStrip> {
        self.strips.get(self.heads[slot] as usize).filter(|strip| strip.next == NO_STRIP)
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
    pub(super) fn change_slot(&mut self, slot: usize, mut visit: impl FnMut(usize, &mut SpanStrip)) {
        let mut number = self.heads[slot] as usize;
        while let Some(strip) = self.strips.get_mut(number) {
            visit(number, strip);
            number = strip.next as usize;
        }
    }
}
