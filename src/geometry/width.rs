//! The width of a passage, which is all that a search needs to know of a walker's radius.

/// The width of an edge's passage, or the width that a walker needs, in lattice units. It fits 12 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Width(pub u16);

impl Width {
    /// The width of a wall: no walker passes.
    pub const SHUT: Self = Self(0);
    /// The width that a walker with no radius needs: only walls stop that walker.
    pub const POINT: Self = Self(1);
    /// The width of an edge that is not a pinch: every walker passes.
    pub const OPEN: Self = Self(0x0FFF);

    /// The width of a pinch that is `length` lattice units long. A pinch is never shut.
    pub fn of_pinch(length: f64) -> Self {
        Self(length as u16).max(Self::POINT)
    }

    /// The least width that a walker of `radius` lattice units can pass.
    ///
    /// A path rounds a corner on a 16-gon drawn two units outside the walker's disc. So the path runs up to 1.02
    /// (radius + 2) from the corner before it is rounded to the lattice, and must still keep the radius from the far
    /// side of the passage.
    pub fn needed_by(radius: f64) -> Self {
        Self((radius * 2.02) as u16 + 6)
    }
}

impl From<Width> for i32 {
    fn from(width: Width) -> Self {
        width.0.into()
    }
}

impl From<Width> for f64 {
    fn from(width: Width) -> Self {
        width.0.into()
    }
}
