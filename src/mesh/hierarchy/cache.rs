//! The cache of tables, which a mesh shares with every mesh that is edited from it.
//!
//! Cluster tables and carved tiles are evicted by the clock algorithm. A sector table
//! lives for as long as a cluster table uses it.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::charge::Account;
use super::sector_table::SectorRegistry;

/// The bytes of tables that are kept, unless the user sets another limit.
const DEFAULT_LIMIT: usize = 128 << 20;
/// How many states of one cluster are kept for one walker, so that a moving obstacle does not flush all else out.
const STATES_IN_SLOT: usize = 4;
/// One look-up evicts until it has freed this many bytes or this many slots, which bounds the time that it spends.
const BYTES_AT_ONCE: usize = 1 << 19;
const EVICTIONS_AT_ONCE: usize = 128;
/// The clock is swept of the keys of removed slots when those outnumber the others by this many.
const SPARE_CLOCK_KEYS: usize = 64;

/// The recent tables of one cluster or tile for one walker, each with the stamp of its members, the last used first.
#[derive(Debug, Default)]
struct Slot {
    states: Vec<(u64, Arc<dyn Any + Send + Sync>)>,
    is_referenced: bool,
}

#[derive(Debug, Default)]
struct Entries {
    slots: FxHashMap<u64, Slot>,
    /// The keys of `slots`, in the order in which the clock's hand comes to them. Keys that a [`Lease`] has taken
    /// out of `slots` stay until the hand or [`Entries::remove`] drops them.
    clock: VecDeque<u64>,
}

/// No lock is held while a table is built, so a worker never holds up the server's thread.
#[derive(Debug)]
pub(crate) struct TableCache {
    entries: Mutex<Entries>,
    pub sectors: SectorRegistry,
    pub account: Account,
    pub limit: AtomicUsize,
}

impl Default for TableCache {
    fn default() -> Self {
        Self {
            entries: Mutex::default(),
            sectors: SectorRegistry::default(),
            account: Account::default(),
            limit: DEFAULT_LIMIT.into(),
        }
    }
}

impl TableCache {
    /// The table that has this `stamp` in a `slot`. Equal keys must give equal tables.
    pub fn get<T: Any + Send + Sync>(&self, slot: u64, stamp: u64, build: impl FnOnce() -> T) -> Arc<T> {
        let known = self.entries.lock().slots.get_mut(&slot).and_then(|slot| {
            let index = slot.states.iter().position(|state| state.0 == stamp)?;
            slot.states[..=index].rotate_right(1);
            slot.is_referenced = true;
            Arc::clone(&slot.states[0].1).downcast().ok()
        });
        self.evict();
        known.unwrap_or_else(|| self.insert(slot, stamp, Arc::new(build())))
    }

    fn insert<T: Any + Send + Sync>(&self, key: u64, stamp: u64, table: Arc<T>) -> Arc<T> {
        let mut entries = self.entries.lock();
        let Entries { slots, clock, .. } = &mut *entries;
        let slot = slots.entry(key).or_insert_with(|| {
            clock.push_back(key);
            Slot::default()
        });
        if let Some((_, from_another_thread)) = slot.states.iter().find(|state| state.0 == stamp) {
            return Arc::clone(from_another_thread).downcast().unwrap_or(table);
        }
        slot.states.insert(0, (stamp, Arc::<T>::clone(&table)));
        slot.states.truncate(STATES_IN_SLOT);
        slot.is_referenced = true;
        table
    }

    fn evict(&self) {
        let enough = self.account.bytes().saturating_sub(BYTES_AT_ONCE).max(self.limit.load(Ordering::Relaxed));
        for _ in 0..EVICTIONS_AT_ONCE {
            if self.account.bytes() <= enough {
                return;
            }
            // Freed after the lock is released.
            let evicted = self.entries.lock().take_victim();
            if evicted.is_none() {
                return;
            }
        }
    }
}

impl Entries {
    /// Removes the first slot that has not been used since the hand last passed it.
    fn take_victim(&mut self) -> Option<Slot> {
        loop {
            let key = self.clock.pop_front()?;
            if self.slots.get_mut(&key).is_some_and(|slot| std::mem::take(&mut slot.is_referenced)) {
                self.clock.push_back(key);
            } else if let Some(slot) = self.slots.remove(&key) {
                return Some(slot);
            }
        }
    }

    fn remove(&mut self, key: u64) -> Option<Slot> {
        let slot = self.slots.remove(&key);
        if self.clock.len() > 2 * self.slots.len() + SPARE_CLOCK_KEYS {
            let mut kept = FxHashSet::default();
            self.clock.retain(|key| self.slots.contains_key(key) && kept.insert(*key));
        }
        slot
    }
}

/// Some slots that are of no use once the lease is dropped, and are then removed without waiting for the clock.
#[derive(Debug, Default)]
pub(crate) struct Lease(Mutex<Vec<(Weak<TableCache>, u64)>>);

/// An entry is only ever inserted or removed whole, so a panic cannot leave one half written.
impl std::panic::RefUnwindSafe for Lease {}

impl Lease {
    /// Adds a slot, and forgets those that have been evicted.
    pub fn cover(&self, cache: &Arc<TableCache>, key: u64) {
        let mut slots = self.0.lock();
        slots.retain(|(cache, other)| {
            *other != key && cache.upgrade().is_some_and(|cache| cache.entries.lock().slots.contains_key(other))
        });
        slots.push((Arc::downgrade(cache), key));
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        for (cache, key) in self.0.get_mut().iter().filter_map(|(cache, key)| Some((cache.upgrade()?, *key))) {
            // Freed after the lock is released.
            let _removed = cache.entries.lock().remove(key);
        }
    }
}
