//! The two kinds of index that a [`Connection`](super::Connection) can join.

/// The index of a strip in the heightfield.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct StripId(pub u32);

/// The index of a run in the compact heightfield.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct RunId(pub u32);

impl StripId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl RunId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
