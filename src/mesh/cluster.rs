//! Clusters: squares of 8 x 8 tiles. A mesh and its edit share every cluster that the edit does not touch.

use std::sync::Arc;

use super::tile::TileCoord;
use crate::geometry::Xy;

/// Tiles across a cluster.
pub(crate) const CLUSTER_SIDE: i32 = 8;
pub(crate) const TILES_IN_CLUSTER: usize = (CLUSTER_SIDE * CLUSTER_SIDE) as usize;

/// The column and row of a tile's cluster.
#[inline]
pub(crate) fn cluster_of(tile: TileCoord) -> Xy {
    Xy::new(tile.column.div_euclid(CLUSTER_SIDE), tile.row.div_euclid(CLUSTER_SIDE))
}

/// A tile's index within its cluster, row by row.
#[inline]
pub(crate) fn index_in_cluster(tile: TileCoord) -> usize {
    (tile.row.rem_euclid(CLUSTER_SIDE) * CLUSTER_SIDE + tile.column.rem_euclid(CLUSTER_SIDE)) as usize
}

/// An optional shared value for each cluster of a rectangle of clusters. The rectangle grows as needed.
#[derive(Debug)]
pub(crate) struct ClusterGrid<T> {
    first: Xy,
    size: Xy,
    cells: Vec<Option<Arc<T>>>,
}

impl<T> Default for ClusterGrid<T> {
    fn default() -> Self {
        Self { first: Xy::default(), size: Xy::default(), cells: Vec::new() }
    }
}

impl<T> Clone for ClusterGrid<T> {
    fn clone(&self) -> Self {
        Self { cells: self.cells.clone(), ..*self }
    }
}

impl<T> ClusterGrid<T> {
    /// The south-west cluster of the rectangle, and the exclusive north-east end.
    pub fn extent(&self) -> [Xy; 2] {
        [self.first, self.first + self.size]
    }

    /// A cluster's index in the rectangle, row by row. `None` outside the rectangle.
    #[inline]
    pub fn number(&self, cluster: Xy) -> Option<usize> {
        let Xy { x, y } = cluster - self.first;
        (((x as u32) < self.size.x as u32) & ((y as u32) < self.size.y as u32)).then(|| (y * self.size.x + x) as usize)
    }

    #[inline]
    pub fn get(&self, cluster: Xy) -> Option<&Arc<T>> {
        self.cells.get(self.number(cluster)?)?.as_ref()
    }

    /// Every cluster of the rectangle, row by row, with its value if it has one.
    pub fn cells(&self) -> impl Iterator<Item = (Xy, Option<&Arc<T>>)> {
        let place = |number: i32| self.first + Xy::new(number % self.size.x, number / self.size.x);
        (0..).zip(&self.cells).map(move |(number, cell)| (place(number), cell.as_ref()))
    }

    /// The clusters that have a value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Xy, &Arc<T>)> {
        self.cells().filter_map(|(cluster, cell)| Some((cluster, cell?)))
    }

    /// A cluster's cell. The rectangle first grows to include the cluster, if it must.
    pub fn entry(&mut self, cluster: Xy) -> &mut Option<Arc<T>> {
        if self.number(cluster).is_none() {
            let [low, high] = if self.cells.is_empty() { [cluster; 2] } else { self.extent() };
            let first = Xy::new(low.x.min(cluster.x), low.y.min(cluster.y));
            let size = Xy::new(high.x.max(cluster.x + 1), high.y.max(cluster.y + 1)) - first;
            let old = std::mem::replace(self, Self { first, size, cells: vec![None; (size.x * size.y) as usize] });
            old.iter().for_each(|(cluster, cell)| *self.entry(cluster) = Some(Arc::clone(cell)));
        }
        let Xy { x, y } = cluster - self.first;
        &mut self.cells[(y * self.size.x + x) as usize]
    }

    /// Whether both grids hold the same allocation for a cluster, or both hold nothing.
    pub fn shares(&self, other: &Self, cluster: Xy) -> bool {
        self.get(cluster).map(Arc::as_ptr) == other.get(cluster).map(Arc::as_ptr)
    }

    /// A grid over the same rectangle, with a value from `make` for each cluster that has a value in this one.
    pub fn map<U>(&self, mut make: impl FnMut(Xy) -> Arc<U>) -> ClusterGrid<U> {
        let cells = self.cells().map(|(cluster, cell)| cell.map(|_| make(cluster))).collect();
        ClusterGrid { first: self.first, size: self.size, cells }
    }

    /// Bytes held. `of` gives the bytes that one value holds on the heap.
    pub fn memory(&self, of: impl Fn(&T) -> usize) -> usize {
        size_of_val(&self.cells[..]) + self.iter().map(|(_, cell)| size_of::<T>() + of(cell)).sum::<usize>()
    }
}
