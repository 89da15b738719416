//! Cuts obstacles and volumes into a copy of a baked tile.
//!
//! Each baked polygon is cut up by itself, so its pieces keep its heights and its place in the forest of territories.
//! A tile is carved from the baked mesh and the bodies near it alone: whatever happens on a border follows from what
//! the tiles on both sides can see, so they agree without waiting for each other.

mod gaps;
mod job;
mod pixels;
mod weld;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::job::{Fragment, Job};
use self::pixels::{Pixels, Stroke};
pub(super) use self::weld::CarvedTile;
use super::body::{Blot, Body};
use crate::geometry::{Rect, Xy};
use crate::mesh::{PolygonId, Surface, Terrain};
use crate::{Area, Mesh};

/// How far from its outline a body may change the mesh, in lattice units.
#[inline]
pub(super) fn influence(mesh: &Mesh) -> i32 {
    i32::from(mesh.widest_pinch) + 8
}

/// None when the bodies leave the tile as it is. They are in the order of their ids.
pub(super) fn carve(mesh: &Mesh, slot: u32, bodies: &[Arc<Body>]) -> Option<CarvedTile> {
    let (surface, tile) = (&mesh.surface, mesh.surface.tile(slot));
    let square = tile.coord.square();
    let blots: Vec<_> = bodies.iter().map(|body| (body.blots(mesh), body.area)).collect();
    let mut jobs = plan(mesh, square, &blots);
    let mut hot = Vec::new();
    for (&polygon, job) in &jobs {
        job.heat(surface.edges(polygon), &mut hot);
    }
    hot.retain(|&pixel| square.contains(pixel));
    // Those of other tiles were needed only for the pixels that they heat on the border.
    jobs.retain(|polygon, _| polygon.tile == slot);

    let mut pending: Vec<PolygonId> = jobs.keys().copied().collect();
    for &pixel in hot.iter().filter(|&&pixel| !square.widened(-1).contains(pixel)) {
        tile.for_polygons_meeting(Rect::around([pixel]), |index, _| {
            pending.extend(Some(PolygonId { tile: slot, index }).filter(|&polygon| surface.holds(polygon, pixel)));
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
fn plan<'a>(mesh: &Mesh, square: Rect, bodies: &'a [(Arc<[Blot]>, Option<Area>)]) -> BTreeMap<PolygonId, Job<'a>> {
    let surface = &mesh.surface;
    let rect_of = |polygon| Rect::around(surface.edges(polygon).map(|edge| edge.from));
    let mut jobs: BTreeMap<PolygonId, Job<'a>> = BTreeMap::new();
    let mut obstacles = Vec::new();
    for &(ref blots, area) in bodies {
        for blot in blots.iter().filter(|blot| blot.rect.meets(square.widened(influence(mesh)))) {
            obstacles.extend(area.is_none().then_some(blot));
            for slot in surface.tiles_meeting(square.widened(1)) {
                let from = &blot.polygons[blot.polygons.partition_point(|polygon| polygon.tile < slot)..];
                for &polygon in from.iter().take_while(|polygon| polygon.tile == slot) {
                    jobs.entry(polygon).or_default().blots.push((blot, area));
                }
            }
        }
    }
    for gap in gaps::find(surface, square, &obstacles, mesh.widest_pinch) {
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
