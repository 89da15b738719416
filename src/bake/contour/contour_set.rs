//! What is kept of a tile once its cells are gone. Places are from the tile's origin.

use crate::area::Area;
use crate::bake::region_id::RegionId;
use crate::geometry::{Rect, TILE, Triangulation, Vector, Xy};
use crate::mesh::{DetailTriangle, Side, TileCoord, height_among};

/// The square of a tile.
pub(super) const TILE_SQUARE: Rect = Rect { min: Xy::new(0, 0), max: Xy::new(TILE, TILE) };

/// What lies across an edge of a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Boundary {
    /// A wall, a ledge or deep water.
    Wall,
    /// More ground in the next tile, not joined to this. Once borders are joined, the mesh does not cover that tile.
    Border(Side),
    /// A sheet of this tile, or of the next on `side`, which has the same edge the other way round.
    Portal { side: Option<Side>, region: RegionId },
}

/// The sheet lies to the left of `from` → `to`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContourEdge {
    pub from: Xy,
    pub to: Xy,
    pub boundary: Boundary,
}

impl ContourEdge {
    /// The edges that take its place when it is led through `points`, in order.
    pub fn through(self, points: impl IntoIterator<Item = Xy>) -> impl Iterator<Item = Self> {
        let ends = points.into_iter().chain([self.to]);
        let pieces = ends.scan(self.from, move |from, to| Some(Self { from: std::mem::replace(from, to), to, ..self }));
        pieces.filter(|piece| piece.from != piece.to)
    }
}

pub(crate) type ContourTriangulation = Triangulation<Boundary>;

pub(crate) fn triangulate(edges: &[ContourEdge], height: impl Fn(Xy) -> i32) -> Result<ContourTriangulation, String> {
    ContourTriangulation::new(edges.iter().map(|edge| ([edge.from, edge.to], edge.boundary)), height)
}

pub(crate) enum RegionDetail {
    Level(i32),
    Triangles(Vec<DetailTriangle>),
}

impl RegionDetail {
    pub fn at(&self, place: Vector) -> f64 {
        match self {
            Self::Level(z) => f64::from(*z),
            Self::Triangles(triangles) => height_among(triangles.iter().copied(), place),
        }
    }
}

/// Ground of one area that does not lie over itself. Its edges form rings that never cross; it may have none.
pub(crate) struct Region {
    pub area: Area,
    pub edges: Vec<ContourEdge>,
    pub detail: RegionDetail,
}

pub(crate) struct ContourSet {
    pub coord: TileCoord,
    pub regions: Vec<Region>,
}
