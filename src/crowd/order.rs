//! The public orders.

use super::error::{CrowdError, check_place, check_value};
use crate::area::Area;
use crate::geometry::{Point, WORLD_EXTENT};
use crate::member::Id;

const MAX_STOPS: usize = 1024;
/// The most metres that an order may name: more than any two places of the world are apart.
const MAX_DISTANCE: f32 = 5.0 * WORLD_EXTENT;
const MAX_OFFSET: f32 = 100.0;
const MAX_REST: f32 = 1e7;

/// What an agent is to do. A given Z may be the ground or a pedestrian's position. Only [`Order::Go`] ends by itself.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Order {
    /// Stand, and make way for others.
    Stop,
    /// Go to a place. Where others fill the place, the agent arrives as near as they allow.
    Go(Point),
    /// Follow a body or an agent. The chasers of one target surround it.
    Chase {
        /// The body or agent.
        target: Id,
        /// How far short of the target the agent stops, in metres on foot.
        range: f32,
    },
    /// Chase whichever target of a field is nearest on foot. With none to be reached, close in on the one that is
    /// nearest in a straight line, if that is within the field's range.
    ChaseByField {
        /// The id that [`Crowd::set_field`](crate::Crowd::set_field) is given. The agent waits until then.
        field: Id,
        /// How far short of the target the agent stops, in metres on foot.
        range: f32,
    },
    /// Keep a place beside a body or an agent, at its pace.
    Escort {
        /// The body or agent.
        leader: Id,
        /// Metres to the leader's right and ahead of it, as it last moved. Each is at most 100 either way.
        offset: [f32; 2],
    },
    /// Stroll between random places.
    Wander {
        /// The centre of the places.
        centre: Point,
        /// How far the places may be from the centre, in metres.
        radius: f32,
        /// The longest wait at each place, in seconds. The shortest is half as long.
        rest: f32,
        /// The areas that the places may lie on. When empty, any.
        areas: Vec<Area>,
    },
    /// Visit some places in turn, and then start again.
    Patrol {
        /// From 2 to 1,024 places.
        stops: Vec<Point>,
        /// The wait at each place, in seconds.
        rest: f32,
    },
    /// Keep away from something.
    Flee {
        /// What to keep away from.
        threat: Threat,
        /// The straight distance at which the agent feels safe, from 1 to 500 metres.
        distance: f32,
    },
}

/// What an agent flees from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Threat {
    /// A fixed place.
    Place(Point),
    /// A body or an agent.
    Target(Id),
}

impl Order {
    /// Whether the agent goes after a target or a leader, and so takes the scripts' doors. Not a stable interface.
    #[doc(hidden)]
    pub fn follows(&self) -> bool {
        matches!(self, Self::Chase { .. } | Self::ChaseByField { .. } | Self::Escort { .. })
    }

    /// Checks the order's numbers. The crowd checks its ids.
    ///
    /// # Errors
    /// A place or a number is out of range.
    pub fn check(&self) -> Result<(), CrowdError> {
        match *self {
            Self::Stop => Ok(()),
            Self::Go(goal) => check_place(goal),
            Self::Chase { range, .. } | Self::ChaseByField { range, .. } => {
                check_value("the range", range, 0.0..=MAX_DISTANCE)
            }
            Self::Escort { offset, .. } => {
                offset.into_iter().try_for_each(|part| check_value("the offset", part, -MAX_OFFSET..=MAX_OFFSET))
            }
            Self::Wander { centre, radius, rest, .. } => {
                check_place(centre)?;
                check_value("the radius", radius, 0.1..=MAX_DISTANCE)?;
                check_value("the rest", rest, 0.0..=MAX_REST)
            }
            Self::Patrol { ref stops, rest } => {
                check_value("the number of stops", stops.len() as f32, 2.0..=MAX_STOPS as f32)?;
                stops.iter().copied().try_for_each(check_place)?;
                check_value("the rest", rest, 0.0..=MAX_REST)
            }
            Self::Flee { threat, distance } => {
                if let Threat::Place(place) = threat {
                    check_place(place)?;
                }
                check_value("the distance", distance, 1.0..=500.0)
            }
        }
    }

    /// The body or agent that the order is about.
    pub fn subject(&self) -> Option<Id> {
        match *self {
            Self::Chase { target, .. } | Self::Flee { threat: Threat::Target(target), .. } => Some(target),
            Self::Escort { leader, .. } => Some(leader),
            _ => None,
        }
    }
}
