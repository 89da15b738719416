//! One way over a link or a move, as searches and corridors name it.

use super::definition::End;
use crate::member::{Id, LinkKind};
use crate::mesh::graph::Location;
use crate::mesh::sector::SectorCoord;
use crate::mesh::tile::TileId;

/// Names a move by the baked tile that holds it, and its index there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MoveId {
    pub tile: TileId,
    pub index: u32,
}

/// A move at one place along its stretch, for one walker. Its near end is [`End::From`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlacedMove {
    pub id: MoveId,
    /// Lattice units from the start of the stretch.
    pub along: i32,
    /// Where the walker stands at each end.
    pub stands: [Location; 2],
    /// What the move is for a walker who enters at each end, unless that is beyond the walker's limits.
    pub kinds: [Option<LinkKind>; 2],
    /// The cost of entering at each end, in lattice units of the cheapest ground.
    pub costs: [f32; 2],
    /// The height at which the walker's feet cross, in height units.
    pub apex: i32,
}

impl PlacedMove {
    /// Tells the placed moves of one walker apart.
    pub fn key(&self) -> (MoveId, i32) {
        (self.id, self.along)
    }

    /// The cost for a walker who enters at an end, if the walker can.
    pub fn cost_from(&self, entry: End) -> Option<f32> {
        self.kinds[entry as usize].map(|_| self.costs[entry as usize])
    }

    pub fn sector(&self, end: End) -> SectorCoord {
        SectorCoord::holding(self.stands[end as usize].polygon)
    }

    /// The way over for a walker who enters at an end, if there is one.
    pub fn entered_at(&self, entry: End) -> Option<Traversal> {
        let Self { id, along, apex, kinds, .. } = *self;
        Some(Traversal::Move { kind: kinds[entry as usize]?, id, along, entry, apex })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Traversal {
    Link(Id),
    /// See [`PlacedMove`].
    Move {
        kind: LinkKind,
        id: MoveId,
        along: i32,
        entry: End,
        apex: i32,
    },
}

impl Traversal {
    pub fn kind(self) -> LinkKind {
        if let Self::Move { kind, .. } = self { kind } else { LinkKind::Link }
    }

    pub fn id(self) -> Id {
        match self {
            Self::Link(id) => id,
            Self::Move { kind, .. } => kind.move_id(),
        }
    }
}
