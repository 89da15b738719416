//! Points, units, shapes and exact predicates, with no knowledge of meshes.
//!
//! "In plan" means seen from above, in X and Y. A "place" is a position in plan, in lattice units.

mod capsule;
mod lattice;
mod partition;
mod point;
mod rect;
mod ring;
mod scale;
mod split;
mod vector;
mod vector3;
mod width;

pub(crate) use self::capsule::Capsule;
pub(crate) use self::lattice::{Xy, cross, is_on_segment, segments_cross};
pub(crate) use self::partition::{Face, HalfEdge, MAX_CORNERS, Partition, Triangulation, Vertex, is_convex};
pub use self::point::{Point, WORLD_EXTENT};
pub(crate) use self::rect::Rect;
pub(crate) use self::ring::{are_apart, clip, hull, lies_inside, part_inside, part_where, sides};
pub(crate) use self::scale::{CELL, HEIGHT_UNITS, Metres, Scale, TILE, TILE_CELLS, height_in_units};
pub(crate) use self::split::lattice_point_right_of;
pub(crate) use self::vector::{Vector, max, min};
pub(crate) use self::vector3::Vector3;
pub(crate) use self::width::Width;
