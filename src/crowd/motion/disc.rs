//! An agent or a small body, as the stages of one tick's motion see it.

use crate::crowd::position::Position;
use crate::geometry::Vector;

/// The ranks of agents, from the highest. Within a class, a priority or a distance decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Class {
    /// Gives way to nobody: a body, or an agent that holds its ground, is paused, does not avoid, or is on a link.
    #[default]
    Fixed,
    /// Has the right of way in a passage.
    Admitted,
    Queueing,
    Walking,
    /// Waits for a passage that others are coming through.
    Waiting,
    Standing,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Disc {
    pub position: Position,
    pub radius: f64,
    pub world: i32,
    pub class: Class,
    /// The place in the order of rank. Lower numbers go first.
    pub rank: u32,
    /// The queue that the agent may go in.
    pub queue: Option<usize>,
    pub is_queue_flowing: bool,
    /// The velocity of the last tick, until the agent has chosen that of this tick.
    pub velocity: Vector,
    pub preferred: Vector,
    /// The unit vector in which the agent wants to walk, or zero for one that does not.
    pub course: Vector,
    pub priority: i32,
    /// How far along the route the preferred velocity leads, unless the agent is off its leg or means to leave it.
    pub stride: Option<f64>,
    /// The most seconds that the agent will keep walking.
    pub horizon: f64,
    pub max_speed: f64,
    /// Whether the agent is waiting its turn, and so is not stalling.
    pub is_held: bool,
    pub is_backing_off: bool,
    /// Whether there is still room between those who stand for the agent's goal, so that the agent may push them on.
    pub presses_on: bool,
    /// Whether the agent's footing is up to date, so that the agent can leave its leg.
    pub has_footing: bool,
}

impl Disc {
    /// The room between two discs, which is negative if they overlap.
    pub fn gap(&self, other: &Self) -> f64 {
        self.position.plan_distance(other.position) - self.radius - other.radius
    }

    pub fn gives_way_to(&self, other: &Self) -> bool {
        self.class != Class::Fixed && (other.class == Class::Fixed || other.rank < self.rank)
    }

    pub fn shares_queue(&self, other: &Self) -> bool {
        self.queue.is_some() && self.queue == other.queue
    }
}
