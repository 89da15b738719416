//! Cuts obstacles and volumes into a copy of a baked tile.
//!
//! Each baked polygon is cut up by itself, so its pieces keep its heights and its place in the forest of territories.
//! A tile is carved from the baked mesh and the bodies near it alone: whatever happens on a border follows from what
//! the tiles on both sides can see, so they agree without waiting for each other.

mod pinches;
mod polygon_cut;
mod snap_rounding;
mod weld;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::polygon_cut::{Fragment, Job};
use self::snap_rounding::{Pixels, Stroke};
pub(crate) use self::weld::CarvedTile;
use super::placed_shape::{Footprint, PlacedShape};
use crate::area::Area;
use crate::geometry::{Rect, Xy};
use crate::mesh::{Mesh, PolygonGraph, PolygonId, Surface, TileId};

/// How far from its outline a body may change the mesh, in lattice units.
#[inline]
pub(crate) fn influence(mesh: &Mesh) -> i32 {
    i32::from(mesh.widest_pinch) + 8
}

/// None when the bodies leave the tile as it is. They are in the order of their ids.
pub(crate) fn carve(mesh: &Mesh, tile_id: TileId, bodies: &[Arc<PlacedShape>]) -> Option<CarvedTile> {
    let (surface, tile) = (&mesh.surface, mesh.surface.tile(tile_id));
    let square = tile.coord.square();
    let footprints: Vec<_> = bodies.iter().map(|body| (body.footprints(mesh), body.area)).collect();
    let mut jobs = plan(mesh, square, &footprints);
    let mut hot = Vec::new();
    for (&polygon, job) in &jobs {
        job.heat(surface.edges(polygon), &mut hot);
    }
    hot.retain(|&pixel| square.contains(pixel));
    // Those of other tiles were needed only for the pixels that they heat on the border.
    jobs.retain(|polygon, _| polygon.tile == tile_id);

    let mut pending: Vec<PolygonId> = jobs.keys().copied().collect();
    for &pixel in hot.iter().filter(|&&pixel| !square.widened(-1).contains(pixel)) {
        tile.for_polygons_meeting(Rect::around([pixel]), |index, _| {
            pending.extend(Some(PolygonId { tile: tile_id, index }).filter(|&polygon| surface.holds(polygon, pixel)));
        });
    }
    if pending.is_empty() {
        return None;
    }
    // The next tile does not know of this one's vertices, so those on the border must not split an edge there.
    let vertices = tile.edges().iter().map(|edge| square.min + edge.start());
    hot.extend(vertices.filter(|&vertex| square.widened(-1).contains(vertex)));
    let pixels = Pixels::new(hot);

    let mut parts = BTreeMap::new();
    while let Some(polygon) = pending.pop() {
        parts.entry(polygon.index).or_insert_with(|| {
            let ring = round_ring(surface, polygon, &pixels, &mut pending);
            let edges: Vec<[Xy; 2]> = surface.edges(polygon).map(|edge| [edge.from, edge.to]).collect();
            let pieces =
                jobs.remove(&polygon).unwrap_or_default().pieces(&edges, &ring, &pixels).unwrap_or_else(|reason| {
                    let place = mesh.scale.point(edges[0][0].real(), surface.height(polygon, edges[0][0].real()));
                    log::error!("the ground near {place} cannot be cut to shape, and is shut whole: {reason}");
                    Vec::new()
                });
            (ring, pieces)
        });
    }
    Some(weld::weld(tile, &parts))
}

/// What is to be cut into each polygon that meets a tile's square, those of the next tiles included.
fn plan<'a>(mesh: &Mesh, square: Rect, bodies: &'a [(Arc<[Footprint]>, Option<Area>)]) -> BTreeMap<PolygonId, Job<'a>> {
    let surface = &mesh.surface;
    let rect_of = |polygon| Rect::around(surface.edges(polygon).map(|edge| edge.from));
    let mut jobs: BTreeMap<PolygonId, Job<'a>> = BTreeMap::new();
    let mut obstacles = Vec::new();
    for &(ref footprints, area) in bodies {
        for footprint in footprints.iter().filter(|footprint| footprint.rect.meets(square.widened(influence(mesh)))) {
            obstacles.extend(area.is_none().then_some(footprint));
            for tile_id in surface.tiles_meeting(square.widened(1)) {
                let from = &footprint.polygons[footprint.polygons.partition_point(|polygon| polygon.tile < tile_id)..];
                for &polygon in from.iter().take_while(|polygon| polygon.tile == tile_id) {
                    jobs.entry(polygon).or_default().footprints.push((footprint, area));
                }
            }
        }
    }
    for gap in pinches::find(surface, square, &obstacles, mesh.widest_pinch) {
        for polygon in gap.polygons {
            jobs.entry(polygon).or_default().strokes.push((Stroke::whole(gap.ends), gap.width));
        }
    }
    jobs.retain(|&polygon, job| {
        let is_near = rect_of(polygon).meets(square);
        if is_near {
            job.add_outlines(rect_of(polygon).intersection(square).widened(1));
        }
        is_near
    });
    jobs
}

/// Leads a polygon's edges through the hot pixels, and adds to `bent` the neighbours whose edges that changes.
fn round_ring(surface: &Surface, polygon: PolygonId, pixels: &Pixels, bent: &mut Vec<PolygonId>) -> Vec<Fragment> {
    let mut ring = Vec::new();
    for edge in surface.edges(polygon) {
        let stroke = Stroke::whole([edge.from, edge.to]);
        let mut points = pixels.on(stroke, stroke.rect());
        points.insert(0, edge.from);
        points.push(edge.to);
        points.dedup();
        if points.len() > 2 && !edge.edge.leaves_tile() {
            bent.extend(surface.across(&edge));
        }
        ring.extend(points.windows(2).map(|pair| Fragment { ends: [pair[0], pair[1]], edge: edge.edge }));
    }
    ring
}
