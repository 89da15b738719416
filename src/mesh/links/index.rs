//! The enabled off-mesh links of all virtual worlds, indexed by tile.

use std::sync::Arc;

use rpds::RedBlackTreeMapSync;

use super::definition::{End, LinkDefinition};
use crate::geometry::{Rect, TILE, Xy};
use crate::member::{ALL_WORLDS, EditError, Id, Link, MAX_DOORS, WorldCounts};
use crate::mesh::stamps::MemberStamps;
use crate::mesh::tile::TileCoord;

/// One end of a link, before the link is snapped to a mesh.
type IndexedEnd = (Arc<LinkDefinition>, End);

/// The lattice units from south to north of a band of shortcuts.
const BAND: i32 = 4 * TILE;

/// One end of a link that costs less than its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Shortcut {
    id: Id,
    end: End,
    place: Xy,
    world: i32,
    /// How far from `place` a walker may stand to take the link.
    slack: i32,
}

/// The enabled links. A clone is a snapshot that shares all storage.
#[derive(Clone, Debug, Default)]
pub(crate) struct LinkIndex {
    /// Each end is listed under every tile where a walker may stand to take the link, sorted by id and end.
    by_tile: RedBlackTreeMapSync<TileCoord, Vec<IndexedEnd>>,
    /// The ends of the links that cost less than their length, sorted, in bands that run east and west.
    shortcuts: RedBlackTreeMapSync<i32, Vec<Shortcut>>,
    /// Doors are no part of any search, so they are in none of the other lists.
    doors: RedBlackTreeMapSync<Id, Link>,
    pub stamps: MemberStamps,
    /// How many links each virtual world has.
    pub counts: WorldCounts,
}

impl LinkIndex {
    /// Adds a link that is not listed, or removes one that is. `windows` are where a walker may stand at each end.
    pub fn set_enabled(&mut self, definition: &Arc<LinkDefinition>, windows: [Rect; 2], is_enabled: bool) {
        if definition.link.door.is_some() {
            match is_enabled {
                true => self.doors.insert_mut(definition.id, definition.link),
                false => _ = self.doors.remove_mut(&definition.id),
            }
            return;
        }
        for (end, window) in End::BOTH.into_iter().zip(windows) {
            // Where a walker stands also depends on the walls within its radius, which is less than half the window.
            let half = (window.max.x - window.min.x) / 2;
            self.stamps.toggle(definition.link.world, window, [half; 2], definition.hash(end));
            if definition.link.cost < 1.0 {
                let (place, LinkDefinition { id, link, .. }) = (window.min + Xy::new(half, half), &**definition);
                let shortcut = Shortcut { id: *id, end, place, world: link.world, slack: half };
                toggle(&mut self.shortcuts, place.y.div_euclid(BAND), shortcut, |shortcut| *shortcut);
            }
            for coord in TileCoord::meeting(window) {
                toggle(&mut self.by_tile, coord, (Arc::clone(definition), end), |(listed, end)| (listed.id, *end));
            }
        }
        self.counts.record(definition.link.world, is_enabled);
    }

    /// The doors, sorted by id.
    pub fn doors(&self) -> impl Iterator<Item = (Id, Link)> {
        self.doors.iter().map(|(&id, &link)| (id, link))
    }

    pub fn has_door(&self, id: Id) -> bool {
        self.doors.contains_key(&id)
    }

    pub fn has_doors(&self) -> bool {
        !self.doors.is_empty()
    }

    /// Refuses a door that would be one too many.
    pub fn check_room(&self, link: &Link) -> Result<(), EditError> {
        if link.door.is_some() && self.doors.size() >= MAX_DOORS { Err(EditError::TooManyDoors) } else { Ok(()) }
    }

    /// The link ends that a walker may take from a tile.
    pub fn ends_at(&self, coord: TileCoord) -> &[IndexedEnd] {
        self.by_tile.get(&coord).map_or(&[], Vec::as_slice)
    }

    /// A lower bound on the distance from a place to where a walker takes or leaves a link that costs less than its
    /// length. It looks as far as `range`, and is infinite if there is no such link in any world.
    pub fn distance_to_shortcut(&self, world: i32, place: Xy, range: f64) -> f64 {
        if self.shortcuts.is_empty() {
            return f64::INFINITY;
        }
        let (mut nearest, own_band) = (range, place.y.div_euclid(BAND));
        for offset in 0.. {
            // No slack is as wide as a band.
            if f64::from(offset - 2) * f64::from(BAND) >= nearest {
                break;
            }
            let bands =
                [own_band + offset, own_band - offset - 1].into_iter().filter_map(|band| self.shortcuts.get(&band));
            for shortcut in bands.flatten().filter(|shortcut| [world, ALL_WORLDS].contains(&shortcut.world)) {
                let (squared, slack) = ((shortcut.place - place).real().length_squared(), f64::from(shortcut.slack));
                if squared < (nearest + slack) * (nearest + slack) {
                    nearest = (squared.sqrt() - slack).max(0.0);
                }
            }
        }
        nearest
    }
}

/// Adds an item to the sorted list under a key, or removes the item if it is listed. No list is left empty.
fn toggle<K: Ord + Copy, T: Clone, O: Ord>(
    lists: &mut RedBlackTreeMapSync<K, Vec<T>>,
    key: K,
    item: T,
    order: impl Fn(&T) -> O,
) {
    let Some(list) = lists.get_mut(&key) else { return lists.insert_mut(key, vec![item]) };
    match list.binary_search_by_key(&order(&item), &order) {
        Ok(_) if list.len() == 1 => _ = lists.remove_mut(&key),
        Ok(index) => drop(list.remove(index)),
        Err(index) => list.insert(index, item),
    }
}
