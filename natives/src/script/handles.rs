//! A table of values that scripts refer to by number.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::error::NativeError;
use crate::abi::{Cell, ScriptId};

/// What a native returns in place of a handle when it fails.
pub const INVALID_HANDLE: Cell = -1;

/// A table of limited size. Any script may use a handle. It lasts until it is removed or its owner unloads.
///
/// Handles count up from 1, so neither a stale handle nor an unassigned variable, which is 0, refers to anything.
/// After 2^31 - 1 the count restarts at 1 and skips the handles in use.
pub struct Handles<T> {
    /// A tree, because a hash table stalls a tick when it grows and keeps its memory when it empties.
    entries: BTreeMap<Cell, (ScriptId, T)>,
    /// The handle that was issued last.
    last: Cell,
    /// The name of the values, in the plural, for the error when the table is full.
    things: &'static str,
    limit: usize,
}

impl<T> Handles<T> {
    pub fn new(things: &'static str, limit: usize) -> Self {
        Self { entries: BTreeMap::new(), last: 0, things, limit }
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn insert(&mut self, owner: ScriptId, value: T) -> Result<Cell, NativeError> {
        if self.entries.len() >= self.limit {
            return Err(NativeError::TooMany { things: self.things, limit: self.limit });
        }
        loop {
            self.last = self.last.checked_add(1).unwrap_or(1);
            if let Entry::Vacant(entry) = self.entries.entry(self.last) {
                entry.insert((owner, value));
                return Ok(self.last);
            }
        }
    }

    pub fn get(&self, handle: Cell) -> Option<&T> {
        self.entries.get(&handle).map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, handle: Cell) -> Option<&mut T> {
        self.entries.get_mut(&handle).map(|(_, value)| value)
    }

    /// Each handle with its owner and its value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Cell, ScriptId, &T)> {
        self.entries.iter().map(|(&handle, (owner, value))| (handle, *owner, value))
    }

    pub fn hand_over(&mut self, handle: Cell, new_owner: ScriptId) {
        self.entries.entry(handle).and_modify(|(owner, _)| *owner = new_owner);
    }

    pub fn remove(&mut self, handle: Cell) -> Option<T> {
        self.remove_with_owner(handle).map(|(_, value)| value)
    }

    pub fn remove_with_owner(&mut self, handle: Cell) -> Option<(ScriptId, T)> {
        self.entries.remove(&handle)
    }

    /// Removes every value that `script` owns, and passes each to `removed` with its handle.
    pub fn remove_owned_by(&mut self, script: ScriptId, mut removed: impl FnMut(Cell, T)) {
        for (handle, (_, value)) in self.entries.extract_if(.., |_, (owner, _)| *owner == script) {
            removed(handle, value);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn when_the_numbers_run_out_they_start_again_and_pass_over_those_in_use() {
        let mut handles = Handles::new("letters", 10);
        assert_eq!(handles.insert(ScriptId(1), 'a'), Ok(1));
        handles.last = Cell::MAX - 1;
        assert_eq!(handles.insert(ScriptId(1), 'b'), Ok(Cell::MAX));
        assert_eq!(handles.insert(ScriptId(1), 'c'), Ok(2));
        assert_eq!(handles.get(1), Some(&'a'));
    }
}
