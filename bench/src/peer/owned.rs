//! Ownership of what Recast and Detour allocate.

use std::ptr::NonNull;

/// A C++ object that is freed when this is dropped.
pub struct Owned<T> {
    object: NonNull<T>,
    free: unsafe extern "C" fn(*mut T),
}

impl<T> Owned<T> {
    /// # Safety
    /// `object` is null or newly constructed, and `free` is the function that frees it.
    pub unsafe fn new(object: *mut T, free: unsafe extern "C" fn(*mut T)) -> Self {
        Self { object: NonNull::new(object).expect("the peer is out of memory"), free }
    }

    pub fn get(&self) -> *mut T {
        self.object.as_ptr()
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: promised to `new`, and a value is dropped once.
        unsafe { (self.free)(self.get()) }
    }
}
