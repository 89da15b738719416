//! The invariants that queries rely on. A mesh that passes cannot make one panic or hang.

use super::surface::Surface;
use super::tile::{Edge, MAX_CORNERS, Polygon, Tile, TileCoord};
use super::{Relief, Side, Terrain};
use crate::geometry::{HEIGHT_UNITS, TILE, WORLD_EXTENT, Xy, cross};

/// Heights may pass the world's extent a little where a slope is carried on to the edge of its cell.
pub(crate) const MAX_HEIGHT: u32 = (WORLD_EXTENT as f64 * HEIGHT_UNITS) as u32 * 2;

/// A broken invariant, and the tile that breaks it.
#[derive(Debug)]
pub(crate) struct Flaw {
    pub tile: TileCoord,
    pub reason: String,
}

fn require(holds: bool, reason: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(reason) }
}

fn is_in_tile(point: Xy) -> bool {
    point.x <= TILE && point.y <= TILE
}

/// Checks the indices and shapes of height triangles, before anything looks one up.
pub(crate) fn check_relief(relief: &Relief) -> Result<(), &'static str> {
    for vertex in &relief.vertices {
        require(is_in_tile(vertex.place()), "a height vertex lies outside its tile")?;
        require(vertex.z.unsigned_abs() <= MAX_HEIGHT, "a height lies outside the world")?;
    }
    for triangle in &relief.triangles {
        let [Some(a), Some(b), Some(c)] = triangle.map(|corner| relief.vertices.get(usize::from(corner))) else {
            return Err("a height triangle names a vertex that does not exist");
        };
        require(cross(a.place(), b.place(), c.place()) > 0, "a height triangle is flat or clockwise")?;
    }
    let exists = |&index: &u16| usize::from(index) < relief.triangles.len();
    require(relief.lists.iter().all(exists), "a polygon names a height triangle that does not exist")
}

fn check_shape(tile: &Tile, polygon: &Polygon) -> Result<(), &'static str> {
    let edges = tile.edges_of(polygon);
    require((3..=MAX_CORNERS).contains(&edges.len()), "it has too few or too many corners")?;
    require(polygon.low.unsigned_abs() <= MAX_HEIGHT, "its height lies outside the world")?;
    let (mut before, mut corner) = (edges[edges.len() - 2].start(), edges[edges.len() - 1].start());
    let mut windings = 0;
    for edge in edges {
        let (arriving, leaving) = (corner - before, edge.start() - corner);
        require(is_in_tile(corner), "a corner lies outside the tile")?;
        let turn = arriving.cross(leaving);
        require(turn > 0 || (turn == 0 && arriving.dot(leaving) > 0), "it is not convex")?;
        windings += usize::from(arriving.y < 0 && leaving.y >= 0);
        (before, corner) = (corner, edge.start());
        require(usize::from(edge.passage >> 12) <= Side::ALL.len(), "an edge leads through no side of the tile")?;
        require(!edge.is_wall() || *edge == Edge::wall(edge.start()), "a wall has a neighbour")?;
    }
    require(windings == 1, "it winds round more than once")
}

/// Checks each polygon that is not shared with `old`: its shape, and that its neighbours lead back through the same edge.
pub(crate) fn check_surface(surface: &Surface, old: &Surface) -> Result<(), Flaw> {
    let check_links = |id| {
        for (edge, other) in surface.edges(id).filter_map(|edge| Some((edge, surface.across(&edge)?))) {
            let beyond = surface.get(TileCoord::of_slot(other.tile));
            let neighbour =
                beyond.ok_or("an edge leads to a tile that does not exist")?.polygons.get(other.index as usize);
            let neighbour = neighbour.ok_or("an edge leads to a polygon that does not exist")?;
            require(neighbour.culled == surface.polygon(id).1.culled, "it is culled and its neighbour is not")?;
            let twin = surface.edges(other).find(|twin| twin.from == edge.to && twin.to == edge.from);
            let leads_back = |twin| surface.across(&twin) == Some(id);
            let agrees = twin.filter(|twin| twin.edge.width() == edge.edge.width()).is_some_and(leads_back);
            require(agrees, "an edge does not match its neighbour's")?;
        }
        Ok(())
    };
    let check_all = |check: &dyn Fn(_) -> Result<(), &'static str>| {
        surface.tiles_changed_from(old).flat_map(|tile| surface.polygons_in(tile.coord)).try_for_each(|id| {
            let tile = TileCoord::of_slot(id.tile);
            check(id).map_err(|reason| Flaw { tile, reason: format!("polygon {}: {reason}", id.index) })
        })
    };
    check_all(&|id| {
        let (tile, polygon) = surface.polygon(id);
        check_shape(tile, polygon)
    })?;
    check_all(&check_links)
}
