//! The enabled off-mesh links of all virtual worlds, indexed by tile.

use std::sync::Arc;

use rpds::RedBlackTreeMapSync;

use super::definition::{End, LinkDefinition};
use crate::geometry::{Rect, TILE, Xy};
use crate::member::{ALL_WORLDS, Id, WorldCounts};
use crate::mesh::stamps::MemberStamps;
use crate::mesh::tile::TileCoord;

/// One end of a link, before the link is snapped to a mesh.
type IndexedEnd = (Arc<LinkDefinition>, End);

/// The enabled links. A clone is a snapshot that shares all storage.
#[derive(Clone, Debug, Default)]
pub(crate) struct LinkIndex {
    /// Each end is listed under every tile where a walker may stand to take the link, sorted by id and end.
    by_tile: RedBlackTreeMapSync<TileCoord, Vec<IndexedEnd>>,
    /// The ends of the links that cost less than their length, by the row of their tile. Each has its link's world, and
    /// how far from its place a walker may stand.
    shortcuts: RedBlackTreeMapSync<(i32, Xy, Id, End), (i32, f64)>,
    pub stamps: MemberStamps,
    /// How many links each virtual world has.
    pub counts: WorldCounts,
}

impl LinkIndex {
    /// Adds a link that is not listed, or removes one that is. `windows` are where a walker may stand at each end.
    pub fn set_enabled(&mut self, definition: &Arc<LinkDefinition>, windows: [Rect; 2], is_enabled: bool) {
        for (end, window) in End::BOTH.into_iter().zip(windows) {
            // Where a walker stands also depends on the walls within its radius, which is less than half the window.
            let half = (window.max.x - window.min.x) / 2;
            self.stamps.toggle(definition.link.world, window, half, definition.hash(end));
            if definition.link.cost < 1.0 {
                let place = window.min + Xy::new(half, half);
                let key = (TileCoord::holding(place).row, place, definition.id, end);
                if is_enabled {
                    self.shortcuts.insert_mut(key, (definition.link.world, half.into()));
                } else {
                    self.shortcuts.remove_mut(&key);
                }
            }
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
        self.counts.record(definition.link.world, is_enabled);
    }

    /// The link ends that a walker may take from a tile.
    pub fn ends_at(&self, coord: TileCoord) -> &[IndexedEnd] {
        self.by_tile.get(&coord).map_or(&[], Vec::as_slice)
    }

    /// A lower bound on the distance from a place to where a walker takes or leaves a link that costs less than its
    /// length. It looks as far as `range`, and is infinite if there is no such link in any world.
    pub fn distance_to_shortcut(&self, world: i32, place: Xy, range: f64) -> f64 {
        let Some((_, &(_, slack))) = self.shortcuts.first() else { return f64::INFINITY };
        let window = Rect::about(place.real(), range + slack);
        let first_key = |y| (TileCoord::holding(Xy::new(0, y)).row, Xy::new(i32::MIN, i32::MIN), Id(0), End::From);
        let ends = self.shortcuts.range(first_key(window.min.y)..first_key(window.max.y.saturating_add(TILE)));
        let in_world = ends.filter(|(_, (own, _))| [world, ALL_WORLDS].contains(own));
        let nearest = in_world.map(|(&(_, end, ..), _)| (end - place).dot(end - place)).min();
        nearest.map_or(range, |squared| ((squared as f64).sqrt() - slack).clamp(0.0, range))
    }
}
