//! The regions of a tile, each with its contours and detail mesh. All places are relative to the tile's origin.

use crate::area::Area;
use crate::bake::region_id::RegionId;
use crate::geometry::{Rect, TILE, Triangulation, Vector, Xy};
use crate::mesh::{DetailTriangle, Side, TileCoord, height_among};

/// The bounds of a tile, relative to its origin.
pub(super) const TILE_SQUARE: Rect = Rect { min: Xy::new(0, 0), max: Xy::new(TILE, TILE) };

/// What lies across a contour edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Boundary {
    /// A wall, a ledge or deep water.
    Wall,
    /// Ground in the next tile that is not stitched to this edge. After stitching, only an edge that faces a tile
    /// outside the mesh's coverage is still a border.
    Border(Side),
    /// Another region, which has the same edge reversed. That region is in the next tile on `side`, or in this tile if
    /// `side` is `None`. A portal within one tile is called a seam.
    Portal { side: Option<Side>, region: RegionId },
}

/// A directed edge of a contour. The region lies to the left of `from` → `to`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContourEdge {
    pub from: Xy,
    pub to: Xy,
    pub boundary: Boundary,
}

impl ContourEdge {
    /// Splits the edge at `points`, in order. Edges of zero length are dropped.
    pub fn through(self, points: impl IntoIterator<Item = Xy>) -> impl Iterator<Item = Self> {
        let ends = points.into_iter().chain([self.to]);
        let pieces = ends.scan(self.from, move |from, to| Some(Self { from: std::mem::replace(from, to), to, ..self }));
        pieces.filter(|piece| piece.from != piece.to)
    }
}

/// Twice the area that closed contours enclose. The contour of a hole counts as negative.
pub(crate) fn double_area(edges: &[ContourEdge]) -> i64 {
    edges.iter().map(|edge| edge.from.cross(edge.to)).sum()
}

/// A constrained Delaunay triangulation whose constraints are contour edges.
pub(crate) type ContourTriangulation = Triangulation<Boundary>;

/// Triangulates the contours of one region. `height` gives the height of each vertex.
pub(crate) fn triangulate(edges: &[ContourEdge], height: impl Fn(Xy) -> i32) -> Result<ContourTriangulation, String> {
    ContourTriangulation::new(edges.iter().map(|edge| ([edge.from, edge.to], edge.boundary)), height)
}

/// The detail mesh of a region: one height for level ground, and otherwise triangles.
pub(crate) enum RegionDetail {
    Level(i32),
    Triangles(Vec<DetailTriangle>),
}

impl RegionDetail {
    /// The height at a place, in height units.
    pub fn at(&self, place: Vector) -> f64 {
        match self {
            Self::Level(z) => f64::from(*z),
            Self::Triangles(triangles) => height_among(triangles.iter().copied(), place),
        }
    }
}

/// Ground of one area that does not overlap itself in plan. The edges form closed contours that never cross, and may be
/// empty.
pub(crate) struct Region {
    pub area: Area,
    pub edges: Vec<ContourEdge>,
    pub detail: RegionDetail,
}

/// All that is kept of a tile's heightfield. Recast's counterpart is `rcContourSet`, which has no detail mesh.
pub(crate) struct ContourSet {
    pub coord: TileCoord,
    pub regions: Vec<Region>,
}
