//! The baked mesh: tiles of convex polygons, their detail meshes, their connectivity, and off-mesh links.

mod cluster;
mod connectivity;
mod coverage;
mod exits;
mod flood;
mod graph;
mod hierarchy;
mod indexed_set;
mod inspect;
mod inspect_moves;
mod links;
mod lru_cache;
mod navmesh;
mod sector;
mod stamps;
mod statistics;
mod surface;
mod tile;
mod validate;

pub(crate) use self::connectivity::Component;
pub(crate) use self::coverage::Coverage;
pub(crate) use self::flood::Flood;
pub(crate) use self::graph::{EdgeFilter, Location, MAX_FAN, PlacedEdge, PolygonGraph, PolygonId, Turn};
pub(crate) use self::hierarchy::{
    Charge, ClusterSector, ClusterTable, Group, InSector, Lease, LinkExit, Membership, MoveExit, Onward, PackedCost,
    Passage, ROWS_IN_BATCH, Registration, SectorTable, Zone, ZoneExit, ZonePaths,
};
pub(crate) use self::indexed_set::{IndexedSet, Key, PolygonSet};
pub use self::inspect::{Island, PolygonView};
pub use self::inspect_moves::MoveView;
pub(crate) use self::links::{
    Anchor, BRINK_MARGIN, CREST_CLEARANCE, End, LinkDefinition, LinkIndex, MoveLine, PlacedLink, PlacedMove,
    STAND_OFF_RADII, STAND_OFF_UNITS, Traversal,
};
pub(crate) use self::lru_cache::LruCache;
pub use self::navmesh::Mesh;
pub(crate) use self::sector::{SECTORS_IN_CLUSTER, SectorCoord, TILES_IN_SECTOR, cluster_square, index_in_sector};
pub(crate) use self::stamps::{ClusterStamps, MemberStamps};
pub use self::statistics::Statistics;
pub(crate) use self::surface::Surface;
pub use self::tile::TileCoord;
pub(crate) use self::tile::{
    CLEARANCE_STEP, Column, Columns, DetailMesh, DetailTriangle, DetailVertex, Edge, HEIGHT_BITS, Hurdle, MAX_HEIGHT,
    Move, MoveSection, PADDING, PLACE_BITS, PackedData, Polygon, Provenance, Side, Tile, TileId, UnpackedData,
    append_column, height_among, pack_place, standalone_column, unpack_place,
};
pub(crate) use self::validate::{DetailCheck, TileError, check_moves, check_tile, is_in_tile, require};
