//! The heightfield: the spans of a tile and its padding, in strips of sixteen. Recast's counterpart is `rcHeightfield`.
//!
//! Each slot has a linked list of strips. Which of those strips holds a span affects only speed: a surface is processed
//! fastest when it stays in one strip.

use crate::area::Area;
use crate::bake::grid::{CellMask, STRIP_CELLS, Slot, SquareMask, cell_mask};

/// Ends a slot's list of strips.
pub(super) const NO_STRIP: u32 = u32::MAX;

/// The most floors above one another. Some stages compare the floors of one place in pairs.
const MAX_FLOORS: usize = 1000;
/// The most floors of a tile, counting each by the share of the tile that its strips take. This bounds the memory.
const MAX_WHOLE_FLOORS: usize = 250;

/// At most one span for each cell of a slot. Heights are in height units.
#[derive(Clone)]
pub(super) struct SpanStrip {
    pub slot: Slot,
    /// The cells that have a span. The arrays' entries for other cells are meaningless.
    pub cells: CellMask,
    /// A lower bound on the heights of the strip's spans.
    pub low: i32,
    /// An upper bound on the heights of the strip's spans.
    pub high: i32,
    /// The next strip of the slot.
    pub(super) next: u32,
    /// The least `low` of this strip and of those after it in the slot's list. Faces come highest first, so a search
    /// of the list for a face's height seldom passes its head.
    pub(super) lowest_onwards: i32,
    /// The squares that a walkable face touches.
    pub touched: SquareMask,
    /// The squares whose centres a walkable face covers.
    pub covered: SquareMask,
    /// The squares where something obstructs the walker.
    pub blocked: SquareMask,
    /// The squares at the foot of a step within a cell: those that only faces well below the cell's `z` touch.
    pub(super) foot: SquareMask,
    /// In a cell with `foot` squares, how far the highest of them lies below `z`, or less.
    pub(super) foot_drop: [u8; STRIP_CELLS],
    /// The height at each cell's centre. Faces within the climb of each other merge into one span, as high as the
    /// highest.
    pub z: [i32; STRIP_CELLS],
    /// How far the lowest face of each span reaches below `z`, up to a metre.
    pub(super) depth: [u8; STRIP_CELLS],
    pub areas: [Area; STRIP_CELLS],
}

impl SpanStrip {
    /// The greatest depth of a span, in height units.
    pub const MAX_DEPTH: i32 = u8::MAX as i32;

    /// The lowest point of a span, which is the ceiling of any span below.
    #[inline]
    pub fn bottom(&self, index: usize) -> i32 {
        self.z[index] - i32::from(self.depth[index])
    }

    /// Whether a cell has a span, at a height from `low` to `high`.
    #[inline]
    pub fn has_span_within(&self, index: usize, [low, high]: [i32; 2]) -> bool {
        self.cells & cell_mask(index) != 0 && (low..=high).contains(&self.z[index])
    }

    /// The range of the strip's heights, widened by `margin` at both ends.
    #[inline]
    pub fn heights_within(&self, margin: i32) -> [i32; 2] {
        [self.low - margin, self.high + margin]
    }

    /// The area of all the strip's spans. May be `None` even when they agree, since cells with no span are compared
    /// too.
    #[inline]
    pub fn sole_area(&self) -> Option<Area> {
        let numbers = u128::from_ne_bytes(self.areas.map(Area::number));
        (numbers == numbers.rotate_left(8)).then_some(self.areas[0])
    }
}

/// The spans of a tile and its padding.
#[derive(Default)]
pub(crate) struct Heightfield {
    /// The first strip of each slot.
    pub(super) heads: Vec<u32>,
    pub(super) strips: Vec<SpanStrip>,
    /// A lower bound on the heights of all spans.
    pub low: i32,
}

impl Heightfield {
    /// Fails if the heightfield has more ground than a tile may hold.
    pub(super) fn check_size(&self) -> Result<(), String> {
        if self.strips.len() > MAX_WHOLE_FLOORS * self.heads.len() {
            return Err(format!("its floors cover it more than {MAX_WHOLE_FLOORS} times over, which is the limit"));
        }
        Ok(())
    }

    /// Fails if any slot has more floors than the limit.
    pub(super) fn check_floors(&self) -> Result<(), String> {
        if (0..self.heads.len()).any(|slot| self.in_slot(slot).nth(MAX_FLOORS).is_some()) {
            return Err(format!("it has more than {MAX_FLOORS} floors above one another, which is the limit"));
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.strips.is_empty()
    }

    /// Whether every square of every span is blocked.
    pub fn is_all_blocked(&self) -> bool {
        self.strips.iter().all(|strip| (SquareMask::of(strip.cells) & !strip.blocked).is_empty())
    }

    /// The indices of the strips in a slot, given by its index in the grid.
    #[inline]
    pub fn in_slot(&self, slot: usize) -> impl Iterator<Item = usize> + Clone {
        let mut next = self.heads[slot];
        std::iter::from_fn(move || {
            let following = self.strips.get(next as usize)?.next;
            Some(std::mem::replace(&mut next, following) as usize)
        })
    }

    /// A slot's strip, if the slot has exactly one.
    #[inline]
    pub(super) fn alone_in(&self, slot: usize) -> Option<&SpanStrip> {
        self.strips.get(self.heads[slot] as usize).filter(|strip| strip.next == NO_STRIP)
    }
}
