//! The error of adding or changing an obstacle, a volume or a link.

use super::id::{Id, MAX_CORNERS_NEAR_A_TILE, MAX_DOORS, MAX_MEMBERS};
use crate::geometry::{Point, WORLD_EXTENT};

/// Why an obstacle, a volume or a link was refused. A refused edit changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// A place is not finite, or lies beyond [`WORLD_EXTENT`].
    #[error("the point {0} is not finite, or lies more than {WORLD_EXTENT} m from the origin along an axis")]
    Place(Point),
    /// A measure of a shape is not above 0, or is too large.
    #[error("{what} must be above 0 and at most {most} m, not {value}")]
    #[non_exhaustive]
    Size {
        /// The name of the measure, such as "the radius".
        what: &'static str,
        /// The measure as it was given.
        value: f32,
        /// The largest value allowed.
        most: f32,
    },
    /// A heading is not finite.
    #[error("the heading must be finite, not {0}")]
    Heading(f32),
    /// A link's cost is not finite and above 0.
    #[error("a cost must be finite and above 0, not {0}")]
    Cost(f32),
    /// An end of a link cannot be snapped.
    #[error("the {which} of the link, {point}, has no ground within {reach} m across and twice that up and down")]
    #[non_exhaustive]
    NoGround {
        /// `start` or `end`.
        which: &'static str,
        /// The end's position as it was given.
        point: Point,
        /// The horizontal reach of the snapping, in metres.
        reach: f32,
    },
    /// No obstacle, volume or link has this id.
    #[error("there is no obstacle, volume or link {0}")]
    Unknown(Id),
    /// The id names a link, which cannot be given a shape.
    #[error("{0} is a link, and has no shape")]
    NotAShape(Id),
    /// There are [`Overlay::MAX_MEMBERS`](crate::Overlay::MAX_MEMBERS) already.
    #[error("there can be at most {} obstacles, volumes and links", MAX_MEMBERS)]
    TooMany,
    /// There are 10,000 doors already.
    #[error("there can be at most {MAX_DOORS} doors")]
    TooManyDoors,
    /// Too many shapes would lie near one tile.
    #[error(
        "the shapes of one world near one tile can have at most {MAX_CORNERS_NEAR_A_TILE} corners: 4 for a box, and \
         8 to 64 for a cylinder"
    )]
    Crowded,
    /// A virtual world's own mesh was baked with other settings than the common mesh.
    #[error("the mesh of world {0} was baked with other settings than the common mesh")]
    OtherSettings(i32),
}
