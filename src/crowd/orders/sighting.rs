//! Where the subject of an order is, whether that is a body or an agent.

use crate::crowd::agent::Agent;
use crate::crowd::context::Context;
use crate::crowd::position::Position;
use crate::geometry::Vector;
use crate::member::Id;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::crowd) struct Sighting {
    /// Z is the ground, or as far above it as the caller has given.
    pub position: Position,
    pub velocity: Vector,
    /// The unit vector in which the subject last moved.
    pub course: Vector,
    /// The radius of a disc that holds the subject.
    pub radius: f64,
    pub world: i32,
}

impl Sighting {
    /// A place with nothing there.
    pub fn of_place(position: Position) -> Self {
        Self { position, ..Self::default() }
    }

    /// `agents` are sorted by id.
    pub fn of(id: Id, agents: &[Agent], context: &Context) -> Option<Self> {
        if let Some(body) = context.bodies.get(&id) {
            let (position, velocity, course) = (body.position, body.velocity, body.course);
            return Some(Self { position, velocity, course, radius: body.outer_radius(), world: body.world() });
        }
        let agent = &agents[agents.binary_search_by_key(&id, |agent| agent.id).ok()?];
        let (position, velocity, course) = (agent.position, agent.velocity, agent.course);
        Some(Self { position, velocity, course, radius: agent.radius(), world: agent.world() })
    }
}
