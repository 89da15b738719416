//! Finds the strips of a slot by height, so that a stage's work on one floor does not grow with the number of floors.
//!
//! The strips of each slot are sorted by their lowest span, and each records the highest span so far. Both columns
//! ascend, so a binary search finds either end of a range.

use super::heightfield::Heightfield;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Storey {
    low: i32,
    strip: u32,
    /// The highest span of this strip and of those before it in the slot.
    highest: i32,
}

/// An index of a heightfield, which stays valid while no span is added or moved.
#[derive(Default)]
pub(crate) struct Storeys {
    all: Vec<Storey>,
    /// The index of each slot's first storey, followed by the number of storeys.
    firsts: Vec<u32>,
}

impl Storeys {
    /// Replaces the contents with the index of a heightfield.
    pub fn index(&mut self, heightfield: &Heightfield) {
        self.all.clear();
        self.firsts.clear();
        for slot in 0..heightfield.heads.len() {
            let first = self.all.len();
            self.firsts.push(first as u32);
            for number in heightfield.in_slot(slot) {
                let strip = &heightfield.strips[number];
                self.all.push(Storey { low: strip.low, strip: number as u32, highest: strip.high });
            }
            if let storeys @ [_, _, ..] = &mut self.all[first..] {
                storeys.sort_unstable();
                (1..storeys.len())
                    .for_each(|at| storeys[at].highest = storeys[at].highest.max(storeys[at - 1].highest));
            }
        }
        self.firsts.push(self.all.len() as u32);
    }

    /// The indices of a slot's strips, from the lowest up, that include all with a span from `low` to `high`.
    #[inline]
    pub(super) fn within(&self, slot: usize, [low, high]: [i32; 2]) -> impl Iterator<Item = usize> + Clone {
        let mut storeys = &self.all[self.firsts[slot] as usize..self.firsts[slot + 1] as usize];
        if storeys.len() > 1 {
            storeys = &storeys[storeys.partition_point(|storey| storey.highest < low)..];
        }
        storeys.iter().take_while(move |storey| storey.low <= high).map(|storey| storey.strip as usize)
    }
}
