//! Reads the meshes of Detour: the `navmesh.db` of 3DAndreas, and the tile sets (`MSET`) of Recast's demo.
//!
//! Positions are left as they are in the file, with Y up.

mod tile;

pub use tile::{Link, Neighbour, Polygon, Tile};

use super::records::{DatabaseError, Records};
use crate::area::Area;

const MAGIC_3DANDREAS: &[u8] = b"A3NV";
const MAGIC_TILE_SET: &[u8] = b"TESM";
/// The flag of a polygon that 3DAndreas walks on.
const WALK: u16 = 1;
/// The flag with which Recast's demo switches a polygon off.
const DISABLED: u16 = 16;

/// The tiles of a Detour mesh, in the file's order.
#[derive(Debug)]
pub struct DetourMesh {
    /// Whether 3DAndreas wrote the file, in which case the file's (x, y, z) is the game's (x, -z, y).
    pub is_of_3dandreas: bool,
    pub tiles: Vec<Tile>,
}

impl DetourMesh {
    /// Whether a file that starts with these bytes claims to be a Detour mesh. Four bytes suffice.
    pub fn has_signature(start: &[u8]) -> bool {
        start.starts_with(MAGIC_3DANDREAS) || start.starts_with(MAGIC_TILE_SET)
    }

    /// Reads either kind of file, and checks every count and index.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DatabaseError> {
        let file = &mut Records::new(bytes);
        let mut start = file.fields(8)?;
        let (is_of_3dandreas, version) = (start.bytes(4) == MAGIC_3DANDREAS, start.u32());
        if !Self::has_signature(bytes) || version != 1 {
            return Err(file.error("only version 1 of the files that start with A3NV or TESM can be read"));
        }
        // Each tile is preceded by its `dtTileRef` of 4 or 8 bytes, its size, and perhaps padding.
        let (count, reference_size, padding) = if is_of_3dandreas {
            file.fields(48)?;
            (file.fields(4)?.u32(), 8, 0)
        } else {
            // The header does not give the size or alignment of a reference, so both are inferred from where the first
            // tile's magic lies.
            let starts_at = |offset: usize| bytes.get(offset..).is_some_and(|rest| rest.starts_with(tile::MAGIC));
            let (reference_size, padding) =
                [(4, 0), (8, 0)].into_iter().find(|form| starts_at(44 + form.0)).unwrap_or((8, 4));
            (file.fields(32)?.u32(), reference_size, padding)
        };
        let mut tiles = Vec::new();
        file.each("tile", count, |file| {
            file.fields(reference_size)?;
            let size = file.fields(4 + padding)?.u32();
            tiles.push(tile::read(file, size)?);
            Ok(())
        })?;
        Ok(Self { is_of_3dandreas, tiles })
    }

    /// Whether the program that wrote the file lets a walker use a polygon or link with these flags.
    pub fn is_open(&self, flags: u16) -> bool {
        if self.is_of_3dandreas { flags & WALK != 0 } else { flags != 0 && flags & DISABLED == 0 }
    }

    /// The [`Area`] for one of the file's area numbers. Those known are the demo's ground, water, road and grass,
    /// Recast's `RC_WALKABLE_AREA` of 63, and the user's 10 to 31.
    pub fn area(number: u8) -> Option<Area> {
        match number {
            0 | 63 => Some(Area::DEFAULT),
            1 => Some(Area::WATER),
            2 => Some(Area::ROAD),
            4 => Some(Area::GRASS),
            10.. => Area::from_number(number),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CORNERS: [[f32; 3]; 4] = [[0.0, 10.2, 38.4], [38.4, 10.2, 38.4], [38.4, 10.2, 0.0], [0.0, 10.2, 0.0]];
    const HUMP: [f32; 3] = [19.0, 11.0, 19.0];

    fn words(values: &[u32]) -> Vec<u8> {
        values.iter().flat_map(|value| value.to_le_bytes()).collect()
    }

    fn floats(values: &[f32]) -> Vec<u8> {
        values.iter().flat_map(|value| value.to_le_bytes()).collect()
    }

    /// A square of area 3 with one detail triangle, and a one-way link of area 5.
    fn tile(slot_size: usize) -> Vec<u8> {
        [
            tile::MAGIC.into(),
            words(&[7, 2, -3_i32 as u32, 0, 0, 2, 6, 12, 1, 1, 1, 0, 1, 1]),
            floats(&[1.8, 0.35, 0.45, 0.0, 0.0, 0.0, 38.4, 20.0, 38.4, 5.0]),
            floats([&CORNERS[..], &[[0.0; 3]; 2]].concat().as_flattened()),
            words(&[0, 0x1_0000, 0x3_0002, 0, 0x8000_0000, 0x8004_0001, 0, 0x0304_0001]),
            words(&[0, 0x5_0004, 0, 0, 0, 0, 0, 0x4502_0008]),
            vec![0xEE; 12 * slot_size],
            words(&[0, 0, 0x0101]),
            floats(&HUMP),
            vec![0, 1, 4, 0],
            floats(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 0.6]),
            words(&[0xFF00_0001, 1000]),
        ]
        .concat()
    }

    /// Two tiles.
    fn file(magic: &[u8], reference_size: usize, slot_size: usize, padding: usize) -> Vec<u8> {
        let header =
            if magic == MAGIC_TILE_SET { [words(&[1, 2]), vec![0; 28]] } else { [words(&[1; 13]), words(&[2])] };
        let tile = tile(slot_size);
        let record = [vec![1; reference_size], words(&[tile.len() as u32]), vec![0; padding], tile].concat();
        [magic.into(), header.concat(), record.repeat(2)].concat()
    }

    #[test]
    fn every_container_and_width_gives_the_same_tiles() {
        let neighbours = vec![Neighbour::Wall, Neighbour::Border(0), Neighbour::Polygon(0), Neighbour::Border(4)];
        let detail = vec![[CORNERS[0], CORNERS[1], HUMP]];
        let polygon = Polygon { corners: CORNERS.into(), neighbours, area: 3, flags: 1, detail };
        let link = Link { from: [1.0, 2.0, 3.0], to: [4.0, 5.0, 6.0], radius: 0.6, one_way: true, area: 5, flags: 8 };
        let (polygons, links) = (vec![polygon], vec![link]);
        let wanted = Tile { column: 2, row: -3, height: 1.8, radius: 0.35, climb: 0.45, polygons, links };
        for bytes in [
            file(MAGIC_3DANDREAS, 8, 16, 0),
            file(MAGIC_TILE_SET, 4, 12, 0),
            file(MAGIC_TILE_SET, 8, 16, 0),
            file(MAGIC_TILE_SET, 8, 16, 4),
        ] {
            assert_eq!(DetourMesh::from_bytes(&bytes).unwrap().tiles, [wanted.clone(), wanted.clone()]);
        }
    }

    #[test]
    fn no_changed_byte_causes_a_panic() {
        let whole = file(MAGIC_3DANDREAS, 8, 16, 0);
        let changes = (0..whole.len()).flat_map(|at| [0, 1, 5, 0x7F, 0x80, 0xFF].map(|value| (at, value)));
        let refused = changes.filter(|&(at, value)| {
            DetourMesh::from_bytes(&[&whole[..at], &[value], &whole[at + 1..]].concat()).is_err()
        });
        assert!((1..6 * whole.len()).contains(&refused.count()));
    }

    #[test]
    fn a_cut_or_lying_file_is_refused_with_its_tile() {
        let whole = file(MAGIC_TILE_SET, 4, 12, 0);
        assert!((0..whole.len()).all(|length| DetourMesh::from_bytes(&whole[..length]).is_err()));
        for (offset, value, reason) in [
            (4, 8, "this is not a tile of version 7"),
            (24, u32::MAX, "its counts"),
            (56, 0, "its 2 polygons"),
            (100, u32::MAX, "a position is not finite"),
            (100, 3e4_f32.to_bits(), "its vertices reach 30000, beyond"),
            (176, 6, "polygon 0: it uses vertex 6 of 6"),
            (188, 2, "polygon 0: its neighbour 0x2"),
            (200, 7 << 16, "polygon 0: it has 7 corners"),
            (384, u32::MAX, "polygon 0: its detail"),
            (404, 5, "polygon 0: its detail"),
            (436, 0, "link 0 belongs to polygon 0"),
        ] {
            let mut bytes = whole.clone();
            bytes[48 + offset..][..4].copy_from_slice(&u32::to_le_bytes(value));
            let error = DetourMesh::from_bytes(&bytes).unwrap_err().to_string();
            assert!(error.starts_with(&format!("tile 0, at byte 40: {reason}")), "{error}");
        }
    }
}
