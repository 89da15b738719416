//! Tiles joined into one surface.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::annex::Lineage;
use super::coord::TileCoord;
use super::districts::{DISTRICT, Districts, TILES_IN_DISTRICT, district_of, place_in_district};
use super::polygon::Edge;
use super::terrain::Terrain;
use super::tile::Tile;
use crate::geometry::{Rect, Vector, Xy, cross};

/// Names a polygon of a [`Surface`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PolygonId {
    /// The [slot](TileCoord::slot) of its tile.
    pub tile: u32,
    pub index: u32,
}

/// An edge of a polygon with its ends in world coordinates. The polygon lies to the left of `from` → `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlacedEdge {
    pub polygon: PolygonId,
    /// Its number within the polygon.
    pub number: u8,
    pub edge: Edge,
    pub from: Xy,
    pub to: Xy,
}

impl PlacedEdge {
    #[inline]
    pub(super) fn new(polygon: PolygonId, edges: &[Edge], origin: Xy, number: usize) -> Self {
        let (edge, next) = (edges[number], edges.get(number + 1).unwrap_or(&edges[0]));
        Self { polygon, number: number as u8, edge, from: origin + edge.start(), to: origin + next.start() }
    }
}

/// A way round a vertex, seen from above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Clockwise,
    Anticlockwise,
}

impl Turn {
    /// 1 for anticlockwise, which has the vertex on the left, and -1 for clockwise.
    pub fn sign(self) -> f64 {
        if self == Self::Anticlockwise { 1.0 } else { -1.0 }
    }

    pub fn opposite(self) -> Self {
        if self == Self::Anticlockwise { Self::Clockwise } else { Self::Anticlockwise }
    }
}

/// No vertex has nearly this many polygons round it. The bound only keeps a crafted file from hanging a query.
pub(crate) const MAX_FAN: usize = 1 << 16;

pub(crate) type District = [Option<Arc<Tile>>; TILES_IN_DISTRICT];

/// A clone shares its tiles, and copies one only when it changes it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surface {
    districts: Districts<District>,
    stamp: u64,
}

impl Surface {
    #[inline]
    pub fn get(&self, coord: TileCoord) -> Option<&Arc<Tile>> {
        self.districts.get(district_of(coord))?[place_in_district(coord)].as_ref()
    }

    fn entry(&mut self, coord: TileCoord) -> &mut Option<Arc<Tile>> {
        let district = self.districts.entry(district_of(coord));
        &mut Arc::make_mut(district.get_or_insert_with(|| Arc::new([const { None }; _])))[place_in_district(coord)]
    }

    /// Adds, replaces or takes away a tile of the world.
    pub fn put(&mut self, coord: TileCoord, tile: Option<Tile>) {
        *self.entry(coord) = tile.map(Arc::new);
    }

    pub fn tile_mut(&mut self, slot: u32) -> &mut Tile {
        let coord = TileCoord::of_slot(slot);
        Arc::make_mut(self.entry(coord).get_or_insert_with(|| Arc::new(Tile::empty(coord))))
    }

    /// Ends the changes to a clone of `old`. What has come out the same is shared again, and the rest is stamped.
    pub fn settle(&mut self, old: &Self) {
        // Stamps only tell caches apart, so no answer depends on this count.
        static COUNT: AtomicU64 = AtomicU64::new(0);
        self.stamp = xxh3_64_with_seed(&[], COUNT.fetch_add(1, Ordering::Relaxed));
        for district in self.districts_changed_from(old).collect::<Vec<_>>() {
            let (entry, before) = (self.districts.entry(district), old.districts.get(district));
            let Some(tiles) = entry.as_mut().map(Arc::make_mut) else { continue };
            let mut is_same = true;
            for (place, tile) in tiles.iter_mut().enumerate() {
                let before = before.and_then(|before| before[place].as_ref());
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

    fn districts_changed_from(&self, old: &Self) -> impl Iterator<Item = Xy> {
        let districts = self.districts.iter().map(|(district, _)| district);
        districts.filter(|&district| !self.districts.shares(&old.districts, district))
    }

    /// The tiles that it does not share with `old`.
    pub fn tiles_changed_from<'a>(&'a self, old: &'a Self) -> impl Iterator<Item = &'a Tile> {
        let tiles = self.districts_changed_from(old).flat_map(|district| self.tiles_in(district));
        tiles.filter(|&tile| old.get(tile.coord).is_none_or(|before| !std::ptr::eq(&**before, tile)))
    }

    /// A number that no other surface has.
    #[inline]
    pub fn stamp(&self) -> u64 {
        self.stamp
    }

    /// A number that another surface has for the same window only if it shares all the tiles there.
    pub fn stamp_within(&self, window: Rect) -> u64 {
        let of_tile = |slot: u32| xxh3_64_with_seed(&slot.to_le_bytes(), self.tile(slot).stamp);
        self.tiles_meeting(window).fold(0, |stamp, slot| stamp ^ of_tile(slot))
    }

    pub fn districts(&self) -> &Districts<District> {
        &self.districts
    }

    /// In order.
    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.slots_between([i32::MIN, i32::MAX].map(|end| TileCoord { row: end, column: end }))
            .map(|slot| self.tile(slot))
    }

    pub fn tiles_in(&self, district: Xy) -> impl Iterator<Item = &Tile> {
        self.districts.get(district).into_iter().flat_map(|tiles| tiles.iter().flatten()).map(|tile| &**tile)
    }

    pub fn lineage(&self, id: PolygonId) -> Lineage {
        self.tile(id.tile).annex().lineage(id.index)
    }

    /// Every polygon, in order.
    pub fn polygon_ids(&self) -> impl Iterator<Item = PolygonId> {
        self.tiles().flat_map(|tile| self.polygons_in(tile.coord))
    }

    pub fn polygons_in(&self, coord: TileCoord) -> impl Iterator<Item = PolygonId> + use<> {
        let count = self.get(coord).map_or(0, |tile| tile.polygons().len() as u32);
        (0..count).map(move |index| PolygonId { tile: coord.slot(), index })
    }

    /// The slots of the tiles in a rectangle of them, in order.
    #[inline]
    fn slots_between(&self, [low, high]: [TileCoord; 2]) -> impl Iterator<Item = u32> {
        let [first, end] = self.districts.extent();
        let low = TileCoord { row: low.row.max(first.y * DISTRICT), column: low.column.max(first.x * DISTRICT) };
        let high = TileCoord { row: high.row.min(end.y * DISTRICT - 1), column: high.column.min(end.x * DISTRICT - 1) };
        let mut next = low;
        std::iter::from_fn(move || {
            while next.row <= high.row {
                if next.column > high.column {
                    next = TileCoord { row: next.row + 1, ..low };
                } else if let Some(tiles) = self.districts.get(district_of(next)) {
                    let coord = next;
                    next.column += 1;
                    if tiles[place_in_district(coord)].is_some() {
                        return Some(coord.slot());
                    }
                } else {
                    next.column = (district_of(next).x + 1) * DISTRICT;
                }
            }
            None
        })
    }

    /// The lattice point through which an edge can be led in place of the point `near` on it; at worst one of its ends.
    ///
    /// Rounding dents a polygon. A dent is nearer to its own edge than to any other of that polygon, so no two dents
    /// can meet, however thin it is. Both sides of an edge choose the same point, and a wall never moves outwards.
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
        let mut places = [-1.0, 0.0, 1.0].map(|step| (near + direction * step).surrounding());
        let distance = |place: Xy| ((place.real() - near).length_squared() * 16.0) as i64;
        places.as_flattened_mut().sort_unstable_by_key(|&place| (cross(a, b, place).abs(), distance(place), place));
        let safe = places.into_iter().flatten().find(is_safe);
        safe.unwrap_or(if distance(a) <= distance(b) { a } else { b })
    }

    pub fn memory(&self) -> usize {
        self.districts.memory(|tiles| tiles.iter().flatten().map(|tile| tile.memory()).sum())
    }
}

impl Terrain for Surface {
    #[inline]
    fn tile(&self, slot: u32) -> &Tile {
        match self.get(TileCoord::of_slot(slot)) {
            Some(tile) => tile,
            None => unreachable!("validation lets no edge lead to an empty slot"),
        }
    }

    #[inline]
    fn tiles_meeting(&self, window: Rect) -> impl Iterator<Item = u32> {
        // A point on a border lies in the tiles on both sides of it.
        let low = Xy::new(window.min.x.saturating_sub(1), window.min.y.saturating_sub(1));
        self.slots_between([low, window.max].map(TileCoord::holding))
    }

    #[inline]
    fn across(&self, edge: &PlacedEdge) -> Option<PolygonId> {
        let tile = edge.edge.slot_across(edge.polygon.tile);
        (!edge.edge.is_wall()).then_some(PolygonId { tile, index: edge.edge.neighbour.into() })
    }
}
