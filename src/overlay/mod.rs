//! Obstacles, volumes and off-mesh links laid over a mesh without a bake, each in one virtual world or in all.
//!
//! Detour's counterpart is `dtTileCache`, which rebuilds a tile from its voxels. Here the baked polygons are cut
//! instead.

mod carve;
mod carved_tiles;
mod history;
mod listing;
mod member_map;
mod members;
mod meshes;
mod placed_shape;
mod shapes;
mod view;

pub(crate) use self::carved_tiles::CarvedTiles;
pub(crate) use self::history::{Change, Effect};
pub use self::listing::PlainMember;
pub use self::members::Overlay;
pub(crate) use self::placed_shape::PlacedShape;
pub(crate) use self::shapes::ShapeIndex;
pub(crate) use self::view::OverlayView;
