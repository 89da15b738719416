//! Builds convex polygons from contours. Recast's counterparts are `rcBuildPolyMesh`, `dtCreateNavMeshData` and
//! `dtNavMesh::addTile`.
//!
//! [`update`] runs the stages in order: [`stitch`] matches contours across tile borders, [`poly_mesh`] builds draft
//! polygons, [`pinches`] finds the narrow passages on the drafts, [`poly_mesh`] builds the final polygons with those as
//! edges, [`assemble`] makes the tiles, [`portals`] connects them, and [`islands`] marks small islands as perches.

mod assemble;
mod cuts;
mod islands;
mod pinches;
mod poly_mesh;
mod portals;
mod stitch;
mod update;

pub(crate) use self::update::{CoveredSurface, TileChanges, update_surface};
