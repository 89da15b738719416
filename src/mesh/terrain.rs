//! The ways of moving over tiles: those of a baked surface, or of one as a virtual world sees it.

use super::polygon::{Polygon, Width};
use super::surface::{MAX_FAN, PlacedEdge, PolygonId, Turn};
use super::tile::Tile;
use crate::geometry::{Rect, Vector, Xy};

/// What keeps a walker's centre from crossing an edge that is no wall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gauge {
    /// The narrowest pinch that it passes.
    pub width: Width,
    /// A bit for each area that it does not enter.
    pub avoided: u32,
}

impl Gauge {
    /// Only walls stop it.
    pub const POINT: Self = Self { width: 1, avoided: 0 };

    #[inline]
    pub fn avoids(self, terrain: &impl Terrain, polygon: PolygonId) -> bool {
        self.avoided != 0 && self.avoided >> terrain.polygon(polygon).1.area().number() & 1 != 0
    }
}

pub(crate) trait Terrain {
    fn tile(&self, slot: u32) -> &Tile;

    /// The slots of the tiles that hold the points of `window`.
    fn tiles_meeting(&self, window: Rect) -> impl Iterator<Item = u32>;

    /// The polygon on the other side of an edge. An edge with none is a wall.
    fn across(&self, edge: &PlacedEdge) -> Option<PolygonId>;

    /// Calls `visit` with each polygon, not culled, whose footprint meets `window`, and with that: a rectangle round it.
    #[inline]
    fn for_polygons_meeting(&self, window: Rect, mut visit: impl FnMut(PolygonId, &Tile, &Polygon, Rect)) {
        for slot in self.tiles_meeting(window) {
            let tile = self.tile(slot);
            tile.for_polygons_meeting(window, |index, rect| {
                visit(PolygonId { tile: slot, index }, tile, tile.polygon(index), rect);
            });
        }
    }

    #[inline(always)]
    fn polygon(&self, id: PolygonId) -> (&Tile, &Polygon) {
        let tile = self.tile(id.tile);
        (tile, tile.polygon(id.index))
    }

    #[inline]
    fn holds(&self, id: PolygonId, point: Xy) -> bool {
        let (tile, polygon) = self.polygon(id);
        tile.holds(polygon, point)
    }

    #[inline]
    fn height(&self, id: PolygonId, point: Vector) -> f64 {
        let (tile, polygon) = self.polygon(id);
        tile.height(polygon, point)
    }

    #[inline(always)]
    fn edges(&self, id: PolygonId) -> impl Iterator<Item = PlacedEdge> + Clone {
        let (tile, polygon) = self.polygon(id);
        let (edges, origin) = (tile.edges_of(polygon), tile.coord.origin());
        (0..edges.len()).map(move |number| PlacedEdge::new(id, edges, origin, number))
    }

    fn edge(&self, id: PolygonId, number: u8) -> PlacedEdge {
        let (tile, polygon) = self.polygon(id);
        PlacedEdge::new(id, tile.edges_of(polygon), tile.coord.origin(), number.into())
    }

    /// The edge through which one leaves a polygon when going round one of its vertices.
    fn exit_round(&self, id: PolygonId, vertex: Xy, turn: Turn) -> Option<PlacedEdge> {
        self.edges(id).find(|edge| vertex == if turn == Turn::Clockwise { edge.from } else { edge.to })
    }

    /// The wall that ends at a vertex of a polygon, unless the ground goes all the way round it.
    fn wall_ending_at(&self, start: PolygonId, vertex: Xy) -> Option<PlacedEdge> {
        let mut polygon = start;
        for _ in 0..MAX_FAN {
            let exit = self.exit_round(polygon, vertex, Turn::Anticlockwise)?;
            let Some(next) = self.across(&exit) else { return Some(exit) };
            polygon = Some(next).filter(|&next| next != start)?;
        }
        None
    }
}
