//! Off-mesh links: ladders, jumps, doors into interiors.

use super::id::ALL_WORLDS;
use crate::geometry::Point;

/// An off-mesh link between two places on the ground, however far apart. Start from [`Link::new`] and change fields.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("OffMeshLink", "OffMeshConnection"))]
pub struct Link {
    /// Where the link starts. Both ends are snapped to the ground, like the points of a query.
    pub from: Point,
    /// Where the link ends.
    pub to: Point,
    /// Whether the link leads only from `from` to `to`. Default false.
    pub one_way: bool,
    /// The cost of each metre of the straight line between the ends; finite and above 0. Default 1.
    pub cost: f32,
    /// The virtual world that the link belongs to. Default [`ALL_WORLDS`].
    pub world: i32,
}

impl Link {
    /// A link both ways, in every world, that costs its length.
    pub fn new(from: Point, to: Point) -> Self {
        Self { from, to, one_way: false, cost: 1.0, world: ALL_WORLDS }
    }

    pub(crate) fn is_in(&self, world: i32) -> bool {
        self.world == world || self.world == ALL_WORLDS
    }
}
