//! The error of adding geometry to a world.

use crate::geometry::{Point, WORLD_EXTENT};

/// The value of [`World::MAX_FACES`](crate::World::MAX_FACES).
pub(super) const MAX_FACES: u64 = 50_000_000;

/// Geometry that cannot be baked.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// A coordinate is NaN or infinite.
    #[error("{what} has the point {point}, which is not finite")]
    NotFinite {
        /// The kind of thing, such as "a box".
        what: &'static str,
        /// The point as it was given.
        point: Point,
    },
    /// A placed corner lies beyond [`WORLD_EXTENT`].
    #[error("{what} reaches {corner}, but the world ends {WORLD_EXTENT} m from the origin along each axis")]
    BeyondExtent {
        /// The kind of thing, such as "a face".
        what: &'static str,
        /// The corner in world space.
        corner: Point,
    },
    /// A sphere's radius is negative, NaN or larger than the world.
    #[error("the sphere at {centre} has a radius of {radius} m; it must be from 0 to {WORLD_EXTENT} m")]
    Radius {
        /// The centre in model space.
        centre: Point,
        /// The radius as it was given.
        radius: f32,
    },
    /// The heading or quaternion of the pose at this position is not finite, or the quaternion is all zeros.
    #[error("the rotation of the placement at {0} is not finite, or is a quaternion of zeros")]
    Rotation(Point),
    /// The id came from another world.
    #[error("the model belongs to another world")]
    UnknownModel,
    /// The models would hold this many faces, which is more than [`World::MAX_FACES`](crate::World::MAX_FACES).
    #[error("the models hold {0} faces, and the limit is {MAX_FACES}")]
    TooManyFaces(u64),
}
