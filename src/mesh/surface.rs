//! The tiles of a mesh, held by cluster and shared copy-on-write between a mesh and its edits.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::cluster::{CLUSTER_SIDE, ClusterGrid, TILES_IN_CLUSTER, cluster_of, index_in_cluster};
use super::graph::{PlacedEdge, PolygonGraph, PolygonId};
use super::tile::{Provenance, Tile, TileCoord, TileId};
use crate::geometry::{Rect, Vector, Xy, cross};

pub(crate) type ClusterTiles = [Option<Arc<Tile>>; TILES_IN_CLUSTER];

/// All tiles of a mesh. A clone shares the tiles, and copies a tile only to change it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surface {
    clusters: ClusterGrid<ClusterTiles>,
    stamp: u64,
}

impl Surface {
    #[inline]
    pub fn get(&self, coord: TileCoord) -> Option<&Arc<Tile>> {
        self.clusters.get(cluster_of(coord))?[index_in_cluster(coord)].as_ref()
    }

    fn entry(&mut self, coord: TileCoord) -> &mut Option<Arc<Tile>> {
        let cluster = self.clusters.entry(cluster_of(coord));
        &mut Arc::make_mut(cluster.get_or_insert_with(|| Arc::new([const { None }; _])))[index_in_cluster(coord)]
    }

    /// Adds, replaces or removes a tile. `coord` must lie within the world.
    pub fn put(&mut self, coord: TileCoord, tile: Option<Tile>) {
        *self.entry(coord) = tile.map(Arc::new);
    }

    /// A tile to change, which is first copied if it is shared, or created if it is missing.
    pub fn tile_mut(&mut self, tile_id: TileId) -> &mut Tile {
        let coord = tile_id.coord();
        Arc::make_mut(self.entry(coord).get_or_insert_with(|| Arc::new(Tile::empty(coord))))
    }

    /// Finishes the changes to a clone of `old`. Tiles and clusters that came out equal are shared with `old` again.
    /// The surface and its other tiles get a new stamp.
    pub fn commit(&mut self, old: &Self) {
        // Stamps are only keys of caches, so no answer depends on this counter.
        static COUNT: AtomicU64 = AtomicU64::new(0);
        self.stamp = xxh3_64_with_seed(&[], COUNT.fetch_add(1, Ordering::Relaxed));
        for cluster in self.clusters_changed_from(old).collect::<Vec<_>>() {
            let (entry, before) = (self.clusters.entry(cluster), old.clusters.get(cluster));
            let Some(tiles) = entry.as_mut().map(Arc::make_mut) else { continue };
            let mut is_same = true;
            for (index, tile) in tiles.iter_mut().enumerate() {
                let before = before.and_then(|before| before[index].as_ref());
                if tile.as_ref().map(Arc::as_ptr) == before.map(Arc::as_ptr) || tile.as_ref() == before {
                    *tile = before.cloned();
                } else {
                    tile.iter_mut().for_each(|tile| Arc::make_mut(tile).stamp = self.stamp);
                    is_same = false;
                }
            }
            if is_same || tiles.iter().all(Option::is_none) {
                *entry = before.filter(|_| is_same).cloned();
            }
        }
    }

    fn clusters_changed_from(&self, old: &Self) -> impl Iterator<Item = Xy> {
        let clusters = self.clusters.iter().map(|(cluster, _)| cluster);
        clusters.filter(|&cluster| !self.clusters.shares(&old.clusters, cluster))
    }

    /// The tiles that this surface does not share with `old`.
    pub fn tiles_changed_from<'a>(&'a self, old: &'a Self) -> impl Iterator<Item = &'a Tile> {
        let tiles = self.clusters_changed_from(old).flat_map(|cluster| self.tiles_in(cluster));
        tiles.filter(|&tile| old.get(tile.coord).is_none_or(|before| !std::ptr::eq(&**before, tile)))
    }

    /// A cache key that no other committed surface has.
    #[inline]
    pub fn stamp(&self) -> u64 {
        self.stamp
    }

    /// A cache key for the tiles that meet `window`. Another surface has the same key only if it shares all those
    /// tiles.
    pub fn stamp_within(&self, window: Rect) -> u64 {
        let of_tile = |tile_id: TileId| xxh3_64_with_seed(&tile_id.bits().to_le_bytes(), self.tile(tile_id).stamp);
        self.tiles_meeting(window).fold(0, |stamp, tile_id| stamp ^ of_tile(tile_id))
    }

    pub fn clusters(&self) -> &ClusterGrid<ClusterTiles> {
        &self.clusters
    }

    /// Every tile, by row and then by column.
    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.tiles_between([i32::MIN, i32::MAX].map(|end| TileCoord { row: end, column: end }))
            .map(|tile_id| self.tile(tile_id))
    }

    pub fn tiles_in(&self, cluster: Xy) -> impl Iterator<Item = &Tile> {
        self.clusters.get(cluster).into_iter().flat_map(|tiles| tiles.iter().flatten()).map(|tile| &**tile)
    }

    pub fn provenance(&self, id: PolygonId) -> Provenance {
        self.tile(id.tile).packed().provenance(id.index)
    }

    /// Every polygon, tile by tile in the order of [`Surface::tiles`].
    pub fn polygon_ids(&self) -> impl Iterator<Item = PolygonId> {
        self.tiles().flat_map(|tile| self.polygons_in(tile.coord))
    }

    pub fn polygons_in(&self, coord: TileCoord) -> impl Iterator<Item = PolygonId> + use<> {
        let count = self.get(coord).map_or(0, |tile| tile.polygons().len() as u32);
        (0..count).map(move |index| PolygonId { tile: coord.id(), index })
    }

    /// The ids of the existing tiles in an inclusive rectangle, by row and then by column.
    #[inline]
    fn tiles_between(&self, [low, high]: [TileCoord; 2]) -> impl Iterator<Item = TileId> {
        let [first, end] = self.clusters.extent();
        let low =
            TileCoord { row: low.row.max(first.y * CLUSTER_SIDE), column: low.column.max(first.x * CLUSTER_SIDE) };
        let high = TileCoord {
            row: high.row.min(end.y * CLUSTER_SIDE - 1),
            column: high.column.min(end.x * CLUSTER_SIDE - 1),
        };
        let mut next = low;
        std::iter::from_fn(move || {
            while next.row <= high.row {
                if next.column > high.column {
                    next = TileCoord { row: next.row + 1, ..low };
                } else if let Some(tiles) = self.clusters.get(cluster_of(next)) {
                    let coord = next;
                    next.column += 1;
                    if tiles[index_in_cluster(coord)].is_some() {
                        return Some(coord.id());
                    }
                } else {
                    next.column = (cluster_of(next).x + 1) * CLUSTER_SIDE;
                }
            }
            None
        })
    }

    /// The lattice point at which to split an edge, in place of the real point `near` on it. At worst, one of the
    /// edge's ends.
    ///
    /// A point off the edge's line dents one of the two polygons. The point must be nearer to this edge than to any
    /// other edge of the dented polygon, so two dents never meet, however thin the polygon is. Both sides of an edge
    /// choose the same point, and a wall never moves outwards.
    pub fn split_point(&self, edge: &PlacedEdge, near: Vector) -> Xy {
        let [a, b] = [edge.from.min(edge.to), edge.from.max(edge.to)];
        let length = (b - a).real().length();
        let is_safe = |&place: &Xy| {
            let side = cross(edge.from, edge.to, place);
            let dented = if side > 0 { Some(edge.polygon) } else { self.across(edge) };
            let is_farther = |other: PlacedEdge| {
                let depth = cross(other.from, other.to, place) as f64 / (other.to - other.from).real().length();
                depth * length > side.abs() as f64 || [other.from, other.to].iter().all(|&end| cross(a, b, end) == 0)
            };
            (a - place).dot(b - place) < 0 && (side == 0 || dented.is_some_and(|id| self.edges(id).all(is_farther)))
        };
        let direction = (b - a).real() * (1.0 / length);
        let distance = |place: Xy| ((place.real() - near).length_squared() * 16.0) as i64;
        let safe_beside = |shift: f64| {
            let mut places = [-1.0, 0.0, 1.0].map(|step| (near + direction * (shift + step)).surrounding());
            places.as_flattened_mut().sort_unstable_by_key(|&place| (cross(a, b, place).abs(), distance(place), place));
            places.into_iter().flatten().find(is_safe)
        };
        // A sliver may have no safe point beside `near`. The edge is then searched outwards, as far as its nearer end.
        let range = [a, b].map(|end| (end.real() - near).length() as u32).into_iter().min().unwrap_or(0);
        let shifts = (3..range).step_by(3).flat_map(|shift| [f64::from(shift), -f64::from(shift)]);
        let safe = std::iter::once(0.0).chain(shifts).find_map(safe_beside);
        safe.unwrap_or(if distance(a) <= distance(b) { a } else { b })
    }

    pub fn memory(&self) -> usize {
        self.clusters.memory(|tiles| tiles.iter().flatten().map(|tile| tile.memory()).sum())
    }
}

impl PolygonGraph for Surface {
    #[inline]
    fn tile(&self, tile_id: TileId) -> &Tile {
        match self.get(tile_id.coord()) {
            Some(tile) => tile,
            None => unreachable!("validation lets no edge lead to a missing tile"),
        }
    }

    #[inline]
    fn tiles_meeting(&self, window: Rect) -> impl Iterator<Item = TileId> {
        // A point on a border lies in the tiles on both sides of it.
        let low = Xy::new(window.min.x.saturating_sub(1), window.min.y.saturating_sub(1));
        self.tiles_between([low, window.max].map(TileCoord::holding))
    }

    #[inline]
    fn has_perches(&self) -> bool {
        true
    }

    #[inline]
    fn across(&self, edge: &PlacedEdge) -> Option<PolygonId> {
        let tile = edge.edge.tile_across(edge.polygon.tile);
        (!edge.edge.is_wall()).then_some(PolygonId { tile, index: edge.edge.neighbour.into() })
    }
}
