//! Links the polygons of all sheets and tiles into one surface, and gives each its heights.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::outline::{Boundary, Heights, TileOutline};
use super::polygons::{Across, Patch, PatchEdge};
use super::{flaw_in, in_order};
use crate::Area;
use crate::geometry::{Rect, Xy, cross};
use crate::mesh::{Edge, Flaw, Polygon, Relief, ReliefTriangle, Side, Surface, Tile, Width};

/// A surface with no heights, to look for pinches on. Its polygons and edges are numbered like those of the patches.
pub(super) fn flat_surface(patches: &[Patch]) -> Surface {
    let tiles = patches.par_iter().zip(link(patches));
    Surface::new(
        tiles.map(|(patch, edges)| Tile::new(patch.coord, polygons(patch), edges, Relief::default())).collect(),
    )
}

pub(super) fn surface(patches: &[Patch], outlines: &[TileOutline]) -> Result<Surface, Flaw> {
    let tiles = patches.par_iter().zip(outlines).zip(link(patches)).map(|((patch, outline), edges)| {
        let mut polygons = polygons(patch);
        let relief = drape(&mut polygons, patch, outline).map_err(flaw_in(patch.coord))?;
        Ok(Tile::new(patch.coord, polygons, edges, relief))
    });
    in_order(tiles).map(Surface::new)
}

fn polygons(patch: &Patch) -> Vec<Polygon> {
    let polygons = patch.polygons.iter().map(|polygon| Polygon {
        first_edge: polygon.edges.start as u32,
        edge_count: polygon.edges.len() as u8,
        first_relief: 0,
        relief_count: 0,
        area: Area::DEFAULT,
        culled: false,
        low: 0,
        high: 0,
    });
    polygons.collect()
}

/// A portal's own sheet, the side and sheet that it leads to, and its ends.
type PortalKey = (u32, Option<Side>, u32, [Xy; 2]);

/// The edges of each patch, with their neighbours. A portal that has no twin is a wall.
fn link(patches: &[Patch]) -> Vec<Vec<Edge>> {
    let edges_of = |patch: &'_ Patch| -> Vec<(u16, u32, PatchEdge)> {
        let polygons = (0..=u16::MAX).zip(&patch.polygons);
        polygons
            .flat_map(|(index, polygon)| {
                patch.edges[polygon.edges.clone()].iter().map(move |&edge| (index, polygon.sheet, edge))
            })
            .collect()
    };
    let portals_of = |patch: &Patch| -> BTreeMap<PortalKey, (u16, Width)> {
        let portals = edges_of(patch).into_iter().filter_map(|(index, own, edge)| match edge.across {
            Across::Outline(Boundary::Portal { side, sheet }) => {
                Some(((own, side, sheet, [edge.from, edge.to]), (index, edge.width)))
            }
            _ => None,
        });
        portals.collect()
    };
    let portals: Vec<_> = patches.par_iter().map(portals_of).collect();

    let link_edge = |patch: &Patch, own: u32, edge: PatchEdge| match edge.across {
        Across::Polygon(index) => Some(Edge::portal(edge.from, index as u16, None, edge.width)),
        Across::Outline(Boundary::Portal { side, sheet }) => {
            let coord = side.map_or(patch.coord, |side| patch.coord.beside(side));
            let slot = patches.binary_search_by_key(&coord, |patch| patch.coord).ok()?;
            let ends = [edge.to, edge.from].map(|end| end + patch.coord.origin() - coord.origin());
            let &(index, width) = portals[slot].get(&(sheet, side.map(Side::opposite), own, ends))?;
            Some(Edge::portal(edge.from, index, side, width.min(edge.width)))
        }
        Across::Outline(_) => None,
    };
    let link_patch = |patch| {
        let edges = edges_of(patch).into_iter();
        edges.map(|(_, own, edge)| link_edge(patch, own, edge).unwrap_or(Edge::wall(edge.from))).collect()
    };
    patches.par_iter().map(link_patch).collect()
}

/// Gives each polygon its area, and its level or the height triangles that overlap it.
fn drape(polygons: &mut [Polygon], patch: &Patch, outline: &TileOutline) -> Result<Relief, String> {
    let mut relief = Relief::default();
    let (mut vertex_numbers, mut triangle_numbers) = (BTreeMap::new(), BTreeMap::new());
    for (polygon, source) in polygons.iter_mut().zip(&patch.polygons) {
        let sheet = &outline.sheets[source.sheet as usize];
        polygon.area = sheet.area;
        polygon.first_relief = relief.lists.len() as u32;
        let edges = &patch.edges[source.edges.clone()];
        let triangles = match &sheet.heights {
            Heights::Level(_) => &[][..],
            Heights::Triangles(triangles) => triangles,
        };
        let rect = Rect::around(edges.iter().map(|edge| edge.from));
        let over: Vec<_> =
            triangles.iter().enumerate().filter(|(_, triangle)| overlaps(triangle, edges, rect)).collect();
        let mut heights = over.iter().flat_map(|(_, triangle)| triangle.0).map(|corner| corner.z);
        let level = heights.next().unwrap_or_else(|| sheet.heights.at(edges[0].from.real()) as i32);
        if heights.all(|z| z == level) {
            (polygon.low, polygon.high) = (level, level);
            continue;
        }
        for (index, triangle) in over {
            let number = *triangle_numbers.entry((source.sheet, index)).or_insert_with(|| {
                relief.triangles.push(triangle.0.map(|vertex| {
                    *vertex_numbers.entry((vertex.x, vertex.y, vertex.z)).or_insert_with(|| {
                        relief.vertices.push(vertex);
                        (relief.vertices.len() - 1) as u16
                    })
                }));
                (relief.triangles.len() - 1) as u16
            });
            relief.lists.push(number);
        }
        if relief.triangles.len().max(relief.vertices.len()) > usize::from(u16::MAX) {
            return Err(
                "its heights need more than the 65535 triangles that a tile can hold; allow a larger error".into()
            );
        }
        let list = &relief.lists[polygon.first_relief as usize..];
        polygon.relief_count = list.len() as u16;
        [polygon.low, polygon.high] = relief.range(list);
    }
    Ok(relief)
}

/// Whether a triangle and a convex polygon share some area: no edge of either has the other wholly outside it.
fn overlaps(triangle: &ReliefTriangle, edges: &[PatchEdge], rect: Rect) -> bool {
    let corners @ [a, b, c] = triangle.0.map(|corner| corner.place());
    Rect::around(corners).meets(rect)
        && [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| edges.iter().any(|edge| cross(from, to, edge.from) > 0))
        && edges.iter().all(|edge| corners.iter().any(|&corner| cross(edge.from, edge.to, corner) > 0))
}
