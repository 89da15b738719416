//! The ids, virtual worlds and limits of members.

use std::fmt;

/// The most obstacles, volumes and links in an overlay, and the most links in a mesh.
pub(crate) const MAX_MEMBERS: usize = 100_000;
/// The most of those that are enabled doors. A way through doors looks at every one.
pub(crate) const MAX_DOORS: usize = 10_000;

/// The virtual world of a member that belongs to every world.
pub const ALL_WORLDS: i32 = -1;

/// The most corners of shapes near one tile. The limit applies to each world's own shapes, and separately to the shapes
/// of [`ALL_WORLDS`]. It bounds how many polygons carving one tile can make.
pub(crate) const MAX_CORNERS_NEAR_A_TILE: usize = 8192;

/// Names an obstacle, a volume or a link.
///
/// An overlay's ids count up from 1, and wrap round only after [`Id::BAKED`]. The links baked into a mesh have the ids
/// above that, and all the moves of one [kind](Id::move_kind) share one id.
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
