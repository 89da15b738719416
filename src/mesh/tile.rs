//! One square of the mesh: convex polygons on any number of floors.

use super::relief::Relief;
use crate::Area;
use crate::geometry::{CELL, Rect, TILE, Vector, Xy, cross};

/// A tile's place in the grid. Tile (0, 0) has its south-west corner at the origin. Tiles sort by row, then by column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TileCoord {
    /// Counted northwards.
    pub row: i32,
    /// Counted eastwards.
    pub column: i32,
}

/// The bits of a slot for each of a tile's row and column. At the smallest cell, the world has 4,168 of each.
const SLOT_BITS: u32 = 13;
const SLOT_BIAS: i32 = 1 << (SLOT_BITS - 1);

impl TileCoord {
    /// One number for a tile of the world, the same in every mesh. Slots sort as tiles do.
    #[inline]
    pub(crate) fn slot(self) -> u32 {
        ((self.row + SLOT_BIAS) << SLOT_BITS | (self.column + SLOT_BIAS)) as u32
    }

    #[inline]
    pub(crate) fn of_slot(slot: u32) -> Self {
        Self { row: (slot >> SLOT_BITS) as i32 - SLOT_BIAS, column: (slot % (1 << SLOT_BITS)) as i32 - SLOT_BIAS }
    }

    pub(crate) fn holding(point: Xy) -> Self {
        Self { row: point.y.div_euclid(TILE), column: point.x.div_euclid(TILE) }
    }

    /// Those whose squares meet a rectangle, row by row.
    pub(crate) fn meeting(rect: Rect) -> impl Iterator<Item = Self> {
        let [low, high] = [rect.min - Xy::new(1, 1), rect.max].map(Self::holding);
        (low.row..=high.row).flat_map(move |row| (low.column..=high.column).map(move |column| Self { row, column }))
    }

    /// Its south-west corner.
    pub(crate) fn origin(self) -> Xy {
        Xy::new(self.column * TILE, self.row * TILE)
    }

    pub(crate) fn square(self) -> Rect {
        Rect { min: self.origin(), max: self.origin() + Xy::new(TILE, TILE) }
    }

    pub(crate) fn beside(self, side: Side) -> Self {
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

    /// The same edge from another vertex, with another width.
    pub fn moved(self, start: Xy, width: Width) -> Self {
        Self { x: start.x as u16, y: start.y as u16, passage: self.passage & !OPEN | width, ..self }
    }

    /// The side through which it leaves its tile, if it does.
    pub fn side(self) -> Option<Side> {
        Side::ALL.get(usize::from(self.passage >> 12).wrapping_sub(1)).copied()
    }

    /// The slot of the tile that it leads into, from the tile in `slot`.
    #[inline]
    pub fn slot_across(self, slot: u32) -> u32 {
        const STEPS: [i32; 8] = [0, 1, 1 << SLOT_BITS, -1, -1 << SLOT_BITS, 0, 0, 0];
        slot.wrapping_add_signed(STEPS[usize::from(self.passage >> 12) % 8])
    }

    pub fn leaves_tile(self) -> bool {
        self.passage > OPEN
    }

    pub fn is_wall(self) -> bool {
        self.width() == SHUT
    }
}

/// The most corners of a polygon. Every visit to one reads them all, and a flood keeps a bit for each.
pub(crate) const MAX_CORNERS: usize = 24;

/// A convex polygon, anticlockwise. Neighbouring edges may lie in one line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
    /// Its ground runs on into a tile that the mesh does not cover.
    pub is_at_rim: bool,
    /// The sheet of the tile's outline that it is part of.
    pub sheet: u16,
    /// No point of it is lower.
    pub low: i32,
    /// No point of it is higher.
    pub high: i32,
}

/// A rectangle within a tile, packed so that one subtraction tells whether two of them meet.
///
/// Its four 16-bit lanes hold the least x and y, and how far the greatest x and y are from the far side of the tile.
#[derive(Clone, Copy, Debug, PartialEq)]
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

/// What a tile keeps of its bake, so that it can be stitched again.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Source {
    /// The hash of what it was baked from.
    pub key: u64,
    pub outline: Box<[u32]>,
}

#[derive(Clone, Debug)]
pub(crate) struct Tile {
    pub coord: TileCoord,
    pub polygons: Vec<Polygon>,
    pub edges: Vec<Edge>,
    pub relief: Relief,
    pub source: Source,
    /// That of the first surface that it was part of.
    pub(super) stamp: u64,
    /// One for each polygon. Culled polygons are nowhere.
    footprints: Vec<Footprint>,
    /// For each polygon, the cells of its footprint and of all earlier ones.
    running_cells: Vec<u32>,
}

impl PartialEq for Tile {
    fn eq(&self, other: &Self) -> bool {
        (self.coord, &self.source, &self.polygons, &self.edges, &self.relief)
            == (other.coord, &other.source, &other.polygons, &other.edges, &other.relief)
    }
}

impl Tile {
    pub const MAX_POLYGONS: usize = u16::MAX as usize;

    pub fn new(coord: TileCoord, polygons: Vec<Polygon>, edges: Vec<Edge>, relief: Relief, source: Source) -> Self {
        let (footprints, running_cells) = Default::default();
        let mut tile = Self { coord, polygons, edges, relief, source, stamp: 0, footprints, running_cells };
        tile.lay_footprints();
        tile
    }

    pub fn empty(coord: TileCoord) -> Self {
        Self::new(coord, Vec::new(), Vec::new(), Relief::default(), Source::default())
    }

    /// Its outline and height triangles alone.
    pub fn unfinished(&self) -> Self {
        let relief = Relief { lists: Vec::new(), ..self.relief.clone() };
        Self::new(self.coord, Vec::new(), Vec::new(), relief, self.source.clone())
    }

    fn lay_footprints(&mut self) {
        let footprint = |polygon: &Polygon| {
            let Rect { min, max } = Rect::around(self.edges_of(polygon).iter().map(|edge| edge.start()));
            if polygon.culled { Footprint::NOWHERE } else { Footprint::new(min, max) }
        };
        self.footprints = self.polygons.iter().map(footprint).collect();
        let mut total = 0;
        let running = self.footprints.iter().map(|footprint| {
            total += footprint.cells();
            total
        });
        self.running_cells = running.collect();
    }

    /// Culls those of the listed polygons that were not culled, and revives the others.
    pub fn switch_culling(&mut self, polygons: impl Iterator<Item = u32>) {
        polygons.for_each(|index| self.polygons[index as usize].culled ^= true);
        self.lay_footprints();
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
            + size_of_val(&self.source.outline[..])
            + self.relief.memory()
    }
}
