//! What has been worked out from some tiles, kept by their stamp, so that every mesh which has those tiles shares it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::geometry::Rect;
use crate::mesh::Surface;

/// Keeps every value for as long as itself, so that it can lend them.
#[derive(Debug)]
pub(crate) struct StampCache<T> {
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

impl<T> Default for StampCache<T> {
    fn default() -> Self {
        Self { root: OnceLock::new(), last: Default::default() }
    }
}

impl<T> StampCache<T> {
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
