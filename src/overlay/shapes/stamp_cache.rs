//! A cache of values computed from some tiles. The key is the stamp of those tiles, so all meshes that have the tiles
//! share a value.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::geometry::Rect;
use crate::mesh::Surface;

/// Never evicts a value, so that [`StampCache::get`] can return references through `&self`.
#[derive(Debug)]
pub(crate) struct StampCache<T> {
    root: Branch<T>,
    /// The window's stamp at the last call, and that stamp XOR the whole surface's stamp. While the two match the
    /// surface, the window's stamp need not be computed again. A pair torn by two threads does not match.
    last: [AtomicU64; 2],
}

type Branch<T> = OnceLock<Box<Node<T>>>;

/// A node of a digital search tree, which branches on successive bits of the stamp.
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
    /// The stamp of the tiles that meet `window`, which must be the same at every call.
    #[inline]
    pub fn stamp(&self, surface: &Surface, window: Rect) -> u64 {
        let [mut stamp, mixed] = self.last.each_ref().map(|half| half.load(Ordering::Relaxed));
        if stamp ^ mixed != surface.stamp() {
            stamp = surface.stamp_within(window);
            self.last[0].store(stamp, Ordering::Relaxed);
            self.last[1].store(stamp ^ surface.stamp(), Ordering::Relaxed);
        }
        stamp
    }

    /// The value for the tiles that meet `window`. `make` must read only those tiles, and `window` must be the same at
    /// every call.
    #[inline]
    pub fn get(&self, surface: &Surface, window: Rect, make: impl FnOnce() -> T) -> &T {
        let stamp = self.stamp(surface, window);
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
