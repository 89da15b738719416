//! A passage: a stretch of an agent's route where two cannot pass each other.

use super::clock::Ticks;
use crate::geometry::{Vector, Width, Xy};
use crate::member::Id;
use crate::mesh::PolygonId;

/// A place that serves one direction at a time. Every agent that crosses the place names it by the same value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Bottleneck {
    /// A pinch, by its lesser end, its width, and the lesser of the two baked polygons beside that end.
    Pinch(Xy, Width, PolygonId),
    Link(Id),
}

/// A bottleneck, and the direction in which a route crosses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Lane {
    pub world: i32,
    pub bottleneck: Bottleneck,
    pub is_forward: bool,
}

impl Lane {
    pub fn opposite(self) -> Self {
        Self { is_forward: !self.is_forward, ..self }
    }
}

/// Whether an agent may enter its passage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Right {
    /// Nothing has come the other way so far.
    #[default]
    Unopposed,
    /// The agent has been waiting since this time for others who come the other way.
    Opposed(Ticks),
    /// The agent's turn has come, and it has waited since this time.
    Due(Ticks),
    /// The agent holds all the lanes, and nobody is admitted the other way.
    Admitted,
}

#[derive(Clone, Debug)]
pub(super) struct Passage {
    /// In the order of the route. Never empty.
    pub lanes: Vec<Lane>,
    /// The remaining length of the route at the passage's entry.
    pub entry: f64,
    /// The remaining length of the route at the first lane. Unlike the entry, that is the same place for all who queue.
    pub first_lane: f64,
    /// The remaining length of the route once the last lane has been crossed.
    pub last_lane: f64,
    /// The remaining length of the route at the passage's exit.
    pub exit: f64,
    /// The middle of the entry.
    pub mouth: Vector,
    /// The unit vector that leads into the passage at its mouth.
    pub inward: Vector,
    pub right: Right,
    /// While the agent is due or admitted, when the turn of its direction began.
    pub turn_began: Ticks,
}
