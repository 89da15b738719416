//! Checks the invariants that queries rely on. A mesh that passes cannot make a query panic or hang.

use super::surface::Surface;
use super::tile::{
    DetailTriangle, DetailVertex, Edge, MAX_HEIGHT, MoveSection, PackedData, Polygon, Side, Tile, TileCoord,
    numbers_where,
};
use crate::geometry::{MAX_CORNERS, TILE, Xy, cross};

/// A broken invariant, and the tile that breaks it.
#[derive(Debug)]
pub(crate) struct TileError {
    pub tile: TileCoord,
    pub reason: String,
}

#[inline]
pub(crate) fn require(holds: bool, reason: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(reason) }
}

/// Whether a stored place, which is never negative, lies within its tile.
#[inline]
pub(crate) fn is_in_tile(point: Xy) -> bool {
    (point.x <= TILE) & (point.y <= TILE)
}

/// Validates the detail mesh of one tile after another with the same buffers. It must run before any triangle is looked
/// up.
#[derive(Default)]
pub(crate) struct DetailCheck {
    vertices: Vec<DetailVertex>,
    /// The heights of the lowest and highest corner of each triangle of the last tile checked.
    pub ranges: Vec<[i32; 2]>,
}

impl DetailCheck {
    pub fn run(&mut self, packed: &PackedData<'_>) -> Result<(), &'static str> {
        self.vertices.clear();
        self.vertices.extend(packed.vertices());
        for vertex in &self.vertices {
            require(is_in_tile(vertex.place()), "a height vertex lies outside its tile")?;
            require(vertex.z <= MAX_HEIGHT, "a height lies outside the world")?;
        }
        self.ranges.clear();
        for triangle in packed.triangles() {
            let [Some(&a), Some(&b), Some(&c)] = triangle.map(|corner| self.vertices.get(usize::from(corner))) else {
                return Err("a height triangle names a vertex that does not exist");
            };
            require(cross(a.place(), b.place(), c.place()) > 0, "a height triangle is flat or clockwise")?;
            self.ranges.push(DetailTriangle([a, b, c]).range());
        }
        Ok(())
    }
}

fn check_shape(edges: &[Edge], polygon: &Polygon) -> Result<(), &'static str> {
    require((3..=MAX_CORNERS).contains(&edges.len()), "it has too few or too many corners")?;
    require(polygon.low.abs() <= MAX_HEIGHT, "its height lies outside the world")?;
    let mut corner = edges[edges.len() - 1].start();
    let (mut arriving, mut windings) = (corner - edges[edges.len() - 2].start(), 0);
    // The results are accumulated without branches, since a valid file passes every test.
    let (mut is_within, mut is_convex, mut has_passages) = (true, true, true);
    for edge in edges {
        let leaving = edge.start() - corner;
        is_within &= is_in_tile(corner);
        is_convex &= arriving.cross(leaving) >= i64::from(arriving.dot(leaving) <= 0);
        windings += usize::from((arriving.y < 0) & (leaving.y >= 0));
        has_passages &= usize::from(edge.side_code()) <= Side::ALL.len();
        has_passages &= !edge.is_wall() | (edge.neighbour | edge.passage == 0);
        (arriving, corner) = (leaving, edge.start());
    }
    require(is_within, "a corner lies outside the tile")?;
    require(is_convex, "it is not convex")?;
    require(has_passages, "a wall has a neighbour, or an edge leads through no side of the tile")?;
    require(windings == 1, "it winds round more than once")
}

/// Checks that edge `number` of polygon `index` has a twin in the tile `beyond`: an edge with the same ends and width,
/// which leads back.
#[inline]
fn check_twin(tile: &Tile, index: u32, number: usize, beyond: &Tile) -> Result<(), &'static str> {
    let (polygon, shift) = (tile.polygon(index), tile.coord.origin() - beyond.coord.origin());
    let edges = tile.edges_of(polygon);
    let (edge, next) = (edges[number], edges.get(number + 1).unwrap_or(&edges[0]));
    let neighbour = beyond.polygons().get(usize::from(edge.neighbour));
    let neighbour = neighbour.ok_or("an edge leads to a polygon that does not exist")?;
    require(neighbour.is_perch() == polygon.is_perch(), "it is a perch and its neighbour is not")?;

    let (from, to) = (edge.start() + shift, next.start() + shift);
    let twin = Edge::portal(to, index as u16, edge.side().map(Side::opposite), edge.width());
    let others = beyond.edges_of(neighbour);
    let found = others.iter().position(|other| bytemuck::must_cast::<_, u64>(*other) == bytemuck::must_cast(twin));
    let agrees = found.is_some_and(|found| others.get(found + 1).unwrap_or(&others[0]).start() == from);
    require(agrees && twin.start() == to, "an edge does not match its neighbour's")
}

fn for_polygons(
    tile: &Tile,
    mut check: impl FnMut(u32, &Polygon) -> Result<(), &'static str>,
) -> Result<(), TileError> {
    (0..).zip(tile.polygons()).try_for_each(|(index, polygon)| {
        check(index, polygon)
            .map_err(|reason| TileError { tile: tile.coord, reason: format!("polygon {index}: {reason}") })
    })
}

/// Checks that each move has a direction, and lies within its tile and the world.
pub(crate) fn check_moves(packed: &PackedData<'_>) -> Result<(), &'static str> {
    (0..packed.moves.count()).try_for_each(|index| {
        let [first, last] = packed.moves.get(index).ok_or("a move is of no known kind")?.sections;
        require(first.place != last.place, "a move has no length")?;
        let is_within = |section: &MoveSection| is_in_tile(section.place) && section.crest <= MAX_HEIGHT;
        require([first, last].iter().all(is_within), "a move lies outside its tile")
    })
}

/// Checks each polygon's shape, and its edges within the tile.
pub(crate) fn check_tile(tile: &Tile) -> Result<(), TileError> {
    // Only edges that lead to a later polygon are checked. No two edges can have the same twin, so if those edges all
    // have twins and are half of the inner edges, the other half are their twins.
    let mut unmatched = 0;
    for_polygons(tile, |index, polygon| {
        let (edges, is_inner) = (tile.edges_of(polygon), |edge: Edge| (1..=Edge::WIDTH_MASK).contains(&edge.passage));
        check_shape(edges, polygon)?;
        unmatched += edges.iter().filter(|&&edge| is_inner(edge)).count() as isize;
        numbers_where(edges, |edge| is_inner(edge) & (u32::from(edge.neighbour) > index)).try_for_each(|number| {
            unmatched -= 2;
            check_twin(tile, index, number, tile)
        })
    })?;
    require(unmatched == 0, "an edge has no twin")
        .map_err(|reason| TileError { tile: tile.coord, reason: reason.into() })
}

/// Checks the edges that leave a tile.
pub(crate) fn check_borders(surface: &Surface, tile: &Tile) -> Result<(), TileError> {
    let beside = Side::ALL.map(|side| surface.get(tile.coord.beside(side)));
    for_polygons(tile, |index, polygon| {
        let edges = tile.edges_of(polygon);
        numbers_where(edges, Edge::leaves_tile).try_for_each(|number| {
            let beyond = edges[number].side().and_then(|side| beside[side as usize]);
            check_twin(tile, index, number, beyond.ok_or("an edge leads to a tile that does not exist")?)
        })
    })
}
