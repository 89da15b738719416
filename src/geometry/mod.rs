//! Points, units and exact predicates.

mod capsule;
mod lattice;
mod point;
mod ring;
mod scale;
mod vector;

pub(crate) use capsule::Capsule;
pub(crate) use lattice::{Rect, Xy, cross, is_on_segment, lattice_point_right_of, segments_cross};
pub use point::{Point, WORLD_EXTENT};
pub(crate) use ring::{are_apart, clip, hull, lies_inside, part_inside, part_where, sides};
pub(crate) use scale::{CELL, HEIGHT_UNITS, Scale, TILE, TILE_CELLS, height_in_units};
pub(crate) use vector::{Vector, max, min};
