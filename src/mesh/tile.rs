//! One square of the mesh: convex polygons on any number of floors.

use std::mem::take;

use super::relief::Relief;
use crate::Area;
use crate::geometry::{CELL, Rect, TILE, Vector, Xy, cross};

/// A tile's place in the grid. Tiles sort by row, then by column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TileCoord {
    pub row: i32,
    pub column: i32,
}

impl TileCoord {
    pub fn holding(point: Xy) -> Self {
        Self { row: point.y.div_euclid(TILE), column: point.x.div_euclid(TILE) }
    }

    /// Its south-west corner.
    pub fn origin(self) -> Xy {
        Xy::new(self.column * TILE, self.row * TILE)
    }

    pub fn square(self) -> Rect {
        Rect { min: self.origin(), max: self.origin() + Xy::new(TILE, TILE) }
    }

    pub fn beside(self, side: Side) -> Self {
        Self { row: self.row + side.step().y, column: self.column + side.step().x }
    }
}

/// A side of a tile or a cell, in anticlockwise order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Side {
    East,
    North,
    West,
    South,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::East, Self::North, Self::West, Self::South];

    pub fn step(self) -> Xy {
        [Xy::new(1, 0), Xy::new(0, 1), Xy::new(-1, 0), Xy::new(0, -1)][self as usize]
    }

    pub fn left(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    pub fn right(self) -> Self {
        Self::ALL[(self as usize + 3) % 4]
    }
}

/// The width of a passage in lattice units, as far as it matters to a walker.
pub(crate) type Width = u16;
/// The width of a wall: nobody passes.
pub(crate) const SHUT: Width = 0;
/// The width of an edge that is no pinch: everybody passes.
pub(crate) const OPEN: Width = 0x0FFF;

/// The least width that a walker of `radius` units may pass.
///
/// A path rounds a corner on a 16-gon drawn two units outside the walker's disc, so it comes up to
/// 1.02 (radius + 2) from the corner before rounding, and must still keep the radius from the far side.
pub(crate) fn width_needed(radius: f64) -> Width {
    (radius * 2.02) as Width + 6
}

/// An edge of a polygon. It runs from its own vertex to that of the next edge, with the polygon on its left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edge {
    pub x: u16,
    pub y: u16,
    /// The polygon across it, numbered within its own tile. 0 for a wall.
    pub neighbour: u16,
    /// The width in the low 12 bits. Above them, 0 when the neighbour is in this tile, or else 1 + the [`Side`].
    pub passage: u16,
}

impl Edge {
    pub fn wall(start: Xy) -> Self {
        Self::portal(start, 0, None, SHUT)
    }

    pub fn portal(start: Xy, neighbour: u16, side: Option<Side>, width: Width) -> Self {
        let passage = side.map_or(0, |side| side as u16 + 1) << 12 | width;
        Self { x: start.x as u16, y: start.y as u16, neighbour, passage }
    }

    /// Its first vertex, from the tile's origin.
    pub fn start(self) -> Xy {
        Xy::new(self.x.into(), self.y.into())
    }

    pub fn width(self) -> Width {
        self.passage & OPEN
    }

    pub fn is_wall(self) -> bool {
        self.width() == SHUT
    }
}

/// The most corners of a polygon. Every visit to one reads them all, and a flood keeps a bit for each.
pub(crate) const MAX_CORNERS: usize = 24;

/// A convex polygon, anticlockwise. Neighbouring edges may lie in one line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Polygon {
    pub first_edge: u32,
    /// Where its height triangles start in [`Relief::lists`].
    pub first_relief: u32,
    /// How many height triangles it has. With none, it is level at `low`.
    pub relief_count: u16,
    pub edge_count: u8,
    pub area: Area,
    /// Part of a small island. It is stored because a change in the next tile could make that island large.
    pub culled: bool,
    /// No point of it is lower.
    pub low: i32,
    /// No point of it is higher.
    pub high: i32,
}

/// A rectangle within a tile, packed so that one subtraction tells whether two of them meet.
///
/// Its four 16-bit lanes hold the least x and y, and how far the greatest x and y are from the far side of the tile.
#[derive(Clone, Copy, Debug)]
struct Footprint(u64);

impl Footprint {
    const NOWHERE: Self = Self(0x7FFF_7FFF_7FFF_7FFF);
    const TOP_BITS: u64 = 0x8000_8000_8000_8000;

    fn new(min: Xy, max: Xy) -> Self {
        let [a, b, c, d] = [min.x, min.y, TILE - max.x, TILE - max.y].map(|lane| u64::from(lane as u16));
        Self(a | b << 16 | c << 32 | d << 48)
    }

    fn cells(self) -> u32 {
        let Rect { min, max } = self.rect(Xy::default());
        if self.0 == Self::NOWHERE.0 { 0 } else { (((max.x - min.x) / CELL + 1) * ((max.y - min.y) / CELL + 1)) as u32 }
    }

    fn rect(self, origin: Xy) -> Rect {
        let [a, b, c, d] = [0, 16, 32, 48].map(|shift| i32::from((self.0 >> shift) as u16));
        Rect { min: origin + Xy::new(a, b), max: origin + Xy::new(TILE - c, TILE - d) }
    }

    /// `inverted` is the other rectangle with its corners exchanged. A lane keeps its top bit unless it borrows.
    fn meets(self, inverted: Self) -> bool {
        ((inverted.0 | Self::TOP_BITS) - self.0) & Self::TOP_BITS == Self::TOP_BITS
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tile {
    pub coord: TileCoord,
    pub polygons: Vec<Polygon>,
    pub edges: Vec<Edge>,
    pub relief: Relief,
    /// One for each polygon. Culled polygons are nowhere.
    footprints: Vec<Footprint>,
    /// For each polygon, the cells of its footprint and of all earlier ones.
    running_cells: Vec<u32>,
}

impl Tile {
    pub const MAX_POLYGONS: usize = u16::MAX as usize;

    pub fn new(coord: TileCoord, polygons: Vec<Polygon>, edges: Vec<Edge>, relief: Relief) -> Self {
        let mut tile = Self { coord, polygons, edges, relief, footprints: Vec::new(), running_cells: Vec::new() };
        let footprint = |polygon: &Polygon| {
            let Rect { min, max } = Rect::around(tile.edges_of(polygon).iter().map(|edge| edge.start()));
            if polygon.culled { Footprint::NOWHERE } else { Footprint::new(min, max) }
        };
        tile.footprints = tile.polygons.iter().map(footprint).collect();
        let mut total = 0;
        let running = tile.footprints.iter().map(|footprint| {
            total += footprint.cells();
            total
        });
        tile.running_cells = running.collect();
        tile
    }

    /// Culls the polygons for which `is_culled` holds.
    pub fn cull(&mut self, is_culled: impl Fn(u32) -> bool) {
        if (0..self.polygons.len() as u32).any(&is_culled) {
            (0..).zip(&mut self.polygons).for_each(|(index, polygon)| polygon.culled |= is_culled(index));
            let Self { polygons, edges, relief, .. } = self;
            *self = Self::new(self.coord, take(polygons), take(edges), take(relief));
        }
    }

    /// How many cells the rectangles round its polygons take, each being widened to whole cells.
    pub fn footprint_cells(&self) -> u32 {
        self.running_cells.last().copied().unwrap_or(0)
    }

    /// The polygon that one of those cells belongs to, and the cell's south-west corner.
    pub fn footprint_cell(&self, cell: u32) -> (u32, Xy) {
        let index = self.running_cells.partition_point(|&cells| cells <= cell);
        let (rect, number) = (self.footprints[index].rect(self.coord.origin()), self.running_cells[index] - 1 - cell);
        let columns = (rect.max.x - rect.min.x) / CELL + 1;
        (index as u32, rect.min + Xy::new(number as i32 % columns * CELL, number as i32 / columns * CELL))
    }

    #[inline]
    pub fn edges_of(&self, polygon: &Polygon) -> &[Edge] {
        &self.edges[polygon.first_edge as usize..][..usize::from(polygon.edge_count)]
    }

    /// Calls `visit` with the number and rectangle of each polygon, not culled, whose rectangle meets `window`.
    #[inline]
    pub fn for_polygons_meeting(&self, window: Rect, mut visit: impl FnMut(u32, Rect)) {
        let (origin, square) = (self.coord.origin(), self.coord.square());
        if !window.meets(square) {
            return;
        }
        let window = window.intersection(square);
        let inverted = Footprint::new(window.max - origin, window.min - origin);
        for (index, footprint) in self.footprints.iter().enumerate() {
            if footprint.meets(inverted) {
                visit(index as u32, footprint.rect(origin));
            }
        }
    }

    /// Whether the closed polygon holds a point.
    #[inline]
    pub fn holds(&self, polygon: &Polygon, point: Xy) -> bool {
        let (edges, point) = (self.edges_of(polygon), point - self.coord.origin());
        let mut previous = edges[edges.len() - 1].start();
        edges.iter().all(|edge| cross(std::mem::replace(&mut previous, edge.start()), edge.start(), point) >= 0)
    }

    /// The height of a polygon's surface at a point in or beside it.
    #[inline]
    pub fn height(&self, polygon: &Polygon, point: Vector) -> f64 {
        if polygon.relief_count == 0 {
            return f64::from(polygon.low);
        }
        self.relief.height(self.relief_of(polygon), point - self.coord.origin().real())
    }

    pub fn relief_of(&self, polygon: &Polygon) -> &[u16] {
        &self.relief.lists[polygon.first_relief as usize..][..usize::from(polygon.relief_count)]
    }

    /// Twice a polygon's area, in square lattice units.
    pub fn double_area(&self, polygon: &Polygon) -> i64 {
        let edges = self.edges_of(polygon);
        edges.windows(2).map(|pair| cross(edges[0].start(), pair[0].start(), pair[1].start())).sum()
    }

    pub fn memory(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.polygons[..])
            + size_of_val(&self.edges[..])
            + size_of_val(&self.footprints[..])
            + size_of_val(&self.running_cells[..])
            + self.relief.memory()
    }
}
