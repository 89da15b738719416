//! The `navmesh.db` of 3DAndreas: a header, then Detour's tiles as they lie in memory.

use std::fs::File;
use std::io::{BufReader, BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use recastnavigation_sys::*;

use super::bake::{CELL, Coord, TILE, WALKER};
use super::owned::Owned;

const MAGIC: u32 = u32::from_le_bytes(*b"A3NV");
const MOST_POLYGONS: i32 = 1 << 16;

pub struct Loaded {
    pub mesh: Owned<dtNavMesh>,
    pub tiles: usize,
    pub polygons: usize,
}

pub fn write(file: &Path, tiles: &[(Coord, Vec<u8>)]) -> Result<()> {
    let mut out = BufWriter::new(File::create(file)?);
    let ([radius, height, step], count) = (WALKER.map(f32::to_bits), tiles.len() as u32);
    let (tile, cell) = (TILE.to_bits(), CELL.to_bits());
    let header = [MAGIC, 1, 0, 0, 0, tile, tile, count, MOST_POLYGONS as u32, radius, height, step, cell, cell, count];
    out.write_all(header.map(u32::to_le_bytes).as_flattened())?;
    for &([row, column], ref data) in tiles {
        out.write_all([column, row, data.len() as i32].map(i32::to_le_bytes).as_flattened())?;
        out.write_all(data)?;
    }
    Ok(out.flush()?)
}

/// Reads what [`write()`] wrote. Like 3DAndreas, it trusts what is inside a tile.
pub fn read(file: &Path) -> Result<Loaded> {
    let input = &mut BufReader::with_capacity(1 << 16, File::open(file)?);
    let [magic, .., tiles] = words::<15>(input)?;
    ensure!(magic == MAGIC, "{} is not a mesh of 3DAndreas", file.display());
    let maxima = (tiles.max(1).try_into()?, MOST_POLYGONS);
    let grid =
        dtNavMeshParams { orig: [0.0; 3], tileWidth: TILE, tileHeight: TILE, maxTiles: maxima.0, maxPolys: maxima.1 };
    // SAFETY: the constructor and its own destructor.
    let mesh = unsafe { Owned::new(dtAllocNavMesh(), dtFreeNavMesh) };
    // SAFETY: the mesh is live, and copies `grid`.
    ensure!(unsafe { (*mesh.get()).init(&grid) } == DT_SUCCESS, "Detour refused the grid");

    let mut polygons = 0;
    for _ in 0..tiles {
        let size = words::<3>(input)?[2] as usize;
        ensure!(size >= size_of::<dtMeshHeader>(), "{} has a tile with no header", file.display());
        // SAFETY: the data has `size` bytes, which are set before they are borrowed. The mesh takes it over.
        unsafe {
            let data = Owned::new(dtAlloc(size, dtAllocHint_DT_ALLOC_PERM), dtFree);
            let bytes = data.get().cast::<u8>();
            bytes.write_bytes(0, size);
            input.read_exact(std::slice::from_raw_parts_mut(bytes, size))?;
            polygons += (*data.get().cast::<dtMeshHeader>()).polyCount as usize;
            let owned_by_mesh = dtTileFlags_DT_TILE_FREE_DATA as i32;
            ensure!((*mesh.get()).addTile(bytes, size as i32, owned_by_mesh, 0, std::ptr::null_mut()) == DT_SUCCESS);
            std::mem::forget(data);
        }
    }
    Ok(Loaded { mesh, tiles: tiles as usize, polygons })
}

fn words<const N: usize>(input: &mut impl Read) -> Result<[u32; N]> {
    let mut words = [[0; 4]; N];
    input.read_exact(words.as_flattened_mut())?;
    Ok(words.map(u32::from_le_bytes))
}
