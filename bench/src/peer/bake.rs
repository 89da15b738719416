//! Recast's tiled bake, on the same grid as ours.

use std::collections::BTreeMap;

use a3dnav::{Point, World};
use anyhow::{Context, Result, ensure};
use recastnavigation_sys::*;
use serde::{Deserialize, Serialize};

use super::owned::Owned;
use super::{Vector, to_recast, water};

/// Metres, both across and up.
pub(super) const CELL: f32 = 0.2;
const TILE_CELLS: i32 = 192;
pub(super) const TILE: f32 = TILE_CELLS as f32 * CELL;
const HEIGHT_CELLS: i32 = 9;
const STEP_CELLS: i32 = 2;
const RADIUS_CELLS: i32 = 2;
const BORDER_CELLS: i32 = RADIUS_CELLS + 3;
const BORDER: f32 = BORDER_CELLS as f32 * CELL;
const SLOPE_DEGREES: f32 = 45.0;
const SMALLEST_ISLAND_CELLS: i32 = 16 * 16;
/// The watershed partition merges a smaller region into its neighbour. This is the default of Recast's demo.
const SMALLEST_REGION_CELLS: i32 = 20 * 20;
const OUTLINE_ERROR_CELLS: f32 = 2.0;
const LONGEST_WALL_CELLS: i32 = 120;
const MOST_CORNERS: i32 = 6;
const DETAIL_DISTANCE: f32 = 4.0;
const DETAIL_ERROR: f32 = 0.5;
/// The walker's radius, height and step in metres, which Detour only records.
pub(super) const WALKER: [f32; 3] = [0.35, 1.8, 0.45];

/// A tile's row and column, in Recast's axes.
pub type Coord = [i32; 2];

/// How Recast divides a tile's ground into regions.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Partition {
    /// That of 3DAndreas. Recast 1.6.0 merges layers whatever their areas, so its polygons do not follow the areas.
    Layers,
    /// Recast's usual one, which keeps areas apart.
    Watershed,
}

/// A world's placed triangles, in the form that Recast takes.
pub struct Soup {
    /// Three for each triangle.
    vertices: Vec<Vector>,
    areas: Vec<u8>,
    water: Vec<[Vector; 3]>,
    has_areas: bool,
}

impl Soup {
    pub fn new(world: &World, has_areas: bool) -> Self {
        let (corners, areas): (Vec<_>, _) = world
            .triangles()
            .map(|(corners, area)| (corners.map(to_recast), if has_areas { area.number() + 1 } else { 1 }))
            .unzip();
        let water = world.water().iter().map(|corners| corners.map(to_recast)).collect();
        Self { vertices: corners.into_flattened(), areas, water, has_areas }
    }
}

/// The triangles that reach one tile or its border.
#[derive(Default)]
struct Bin {
    triangles: Vec<[i32; 3]>,
    areas: Vec<u8>,
    water: Vec<[Vector; 3]>,
}

/// A soup sorted into tiles, any one of which can be built.
pub struct Recast<'a> {
    context: Owned<rcContext>,
    soup: &'a Soup,
    partition: Partition,
    bins: BTreeMap<Coord, Bin>,
}

impl<'a> Recast<'a> {
    /// Marks slopes once for all tiles, and gives each tile only the triangles that reach it.
    pub fn new(soup: &'a Soup, partition: Partition) -> Result<Self> {
        i32::try_from(soup.vertices.len()).context("too many triangles for Recast")?;
        // SAFETY: the constructor and its own destructor. `false` turns logging and timers off.
        let context = unsafe { Owned::new(CreateContext(false), DeleteContext) };
        let mut bins = BTreeMap::<_, Bin>::new();
        for ((corners, &area), first) in soup.vertices.as_chunks().0.iter().zip(&soup.areas).zip((0..).step_by(3)) {
            let mut mark = RC_NULL_AREA;
            // SAFETY: three vertices, one triangle and one mark.
            unsafe {
                let (vertices, triangle) = (corners.as_ptr().cast(), [0, 1, 2]);
                rcMarkWalkableTriangles(context.get(), SLOPE_DEGREES, vertices, 3, triangle.as_ptr(), 1, &mut mark);
            }
            let [low, high] = tiles_near(corners);
            for coord in (low[0]..=high[0]).flat_map(|row| (low[1]..=high[1]).map(move |column| [row, column])) {
                let bin = bins.entry(coord).or_default();
                bin.triangles.push([first, first + 1, first + 2]);
                bin.areas.push(if mark == RC_NULL_AREA { RC_NULL_AREA } else { area });
            }
        }
        for corners in &soup.water {
            let [low, high] = tiles_near(corners);
            for row in low[0]..=high[0] {
                bins.range_mut([row, low[1]]..=[row, high[1]]).for_each(|(_, bin)| bin.water.push(*corners));
            }
        }
        Ok(Self { context, soup, partition, bins })
    }

    /// The tile over a point.
    pub fn coord(point: Point) -> Coord {
        let [x, _, south] = to_recast(point);
        [south, x].map(|metres| (metres / TILE).floor() as i32)
    }

    /// Every tile that has ground, as Detour takes it.
    pub fn tiles(&self) -> Result<Vec<(Coord, Vec<u8>)>> {
        self.bins.keys().filter_map(|&coord| self.tile(coord).map(|data| Some((coord, data?))).transpose()).collect()
    }

    /// Builds one tile from its triangles, which is also all that a rebake asks of Recast. It may have no ground.
    pub fn tile(&self, coord: Coord) -> Result<Option<Vec<u8>>> {
        let Some(bin) = self.bins.get(&coord) else { return Ok(None) };
        let polygons = polygons(self, coord, bin);
        polygons.and_then(|polygons| tile_data(coord, &polygons)).with_context(|| format!("Recast's tile {coord:?}"))
    }
}

/// The first and last tile that a triangle's box reaches, with their borders.
fn tiles_near(corners: &[Vector; 3]) -> [Coord; 2] {
    let [(west, east), (north, south)] = [0, 2].map(|axis| range(corners.iter().map(|corner| corner[axis])));
    [(west - BORDER, north - BORDER), (east + BORDER, south + BORDER)]
        .map(|(x, z)| Recast::coord(Point::new(x, -z, 0.0)))
}

pub(super) fn range(values: impl Iterator<Item = f32>) -> (f32, f32) {
    values.fold((f32::INFINITY, f32::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
}

struct Polygons {
    outlines: Owned<rcPolyMesh>,
    heights: Owned<rcPolyMeshDetail>,
}

fn polygons(Recast { context, soup, partition, .. }: &Recast, [row, column]: Coord, bin: &Bin) -> Result<Polygons> {
    let vertices = &soup.vertices;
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
        water::drown(&mut *open.get(), &bin.water, soup.has_areas);
        ensure!(rcErodeWalkableArea(context, RADIUS_CELLS, open.get()));
        match partition {
            Partition::Layers => ensure!(rcBuildLayerRegions(context, open.get(), BORDER_CELLS, SMALLEST_ISLAND_CELLS)),
            Partition::Watershed => {
                ensure!(rcBuildDistanceField(context, open.get()));
                ensure!(rcBuildRegions(
                    context,
                    open.get(),
                    BORDER_CELLS,
                    SMALLEST_ISLAND_CELLS,
                    SMALLEST_REGION_CELLS
                ));
            }
        }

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

fn tile_data([row, column]: Coord, polygons: &Polygons) -> Result<Option<Vec<u8>>> {
    // SAFETY: both are live, and nothing writes to them any more.
    let (outlines, heights) = unsafe { (&*polygons.outlines.get(), &*polygons.heights.get()) };
    if outlines.npolys == 0 {
        return Ok(None);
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
        walkableRadius: WALKER[0],
        walkableHeight: WALKER[1],
        walkableClimb: WALKER[2],
        cs: CELL,
        ch: CELL,
        buildBvTree: true,
        // SAFETY: plain data, in which zero means no off-mesh connections and layer 0.
        ..unsafe { std::mem::zeroed() }
    };
    let (mut data, mut bytes) = (std::ptr::null_mut(), 0);
    // SAFETY: `tile` points into arrays that outlive the call. The data has the size returned, and is ours to free.
    unsafe {
        ensure!(dtCreateNavMeshData(&mut tile, &mut data, &mut bytes));
        let data = Owned::new(data.cast(), dtFree);
        Ok(Some(std::slice::from_raw_parts(data.get().cast(), bytes as usize).to_vec()))
    }
}
