//! What a crowd tells its caller: each agent's state, and events.

use crate::geometry::Point;
use crate::member::{Id, LinkKind};

/// What an agent is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AgentState {
    /// It has no order, or its order has failed.
    Idle,
    /// It is on its way, about to be, or waiting its turn at a narrow place.
    Walking,
    /// It stands at a link, a move or a door, or is crossing it.
    Link,
    /// It has come as near as it can, and waits for a way to open.
    Blocked,
    /// It stands at its goal, or as near as others allow.
    Arrived,
    /// It keeps its order, and stands until it is resumed.
    Paused,
}

impl AgentState {
    /// `idle`, `walking`, `link`, `blocked`, `arrived` or `paused`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Walking => "walking",
            Self::Link => "link",
            Self::Blocked => "blocked",
            Self::Arrived => "arrived",
            Self::Paused => "paused",
        }
    }
}

/// What stands in a blocked agent's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocker {
    /// An obstacle of the overlay.
    Obstacle(Id),
    /// A body, or an agent that does not give way.
    Body(Id),
}

/// Why an order has failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Failure {
    /// The agent was blocked for longer than its patience.
    NoWay,
    /// There is no ground near the agent.
    StartOffMesh,
    /// There is no ground near the goal, or none of the wanted areas to stroll to.
    GoalOffMesh,
    /// The order's body, agent or field has been removed.
    TargetGone,
    /// The order's body or agent is in another virtual world, to which no door leads.
    TargetInOtherWorld,
    /// The agent's profile does not suit a mesh that has replaced the first.
    Profile,
}

impl Failure {
    /// `no_way`, `start_off_mesh`, `goal_off_mesh`, `target_gone`, `target_in_other_world` or `profile`.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoWay => "no_way",
            Self::StartOffMesh => "start_off_mesh",
            Self::GoalOffMesh => "goal_off_mesh",
            Self::TargetGone => "target_gone",
            Self::TargetInOtherWorld => "target_in_other_world",
            Self::Profile => "profile",
        }
    }
}

/// Something that has happened to an agent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CrowdEvent {
    /// It has reached its goal or a stop, has come within range of its target, or has fled far enough. A chaser that
    /// others keep out of range has no such event.
    Arrived,
    /// It has come as near as it can, and begins to wait.
    Blocked(Option<Blocker>),
    /// It stands at a link, which it is about to take.
    Link {
        /// The link's id.
        link: Id,
        /// How it is passed.
        kind: LinkKind,
        /// The ground at the link's far end.
        exit: Point,
    },
    /// It has found room at the far end of a move, and leaves the ground.
    Takeoff {
        /// The move's id, which tells its [kind](Id::move_kind).
        link: Id,
        /// How long it will be off the ground.
        seconds: f32,
    },
    /// Its order has ended without success.
    Failed(Failure),
}

/// An agent at the end of the last tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentReport {
    /// The agent's id.
    pub id: Id,
    /// The ground under the agent's feet, unless it is off the mesh or on a link.
    pub position: Point,
    /// The agent's virtual world, which a door may change.
    pub world: i32,
    /// The interior that the last door has led to, if the agent has passed one since it was last placed.
    pub interior: Option<i32>,
    /// The kind of the link that the agent is crossing. It is `None` while the agent still stands at the link.
    pub crossing: Option<LinkKind>,
    /// Metres a second east and north.
    pub velocity: [f32; 2],
    /// What the agent is doing.
    pub state: AgentState,
    /// What is in the way of a blocked agent, if anything but the mesh is.
    pub blocker: Option<Blocker>,
    /// The body, agent or field's target that the agent's order is about.
    pub target: Option<Id>,
    /// The index of the stop of a patrol that the agent is going to or resting at.
    pub stop: Option<usize>,
    /// The place that the agent last searched for a way to: its goal or stop, or where its target then was.
    pub goal: Option<Point>,
    /// The end of the straight leg that the agent is walking, if nothing is hindering it.
    pub leg_end: Option<Point>,
}
