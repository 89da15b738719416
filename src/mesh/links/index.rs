//! The enabled off-mesh links of all virtual worlds, indexed by tile and by island.

use std::sync::Arc;

use rpds::RedBlackTreeMapSync;

use super::definition::{End, LinkDefinition, PlacedLink};
use crate::geometry::Rect;
use crate::member::WorldCounts;
use crate::mesh::connectivity::{Component, Connectivity};
use crate::mesh::lru_cache::LruCache;
use crate::mesh::tile::TileCoord;

/// One end of a link, before the link is snapped to a mesh.
type IndexedEnd = (Arc<LinkDefinition>, End);

/// A link seen from the island that holds one of its ends.
#[derive(Debug)]
pub(crate) struct IslandLink {
    pub link: Arc<PlacedLink>,
    /// The end that lies on `island`.
    pub end: End,
    pub island: Component,
    pub other_island: Component,
}

/// The enabled links. A clone is a snapshot that shares all storage.
#[derive(Clone, Debug, Default)]
pub(crate) struct LinkIndex {
    /// Each end is listed under every tile where a walker may stand to take the link, sorted by id and end.
    by_tile: RedBlackTreeMapSync<TileCoord, Vec<IndexedEnd>>,
    /// The ends sorted by island, for the last few meshes whose searches needed them.
    by_island: Arc<LruCache<Arc<[IslandLink]>, 16>>,
    /// How many links each virtual world has.
    pub counts: WorldCounts,
    /// The counts of the links that cost less than their length.
    pub shortcut_counts: WorldCounts,
}

impl LinkIndex {
    /// Adds a link that is not listed, or removes one that is. `windows` are where a walker may stand at each end.
    pub fn set_enabled(&mut self, definition: &Arc<LinkDefinition>, windows: [Rect; 2], is_enabled: bool) {
        for (end, window) in End::BOTH.into_iter().zip(windows) {
            for coord in TileCoord::meeting(window) {
                if !self.by_tile.contains_key(&coord) {
                    self.by_tile.insert_mut(coord, Vec::new());
                }
                let Some(ends) = self.by_tile.get_mut(&coord) else { continue };
                match ends.binary_search_by_key(&(definition.id, end), |(listed, end)| (listed.id, *end)) {
                    Ok(index) => drop(ends.remove(index)),
                    Err(index) => ends.insert(index, (Arc::clone(definition), end)),
                }
                if ends.is_empty() {
                    self.by_tile.remove_mut(&coord);
                }
            }
        }
        self.by_island = Arc::default();
        self.counts.record(definition.link.world, is_enabled);
        if definition.link.cost < 1.0 {
            self.shortcut_counts.record(definition.link.world, is_enabled);
        }
    }

    /// The link ends that a walker may take from a tile.
    pub fn ends_at(&self, coord: TileCoord) -> &[IndexedEnd] {
        self.by_tile.get(&coord).map_or(&[], Vec::as_slice)
    }

    /// The link ends listed under the tiles of one row, from `first` up to but not including `end_column`.
    pub fn ends_along(&self, first: TileCoord, end_column: i32) -> impl Iterator<Item = (TileCoord, &IndexedEnd)> {
        let tiles = self.by_tile.range(first..TileCoord { column: end_column, ..first });
        tiles.flat_map(|(&coord, ends)| ends.iter().map(move |end| (coord, end)))
    }

    /// Both ends of every link that `place` can snap to the surface with this `stamp`, sorted by island.
    pub fn by_island(
        &self,
        stamp: u64,
        connectivity: &Connectivity,
        place: impl Fn(&LinkDefinition) -> Option<Arc<PlacedLink>>,
    ) -> Arc<[IslandLink]> {
        self.by_island.get(stamp, || {
            let mut definitions: Vec<_> = self.by_tile.values().flatten().map(|(definition, _)| definition).collect();
            definitions.sort_unstable_by_key(|definition| definition.id);
            definitions.dedup_by_key(|definition| definition.id);
            let mut ends = Vec::new();
            for link in definitions.into_iter().filter_map(|definition| place(definition)) {
                let [from, to] = link.anchors.map(|anchor| connectivity.island(anchor.polygon));
                ends.push(IslandLink { link: Arc::clone(&link), end: End::From, island: from, other_island: to });
                ends.push(IslandLink { link, end: End::To, island: to, other_island: from });
            }
            ends.sort_by_key(|end| end.island);
            ends.into()
        })
    }
}
