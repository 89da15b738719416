//! Off-mesh links: ladders, lifts, and doors into interiors.

use super::id::ALL_WORLDS;
use super::kind::LinkKind;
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
    /// What makes the link a door, from its outer end at `from` to its inner end at `to`. Default `None`.
    pub door: Option<Door>,
}

/// A door is a link to an interior, which may lie in another virtual world. Start from [`Door::default`] and change
/// fields.
///
/// A door has no cost, and only takes a walker to what cannot be walked to. It is never a short cut between two streets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Door {
    /// The virtual world of the inner end. With [`ALL_WORLDS`], the default, a walker stays in its world.
    pub world: i32,
    /// The game's interior at the outer and at the inner end, which is only passed on. Default 0.
    pub interiors: [i32; 2],
}

impl Default for Door {
    fn default() -> Self {
        Self { world: ALL_WORLDS, interiors: [0; 2] }
    }
}

impl Link {
    /// A link both ways, in every world, that costs its length.
    pub fn new(from: Point, to: Point) -> Self {
        Self { from, to, one_way: false, cost: 1.0, world: ALL_WORLDS, door: None }
    }

    /// A door both ways, whose outer end is in every world.
    pub fn door(outside: Point, inside: Point, door: Door) -> Self {
        Self { door: Some(door), ..Self::new(outside, inside) }
    }

    /// [`LinkKind::Door`] for a door, and otherwise [`LinkKind::Link`].
    pub fn kind(&self) -> LinkKind {
        if self.door.is_some() { LinkKind::Door } else { LinkKind::Link }
    }

    pub(crate) fn is_in(&self, world: i32) -> bool {
        self.world == world || self.world == ALL_WORLDS
    }
}
