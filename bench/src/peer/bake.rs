//! Recast's tiled bake, on the same grid as ours.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use recastnavigation_sys::*;

use super::owned::Owned;
use super::{Vector, to_recast};
use crate::contender::Size;
use crate::scene::Scene;

/// Metres, both across and up.
const CELL: f32 = 0.2;
const TILE_CELLS: i32 = 192;
const TILE: f32 = TILE_CELLS as f32 * CELL;
const HEIGHT_CELLS: i32 = 9;
const STEP_CELLS: i32 = 2;
const RADIUS_CELLS: i32 = 2;
const BORDER_CELLS: i32 = RADIUS_CELLS + 3;
const BORDER: f32 = BORDER_CELLS as f32 * CELL;
const SLOPE_DEGREES: f32 = 45.0;
const SMALLEST_ISLAND_CELLS: i32 = 16 * 16;
const OUTLINE_ERROR_CELLS: f32 = 2.0;
const LONGEST_WALL_CELLS: i32 = 120;
const MOST_CORNERS: i32 = 6;
const DETAIL_DISTANCE: f32 = 4.0;
const DETAIL_ERROR: f32 = 0.5;
/// What 3DAndreas's file spends on its header, and on the record of each tile.
const FILE_HEADER_BYTES: usize = 60;
const TILE_RECORD_BYTES: usize = 12;

/// The triangles that reach one tile or its border.
#[derive(Default)]
struct Bin {
    triangles: Vec<[i32; 3]>,
    areas: Vec<u8>,
}

pub fn bake(scene: &Scene) -> Result<(Owned<dtNavMesh>, Size)> {
    let vertices: Vec<Vector> = scene.triangles.iter().flat_map(|(corners, _)| corners.map(to_recast)).collect();
    let vertex_count = i32::try_from(vertices.len()).context("too many triangles for Recast")?;
    // SAFETY: the constructor and its own destructor. `false` turns logging and timers off.
    let context = unsafe { Owned::new(CreateContext(false), DeleteContext) };
    let bins = sort_into_tiles(&context, scene, &vertices, vertex_count);

    let grid = dtNavMeshParams {
        orig: [0.0; 3],
        tileWidth: TILE,
        tileHeight: TILE,
        maxTiles: bins.len().next_power_of_two().try_into()?,
        maxPolys: 1 << 16,
    };
    // SAFETY: the constructor and its own destructor.
    let mesh = unsafe { Owned::new(dtAllocNavMesh(), dtFreeNavMesh) };
    // SAFETY: the mesh is live, and copies `grid`.
    ensure!(unsafe { (*mesh.get()).init(&grid) } == DT_SUCCESS, "Detour refused the grid");

    let mut size = Size { file_bytes: FILE_HEADER_BYTES, ..Size::default() };
    for (&tile, bin) in &bins {
        build_tile(&context, &vertices, tile, bin)
            .and_then(|polygons| add_tile(&mesh, tile, &polygons, &mut size))
            .with_context(|| format!("Recast's tile {tile:?}"))?;
    }
    Ok((mesh, size))
}

/// Marks slopes once for all tiles, and gives each tile only the triangles that reach it.
fn sort_into_tiles(
    context: &Owned<rcContext>,
    scene: &Scene,
    vertices: &[Vector],
    count: i32,
) -> BTreeMap<[i32; 2], Bin> {
    let triangles: Vec<[i32; 3]> = (0..count).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
    let mut marks = vec![RC_NULL_AREA; triangles.len()];
    // SAFETY: there are `count` vertices, a third as many triangles and marks, and every index is below `count`.
    unsafe {
        let (vertices, triangles) = (vertices.as_ptr().cast(), triangles.as_ptr().cast());
        rcMarkWalkableTriangles(
            context.get(),
            SLOPE_DEGREES,
            vertices,
            count,
            triangles,
            count / 3,
            marks.as_mut_ptr(),
        );
    }

    let mut bins = BTreeMap::<_, Bin>::new();
    for (index, corners) in vertices.chunks_exact(3).enumerate() {
        let area = if marks[index] == RC_NULL_AREA { RC_NULL_AREA } else { scene.triangles[index].1.number() + 1 };
        let tiles_along = |axis: usize| {
            let (low, high) = range(corners.iter().map(|corner| corner[axis]));
            ((low - BORDER) / TILE).floor() as i32..=((high + BORDER) / TILE).floor() as i32
        };
        for row in tiles_along(2) {
            for column in tiles_along(0) {
                let bin = bins.entry([column, row]).or_default();
                bin.triangles.push(triangles[index]);
                bin.areas.push(area);
            }
        }
    }
    bins
}

fn range(values: impl Iterator<Item = f32>) -> (f32, f32) {
    values.fold((f32::INFINITY, f32::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
}

struct Polygons {
    outlines: Owned<rcPolyMesh>,
    heights: Owned<rcPolyMeshDetail>,
}

fn build_tile(context: &Owned<rcContext>, vertices: &[Vector], [column, row]: [i32; 2], bin: &Bin) -> Result<Polygons> {
    let (bottom, top) = range(bin.triangles.as_flattened().iter().map(|&index| vertices[index as usize][1]));
    let min = [column as f32 * TILE - BORDER, bottom - 1.0, row as f32 * TILE - BORDER];
    let max = [(column + 1) as f32 * TILE + BORDER, top + 2.8, (row + 1) as f32 * TILE + BORDER];
    let side = TILE_CELLS + 2 * BORDER_CELLS;
    let context = context.get();

    // SAFETY: each object is paired with its own destructor and outlives the calls that take it. Each stage runs only
    // after the one that fills its input has succeeded. The bin's indices lie within `vertices`, with an area each.
    unsafe {
        let solid = Owned::new(rcAllocHeightfield(), rcFreeHeightField);
        ensure!(rcCreateHeightfield(context, solid.get(), side, side, min.as_ptr(), max.as_ptr(), CELL, CELL));
        ensure!(rcRasterizeTriangles(
            context,
            vertices.as_ptr().cast(),
            vertices.len() as i32,
            bin.triangles.as_ptr().cast(),
            bin.areas.as_ptr(),
            bin.triangles.len() as i32,
            solid.get(),
            STEP_CELLS,
        ));
        rcFilterLowHangingWalkableObstacles(context, STEP_CELLS, solid.get());
        rcFilterLedgeSpans(context, HEIGHT_CELLS, STEP_CELLS, solid.get());
        rcFilterWalkableLowHeightSpans(context, HEIGHT_CELLS, solid.get());

        let open = Owned::new(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        ensure!(rcBuildCompactHeightfield(context, HEIGHT_CELLS, STEP_CELLS, solid.get(), open.get()));
        drop(solid);
        ensure!(rcErodeWalkableArea(context, RADIUS_CELLS, open.get()));
        ensure!(rcBuildLayerRegions(context, open.get(), BORDER_CELLS, SMALLEST_ISLAND_CELLS));

        let contours = Owned::new(rcAllocContourSet(), rcFreeContourSet);
        let split_walls = rcBuildContoursFlags_RC_CONTOUR_TESS_WALL_EDGES as i32;
        ensure!(rcBuildContours(
            context,
            open.get(),
            OUTLINE_ERROR_CELLS,
            LONGEST_WALL_CELLS,
            contours.get(),
            split_walls
        ));
        let outlines = Owned::new(rcAllocPolyMesh(), rcFreePolyMesh);
        ensure!(rcBuildPolyMesh(context, contours.get(), MOST_CORNERS, outlines.get()));
        let heights = Owned::new(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
        ensure!(rcBuildPolyMeshDetail(
            context,
            outlines.get(),
            open.get(),
            DETAIL_DISTANCE,
            DETAIL_ERROR,
            heights.get()
        ));
        Ok(Polygons { outlines, heights })
    }
}

fn add_tile(mesh: &Owned<dtNavMesh>, [column, row]: [i32; 2], polygons: &Polygons, size: &mut Size) -> Result<()> {
    // SAFETY: both are live, and nothing writes to them any more.
    let (outlines, heights) = unsafe { (&*polygons.outlines.get(), &*polygons.heights.get()) };
    if outlines.npolys == 0 {
        return Ok(());
    }
    let flags = vec![1; outlines.npolys as usize];
    let mut tile = dtNavMeshCreateParams {
        verts: outlines.verts,
        vertCount: outlines.nverts,
        polys: outlines.polys,
        polyFlags: flags.as_ptr(),
        polyAreas: outlines.areas,
        polyCount: outlines.npolys,
        nvp: outlines.nvp,
        detailMeshes: heights.meshes,
        detailVerts: heights.verts,
        detailVertsCount: heights.nverts,
        detailTris: heights.tris,
        detailTriCount: heights.ntris,
        tileX: column,
        tileY: row,
        bmin: outlines.bmin,
        bmax: outlines.bmax,
        walkableHeight: 1.8,
        walkableRadius: 0.35,
        walkableClimb: 0.45,
        cs: CELL,
        ch: CELL,
        buildBvTree: true,
        // SAFETY: plain data, in which zero means no off-mesh connections and layer 0.
        ..unsafe { std::mem::zeroed() }
    };
    let (mut data, mut bytes) = (std::ptr::null_mut(), 0);
    // SAFETY: `tile` points into arrays that outlive the call, and the mesh takes over the data that it returns.
    unsafe {
        ensure!(dtCreateNavMeshData(&mut tile, &mut data, &mut bytes));
        let owned_by_mesh = dtTileFlags_DT_TILE_FREE_DATA as i32;
        ensure!((*mesh.get()).addTile(data, bytes, owned_by_mesh, 0, std::ptr::null_mut()) == DT_SUCCESS);
    }
    size.polygons += flags.len();
    size.file_bytes += TILE_RECORD_BYTES + bytes as usize;
    size.memory_bytes += size_of::<dtMeshTile>() + bytes as usize;
    Ok(())
}
