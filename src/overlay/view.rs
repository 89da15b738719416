//! A mesh as one virtual world sees it.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use super::carve::CarvedTile;
use super::layers::{Layers, Shore};
use super::link::PlacedLink;
use crate::Mesh;
use crate::geometry::{Rect, TILE, Xy};
use crate::mesh::{DISTRICT, PlacedEdge, PolygonId, Terrain, Territory, Tile, TileCoord, district_of};

/// Set in the slot of a tile that this world has carved.
const CARVED: u32 = 1 << 31;

/// Carves tiles as they are come upon. Its polygons' ids mean nothing to another view.
pub(crate) struct View<'a> {
    pub mesh: &'a Mesh,
    pub layers: &'a Layers,
    pub world: i32,
    /// The carved tile that was last looked up.
    last: Cell<Option<(u32, &'a CarvedTile)>>,
    shores: OnceCell<Arc<[Shore]>>,
}

impl<'a> View<'a> {
    pub fn new(mesh: &'a Mesh, layers: &'a Layers, world: i32) -> Self {
        Self { mesh, layers, world, last: Cell::new(None), shores: OnceCell::new() }
    }

    #[inline]
    fn carved(&self, slot: u32) -> Option<&'a CarvedTile> {
        if let Some((_, carved)) = self.last.get().filter(|last| last.0 == slot) {
            return Some(carved);
        }
        let carved = self.layers.stain(TileCoord::of_slot(slot), self.world)?.carved(self.mesh, slot)?;
        self.last.set(Some((slot, carved)));
        Some(carved)
    }

    #[inline]
    fn carved_at(&self, slot: u32) -> Option<&'a CarvedTile> {
        if slot & CARVED == 0 { None } else { self.carved(slot & !CARVED) }
    }

    #[inline(never)]
    fn carved_tile(&self, slot: u32) -> &'a Tile {
        self.carved_at(slot).map_or_else(|| unreachable!("only a carved tile's slot is marked"), |carved| &carved.tile)
    }

    /// The tile of one of its polygons.
    pub fn coord(id: PolygonId) -> TileCoord {
        TileCoord::of_slot(id.tile & !CARVED)
    }

    pub fn district(id: PolygonId) -> Xy {
        district_of(Self::coord(id))
    }

    /// The polygon that holds a place of a baked polygon, unless an obstacle covers it.
    pub fn piece_holding(&self, baked: PolygonId, place: Xy) -> Option<PolygonId> {
        let Some(carved) = self.layers.has_bodies().then(|| self.carved(baked.tile)).flatten() else {
            return Some(baked);
        };
        let mut found = None;
        carved.tile.for_polygons_meeting(Rect::around([place]), |index, _| {
            if carved.parent(index) == baked.index && carved.tile.holds(carved.tile.polygon(index), place) {
                found = Some(PolygonId { tile: baked.tile | CARVED, index });
            }
        });
        found
    }

    /// The polygon of the baked surface that one of this view's is, or is a piece of.
    #[inline]
    pub fn baked(&self, id: PolygonId) -> PolygonId {
        self.carved_at(id.tile)
            .map_or(id, |carved| PolygonId { tile: id.tile & !CARVED, index: carved.parent(id.index) })
    }

    /// The ends of this world's links that a walker may take from one of its tiles.
    pub fn landings_at(&self, slot: u32) -> impl Iterator<Item = (Arc<PlacedLink>, usize)> {
        let all = self.layers.landings_at(TileCoord::of_slot(slot & !CARVED)).iter();
        all.filter(|(span, _)| span.link.is_in(self.world))
            .filter_map(|(span, end)| Some((span.on(self.mesh).ok()?, *end)))
    }

    /// The ends of this world's links that lie in a district.
    pub fn landings_in(&self, district: Xy) -> impl Iterator<Item = (Arc<PlacedLink>, usize)> {
        let (row, column) = (district.y * DISTRICT, district.x * DISTRICT);
        let rows = (row..row + DISTRICT).map(move |row| TileCoord { row, column });
        let all = rows.flat_map(move |first| self.layers.landings_along(first, column + DISTRICT));
        all.filter(|(_, (span, _))| span.link.is_in(self.world)).filter_map(|(coord, (span, end))| {
            Some((span.on(self.mesh).ok().filter(|link| link.ends[*end].polygon.tile == coord.slot())?, *end))
        })
    }

    /// The ends of links, of every world, that lie on an island.
    pub fn shores_of(&self, island: Territory) -> &[Shore] {
        let all = self.shores.get_or_init(|| self.layers.shores(self.mesh));
        let from = &all[all.partition_point(|shore| shore.islands[0] < island)..];
        &from[..from.partition_point(|shore| shore.islands[0] == island)]
    }

    /// Whether the straight line between two places, each with its height, passes through an obstacle.
    pub fn blocks(&self, ends: [(Xy, f64); 2]) -> bool {
        let (plan @ [from, to], heights) = (ends.map(|end| end.0.real()), ends.map(|end| end.1));
        let steps = ((to - from).length() / f64::from(TILE)) as u32 + 1;
        let place = |step: u32| (from + (to - from) * (f64::from(step) / f64::from(steps))).round();
        self.layers.has_bodies()
            && (0..steps).any(|step| {
                let window = Rect::around([place(step), place(step + 1)]).widened(1);
                self.layers.obstacles_near(window, self.world).any(|body| body.prism.is_pierced_by(plan, heights))
            })
    }
}

impl Terrain for View<'_> {
    #[inline(always)]
    fn tile(&self, slot: u32) -> &Tile {
        if slot & CARVED == 0 { self.mesh.surface.tile(slot) } else { self.carved_tile(slot) }
    }

    #[inline]
    fn tiles_meeting(&self, window: Rect) -> impl Iterator<Item = u32> {
        let is_carved = |slot| self.layers.has_bodies() && self.carved(slot).is_some();
        self.mesh.surface.tiles_meeting(window).map(move |slot| if is_carved(slot) { slot | CARVED } else { slot })
    }

    #[inline]
    fn across(&self, edge: &PlacedEdge) -> Option<PolygonId> {
        let index = edge.edge.neighbour.into();
        if !edge.edge.leaves_tile() {
            return (!edge.edge.is_wall()).then_some(PolygonId { tile: edge.polygon.tile, index });
        }
        let tile = edge.edge.slot_across(edge.polygon.tile & !CARVED);
        match self.layers.has_bodies().then(|| self.carved(tile)).flatten() {
            Some(carved) => carved.enter(edge).map(|index| PolygonId { tile: tile | CARVED, index }),
            None => Some(PolygonId { tile, index }),
        }
    }
}
