//! Tiles joined into one surface, and the ways of moving over it.

use super::tile::{Edge, Polygon, Side, Tile, TileCoord};
use crate::geometry::{Rect, Vector, Xy, cross};

/// Names a polygon of a [`Surface`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PolygonId {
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

#[derive(Debug)]
struct Slot {
    tile: Tile,
    /// How many polygons the tiles before this one hold.
    first_polygon: u32,
    /// Indexed by the top bits of [`Edge::passage`]: this slot, then the one on each side.
    around: [u32; 5],
}

#[derive(Debug)]
pub(crate) struct Surface {
    slots: Vec<Slot>,
    /// The column of each slot, apart from the rest so that searching it is cheap.
    columns: Vec<i32>,
    first_row: i32,
    /// The first slot of each row from `first_row`, and then the number of slots.
    rows: Vec<u32>,
    polygon_count: usize,
}

impl Surface {
    /// Stands for the slot of a tile that is absent.
    pub const NO_TILE: u32 = u32::MAX;

    /// The tiles must be in the order of their coordinates.
    pub fn new(tiles: Vec<Tile>) -> Self {
        let coords: Vec<TileCoord> = tiles.iter().map(|tile| tile.coord).collect();
        let slot_of = |coord| coords.binary_search(&coord).map_or(Self::NO_TILE, |slot| slot as u32);
        let mut polygon_count = 0;
        let slots = tiles.into_iter().enumerate().map(|(slot, tile)| {
            let [east, north, west, south] = Side::ALL.map(|side| slot_of(tile.coord.beside(side)));
            let first_polygon = polygon_count as u32;
            polygon_count += tile.polygons.len();
            Slot { tile, first_polygon, around: [slot as u32, east, north, west, south] }
        });
        let slots = slots.collect();
        let [first_row, last_row] = [coords.first(), coords.last()].map(|coord| coord.map_or(0, |coord| coord.row));
        let rows = (first_row..=last_row + 1).map(|row| coords.partition_point(|coord| coord.row < row) as u32);
        let columns = coords.iter().map(|coord| coord.column).collect();
        Self { slots, columns, first_row, rows: rows.collect(), polygon_count }
    }

    pub fn tiles(&self) -> impl ExactSizeIterator<Item = &Tile> {
        self.slots.iter().map(|slot| &slot.tile)
    }

    #[inline]
    pub fn tile(&self, slot: u32) -> &Tile {
        &self.slots[slot as usize].tile
    }

    /// Culls the polygons that are marked, by serial number.
    pub fn cull(&mut self, marks: &[bool]) {
        for Slot { tile, first_polygon, .. } in &mut self.slots {
            tile.cull(|index| marks[(*first_polygon + index) as usize]);
        }
    }

    /// The slots of the tiles that hold the points of `window`.
    #[inline]
    pub fn tiles_meeting(&self, window: Rect) -> impl Iterator<Item = u32> {
        // A point on a border lies in the tiles on both sides of it.
        let low = TileCoord::holding(Xy::new(window.min.x.saturating_sub(1), window.min.y.saturating_sub(1)));
        let high = TileCoord::holding(window.max);
        let last_row = self.rows.len() as i32 - 2;
        ((low.row - self.first_row).max(0)..=(high.row - self.first_row).min(last_row)).flat_map(move |row| {
            let (start, end) = (self.rows[row as usize], self.rows[row as usize + 1]);
            let skipped = self.columns[start as usize..end as usize].partition_point(|&column| column < low.column);
            (start + skipped as u32..end).take_while(move |&slot| self.columns[slot as usize] <= high.column)
        })
    }

    pub fn polygon_count(&self) -> usize {
        self.polygon_count
    }

    /// Every polygon, in the order of [`Surface::serial`].
    pub fn polygon_ids(&self) -> impl Iterator<Item = PolygonId> {
        (0..self.slots.len() as u32).flat_map(|slot| self.polygons_in(slot))
    }

    pub fn polygons_in(&self, slot: u32) -> impl Iterator<Item = PolygonId> + use<> {
        (0..self.tile(slot).polygons.len() as u32).map(move |index| PolygonId { tile: slot, index })
    }

    /// A polygon's number among all of the surface's, for indexing tables.
    #[inline]
    pub fn serial(&self, id: PolygonId) -> usize {
        (self.slots[id.tile as usize].first_polygon + id.index) as usize
    }

    #[inline]
    pub fn polygon(&self, id: PolygonId) -> (&Tile, &Polygon) {
        let tile = self.tile(id.tile);
        (tile, &tile.polygons[id.index as usize])
    }

    #[inline]
    pub fn holds(&self, id: PolygonId, point: Xy) -> bool {
        let (tile, polygon) = self.polygon(id);
        tile.holds(polygon, point)
    }

    #[inline]
    pub fn height(&self, id: PolygonId, point: Vector) -> f64 {
        let (tile, polygon) = self.polygon(id);
        tile.height(polygon, point)
    }

    #[inline]
    pub fn edges(&self, id: PolygonId) -> impl Iterator<Item = PlacedEdge> + Clone {
        let (tile, polygon) = self.polygon(id);
        let (edges, origin) = (tile.edges_of(polygon), tile.coord.origin());
        (0..edges.len()).map(move |number| PlacedEdge::new(id, edges, origin, number))
    }

    pub fn edge(&self, id: PolygonId, number: u8) -> PlacedEdge {
        let (tile, polygon) = self.polygon(id);
        PlacedEdge::new(id, tile.edges_of(polygon), tile.coord.origin(), number.into())
    }

    /// The polygon on the other side of an edge that is no wall.
    #[inline]
    pub fn across(&self, edge: &PlacedEdge) -> PolygonId {
        let tile = self.slots[edge.polygon.tile as usize].around[usize::from(edge.edge.passage >> 12)];
        PolygonId { tile, index: edge.edge.neighbour.into() }
    }

    /// The edge through which one leaves a polygon when going round one of its vertices.
    pub fn exit_round(&self, id: PolygonId, vertex: Xy, turn: Turn) -> Option<PlacedEdge> {
        self.edges(id).find(|edge| vertex == if turn == Turn::Clockwise { edge.from } else { edge.to })
    }

    /// The wall that ends where `wall` starts.
    pub fn wall_before(&self, wall: &PlacedEdge) -> Option<PlacedEdge> {
        let mut polygon = wall.polygon;
        for _ in 0..MAX_FAN {
            let exit = self.exit_round(polygon, wall.from, Turn::Anticlockwise)?;
            if exit.edge.is_wall() {
                return Some(exit);
            }
            polygon = self.across(&exit);
        }
        None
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
            let dented = if side > 0 { Some(edge.polygon) } else { (!edge.edge.is_wall()).then(|| self.across(edge)) };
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
        let tables = size_of_val(&self.columns[..]) + size_of_val(&self.rows[..]);
        tables + self.tiles().map(|tile| size_of::<Slot>() - size_of::<Tile>() + tile.memory()).sum::<usize>()
    }
}
