//! The three kinds of index that simplification passes around together.

/// The index of a vertex among those of all the tile's contours.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct VertexId(pub u32);

/// The index of a contour among those of the tile.
#[derive(Clone, Copy)]
pub(super) struct ContourId(pub u32);

/// The index of a sample among those of all the tile's contours.
#[derive(Clone, Copy)]
pub(super) struct SampleId(pub u32);

impl VertexId {
    /// The twin of an edge that is not on a seam.
    pub const NONE: Self = Self(u32::MAX);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl ContourId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl SampleId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
