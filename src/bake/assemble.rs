//! Makes a tile of a patch: links the polygons of its sheets, and gives each its heights.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::borders;
use super::outline::{Boundary, Heights, TileOutline};
use super::polygons::{Across, Patch, PatchEdge};
use crate::area::Area;
use crate::geometry::{Rect, Width, Xy, cross};
use crate::mesh::{DetailMesh, DetailTriangle, Edge, Polygon, Provenance, Surface, Tile, UnpackedData};

/// A surface with no heights, to look for pinches on. Its polygons and edges are numbered like those of the patches.
pub(super) fn flat_surface(patches: &[Patch]) -> Surface {
    let flat = |patch: &Patch| {
        let polygons: Vec<_> = patch.polygons.iter().map(|it| Polygon::new(it.edges.clone(), Area::DEFAULT)).collect();
        let packed_data = UnpackedData { provenances: provenances(patch), ..UnpackedData::default() }.pack(&[]);
        Tile::new(patch.coord, 0, &polygons, &edges(patch), &packed_data)
    };
    let mut surface = Surface::default();
    for tile in patches.par_iter().map(flat).collect::<Vec<_>>() {
        surface.put(tile.coord, Some(tile));
    }
    borders::link(&mut surface, &patches.iter().map(|patch| patch.coord).collect::<Vec<_>>());
    surface
}

/// `packed` is the tile that the outline was kept in.
pub(crate) fn tile(patch: &Patch, outline: &TileOutline, packed: &Tile) -> Tile {
    let mut contents = UnpackedData { provenances: provenances(patch), ..packed.packed().unfinished(packed.edges()) };
    let (polygons, edges) = (drape(&mut contents.detail, patch, outline), edges(patch));
    Tile::new(patch.coord, packed.key, &polygons, &edges, &contents.pack(&edges))
}

fn provenances(patch: &Patch) -> Vec<Provenance> {
    let runs_on = |edge: &PatchEdge| matches!(edge.across, Across::Outline(Boundary::Border(_)));
    let provenances = patch.polygons.iter().map(|polygon| Provenance {
        region: polygon.sheet as u16,
        is_at_rim: patch.edges[polygon.edges.clone()].iter().any(runs_on),
    });
    provenances.collect()
}

/// A seam that has no twin is a wall. Edges that leave the tile are left for [`borders::link`].
fn edges(patch: &Patch) -> Vec<Edge> {
    let all = || {
        (0..=u16::MAX).zip(&patch.polygons).flat_map(|(index, polygon)| {
            patch.edges[polygon.edges.clone()].iter().map(move |&edge| (index, polygon.sheet, edge))
        })
    };
    // By its own sheet, the one that it leads to, and its ends.
    let seams = all().filter_map(|(index, own, edge)| match edge.across {
        Across::Outline(Boundary::Portal { side: None, sheet }) => {
            Some(((own, sheet, [edge.from, edge.to]), (index, edge.width)))
        }
        _ => None,
    });
    let seams: BTreeMap<(u32, u32, [Xy; 2]), (u16, Width)> = seams.collect();
    let link = |own: u32, edge: PatchEdge| match edge.across {
        Across::Polygon(index) => Some(Edge::portal(edge.from, index as u16, None, edge.width)),
        Across::Outline(Boundary::Portal { side: None, sheet }) => {
            let &(index, width) = seams.get(&(sheet, own, [edge.to, edge.from]))?;
            Some(Edge::portal(edge.from, index, None, width.min(edge.width)))
        }
        Across::Outline(Boundary::Portal { side, sheet }) => {
            Some(Edge::portal(edge.from, sheet as u16, side, edge.width))
        }
        Across::Outline(_) => None,
    };
    let mut edges = Vec::with_capacity(patch.edges.len());
    edges.extend(all().map(|(_, own, edge)| link(own, edge).unwrap_or(Edge::wall(edge.from))));
    edges
}

/// The polygons, each with its area, and its level or the height triangles that overlap it.
fn drape(detail: &mut DetailMesh, patch: &Patch, outline: &TileOutline) -> Vec<Polygon> {
    let (mut sheets, mut first) = (Vec::new(), 0);
    for sheet in &outline.sheets {
        let triangles = if let Heights::Triangles(triangles) = &sheet.heights { &triangles[..] } else { &[] };
        sheets.push((sheet, first, triangles));
        first += triangles.len();
    }
    let polygons = patch.polygons.iter().map(|source| {
        let ((sheet, first, triangles), edges) = (sheets[source.sheet as usize], &patch.edges[source.edges.clone()]);
        let (start, rect) = (detail.lists.len(), Rect::around(edges.iter().map(|edge| edge.from)));
        let over = (first..).zip(triangles).filter(|(_, triangle)| overlaps(triangle, edges, rect));
        detail.lists.extend(over.map(|(index, _)| index as u16));
        let ranges = detail.lists[start..].iter().map(|&index| detail.triangle(index).range());
        let range = ranges.reduce(|[low, high], other| [low.min(other[0]), high.max(other[1])]);
        let [low, high] = range.unwrap_or_else(|| [sheet.heights.at(edges[0].from.real()) as i32; 2]);
        if low == high {
            detail.lists.truncate(start);
        }
        Polygon::new(source.edges.clone(), sheet.area).with_detail(start..detail.lists.len(), [low, high])
    });
    polygons.collect()
}

/// Whether a triangle and a convex polygon share some area: no edge of either has the other wholly outside it.
fn overlaps(triangle: &DetailTriangle, edges: &[PatchEdge], rect: Rect) -> bool {
    let corners @ [a, b, c] = triangle.0.map(|corner| corner.place());
    Rect::around(corners).meets(rect)
        && [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| edges.iter().any(|edge| cross(from, to, edge.from) > 0))
        && edges.iter().all(|edge| corners.iter().any(|&corner| cross(edge.from, edge.to, corner) > 0))
}
