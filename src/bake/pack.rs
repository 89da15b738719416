//! Keeps a tile's outline within the tile, so that it can be stitched again with no new cells.
//!
//! The outline is a list of 32-bit words, with a tag in the top four bits of most. `docs/file-format.md` lists them.

use std::collections::BTreeMap;

use super::outline::{Boundary, Heights, OutlineEdge, Sheet, TILE_SQUARE, TileOutline};
use crate::area::Area;
use crate::geometry::Xy;
use crate::mesh::{DetailMesh, MAX_HEIGHT, PLACE_BITS, Side, Tile, UnpackedData, pack_place, unpack_place};

const SHEET: u32 = 0;
const MOVE: u32 = 1;
const WALL: u32 = 2;
/// And one more for each side.
const BORDER: u32 = 3;
const SEAM: u32 = 7;
/// Likewise.
const PORTAL: u32 = 8;

fn word(tag: u32, place: Xy) -> u32 {
    tag << PLACE_BITS | pack_place(place)
}

/// A tile that has no polygons yet. Its height triangles are those of each sheet in turn.
pub(super) fn pack(outline: &TileOutline, key: u64) -> Result<Tile, String> {
    if outline.sheets.len() > usize::from(u16::MAX) {
        return Err("it has more than the 65535 sheets that a tile can hold; use smaller cells".into());
    }
    let (mut words, mut detail, mut numbers) = (Vec::new(), DetailMesh::default(), BTreeMap::new());
    for Sheet { area, edges, heights } in &outline.sheets {
        let head = SHEET << PLACE_BITS | u32::from(area.number()) << 16;
        match heights {
            &Heights::Level(z) => words.extend([head, z.cast_unsigned()]),
            Heights::Triangles(triangles) if triangles.is_empty() => words.extend([head, 0]),
            Heights::Triangles(triangles) => {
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
        let mut pen = None;
        for &OutlineEdge { from, to, boundary } in edges {
            words.extend((pen.replace(to) != Some(from)).then(|| word(MOVE, from)));
            match boundary {
                Boundary::Wall => words.push(word(WALL, to)),
                Boundary::Border(side) => words.push(word(BORDER + side as u32, to)),
                Boundary::Portal { side, sheet } => {
                    words.extend([word(side.map_or(SEAM, |side| PORTAL + side as u32), to), sheet]);
                }
            }
        }
    }
    if detail.triangles.len().max(detail.vertices.len()) > usize::from(u16::MAX) {
        return Err("its heights need more than the 65535 triangles that a tile can hold; allow a larger error".into());
    } else if detail.vertices.iter().any(|vertex| vertex.z.abs() > MAX_HEIGHT) {
        return Err("a height lies outside the world".into());
    }
    Ok(Tile::unfinished(outline.coord, key, &UnpackedData { detail, provenances: Vec::new(), contours: words }))
}

/// The words may come from a file, and were not looked at when it was read.
pub(super) fn unpack(tile: &Tile) -> Result<TileOutline, String> {
    let sheets = sheets(tile).ok_or("the outline that is kept with it is damaged")?;
    Ok(TileOutline { coord: tile.coord, sheets })
}

fn sheets(tile: &Tile) -> Option<Vec<Sheet>> {
    let packed_data = tile.packed();
    let (mut sheets, mut words) = (Vec::new(), packed_data.contours(tile.edges()));
    let (mut triangles, mut pen) = (0..packed_data.triangles().len() as u16, Xy::default());
    while let Some(word) = words.next() {
        let (tag, place) = (word >> PLACE_BITS, unpack_place(word));
        let boundary = match tag {
            SHEET => {
                let heights = match usize::from(word as u16) {
                    0 => Heights::Level(
                        words.next().map(u32::cast_signed).filter(|z| (-MAX_HEIGHT..=MAX_HEIGHT).contains(z))?,
                    ),
                    count if count > triangles.len() => return None,
                    count => {
                        Heights::Triangles(triangles.by_ref().take(count).map(|index| tile.triangle(index)).collect())
                    }
                };
                sheets.push(Sheet { area: Area::from_number((word >> 16) as u8)?, edges: Vec::new(), heights });
                continue;
            }
            MOVE => None,
            WALL => Some(Boundary::Wall),
            BORDER..SEAM => Some(Boundary::Border(Side::ALL[(tag - BORDER) as usize])),
            SEAM => Some(Boundary::Portal { side: None, sheet: words.next()? }),
            _ => Some(Boundary::Portal { side: Some(*Side::ALL.get((tag - PORTAL) as usize)?), sheet: words.next()? }),
        };
        let from = std::mem::replace(&mut pen, TILE_SQUARE.contains(place).then_some(place)?);
        sheets.last_mut()?.edges.extend(boundary.map(|boundary| OutlineEdge { from, to: place, boundary }));
    }
    (sheets.len() <= usize::from(u16::MAX)).then_some(sheets)
}
