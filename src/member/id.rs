//! The ids, virtual worlds and limits of members.

use std::fmt;

/// The most obstacles, volumes and links in an overlay, and the most links in a mesh.
pub(crate) const MAX_MEMBERS: usize = 100_000;

/// The virtual world of what belongs to every world.
pub const ALL_WORLDS: i32 = -1;

/// The most corners of shapes near one tile in one world, and again in all worlds. It bounds what one carving can make.
pub(crate) const MAX_CORNERS_NEAR_A_TILE: usize = 8192;

/// Names an obstacle, a volume or a link.
///
/// An overlay counts from 1, and starts again only after [`Id::BAKED`]. The links baked into a mesh count on from that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u32);

impl Id {
    /// The nth link baked into a mesh has this number plus n.
    pub const BAKED: u32 = 1_000_000_000;
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
