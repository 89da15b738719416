//! One tile of the mesh, and its layout in memory.
//!
//! Polygons and edges, which searches read, are plain records. The detail mesh, the contours and the moves stay in
//! the file's bit-packed columns, and are decoded where they are needed.

mod bounds;
mod column;
mod coord;
mod detail;
mod moves;
mod packed;
mod place;
mod polygon;
mod storage;

pub(crate) use self::column::{Column, Columns, Layout, PADDING, append_column, standalone_column};
pub use self::coord::TileCoord;
pub(crate) use self::coord::{Side, TileId};
pub(crate) use self::detail::{DetailMesh, DetailTriangle, DetailVertex, MAX_HEIGHT, height_among};
pub(crate) use self::moves::{CLEARANCE_STEP, Hurdle, Move, MoveSection};
pub(crate) use self::packed::{PackedData, Provenance, UnpackedData};
pub(crate) use self::place::{HEIGHT_BITS, PLACE_BITS, pack_place, unpack_place};
pub(crate) use self::polygon::{Edge, Polygon, numbers_where};
pub(crate) use self::storage::Tile;
