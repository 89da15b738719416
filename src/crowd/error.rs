//! The arguments that a crowd refuses, and its limits.

use std::ops::RangeInclusive;

use crate::geometry::Point;
use crate::member::Id;
use crate::query::QueryError;

/// A mistake in a call to a [`Crowd`](crate::Crowd). The message names the value. The crowd is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CrowdError {
    /// The agent's profile does not suit the mesh.
    #[error(transparent)]
    Profile(#[from] QueryError),
    /// A point is not finite, or lies beyond the world's extent.
    #[error("the point {0} is not within the world")]
    Place(Point),
    /// A number is out of its range.
    #[error("{what} must be from {least} to {most}, not {value}")]
    Value {
        /// What the number stands for.
        what: &'static str,
        /// The number given.
        value: f32,
        /// The least that is allowed.
        least: f32,
        /// The most that is allowed.
        most: f32,
    },
    /// The id already names another kind of thing in the crowd, or another agent.
    #[error("the id {0} is in use")]
    Taken(Id),
    /// The id is not that of an agent.
    #[error("there is no agent {0}")]
    NoAgent(Id),
    /// The id is not that of a body, or of an agent other than the one that is given the order.
    #[error("there is no body or other agent {0}")]
    NoTarget(Id),
    /// The id names nothing in the crowd.
    #[error("there is no agent, body or field {0}")]
    Unknown(Id),
    /// A limit has been reached.
    #[error("a crowd has at most {limit} {things}")]
    TooMany {
        /// What there would be too many of.
        things: &'static str,
        /// The most that are allowed.
        limit: usize,
    },
}

pub(super) fn check_value(what: &'static str, value: f32, range: RangeInclusive<f32>) -> Result<(), CrowdError> {
    let (least, most) = (*range.start(), *range.end());
    if range.contains(&value) { Ok(()) } else { Err(CrowdError::Value { what, value, least, most }) }
}

pub(super) fn check_place(point: Point) -> Result<(), CrowdError> {
    if point.is_within_extent() { Ok(()) } else { Err(CrowdError::Place(point)) }
}
