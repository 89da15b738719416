//! A mesh as a walker in one virtual world sees it: the baked tiles, and carved copies of those near obstacles and
//! volumes, or with gaps beside the areas that the walker avoids.

use std::cell::Cell;

use super::carve::CarvedTile;
use super::carved_tiles::CarvedTiles;
use super::shapes::ShapeIndex;
use crate::geometry::{Rect, TILE, Xy};
use crate::member::Prism;
use crate::mesh::{ClusterStamps, LinkIndex, Mesh, PlacedEdge, PolygonGraph, PolygonId, Tile, TileId};

/// Carves each tile when a query first enters it. The polygon ids of one view mean nothing to another view.
pub(crate) struct OverlayView<'a> {
    pub mesh: &'a Mesh,
    /// `None` when no world has an obstacle or a volume, so that queries of a bare mesh skip every look-up.
    shapes: Option<&'a ShapeIndex>,
    /// A bit for each avoided area.
    avoided: u32,
    /// The carved tiles that have been entered. `None` when there is nothing to carve.
    entered: Option<&'a CarvedTiles>,
    pub links: &'a LinkIndex,
    pub world: i32,
    has_perches: bool,
    /// The carved tile that was last looked up.
    last_carved: Cell<Option<(TileId, &'a CarvedTile)>>,
}

impl<'a> OverlayView<'a> {
    /// The view of the baked tiles alone.
    pub fn new(mesh: &'a Mesh, links: &'a LinkIndex, world: i32) -> Self {
        Self {
            mesh,
            shapes: None,
            avoided: 0,
            entered: None,
            links,
            world,
            has_perches: false,
            last_carved: Cell::new(None),
        }
    }

    /// The view of a walker among `shapes` who avoids some areas. `tiles` must be empty.
    #[inline]
    pub fn among(self, shapes: Option<&'a ShapeIndex>, avoided: u32, tiles: &'a CarvedTiles) -> Self {
        let shapes = shapes.filter(|shapes| !shapes.is_empty());
        Self { shapes, avoided, entered: (shapes.is_some() || avoided != 0).then_some(tiles), ..self }
    }

    /// The view of a walker who climbs, or who does not.
    #[inline]
    pub fn with_perches(self, has_perches: bool) -> Self {
        Self { has_perches, ..self }
    }

    /// The same walker's view of the baked tiles alone.
    pub fn uncarved(&self) -> Self {
        Self::new(self.mesh, self.links, self.world).with_perches(self.has_perches)
    }

    /// Whether any world has an obstacle or a volume, enabled or not.
    pub fn has_shapes(&self) -> bool {
        self.shapes.is_some()
    }

    /// Whether the view's world has an enabled obstacle.
    pub fn has_obstacles(&self) -> bool {
        self.shapes.is_some_and(|shapes| shapes.has_obstacles(self.world))
    }

    /// Whether an obstacle that only this query ignores may change the polygons of a square.
    #[inline]
    pub fn is_transient(&self, square: impl FnOnce() -> Rect) -> bool {
        self.shapes.and_then(|shapes| shapes.ignored).is_some_and(|ignored| ignored.meets(square()))
    }

    /// The stamps of the obstacles and volumes near a cluster that belong to exactly this world.
    pub fn shape_stamps(&self, cluster: Xy, world: i32) -> Option<ClusterStamps> {
        self.shapes?.stamps(cluster, world)
    }

    /// The carved copy of a baked tile, unless the shapes and the gaps leave the tile as it is.
    #[inline]
    fn carved(&self, baked: TileId) -> Option<&'a CarvedTile> {
        if self.entered.is_none() {
            return None;
        } else if let Some((_, carved)) = self.last_carved.get().filter(|last| last.0 == baked) {
            return Some(carved);
        }
        self.look_up(baked)
    }

    fn look_up(&self, baked: TileId) -> Option<&'a CarvedTile> {
        let Self { mesh, shapes, world, avoided, .. } = *self;
        if avoided == 0 && !shapes?.may_change(baked.coord()) {
            return None;
        }
        let carved = self.entered?.get(mesh, shapes, world, baked, avoided)?;
        self.last_carved.set(Some((baked, carved)));
        Some(carved)
    }

    #[inline(never)]
    fn carved_tile(&self, id: TileId) -> &'a CarvedTile {
        self.carved(id.baked()).unwrap_or_else(|| unreachable!("only a carved tile's id is marked"))
    }

    /// The baked polygon that one of the view's polygons is, or is a piece of.
    #[inline]
    pub fn baked(&self, id: PolygonId) -> PolygonId {
        if id.tile.is_carved() {
            PolygonId { tile: id.tile.baked(), index: self.carved_tile(id.tile).parent(id.index) }
        } else {
            id
        }
    }

    /// Whether any obstacle near a window passes a test.
    pub fn any_obstacle(&self, window: Rect, test: impl Fn(&Prism) -> bool) -> bool {
        self.shapes.is_some_and(|shapes| shapes.obstacles_near(window, self.world).any(|it| test(&it.prism)))
    }

    /// Whether the straight line between two places, each with its height, passes through an obstacle.
    pub fn blocks(&self, ends: [(Xy, f64); 2]) -> bool {
        if !self.has_shapes() {
            return false;
        }
        let (plan @ [from, to], heights) = (ends.map(|end| end.0.real()), ends.map(|end| end.1));
        let steps = ((to - from).length() / f64::from(TILE)) as u32 + 1;
        let place = |step: u32| (from + (to - from) * (f64::from(step) / f64::from(steps))).round();
        (0..steps).any(|step| {
            let window = Rect::around([place(step), place(step + 1)]).widened(1);
            self.any_obstacle(window, |prism| prism.is_pierced_by(plan, heights))
        })
    }
}

impl PolygonGraph for OverlayView<'_> {
    #[inline(always)]
    fn tile(&self, id: TileId) -> &Tile {
        if id.is_carved() { &self.carved_tile(id).tile } else { self.mesh.surface.tile(id) }
    }

    #[inline]
    fn tiles_meeting(&self, window: Rect) -> impl Iterator<Item = TileId> {
        self.mesh.surface.tiles_meeting(window).map(move |id| if self.carved(id).is_some() { id.carved() } else { id })
    }

    #[inline]
    fn has_perches(&self) -> bool {
        self.has_perches
    }

    #[inline]
    fn across(&self, edge: &PlacedEdge) -> Option<PolygonId> {
        let index = edge.edge.neighbour.into();
        if !edge.edge.leaves_tile() {
            return (!edge.edge.is_wall()).then_some(PolygonId { tile: edge.polygon.tile, index });
        }
        let tile = edge.edge.tile_across(edge.polygon.tile.baked());
        match self.carved(tile) {
            Some(carved) => carved.enter(edge).map(|index| PolygonId { tile: tile.carved(), index }),
            None => Some(PolygonId { tile, index }),
        }
    }
}
