//! Makes a tile of a patch: links the polygons of its sheets, and gives each its heights.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::borders;
use super::outline::{Boundary, Heights, TileOutline};
use super::polygons::{Across, Patch, PatchEdge};
use crate::geometry::{Rect, Xy, cross};
use crate::mesh::{Edge, Polygon, Relief, ReliefTriangle, Source, Surface, Tile, Width};

/// A surface with no heights, to look for pinches on. Its polygons and edges are numbered like those of the patches.
pub(super) fn flat_surface(patches: &[Patch]) -> Surface {
    let flat =
        |patch: &Patch| Tile::new(patch.coord, polygons(patch), edges(patch), Relief::default(), Source::default());
    let mut surface = Surface::default();
    for tile in patches.par_iter().map(flat).collect::<Vec<_>>() {
        surface.put(tile.coord, Some(tile));
    }
    borders::link(&mut surface, &patches.iter().map(|patch| patch.coord).collect::<Vec<_>>());
    surface
}

/// `packed` is the tile that the outline was kept in.
pub(super) fn tile(patch: &Patch, outline: &TileOutline, packed: &Tile) -> Tile {
    let (mut polygons, mut relief) = (polygons(patch), Relief { lists: Vec::new(), ..packed.relief.clone() });
    drape(&mut polygons, &mut relief, patch, outline);
    relief.lists.shrink_to_fit();
    Tile::new(patch.coord, polygons, edges(patch), relief, packed.source.clone())
}

fn polygons(patch: &Patch) -> Vec<Polygon> {
    let runs_on = |edge: &PatchEdge| matches!(edge.across, Across::Outline(Boundary::Border(_)));
    let polygons = patch.polygons.iter().map(|polygon| Polygon {
        first_edge: polygon.edges.start as u32,
        edge_count: polygon.edges.len() as u8,
        is_at_rim: patch.edges[polygon.edges.clone()].iter().any(runs_on),
        sheet: polygon.sheet as u16,
        ..Polygon::default()
    });
    polygons.collect()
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

/// Gives each polygon its area, and its level or the height triangles that overlap it.
fn drape(polygons: &mut [Polygon], relief: &mut Relief, patch: &Patch, outline: &TileOutline) {
    let (mut sheets, mut first) = (Vec::new(), 0);
    for sheet in &outline.sheets {
        let triangles = if let Heights::Triangles(triangles) = &sheet.heights { &triangles[..] } else { &[] };
        sheets.push((sheet, first, triangles));
        first += triangles.len();
    }
    for (polygon, source) in polygons.iter_mut().zip(&patch.polygons) {
        let ((sheet, first, triangles), edges) = (sheets[source.sheet as usize], &patch.edges[source.edges.clone()]);
        let (start, rect) = (relief.lists.len(), Rect::around(edges.iter().map(|edge| edge.from)));
        let over = (first..).zip(triangles).filter(|(_, triangle)| overlaps(triangle, edges, rect));
        relief.lists.extend(over.map(|(index, _)| index as u16));
        [polygon.low, polygon.high] = match &relief.lists[start..] {
            [] => [sheet.heights.at(edges[0].from.real()) as i32; 2],
            list => relief.range(list),
        };
        if polygon.low == polygon.high {
            relief.lists.truncate(start);
        }
        (polygon.area, polygon.first_relief) = (sheet.area, start as u32);
        polygon.relief_count = (relief.lists.len() - start) as u16;
    }
}

/// Whether a triangle and a convex polygon share some area: no edge of either has the other wholly outside it.
fn overlaps(triangle: &ReliefTriangle, edges: &[PatchEdge], rect: Rect) -> bool {
    let corners @ [a, b, c] = triangle.0.map(|corner| corner.place());
    Rect::around(corners).meets(rect)
        && [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| edges.iter().any(|edge| cross(from, to, edge.from) > 0))
        && edges.iter().all(|edge| corners.iter().any(|&corner| cross(edge.from, edge.to, corner) > 0))
}
