//! A small least-recently-used cache of values derived from tiles, keyed by the stamp of those tiles.

use parking_lot::Mutex;

/// Keeps only the `N` values that were last asked for.
#[derive(Debug)]
pub(crate) struct LruCache<T, const N: usize>(Mutex<[Option<(u64, T)>; N]>);

impl<T, const N: usize> Default for LruCache<T, N> {
    fn default() -> Self {
        Self(Mutex::new(std::array::from_fn(|_| None)))
    }
}

impl<T: Clone, const N: usize> LruCache<T, N> {
    /// Returns the value for `stamp`, and calls `make` if it is not cached.
    ///
    /// No lock is held while `make` runs, so that a worker never blocks the server's thread.
    pub fn get(&self, stamp: u64, make: impl FnOnce() -> T) -> T {
        let mut entries = self.0.lock();
        if let Some(index) = entries.iter().position(|entry| entry.as_ref().is_some_and(|entry| entry.0 == stamp)) {
            entries[..=index].rotate_right(1);
            if let Some((_, value)) = &entries[0] {
                return value.clone();
            }
        }
        drop(entries);
        let value = make();
        let mut entries = self.0.lock();
        entries.rotate_right(1);
        entries[0] = Some((stamp, value.clone()));
        value
    }
}

/// An entry is only ever replaced whole, so a panic cannot leave one half written.
impl<T, const N: usize> std::panic::RefUnwindSafe for LruCache<T, N> {}
