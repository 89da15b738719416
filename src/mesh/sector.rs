//! The grid of sectors, and its place in the grid of clusters.

use super::cluster::CLUSTER_SIDE;
use super::graph::PolygonId;
use super::tile::{Side, TileCoord, TileId};
use crate::geometry::{Rect, TILE, Xy};

/// Tiles across a sector.
pub(crate) const SECTOR_SIDE: i32 = 2;
/// Sectors across a cluster.
const SECTORS_ACROSS: i32 = CLUSTER_SIDE / SECTOR_SIDE;
pub(crate) const TILES_IN_SECTOR: usize = (SECTOR_SIDE * SECTOR_SIDE) as usize;
pub(crate) const SECTORS_IN_CLUSTER: usize = (SECTORS_ACROSS * SECTORS_ACROSS) as usize;

/// A sector's column and row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SectorCoord(Xy);

impl SectorCoord {
    #[inline]
    pub fn of(tile: TileCoord) -> Self {
        Self(Xy::new(tile.column.div_euclid(SECTOR_SIDE), tile.row.div_euclid(SECTOR_SIDE)))
    }

    /// The sector of a polygon, baked or carved.
    #[inline]
    pub fn holding(polygon: PolygonId) -> Self {
        Self::of(polygon.tile.baked().coord())
    }

    /// The sectors that meet a rectangle, row by row.
    pub fn meeting(rect: Rect) -> impl Iterator<Item = Self> {
        let [low, high] = [rect.min - Xy::new(1, 1), rect.max].map(|corner| Self::of(TileCoord::holding(corner)).0);
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| Self(Xy::new(x, y))))
    }

    /// The sector with this [`index`](Self::index) in a cluster.
    pub fn in_cluster(cluster: Xy, index: usize) -> Self {
        let (row, column) = (index as i32 / SECTORS_ACROSS, index as i32 % SECTORS_ACROSS);
        Self(Xy::new(cluster.x * SECTORS_ACROSS + column, cluster.y * SECTORS_ACROSS + row))
    }

    #[inline]
    pub fn cluster(self) -> Xy {
        Xy::new(self.0.x.div_euclid(SECTORS_ACROSS), self.0.y.div_euclid(SECTORS_ACROSS))
    }

    /// The sector's number within its cluster, row by row.
    #[inline]
    pub fn index(self) -> usize {
        (self.0.y.rem_euclid(SECTORS_ACROSS) * SECTORS_ACROSS + self.0.x.rem_euclid(SECTORS_ACROSS)) as usize
    }

    #[inline]
    pub fn beside(self, side: Side) -> Self {
        Self(self.0 + side.step())
    }

    pub fn square(self) -> Rect {
        let min = TileCoord { row: self.0.y * SECTOR_SIDE, column: self.0.x * SECTOR_SIDE }.origin();
        Rect { min, max: min + Xy::new(SECTOR_SIDE * TILE, SECTOR_SIDE * TILE) }
    }
}

/// A tile's number within its sector, row by row.
#[inline]
pub(crate) fn index_in_sector(tile: TileId) -> usize {
    let TileCoord { row, column } = tile.baked().coord();
    (row.rem_euclid(SECTOR_SIDE) * SECTOR_SIDE + column.rem_euclid(SECTOR_SIDE)) as usize
}

pub(crate) fn cluster_square(cluster: Xy) -> Rect {
    let [first, last] = [0, SECTORS_IN_CLUSTER - 1].map(|index| SectorCoord::in_cluster(cluster, index).square());
    first.union(last)
}
