//! A copy of something that changes, which is made once for all who ask between two changes.

use std::sync::{Arc, Weak};

/// The copy is freed when the last asker lets go of it.
pub struct Listing<T>(Weak<T>);

impl<T> Default for Listing<T> {
    fn default() -> Self {
        Self(Weak::new())
    }
}

impl<T> Listing<T> {
    pub fn get(&mut self, list: impl FnOnce() -> T) -> Arc<T> {
        let copy = self.0.upgrade().unwrap_or_else(|| Arc::new(list()));
        self.0 = Arc::downgrade(&copy);
        copy
    }

    /// Call this at every change.
    pub fn outdate(&mut self) {
        self.0 = Weak::new();
    }
}
