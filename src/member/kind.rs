//! The kinds of link.

use super::id::Id;

/// How a walker passes a leg that is not walked. All but [`LinkKind::Link`] are taken only by a
/// [`Profile`](crate::Profile) that asks for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum LinkKind {
    /// A [`Link`](crate::Link) that was made by hand.
    Link,
    /// Up onto a ledge that is higher than a step.
    Climb,
    /// Over a fence, or a wall too thin to stand on.
    Vault,
    /// Down from a ledge.
    Drop,
    /// Across a gap.
    Jump,
    /// Through a [`Door`](crate::Door).
    Door,
}

/// The ids of moves follow this number.
const MOVE_IDS: u32 = 2_000_000_000;

impl LinkKind {
    /// The kinds that the bake finds.
    pub const MOVES: [Self; 4] = [Self::Climb, Self::Vault, Self::Drop, Self::Jump];

    /// `link`, `climb`, `vault`, `drop`, `jump` or `door`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Link => "link",
            Self::Climb => "climb",
            Self::Vault => "vault",
            Self::Drop => "drop",
            Self::Jump => "jump",
            Self::Door => "door",
        }
    }

    /// The id that all moves of this kind share. A rebake renews moves, so none has an id of its own.
    pub(crate) fn move_id(self) -> Id {
        Id(MOVE_IDS + self as u32)
    }

    /// Whether the kind is one of [`LinkKind::MOVES`].
    pub fn is_move(self) -> bool {
        Self::MOVES.contains(&self)
    }
}

impl Id {
    /// The kind of the moves that have this id, or `None` if it is the id of anything else.
    pub fn move_kind(self) -> Option<LinkKind> {
        LinkKind::MOVES.into_iter().find(|kind| kind.move_id() == self)
    }
}
