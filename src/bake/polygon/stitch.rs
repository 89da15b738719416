//! Stitches the contours of neighbouring tiles, by intersecting their intervals along each border.
//!
//! Each tile is simplified alone, so two tiles need not agree on where the ground crosses their border. An interval
//! that is open in both becomes a portal, with the same ends on both sides. The rest becomes wall.

use rayon::prelude::*;

use crate::bake::config::Config;
use crate::bake::contour::{Boundary, ContourEdge, ContourSet, Region};
use crate::bake::region_id::RegionId;
use crate::geometry::Xy;
use crate::mesh::{Coverage, Side, TileCoord};

/// Returns the `chosen` tiles, stitched. The other tiles are only read. Both lists must be sorted by coordinates.
pub(super) fn stitch_tiles(
    mut tiles: Vec<ContourSet>,
    chosen: &[TileCoord],
    coverage: &Coverage,
    config: &Config,
) -> Vec<ContourSet> {
    let is_chosen = |tile: &ContourSet| chosen.binary_search(&tile.coord).is_ok();
    let stitched =
        tiles.par_iter().filter(|tile| is_chosen(tile)).map(|tile| stitch_tile(tile, &tiles, coverage, config));
    let stitched: Vec<Vec<Vec<ContourEdge>>> = stitched.collect();
    tiles.retain(is_chosen);
    for (tile, regions) in tiles.iter_mut().zip(stitched) {
        tile.regions.iter_mut().zip(regions).for_each(|(region, edges)| region.edges = edges);
    }
    tiles
}

/// A border edge of a neighbouring tile, in this tile's coordinates and direction.
struct FacingEdge<'a> {
    from: Xy,
    to: Xy,
    id: RegionId,
    region: &'a Region,
    /// The offset from the neighbour's coordinates to this tile's.
    shift: Xy,
}

fn stitch_tile(tile: &ContourSet, tiles: &[ContourSet], coverage: &Coverage, config: &Config) -> Vec<Vec<ContourEdge>> {
    let facing_edges = Side::ALL.map(|side| {
        let coord = tile.coord.beside(side);
        let shift = coord.origin() - tile.coord.origin();
        let regions =
            tiles.binary_search_by_key(&coord, |tile| tile.coord).map_or(&[][..], |found| &tiles[found].regions);
        let edges_facing = RegionId::sequence().zip(regions).flat_map(|(id, region)| {
            let edges = region.edges.iter().filter(move |edge| edge.boundary == Boundary::Border(side.opposite()));
            edges.map(move |edge| FacingEdge { from: edge.to + shift, to: edge.from + shift, id, region, shift })
        });
        let mut facing_edges: Vec<FacingEdge<'_>> = edges_facing.collect();
        facing_edges.sort_by_key(|facing| facing.from.dot(side.left().step()));
        facing_edges
    });

    let stitch_region = |region: &Region| {
        let mut edges = Vec::with_capacity(region.edges.len());
        for &edge in &region.edges {
            match edge.boundary {
                Boundary::Border(side) if coverage.covers(tile.coord.beside(side)) => {
                    stitch_edge(edge, side, region, &facing_edges[side as usize], config, &mut edges);
                }
                // A converted mesh has its portals already. A portal into a tile outside the coverage reverts to a
                // border.
                Boundary::Portal { side: Some(side), .. } if !coverage.covers(tile.coord.beside(side)) => {
                    edges.push(ContourEdge { boundary: Boundary::Border(side), ..edge });
                }
                _ => edges.push(edge),
            }
        }
        edges
    };
    tile.regions.iter().map(stitch_region).collect()
}

/// Appends the portals and walls that replace one border edge. `facing_edges` must be sorted along the border.
fn stitch_edge(
    edge: ContourEdge,
    side: Side,
    region: &Region,
    facing_edges: &[FacingEdge<'_>],
    config: &Config,
    out: &mut Vec<ContourEdge>,
) {
    let along = |point: &Xy| point.dot(side.left().step());
    let mut done = edge.from;
    for facing in facing_edges {
        let (from, to) =
            (std::cmp::max_by_key(done, facing.from, along), std::cmp::min_by_key(edge.to, facing.to, along));
        if along(&from) >= along(&to) {
            continue;
        }
        // Storeys that overlap in plan are at least the walker's height apart, and connected ground is at most the
        // climb apart. The threshold lies halfway.
        let middle = (from + to).real() * 0.5;
        let gap = (region.detail.at(middle) - facing.region.detail.at(middle - facing.shift.real())).abs();
        if gap < f64::from(config.walkable_height + config.walkable_climb) / 2.0 {
            out.extend(ContourEdge { from: done, to: from, boundary: Boundary::Wall }.through([]));
            out.push(ContourEdge { from, to, boundary: Boundary::Portal { side: Some(side), region: facing.id } });
            done = to;
        }
    }
    out.extend(ContourEdge { from: done, to: edge.to, boundary: Boundary::Wall }.through([]));
}
