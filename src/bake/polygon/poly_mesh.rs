//! Partitions regions into convex polygons: a constrained Delaunay triangulation whose triangles are merged (after
//! Hertel and Mehlhorn, 1983). Recast's counterpart is `rcBuildPolyMesh`.
//!
//! A tile is partitioned first as a draft, and then again with its pinches as constraints.

use std::ops::Range;

use super::cuts::Cuts;
use crate::bake::contour::{Boundary, ContourEdge, ContourSet, triangulate};
use crate::bake::region_id::RegionId;
use crate::geometry::{HalfEdge, Partition, Width, Xy};
use crate::mesh::{Tile, TileCoord};

/// What lies across a polygon's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Across {
    Contour(Boundary),
    /// Another polygon of the same region, by its index in the tile.
    Polygon(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct PolyMeshEdge {
    pub from: Xy,
    pub to: Xy,
    pub across: Across,
    pub width: Width,
}

pub(super) struct PolyMeshPolygon {
    pub region: RegionId,
    pub edges: Range<usize>,
}

/// The polygons of a tile, region by region, before they are connected to those of other regions.
pub(super) struct PolyMesh {
    pub coord: TileCoord,
    pub polygons: Vec<PolyMeshPolygon>,
    pub edges: Vec<PolyMeshEdge>,
}

/// Builds the draft: polygons from the contours alone, on which the pinches are found.
pub(super) fn build_draft(tile: &ContourSet) -> Result<PolyMesh, String> {
    let mut poly_mesh = PolyMesh { coord: tile.coord, polygons: Vec::new(), edges: Vec::new() };
    for (id, region) in RegionId::sequence().zip(&tile.regions).filter(|(_, region)| !region.edges.is_empty()) {
        poly_mesh.add_region(id, &Partition::new(&triangulate(&region.edges, |_| 0)?)?)?;
    }
    Ok(poly_mesh)
}

/// Partitions a draft's contours again, with the pinches among the edges, and into fewer polygons.
pub(super) fn apply_cuts(draft: &PolyMesh, cuts: &Cuts) -> Result<PolyMesh, String> {
    let mut poly_mesh = PolyMesh { coord: draft.coord, polygons: Vec::new(), edges: Vec::new() };
    for polygons in draft.polygons.chunk_by(|a, b| a.region == b.region) {
        let region = polygons[0].region;
        let mut contours = Vec::new();
        for index in polygons.iter().flat_map(|polygon| polygon.edges.clone()) {
            if let PolyMeshEdge { from, to, across: Across::Contour(boundary), .. } = draft.edges[index] {
                contours.extend(ContourEdge { from, to, boundary }.through(cuts.splits_of(index)));
            }
        }
        let mut triangulation = triangulate(&contours, |_| 0)?;
        for pinch in cuts.pinches.iter().filter(|pinch| pinch.region == region) {
            triangulation.add_pinch(pinch.ends, pinch.width);
        }
        let mut partition = Partition::new(&triangulation)?;
        partition.refine();
        poly_mesh.add_region(region, &partition)?;
    }
    Ok(poly_mesh)
}

impl PolyMesh {
    fn add_region(&mut self, region: RegionId, partition: &Partition<Boundary>) -> Result<(), String> {
        let ((firsts, numbers), earlier) = (partition.polygons(), self.polygons.len());
        let polygon_of = |edge: usize| numbers[edge].map(|number| Across::Polygon((earlier + number) as u32));
        for first in firsts {
            let start = self.edges.len();
            for edge in partition.ring(first) {
                let HalfEdge { from, boundary, width, .. } = partition.edges[edge];
                let across =
                    boundary.map(Across::Contour).or(polygon_of(edge ^ 1)).ok_or("a polygon borders on nothing")?;
                self.edges.push(PolyMeshEdge { from, to: partition.to(edge), across, width });
            }
            self.polygons.push(PolyMeshPolygon { region, edges: start..self.edges.len() });
        }
        if self.polygons.len() > Tile::MAX_POLYGONS {
            return Err(format!(
                "it has more than the {} polygons that a tile can hold; use smaller cells",
                Tile::MAX_POLYGONS
            ));
        }
        Ok(())
    }
}
