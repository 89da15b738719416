//! An insertion-ordered hash set with open addressing, for the polygons, tiles or islands that a flood or a search has
//! visited.

use super::graph::PolygonId;
use super::tile::TileId;
use crate::geometry::Xy;

const EMPTY: u32 = u32::MAX;
const MIN_SLOTS: usize = 64;

pub(crate) type PolygonSet = IndexedSet<PolygonId>;

/// A value that can be hashed as two 32-bit words.
pub(crate) trait Key: Copy + PartialEq {
    fn halves(self) -> [u32; 2];
}

impl Key for PolygonId {
    #[inline]
    fn halves(self) -> [u32; 2] {
        [self.tile.bits(), self.index]
    }
}

impl Key for TileId {
    #[inline]
    fn halves(self) -> [u32; 2] {
        [self.bits(), 0]
    }
}

impl Key for Xy {
    #[inline]
    fn halves(self) -> [u32; 2] {
        [self.y.cast_unsigned(), self.x.cast_unsigned()]
    }
}

/// Numbers its members in the order of insertion.
///
/// Unlike a standard hash table, it returns to its smallest size when cleared but keeps the allocation, so a small
/// query after a large one is as quick as ever.
#[derive(Debug)]
pub(crate) struct IndexedSet<T> {
    members: Vec<T>,
    /// The hash table of member numbers, with linear probing. Its size is a power of two, and it is under half full.
    slots: Vec<u32>,
}

impl<T> Default for IndexedSet<T> {
    fn default() -> Self {
        Self { members: Vec::new(), slots: vec![EMPTY; MIN_SLOTS] }
    }
}

impl<T: Key> IndexedSet<T> {
    #[inline]
    pub fn clear(&mut self) {
        self.members.clear();
        self.slots.truncate(MIN_SLOTS);
        self.slots[..MIN_SLOTS].fill(EMPTY);
    }

    pub fn members(&self) -> &[T] {
        &self.members
    }

    /// The number of a member, or else the empty slot that the value would take.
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

    /// Adds a value unless it is already a member, and returns its number.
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
    use crate::mesh::tile::TileCoord;

    #[test]
    fn members_keep_their_numbers_as_it_grows_and_are_gone_once_it_is_cleared() {
        let (mut set, id) = (PolygonSet::default(), |number: usize| PolygonId {
            tile: TileCoord { row: 0, column: number as i32 / 7 }.id(),
            index: number as u32 % 7,
        });
        for _ in 0..2 {
            assert!((0..5000).all(|number| set.insert(id(number)) == number));
        }
        assert_eq!((set.number_of(id(4999)), set.number_of(id(5000))), (Some(4999), None));
        set.clear();
        assert!((0..5000).all(|number| !set.contains(id(number))));
    }
}
