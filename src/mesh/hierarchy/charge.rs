//! Counts the memory of tables for as long as they live.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The bytes of all the live tables of one cache.
#[derive(Clone, Debug, Default)]
pub(crate) struct Account(Arc<AtomicUsize>);

impl Account {
    pub fn bytes(&self) -> usize {
        self.0.load(Ordering::Relaxed)
    }

    pub fn open_charge(&self) -> Charge {
        Charge { account: self.clone(), bytes: AtomicUsize::new(0) }
    }
}

/// One table's share of an [`Account`], which is given back when the table is dropped.
#[derive(Debug)]
pub(crate) struct Charge {
    account: Account,
    bytes: AtomicUsize,
}

impl Charge {
    pub fn add(&self, bytes: usize) {
        self.bytes.fetch_add(bytes, Ordering::Relaxed);
        self.account.0.fetch_add(bytes, Ordering::Relaxed);
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.account.0.fetch_sub(*self.bytes.get_mut(), Ordering::Relaxed);
    }
}
