//! The lower level: the zones of one sector, the exits of each zone, and the cheapest corridors between those.

use std::ops::Range;
use std::sync::{Arc, OnceLock, Weak};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::charge::Charge;
use super::cost::PackedCost;
use crate::geometry::Xy;
use crate::member::Id;
use crate::mesh::graph::{Location, PolygonId};
use crate::mesh::links::{End, LinkDefinition, PlacedMove};
use crate::mesh::sector::{TILES_IN_SECTOR, index_in_sector};
use crate::mesh::tile::{Layout, Side};

/// How an exit leaves its zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passage {
    /// An entrance into the next sector, by an edge of the exit's polygon.
    Entrance {
        side: Side,
        edge: u8,
        /// The entrance's number among those of its side. The next sector numbers the same entrance alike.
        number: u32,
    },
    /// One end of an off-mesh link, by its index in [`SectorTable::links`]. A one-way link has an exit at each end too.
    Link(u32),
    /// One end of a move, by its index in [`SectorTable::move_exits`].
    Move(u32),
}

/// A place where a walker can leave a zone, or come into it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ZoneExit {
    pub location: Location,
    pub passage: Passage,
    pub zone: u32,
    /// The exit's node, counted within its zone.
    pub node: u8,
}

/// The link end behind a [`Passage::Link`].
#[derive(Debug)]
pub(crate) struct LinkExit {
    pub definition: Arc<LinkDefinition>,
    pub end: End,
    pub exit: u32,
}

/// The end of a move behind a [`Passage::Move`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveExit {
    /// An index of [`SectorTable::moves`].
    pub placed: u32,
    pub end: End,
    pub exit: u32,
}

/// The polygons of a sector that a walker can get between without leaving the sector.
#[derive(Debug)]
pub(crate) struct Zone {
    /// Where the zone's nodes start among the sector's, how many there are, and how many of the last are moves.
    pub first_node: u32,
    pub node_count: u8,
    pub move_count: u8,
    /// The block of the zone's [`ZonePaths`](super::ZonePaths), which is made when a search first crosses the zone.
    pub paths: OnceLock<Box<[PackedCost]>>,
}

impl Zone {
    #[inline]
    pub fn nodes(&self) -> Range<u32> {
        self.first_node..self.first_node + u32::from(self.node_count)
    }

    /// How many nodes are entrances or link ends. Only those are sources of the zone's paths.
    #[inline]
    pub fn source_count(&self) -> usize {
        usize::from(self.node_count - self.move_count)
    }
}

#[derive(Debug)]
pub(crate) struct SectorTable {
    /// For each tile, where its polygons start in `zone_column`.
    pub first_polygons: [u32; TILES_IN_SECTOR],
    /// The zone of each polygon. Numbers beyond `zones` name the zones that have no exit.
    pub zone_column: (Layout, Box<[u8]>),
    pub zones: Box<[Zone]>,
    /// Where each node's exits start, and then where the last node's end. A node lies at its first exit. It has other
    /// exits only in a zone with too many for a table.
    pub first_exits: Box<[u32]>,
    pub exits: Box<[ZoneExit]>,
    /// The exit of each entrance, side after side.
    pub entrances: Box<[u32]>,
    /// Where each side starts in `entrances`, and then where the last ends.
    pub first_entrances: [u32; 5],
    /// Sorted by id and end.
    pub links: Box<[LinkExit]>,
    /// All the walker's moves with an end in the sector, sorted by key.
    pub moves: Box<[PlacedMove]>,
    /// The ends of those that are exits, sorted by move and end.
    pub move_exits: Box<[MoveExit]>,
    /// By node: the costs from a move to each node of its zone, once a search has come in there. Empty with no moves.
    pub move_rows: Box<[OnceLock<Box<[PackedCost]>>]>,
    pub charge: Charge,
    pub _registration: Registration,
}

impl SectorTable {
    #[inline]
    pub fn zone_of(&self, polygon: PolygonId) -> u32 {
        let (layout, bytes) = &self.zone_column;
        layout.get(bytes, (self.first_polygons[index_in_sector(polygon.tile)] + polygon.index) as usize) as u32
    }

    /// The exits of a node, which is counted within the sector.
    #[inline]
    pub fn exits_of(&self, node: u32) -> Range<u32> {
        self.first_exits[node as usize]..self.first_exits[node as usize + 1]
    }

    /// An exit's node, counted within the sector.
    #[inline]
    pub fn node_of(&self, exit: &ZoneExit) -> u32 {
        self.zones[exit.zone as usize].first_node + u32::from(exit.node)
    }

    #[inline]
    pub fn node_location(&self, node: u32) -> Location {
        self.exits[self.first_exits[node as usize] as usize].location
    }

    /// The exit that faces an entrance on the given side of the sector next to this one.
    #[inline]
    pub fn facing(&self, their_side: Side, number: u32, place: Xy) -> Option<u32> {
        let side = their_side.opposite() as usize;
        let index =
            Some(self.first_entrances[side] + number).filter(|&index| index < self.first_entrances[side + 1])?;
        let exit = self.entrances[index as usize];
        (self.exits[exit as usize].location.place == place).then_some(exit)
    }

    /// The exit at one end of a link, if the walker stands in this sector to take the link there.
    pub fn link_exit(&self, id: Id, end: End) -> Option<u32> {
        let found = self.links.binary_search_by_key(&(id, end), |link| (link.definition.id, link.end));
        found.ok().map(|index| self.links[index].exit)
    }

    /// The move behind a [`Passage::Move`], and its end there.
    #[inline]
    pub fn move_at(&self, number: u32) -> (&PlacedMove, End) {
        let MoveExit { placed, end, .. } = self.move_exits[number as usize];
        (&self.moves[placed as usize], end)
    }

    /// The exit at one end of a move, if that is in this sector.
    pub fn move_exit(&self, placed: &PlacedMove, end: End) -> Option<u32> {
        let key = |exit: &MoveExit| (self.moves[exit.placed as usize].key(), exit.end);
        let found = self.move_exits.binary_search_by_key(&(placed.key(), end), key);
        found.ok().map(|index| self.move_exits[index].exit)
    }
}

/// The live sector tables by their stamps, so that the tables of a cluster's states share those that are the same.
#[derive(Clone, Debug, Default)]
pub(crate) struct SectorRegistry(Arc<Mutex<FxHashMap<u64, Weak<SectorTable>>>>);

/// An entry is only ever inserted or removed whole, so a panic cannot leave one half written.
impl std::panic::RefUnwindSafe for SectorRegistry {}

/// A table's entry in a [`SectorRegistry`], which is removed when the table is dropped.
#[derive(Debug)]
pub(crate) struct Registration {
    registry: SectorRegistry,
    stamp: u64,
}

impl SectorRegistry {
    /// The table with this `stamp`. Equal stamps must give equal tables. No lock is held while a table is built.
    pub fn get(&self, stamp: u64, build: impl FnOnce(Registration) -> SectorTable) -> Arc<SectorTable> {
        let known = self.0.lock().get(&stamp).and_then(Weak::upgrade);
        known.unwrap_or_else(|| {
            let table = Arc::new(build(Registration { registry: self.clone(), stamp }));
            self.0.lock().insert(stamp, Arc::downgrade(&table));
            table
        })
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        let mut tables = self.registry.0.lock();
        // Another thread may have built the same table meanwhile.
        if tables.get(&self.stamp).is_some_and(|table| table.strong_count() == 0) {
            tables.remove(&self.stamp);
        }
    }
}
