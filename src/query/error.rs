//! The arguments that queries refuse, and their limits.

use crate::geometry::Point;
use crate::member::LinkKind;

pub(crate) const MAX_FIELD_TARGETS: usize = 1024;
pub(crate) const MAX_FIELD_RANGE: f32 = 1000.0;
pub(crate) const MAX_MOVE_COST: f32 = 10_000.0;
pub(crate) const MIN_STRIDE: f32 = 0.05;

/// A mistake in a query. The message names the value.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// A coordinate is NaN or infinite.
    #[error("the point {0} is not finite")]
    NotFinite(Point),
    /// The radius is negative, not a number, or larger than the mesh was baked for.
    #[error("the radius must be from 0 to {max} m, the largest that this mesh was baked for, not {radius}")]
    Radius {
        /// The radius asked for.
        radius: f32,
        /// The largest radius that the mesh was baked for.
        max: f32,
    },
    /// The reach is negative or not finite.
    #[error("the reach must be finite and 0 or more, not {0}")]
    Reach(f32),
    /// The distances of a random point are negative, not finite, or the wrong way round.
    #[error(
        "the distance must be finite and at least the least distance, which must be 0 or more; not {max} and {min}"
    )]
    Distances {
        /// The least distance asked for.
        min: f32,
        /// The greatest distance asked for.
        max: f32,
    },
    /// An area's cost is not finite and above 0.
    #[error("a cost must be finite and above 0, not {0}")]
    Cost(f32),
    /// [`Profile::max_points`](crate::Profile::max_points) is 0.
    #[error("the most points of a path must be at least 1, not 0")]
    NoPoints,
    /// A field's range is not above 0 and at most [`Field::MAX_RANGE`](crate::Field::MAX_RANGE).
    #[error("the range must be above 0 and at most {MAX_FIELD_RANGE}, not {0}")]
    Range(f32),
    /// A field is given more than [`Field::MAX_TARGETS`](crate::Field::MAX_TARGETS).
    #[error("a field can have at most {MAX_FIELD_TARGETS} targets, not {0}")]
    Targets(usize),
    /// A stride is not finite and at least [`Field::MIN_STRIDE`](crate::Field::MIN_STRIDE).
    #[error("the stride must be finite and at least {MIN_STRIDE} m, not {0}")]
    Stride(f32),
    /// A limit of [`Moves`](crate::Moves) is negative, not a number, or larger than the mesh was baked for.
    #[error("the {} must be from 0 to {max} m, the most that this mesh was baked for, not {limit}", kind.name())]
    MoveLimit {
        /// The climb, the drop or the jump.
        kind: LinkKind,
        /// The limit asked for.
        limit: f32,
        /// The limit that the mesh was baked with.
        max: f32,
    },
    /// The cost of a kind of move is out of range.
    #[error("a move must cost from 0 to {MAX_MOVE_COST} m more than its length, not {0}")]
    MoveCost(f32),
    /// A cost is given to a kind of link that is no move.
    #[error("only a climb, a vault, a drop or a jump has a cost of its kind, not a {}", .0.name())]
    NotAMove(LinkKind),
}

pub(crate) fn finite(points: &[Point]) -> Result<(), QueryError> {
    points.iter().find(|point| !point.is_finite()).map_or(Ok(()), |&point| Err(QueryError::NotFinite(point)))
}
