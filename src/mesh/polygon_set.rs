//! The polygons, or the islands, that a flood or a search has met.

use super::reach::Territory;
use super::surface::PolygonId;

const EMPTY: u32 = u32::MAX;
const LEAST_SLOTS: usize = 64;

pub(crate) type PolygonSet = Set<PolygonId>;
pub(crate) type IslandSet = Set<Territory>;

pub(crate) trait Member: Copy + PartialEq {
    fn halves(self) -> [u32; 2];
}

impl Member for PolygonId {
    #[inline]
    fn halves(self) -> [u32; 2] {
        [self.tile, self.index]
    }
}

impl Member for Territory {
    fn halves(self) -> [u32; 2] {
        [self.forest, self.node]
    }
}

/// Numbers its members in the order of their coming. Unlike a standard table it shrinks when it is cleared, and keeps
/// its memory, so a small query after a large one is as quick as ever.
#[derive(Debug)]
pub(crate) struct Set<T> {
    members: Vec<T>,
    /// Numbers of members, by hash with linear probing. A power of two, and under half full.
    slots: Vec<u32>,
}

impl<T> Default for Set<T> {
    fn default() -> Self {
        Self { members: Vec::new(), slots: vec![EMPTY; LEAST_SLOTS] }
    }
}

impl<T: Member> Set<T> {
    #[inline]
    pub fn clear(&mut self) {
        self.members.clear();
        self.slots.truncate(LEAST_SLOTS);
        self.slots[..LEAST_SLOTS].fill(EMPTY);
    }

    pub fn members(&self) -> &[T] {
        &self.members
    }

    /// The number of a member, or else the slot that it would take.
    #[inline]
    fn find(&self, id: T) -> Result<usize, usize> {
        let [high, low] = id.halves();
        let (hash, mask) = ((high.wrapping_mul(0x85EB_CA6B) ^ low).wrapping_mul(0x9E37_79B1), self.slots.len() - 1);
        let mut slot = (hash >> (mask as u32).leading_zeros()) as usize;
        loop {
            let number = self.slots[slot] as usize;
            match self.members.get(number) {
                None => return Err(slot),
                Some(&member) if member == id => return Ok(number),
                Some(_) => slot = (slot + 1) & mask,
            }
        }
    }

    #[inline]
    pub fn number_of(&self, id: T) -> Option<usize> {
        self.find(id).ok()
    }

    #[inline]
    pub fn contains(&self, id: T) -> bool {
        self.find(id).is_ok()
    }

    /// Adds a member unless it is there, and gives its number.
    #[inline]
    pub fn insert(&mut self, id: T) -> usize {
        self.find(id).unwrap_or_else(|slot| {
            self.slots[slot] = self.members.len() as u32;
            self.members.push(id);
            if 2 * self.members.len() >= self.slots.len() {
                self.grow();
            }
            self.members.len() - 1
        })
    }

    #[cold]
    fn grow(&mut self) {
        let size = 4 * self.slots.len();
        self.slots.clear();
        self.slots.resize(size, EMPTY);
        for number in 0..self.members.len() {
            if let Err(slot) = self.find(self.members[number]) {
                self.slots[slot] = number as u32;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_keep_their_numbers_as_it_grows_and_are_gone_once_it_is_cleared() {
        let (mut set, id) =
            (PolygonSet::default(), |number: usize| PolygonId { tile: number as u32 / 7, index: number as u32 % 7 });
        for _ in 0..2 {
            assert!((0..5000).all(|number| set.insert(id(number)) == number));
        }
        assert_eq!((set.number_of(id(4999)), set.number_of(id(5000))), (Some(4999), None));
        set.clear();
        assert!((0..5000).all(|number| !set.contains(id(number))));
    }
}
