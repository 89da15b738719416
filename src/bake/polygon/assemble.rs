//! Makes a [`Tile`] from a [`PolyMesh`]: connects polygons across seams, and assigns detail triangles to each polygon.
//! Detour's counterpart is `dtCreateNavMeshData`.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::poly_mesh::{Across, PolyMesh, PolyMeshEdge};
use super::portals::connect_tiles;
use crate::area::Area;
use crate::bake::contour::{Boundary, ContourSet, RegionDetail};
use crate::bake::region_id::RegionId;
use crate::geometry::{Rect, Width, Xy, cross};
use crate::mesh::{DetailMesh, DetailTriangle, Edge, Polygon, Provenance, Surface, Tile, UnpackedData};

/// A surface with no heights, on which pinches are found. Its polygons and edges are numbered as in `poly_meshes`.
pub(super) fn flat_surface(poly_meshes: &[PolyMesh]) -> Surface {
    let flat = |poly_mesh: &PolyMesh| {
        let polygons: Vec<_> =
            poly_mesh.polygons.iter().map(|it| Polygon::new(it.edges.clone(), Area::DEFAULT)).collect();
        let packed_data = UnpackedData { provenances: provenances(poly_mesh), ..UnpackedData::default() }.pack(&[]);
        Tile::new(poly_mesh.coord, 0, &polygons, &edges(poly_mesh), &packed_data)
    };
    let mut surface = Surface::default();
    for tile in poly_meshes.par_iter().map(flat).collect::<Vec<_>>() {
        surface.put(tile.coord, Some(tile));
    }
    connect_tiles(&mut surface, &poly_meshes.iter().map(|poly_mesh| poly_mesh.coord).collect::<Vec<_>>());
    surface
}

/// Builds the finished tile. `packed` is the tile from which `contours` were unpacked.
pub(super) fn assemble_tile(poly_mesh: &PolyMesh, contours: &ContourSet, packed: &Tile) -> Tile {
    let mut data = UnpackedData { provenances: provenances(poly_mesh), ..packed.packed().unfinished(packed.edges()) };
    let (polygons, edges) = (attach_detail(&mut data.detail, poly_mesh, contours), edges(poly_mesh));
    Tile::new(poly_mesh.coord, packed.key, &polygons, &edges, &data.pack(&edges))
}

fn provenances(poly_mesh: &PolyMesh) -> Vec<Provenance> {
    let leaves_mesh = |edge: &PolyMeshEdge| matches!(edge.across, Across::Contour(Boundary::Border(_)));
    let provenances = poly_mesh.polygons.iter().map(|polygon| Provenance {
        region: polygon.region.0 as u16,
        is_at_rim: poly_mesh.edges[polygon.edges.clone()].iter().any(leaves_mesh),
    });
    provenances.collect()
}

/// The tile's edges. A seam edge with no twin becomes a wall. Edges that leave the tile are completed by
/// [`connect_tiles`].
fn edges(poly_mesh: &PolyMesh) -> Vec<Edge> {
    let all = || {
        (0..=u16::MAX).zip(&poly_mesh.polygons).flat_map(|(index, polygon)| {
            poly_mesh.edges[polygon.edges.clone()].iter().map(move |&edge| (index, polygon.region, edge))
        })
    };
    // Seam edges, keyed by their own region, the region across, and their ends.
    let seams = all().filter_map(|(index, own, edge)| match edge.across {
        Across::Contour(Boundary::Portal { side: None, region }) => {
            Some(((own, region, [edge.from, edge.to]), (index, edge.width)))
        }
        _ => None,
    });
    let seams: BTreeMap<(RegionId, RegionId, [Xy; 2]), (u16, Width)> = seams.collect();
    let connect = |own: RegionId, edge: PolyMeshEdge| match edge.across {
        Across::Polygon(index) => Some(Edge::portal(edge.from, index as u16, None, edge.width)),
        Across::Contour(Boundary::Portal { side: None, region }) => {
            let &(index, width) = seams.get(&(region, own, [edge.to, edge.from]))?;
            Some(Edge::portal(edge.from, index, None, width.min(edge.width)))
        }
        Across::Contour(Boundary::Portal { side, region }) => {
            Some(Edge::portal(edge.from, region.0 as u16, side, edge.width))
        }
        Across::Contour(_) => None,
    };
    let mut edges = Vec::with_capacity(poly_mesh.edges.len());
    edges.extend(all().map(|(_, own, edge)| connect(own, edge).unwrap_or(Edge::wall(edge.from))));
    edges
}

/// Returns the polygons, each with its area and either a level height or a list of the detail triangles that overlap
/// it.
fn attach_detail(detail: &mut DetailMesh, poly_mesh: &PolyMesh, contours: &ContourSet) -> Vec<Polygon> {
    let (mut regions, mut first) = (Vec::new(), 0);
    for region in &contours.regions {
        let triangles = if let RegionDetail::Triangles(triangles) = &region.detail { &triangles[..] } else { &[] };
        regions.push((region, first, triangles));
        first += triangles.len();
    }
    let polygons = poly_mesh.polygons.iter().map(|source| {
        let ((region, first, triangles), edges) =
            (regions[source.region.index()], &poly_mesh.edges[source.edges.clone()]);
        let (start, rect) = (detail.lists.len(), Rect::around(edges.iter().map(|edge| edge.from)));
        let over = (first..).zip(triangles).filter(|(_, triangle)| overlaps(triangle, edges, rect));
        detail.lists.extend(over.map(|(index, _)| index as u16));
        let ranges = detail.lists[start..].iter().map(|&index| detail.triangle(index).range());
        let range = ranges.reduce(|[low, high], other| [low.min(other[0]), high.max(other[1])]);
        let [low, high] = range.unwrap_or_else(|| [region.detail.at(edges[0].from.real()) as i32; 2]);
        if low == high {
            detail.lists.truncate(start);
        }
        Polygon::new(source.edges.clone(), region.area).with_detail(start..detail.lists.len(), [low, high])
    });
    polygons.collect()
}

/// Whether a triangle and a convex polygon share some area, by the separating axis test.
fn overlaps(triangle: &DetailTriangle, edges: &[PolyMeshEdge], rect: Rect) -> bool {
    let corners @ [a, b, c] = triangle.0.map(|corner| corner.place());
    Rect::around(corners).meets(rect)
        && [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| edges.iter().any(|edge| cross(from, to, edge.from) > 0))
        && edges.iter().all(|edge| corners.iter().any(|&corner| cross(edge.from, edge.to, corner) > 0))
}
