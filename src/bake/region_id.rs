//! The index of a region within its tile.

/// The index of a region among those of one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RegionId(pub u32);

impl RegionId {
    /// Marks ground that belongs to no region. A sentinel rather than an `Option`, so that one comparison tests a span.
    pub const NONE: Self = Self(u32::MAX);

    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The ids from 0 upwards, to zip with a list of regions.
    pub fn sequence() -> impl Iterator<Item = Self> {
        (0..).map(Self)
    }
}
