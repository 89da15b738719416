//! Runs the stages that use the heightfield, which take one tile from its faces to its contours and detail meshes.

use super::config::Config;
use super::contour::{ContourSet, Region, RunBoundary, simplify_contours, trace_contours};
use super::detail::{StepTop, build_region_detail, find_step_tops};
use super::grid::SquareMask;
use super::region::partition_regions;
use super::region_id::RegionId;
use super::tile_input::TileInput;
use super::voxel::{
    CompactHeightfield, Connections, DeepWater, Heightfield, Storeys, TileFaces, UndersideMap, UniformStrips,
    block_obstructed_squares, filter_walkable, mark_volumes, mark_water, rasterise_bevels,
};

/// The large buffers of those stages, which one thread reuses from tile to tile.
pub(super) struct TileBaker {
    faces: TileFaces,
    undersides: UndersideMap,
    heightfield: Heightfield,
    storeys: Storeys,
    water: Vec<DeepWater>,
    uniform: UniformStrips,
    connections: Connections,
    walkable: Vec<SquareMask>,
    compact: CompactHeightfield,
    boundaries: Vec<RunBoundary>,
    step_tops: Vec<StepTop>,
}

impl TileBaker {
    pub fn new(config: &Config) -> Self {
        let (faces, undersides, heightfield, storeys, water, uniform, connections, walkable, boundaries, step_tops) =
            Default::default();
        Self {
            faces,
            undersides,
            heightfield,
            storeys,
            water,
            uniform,
            connections,
            walkable,
            compact: CompactHeightfield::new(config),
            boundaries,
            step_tops,
        }
    }

    /// Bakes one tile. The result has no regions if the tile has no walkable ground.
    pub fn contours(&mut self, input: &TileInput<'_>, config: &Config) -> Result<ContourSet, String> {
        let Self {
            faces,
            undersides,
            heightfield,
            storeys,
            water,
            uniform,
            connections,
            walkable,
            compact,
            boundaries,
            step_tops,
        } = self;
        faces.place(input, config);
        heightfield.rasterise(faces, config)?;
        if heightfield.is_empty() {
            return Ok(ContourSet { coord: input.coord, regions: Vec::new() });
        }
        rasterise_bevels(heightfield, storeys, faces, config);
        mark_water(heightfield, storeys, faces, config, water);
        mark_volumes(heightfield, input, config);
        block_obstructed_squares(heightfield, storeys, water, faces, undersides, config);
        if heightfield.is_all_blocked() {
            return Ok(ContourSet { coord: input.coord, regions: Vec::new() });
        }
        uniform.find(heightfield, config);
        connections.find(heightfield, storeys, uniform, config);
        filter_walkable(heightfield, storeys, connections, uniform, config, walkable);
        compact.build(heightfield, connections, uniform, walkable);

        let is_exact = |area| config.is_exact(area) || input.volumes.iter().any(|volume| volume.1 == area);
        let extents = partition_regions(compact, is_exact, config);
        let edges = simplify_contours(&trace_contours(compact, boundaries), extents.len(), compact, config);
        find_step_tops(compact, config, step_tops);
        let regions = RegionId::sequence().zip(extents).zip(edges).map(|((id, extent), edges)| {
            let detail = build_region_detail(compact, step_tops, id, &extent, &edges, config)?;
            Ok(Region { area: extent.area, edges, detail })
        });
        let mut regions: Vec<Region> = regions.collect::<Result<_, String>>()?;
        if regions.iter().all(|region| region.edges.is_empty()) {
            regions.clear();
        }
        Ok(ContourSet { coord: input.coord, regions })
    }
}
