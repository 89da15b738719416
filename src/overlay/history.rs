//! Where an overlay has changed of late, so that a crowd can tell which routes an edit concerns.

use rpds::ListSync;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::geometry::{Rect, Xy};
use crate::member::ALL_WORLDS;

/// A history holds at least this many of the last changes, and at most twice as many.
const REMEMBERED: usize = 1024;

/// What a change may do to a walk that passes its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Closes,
    Opens,
    /// Closes or opens the way, or changes its cost.
    Alters,
    /// Opens a way to anywhere.
    Links,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub world: i32,
    pub rect: Rect,
    pub effect: Effect,
}

impl Change {
    /// Stands for changes that are not known. Its rectangle holds the world at any cell size.
    pub(super) const ANYTHING: Self = Self {
        world: ALL_WORLDS,
        rect: Rect { min: Xy::new(-1 << 28, -1 << 28), max: Xy::new(1 << 28, 1 << 28) },
        effect: Effect::Alters,
    };
}

/// A clone is a snapshot that shares all storage.
#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// A hash of all the changes so far, in their order.
    stamp: u64,
    /// The newer and the older changes, each newest first and with the stamp from before it.
    changes: [ListSync<(u64, Change)>; 2],
}

impl History {
    /// `hash` tells the changed member from others.
    pub(super) fn record(&mut self, change: Change, hash: u64) {
        if self.changes[0].len() == REMEMBERED {
            self.changes[1] = std::mem::take(&mut self.changes[0]);
        }
        self.changes[0].push_front_mut((self.stamp, change));
        let words = [hash, (change.world as u64) << 8 | change.effect as u64];
        self.stamp = xxh3_64_with_seed(bytemuck::must_cast_slice(&words), self.stamp);
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.stamp == other.stamp
    }

    /// The changes that lead from `old` to this history. If `old` is no recent state of this history, one change that
    /// covers everything.
    pub fn since(&self, old: &Self) -> Vec<Change> {
        let (mut changes, mut entries, mut stamp) = (Vec::new(), self.changes.iter().flatten(), self.stamp);
        while stamp != old.stamp {
            let Some(&(before, change)) = entries.next() else { return vec![Change::ANYTHING] };
            changes.push(change);
            stamp = before;
        }
        changes
    }
}
