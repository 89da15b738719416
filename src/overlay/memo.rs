//! What has been worked out from some tiles, kept by their stamp, so that every mesh which has those tiles shares it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use crate::geometry::Rect;
use crate::mesh::Surface;

/// Keeps every value for as long as itself, so that it can lend them.
#[derive(Debug)]
pub(super) struct Memo<T> {
    root: Branch<T>,
    /// The stamp that was last asked for, and that with the stamp of its whole surface mixed in. Of a pair that two
    /// threads wrote at once, the halves do not match.
    last: [AtomicU64; 2],
}

type Branch<T> = OnceLock<Box<Node<T>>>;

/// A node of a tree that branches by the bits of the stamp.
#[derive(Debug)]
struct Node<T> {
    stamp: u64,
    value: OnceLock<T>,
    branches: [Branch<T>; 2],
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self { root: OnceLock::new(), last: Default::default() }
    }
}

impl<T> Memo<T> {
    /// `make` must read only the tiles that meet `window`, which is the same at every call.
    #[inline]
    pub fn get(&self, surface: &Surface, window: Rect, make: impl FnOnce() -> T) -> &T {
        let [mut stamp, mixed] = self.last.each_ref().map(|half| half.load(Ordering::Relaxed));
        if stamp ^ mixed != surface.stamp() {
            stamp = surface.stamp_within(window);
            self.last[0].store(stamp, Ordering::Relaxed);
            self.last[1].store(stamp ^ surface.stamp(), Ordering::Relaxed);
        }
        let (mut branch, mut bits) = (&self.root, stamp);
        loop {
            let node =
                branch.get_or_init(|| Box::new(Node { stamp, value: OnceLock::new(), branches: Default::default() }));
            if node.stamp == stamp {
                return node.value.get_or_init(make);
            }
            (branch, bits) = (&node.branches[bits as usize & 1], bits >> 1);
        }
    }

    pub fn has_several(&self) -> bool {
        self.root.get().is_some_and(|root| root.branches.iter().any(|branch| branch.get().is_some()))
    }
}

/// Keeps only the `N` values that were last asked for.
#[derive(Debug)]
pub(super) struct Recent<T, const N: usize>(Mutex<[Option<(u64, T)>; N]>);

impl<T, const N: usize> Default for Recent<T, N> {
    fn default() -> Self {
        Self(Mutex::new(std::array::from_fn(|_| None)))
    }
}

impl<T: Clone, const N: usize> Recent<T, N> {
    /// No lock is held while `make` runs, so that a worker never holds up the server's thread.
    pub fn get(&self, stamp: u64, make: impl FnOnce() -> T) -> T {
        let mut entries = self.0.lock();
        if let Some(place) = entries.iter().position(|entry| entry.as_ref().is_some_and(|entry| entry.0 == stamp)) {
            entries[..=place].rotate_right(1);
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

/// A list that is worked out from a mesh.
pub(super) type RecentList<T, const N: usize> = Recent<Arc<[T]>, N>;
