//! The mesh as a graph of polygons joined by edges, for both a baked surface and a virtual world's carved view of one.

use super::tile::{Edge, Polygon, Tile, TileId};
use crate::geometry::{Rect, Vector, Width, Xy};

/// Identifies a polygon by its tile and its index in that tile. Detour calls this a `dtPolyRef`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PolygonId {
    pub tile: TileId,
    pub index: u32,
}

/// A place on the mesh, and a polygon that holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Location {
    pub polygon: PolygonId,
    pub place: Xy,
}

/// An edge of a polygon with its ends in world coordinates. The polygon lies to the left of `from` → `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlacedEdge {
    pub polygon: PolygonId,
    /// The edge's index within the polygon.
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

/// A direction of rotation about a vertex, seen from above.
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

/// Decides which edges, other than walls, a walker's centre may cross.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EdgeFilter {
    /// The width of the narrowest pinch that the walker passes.
    pub width: Width,
    /// A bit for each area that the walker does not enter.
    pub avoided: u32,
}

impl EdgeFilter {
    /// The filter that passes every edge but a wall.
    pub const POINT: Self = Self { width: Width::POINT, avoided: 0 };

    #[inline]
    pub fn avoids(self, graph: &impl PolygonGraph, polygon: PolygonId) -> bool {
        self.avoided != 0 && self.avoided >> graph.polygon(polygon).1.area().number() & 1 != 0
    }
}

/// Tiles of polygons, and the adjacency between the polygons.
pub(crate) trait PolygonGraph {
    fn tile(&self, tile_id: TileId) -> &Tile;

    /// The ids of the tiles that contain any point of `window`.
    fn tiles_meeting(&self, window: Rect) -> impl Iterator<Item = TileId>;

    /// The polygon on the other side of an edge. `None` for a wall.
    fn across(&self, edge: &PlacedEdge) -> Option<PolygonId>;

    /// Whether perches count as ground. No edge leads onto one, so only looking up a place can find one.
    fn has_perches(&self) -> bool;

    /// Calls `visit` with each polygon whose bounding rectangle meets `window`, and with that rectangle.
    #[inline]
    fn for_polygons_meeting(&self, window: Rect, mut visit: impl FnMut(PolygonId, &Tile, &Polygon, Rect)) {
        for tile_id in self.tiles_meeting(window) {
            let tile = self.tile(tile_id);
            tile.for_polygons_meeting(window, |index, rect| {
                let polygon = tile.polygon(index);
                if !polygon.is_perch() || self.has_perches() {
                    visit(PolygonId { tile: tile_id, index }, tile, polygon, rect);
                }
            });
        }
    }

    #[inline(always)]
    fn polygon(&self, id: PolygonId) -> (&Tile, &Polygon) {
        let tile = self.tile(id.tile);
        (tile, tile.polygon(id.index))
    }

    /// Whether a polygon contains a point. Its boundary counts as inside.
    #[inline]
    fn holds(&self, id: PolygonId, point: Xy) -> bool {
        let (tile, polygon) = self.polygon(id);
        tile.holds(polygon, point)
    }

    /// The height of a polygon's surface at a point, in height units.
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

    /// The edge through which a rotation about one of a polygon's vertices leaves that polygon.
    fn exit_round(&self, id: PolygonId, vertex: Xy, turn: Turn) -> Option<PlacedEdge> {
        self.edges(id).find(|edge| vertex == if turn == Turn::Clockwise { edge.from } else { edge.to })
    }

    /// The wall that ends at a vertex of a polygon. `None` if the ground surrounds the vertex.
    fn wall_ending_at(&self, start: PolygonId, vertex: Xy) -> Option<PlacedEdge> {
        let mut polygon = start;
        for _ in 0..MAX_FAN {
            let exit = self.exit_round(polygon, vertex, Turn::Anticlockwise)?;
            let Some(next) = self.across(&exit) else { return Some(exit) };
            polygon = Some(next).filter(|&next| next != start)?;
        }
        None
    }

    /// The same edge seen from the polygon on its other side.
    #[inline]
    fn twin(&self, edge: &PlacedEdge) -> Option<PlacedEdge> {
        self.edges(self.across(edge)?).find(|back| back.from == edge.to && back.to == edge.from)
    }
}
