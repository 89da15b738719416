//! Obstacles and volumes, indexed by layer, tile and virtual world.

mod index;
mod layer;
mod tile_shapes;

pub(crate) use self::index::ShapeIndex;
