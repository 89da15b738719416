//! Packs a contour set into its tile, so that the tile can be stitched again without rasterising.
//!
//! The packed form is a list of 32-bit words, most with a tag in the top four bits. `docs/file-format.md` lists the
//! tags.

use std::collections::BTreeMap;

use super::contour_set::{Boundary, ContourEdge, ContourSet, Region, RegionDetail, TILE_SQUARE};
use crate::area::Area;
use crate::bake::region_id::RegionId;
use crate::geometry::Xy;
use crate::mesh::{DetailMesh, MAX_HEIGHT, Move, PLACE_BITS, Side, Tile, UnpackedData, pack_place, unpack_place};

const REGION: u32 = 0;
const MOVE: u32 = 1;
const WALL: u32 = 2;
/// The first of four tags, one for each [`Side`].
const BORDER: u32 = 3;
const SEAM: u32 = 7;
/// The first of four tags, one for each [`Side`].
const PORTAL: u32 = 8;

fn word(tag: u32, place: Xy) -> u32 {
    tag << PLACE_BITS | pack_place(place)
}

/// Returns a tile that holds the contours and the moves, and no polygons. The detail triangles are stored region by region.
pub(crate) fn pack_contours(contours: &ContourSet, moves: Vec<Move>, key: u64) -> Result<Tile, String> {
    if contours.regions.len() > usize::from(u16::MAX) {
        return Err("it has more than the 65535 sheets that a tile can hold; use smaller cells".into());
    }
    let (mut words, mut detail, mut numbers) = (Vec::new(), DetailMesh::default(), BTreeMap::new());
    for Region { area, edges, detail: heights } in &contours.regions {
        let head = REGION << PLACE_BITS | u32::from(area.number()) << 16;
        match heights {
            &RegionDetail::Level(z) => words.extend([head, z.cast_unsigned()]),
            RegionDetail::Triangles(triangles) if triangles.is_empty() => words.extend([head, 0]),
            RegionDetail::Triangles(triangles) => {
                words.push(head | u32::from(triangles.len() as u16));
                detail.triangles.extend(triangles.iter().map(|triangle| {
                    triangle.0.map(|vertex| {
                        *numbers.entry((vertex.x, vertex.y, vertex.z)).or_insert_with(|| {
                            detail.vertices.push(vertex);
                            (detail.vertices.len() - 1) as u16
                        })
                    })
                }));
            }
        }
        let mut cursor = None;
        for &ContourEdge { from, to, boundary } in edges {
            words.extend((cursor.replace(to) != Some(from)).then(|| word(MOVE, from)));
            match boundary {
                Boundary::Wall => words.push(word(WALL, to)),
                Boundary::Border(side) => words.push(word(BORDER + side as u32, to)),
                Boundary::Portal { side, region } => {
                    words.extend([word(side.map_or(SEAM, |side| PORTAL + side as u32), to), region.0]);
                }
            }
        }
    }
    if detail.triangles.len().max(detail.vertices.len()) > usize::from(u16::MAX) {
        return Err("its heights need more than the 65535 triangles that a tile can hold; allow a larger error".into());
    } else if detail.vertices.iter().any(|vertex| vertex.z.abs() > MAX_HEIGHT) {
        return Err("a height lies outside the world".into());
    }
    Ok(Tile::unfinished(contours.coord, key, &UnpackedData { detail, provenances: Vec::new(), contours: words, moves }))
}

/// Reads the contours of a tile, and validates them: the words may come from a file, and loading does not check them.
pub(crate) fn unpack_contours(tile: &Tile) -> Result<ContourSet, String> {
    let regions = read_regions(tile).ok_or("the outline that is kept with it is damaged")?;
    Ok(ContourSet { coord: tile.coord, regions })
}

fn read_regions(tile: &Tile) -> Option<Vec<Region>> {
    let packed_data = tile.packed();
    let (mut regions, mut words) = (Vec::new(), packed_data.contours(tile.edges()));
    let (mut triangles, mut cursor) = (0..packed_data.triangles().len() as u16, Xy::default());
    while let Some(word) = words.next() {
        let (tag, place) = (word >> PLACE_BITS, unpack_place(word));
        let boundary = match tag {
            REGION => {
                let heights = match usize::from(word as u16) {
                    0 => RegionDetail::Level(
                        words.next().map(u32::cast_signed).filter(|z| (-MAX_HEIGHT..=MAX_HEIGHT).contains(z))?,
                    ),
                    count if count > triangles.len() => return None,
                    count => RegionDetail::Triangles(
                        triangles.by_ref().take(count).map(|index| tile.triangle(index)).collect(),
                    ),
                };
                regions.push(Region {
                    area: Area::from_number((word >> 16) as u8)?,
                    edges: Vec::new(),
                    detail: heights,
                });
                continue;
            }
            MOVE => None,
            WALL => Some(Boundary::Wall),
            BORDER..SEAM => Some(Boundary::Border(Side::ALL[(tag - BORDER) as usize])),
            SEAM => Some(Boundary::Portal { side: None, region: RegionId(words.next()?) }),
            _ => Some(Boundary::Portal {
                side: Some(*Side::ALL.get((tag - PORTAL) as usize)?),
                region: RegionId(words.next()?),
            }),
        };
        let from = std::mem::replace(&mut cursor, TILE_SQUARE.contains(place).then_some(place)?);
        regions.last_mut()?.edges.extend(boundary.map(|boundary| ContourEdge { from, to: place, boundary }));
    }
    (regions.len() <= usize::from(u16::MAX)).then_some(regions)
}
