//! Obstacles and volumes, indexed by tile and virtual world, with the carved tiles that they give.

mod index;
mod stamp_cache;
mod tile_overlay;

pub(crate) use self::index::ShapeIndex;
