//! Reads one tile of a Detour mesh, in the layout that `dtCreateNavMeshData` writes for `DT_NAVMESH_VERSION` 7.

use crate::geometry::WORLD_EXTENT;
use crate::import::records::{DatabaseError, Fields, Records};

pub(super) const MAGIC: &[u8] = b"VAND";
const HEADER_SIZE: u64 = 100;
const MAX_CORNERS: usize = 6;
/// `DT_EXT_LINK`: set in the neighbour of an edge that lies on the tile's border.
const BORDER: u16 = 0x8000;
const AREA_BITS: u8 = 63;

type Position = [f32; 3];

/// One tile of a Detour mesh. Lengths are in metres.
#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    pub column: i32,
    pub row: i32,
    /// The walker's height, in metres.
    pub height: f32,
    /// The margin that the polygons already keep from walls.
    pub radius: f32,
    /// The highest step. Polygons join across a border if their heights differ by at most twice this.
    pub climb: f32,
    pub polygons: Vec<Polygon>,
    /// The off-mesh links that start in this tile.
    pub links: Vec<Link>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    /// A polygon has 3 to 6 corners.
    pub corners: Vec<Position>,
    /// What lies beyond the edge from each corner to the next.
    pub neighbours: Vec<Neighbour>,
    pub area: u8,
    pub flags: u16,
    /// The triangles of the detail mesh, which follow the ground more closely than the corners do.
    pub detail: Vec<[Position; 3]>,
}

impl Polygon {
    /// The ends of each edge, and what lies beyond that edge.
    pub(crate) fn edges(&self) -> impl Iterator<Item = ([Position; 2], Neighbour)> {
        let ends = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        ends.map(|(&from, &to)| [from, to]).zip(self.neighbours.iter().copied())
    }

    /// The triangles of the polygon's detail mesh, or a fan of its corners if it has none.
    pub(crate) fn ground(&self) -> impl Iterator<Item = [Position; 3]> {
        let fan = self.corners.windows(2).skip(1).map(|pair| [self.corners[0], pair[0], pair[1]]);
        self.detail.iter().copied().chain(fan.filter(|_| self.detail.is_empty()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbour {
    Wall,
    /// The index of a polygon of the same tile.
    Polygon(u16),
    /// The tile's border towards +X, +Z, -X or -Z, as 0, 2, 4 or 6. The file does not say what lies beyond.
    Border(u8),
}

/// An off-mesh link: Detour's `dtOffMeshConnection`, with the area and flags of its polygon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub from: Position,
    pub to: Position,
    /// How far from each end the ground may lie.
    pub radius: f32,
    pub one_way: bool,
    pub area: u8,
    pub flags: u16,
}

/// A `dtPoly`. Each off-mesh link has one too, for its area and flags.
struct StoredPolygon {
    vertices: [u16; MAX_CORNERS],
    neighbours: [u16; MAX_CORNERS],
    flags: u16,
    corners: usize,
    area: u8,
}

/// The arrays of a tile that its polygons index.
struct TileArrays {
    /// The count of polygons that are not off-mesh links. They come first.
    ground_polygons: usize,
    vertices: Vec<Position>,
    detail_vertices: Vec<Position>,
    detail_triangles: Vec<[u8; 3]>,
    /// The detail triangles that no polygon has used yet. Polygons share none, so this count keeps a small file from
    /// expanding the same triangles over and over.
    unclaimed_triangles: usize,
}

pub(super) fn read(file: &mut Records, size: u32) -> Result<Tile, DatabaseError> {
    let mut header = file.fields(HEADER_SIZE as usize)?;
    if header.bytes(4) != MAGIC || header.u32() != 7 {
        return Err(file.error("this is not a tile of version 7"));
    }
    let [column, row, _layer, _user] = std::array::from_fn(|_| header.u32().cast_signed());
    let [polygons, vertices, slots, details, detail_vertices, triangles, nodes, links, ground_polygons] =
        std::array::from_fn(|_| u64::from(header.u32()));
    let [height, radius, climb] = header.floats();
    if ![height, radius, climb].iter().all(|value| (0.0..f32::INFINITY).contains(value)) {
        return Err(file.error(format!("its walker is {height} m tall, {radius} m wide and climbs {climb} m")));
    }
    let fixed = HEADER_SIZE
        + 32 * polygons
        + 12 * (vertices + details + detail_vertices)
        + 4 * triangles
        + 16 * nodes
        + 36 * links;
    // A slot is a `dtLink`, whose polygon reference has 32 or 64 bits. Only the tile's size shows which.
    let Some(slot_size) = [12, 16].into_iter().find(|&slot| fixed + slots * slot as u64 == u64::from(size)) else {
        return Err(file.error(format!("its counts do not add up to its {size} bytes: the file is damaged")));
    };
    if polygons != ground_polygons + links || details != ground_polygons {
        let reason = format!(
            "its {polygons} polygons are not {ground_polygons} of ground, with {details} details, and {links} links"
        );
        return Err(file.error(reason));
    }

    let vertices = positions(file, vertices, "vertices")?;
    let stored: Vec<_> = file.list(polygons, 32, "polygons")?.map(StoredPolygon::read).collect();
    let _rebuilt_on_loading = file.list(slots, slot_size, "link slots")?;
    let details = file.list(details, 12, "details")?;
    let detail_vertices = positions(file, detail_vertices, "detail vertices")?;
    let detail_triangles: Vec<_> =
        file.list(triangles, 4, "detail triangles")?.map(|mut it| std::array::from_fn(|_| it.u8())).collect();
    let _tree = file.list(nodes, 16, "tree nodes")?;
    let (ground_polygons, unclaimed_triangles) = (ground_polygons as usize, detail_triangles.len());
    let mut arrays = TileArrays { ground_polygons, vertices, detail_vertices, detail_triangles, unclaimed_triangles };

    let mut tile = Tile { column, row, height, radius, climb, polygons: Vec::new(), links: Vec::new() };
    for (number, (stored, detail)) in stored.iter().zip(details).enumerate() {
        let polygon = arrays.polygon(stored, detail);
        tile.polygons.push(polygon.map_err(|reason| file.error(format!("polygon {number}: {reason}")))?);
    }
    for (number, mut link) in file.list(links, 36, "links")?.enumerate() {
        let (from, to, [radius], own) = (link.floats(), link.floats(), link.floats(), usize::from(link.u16()));
        let Some(&StoredPolygon { area, flags, .. }) = stored.get(own).filter(|_| own >= ground_polygons) else {
            return Err(file.error(format!("link {number} belongs to polygon {own}, which is not that of a link")));
        };
        if !from.iter().chain(&to).chain([&radius]).all(|value| value.is_finite()) {
            return Err(file.error(format!("link {number} is not finite")));
        }
        tile.links.push(Link { from, to, radius, one_way: link.u8() & 1 == 0, area, flags });
    }
    Ok(tile)
}

fn positions(file: &mut Records, count: u64, items: &str) -> Result<Vec<Position>, DatabaseError> {
    let positions: Vec<Position> = file.list(count, 12, items)?.map(|mut position| position.floats()).collect();
    match positions.as_flattened().iter().find(|value| !(-WORLD_EXTENT..=WORLD_EXTENT).contains(*value)) {
        None => Ok(positions),
        Some(far) if far.is_finite() => Err(file.error(format!(
            "its {items} reach {far}, beyond the {WORLD_EXTENT} m at which the world ends; is the file in metres?"
        ))),
        Some(_) => Err(file.error(format!("a position is not finite among its {items}"))),
    }
}

impl StoredPolygon {
    fn read(mut fields: Fields) -> Self {
        let _first_slot = fields.u32();
        let [vertices, neighbours] = std::array::from_fn(|_| std::array::from_fn(|_| fields.u16()));
        Self { vertices, neighbours, flags: fields.u16(), corners: fields.u8().into(), area: fields.u8() & AREA_BITS }
    }
}

impl TileArrays {
    fn polygon(&mut self, stored: &StoredPolygon, detail: Fields) -> Result<Polygon, String> {
        let &StoredPolygon { vertices, neighbours, flags, corners: count, area } = stored;
        if !(3..=MAX_CORNERS).contains(&count) {
            return Err(format!("it has {count} corners"));
        }
        let corner = |&index: &u16| {
            let reason = || format!("it uses vertex {index} of {}", self.vertices.len());
            self.vertices.get(usize::from(index)).copied().ok_or_else(reason)
        };
        let neighbour = |&value: &u16| match value {
            0 => Ok(Neighbour::Wall),
            _ if value & !6 == BORDER => Ok(Neighbour::Border(value as u8)),
            _ if value < BORDER && usize::from(value) <= self.ground_polygons => Ok(Neighbour::Polygon(value - 1)),
            _ => Err(format!("its neighbour {value:#x} is neither a polygon nor a border")),
        };
        let corners = vertices[..count].iter().map(corner).collect::<Result<Vec<_>, _>>()?;
        let neighbours = neighbours[..count].iter().map(neighbour).collect::<Result<_, _>>()?;
        let detail = self.detail(&corners, detail).ok_or("its detail lies outside the tile's lists")?;
        Ok(Polygon { corners, neighbours, area, flags, detail })
    }

    fn detail(&mut self, corners: &[Position], mut detail: Fields) -> Option<Vec<[Position; 3]>> {
        let (first_vertex, first_triangle) = (detail.u32() as usize, detail.u32() as usize);
        let own = self.detail_vertices.get(first_vertex..)?.get(..detail.u8().into())?;
        let triangles = self.detail_triangles.get(first_triangle..)?.get(..detail.u8().into())?;
        self.unclaimed_triangles = self.unclaimed_triangles.checked_sub(triangles.len())?;
        // A detail triangle's indices count the polygon's corners first, and then its own detail vertices.
        let point = |index: u8| corners.iter().chain(own).nth(index.into()).copied();
        triangles.iter().map(|&[a, b, c]| Some([point(a)?, point(b)?, point(c)?])).collect()
    }
}
