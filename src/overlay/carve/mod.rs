//! Cuts obstacles and volumes into a copy of a baked tile: finds the pinches that obstacles make, puts all crossings on
//! the lattice by snap rounding, partitions each polygon into convex pieces, and welds the pieces into a tile.
//!
//! A walker who avoids some areas gets a copy with the gaps beside those areas cut in too, as further pinches.
//!
//! Each baked polygon is cut separately, so its pieces keep its detail mesh and its connected component. A carved tile
//! depends only on the baked mesh and the shapes nearby. The tiles on both sides of a border compute that border from
//! the same data, so they agree although each is carved independently.

mod borders;
mod footprints;
mod gaps;
mod grid;
mod pinches;
mod polygon_cut;
mod snap_rounding;
mod weld;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::footprints::Footprints;
use self::pinches::Pinch;
use self::polygon_cut::{CutKind, CutPolygon, Fragment, PolygonCut};
use self::snap_rounding::{HotPixels, Segment};
pub(crate) use self::weld::CarvedTile;
use super::placed_shape::{PlacedShape, ShapeKind};
use crate::geometry::{Rect, Xy};
use crate::mesh::{Mesh, PolygonGraph, PolygonId, Surface, TileId};

/// How far from its outline a shape may change the mesh, in lattice units.
#[inline]
pub(crate) fn influence(mesh: &Mesh) -> i32 {
    // Twice the longest gap, which is a little more than the widest pinch.
    i32::from(mesh.widest_pinch) * 65 / 64 + 16
}

/// Returns `None` when the shapes leave the tile as it is. `shapes` must be sorted by id.
pub(crate) fn carve(mesh: &Mesh, tile_id: TileId, shapes: &[Arc<PlacedShape>]) -> Option<CarvedTile> {
    with_footprints(mesh, tile_id, shapes, |footprints| cut_tile(mesh, tile_id, footprints, Vec::new()))
}

/// Like [`carve`], and cuts in the gaps beside the `avoided` areas too. Returns `None` when no gap touches the tile.
pub(crate) fn carve_with_gaps(
    mesh: &Mesh,
    tile_id: TileId,
    shapes: &[Arc<PlacedShape>],
    avoided: u32,
) -> Option<CarvedTile> {
    with_footprints(mesh, tile_id, shapes, |footprints| {
        let gaps = gaps::find(&mesh.surface, tile_id.coord().square(), footprints, mesh.widest_pinch, avoided);
        if gaps.is_empty() { None } else { cut_tile(mesh, tile_id, footprints, gaps) }
    })
}

fn with_footprints<T>(
    mesh: &Mesh,
    tile_id: TileId,
    shapes: &[Arc<PlacedShape>],
    work: impl FnOnce(&Footprints) -> T,
) -> T {
    let footprints: Vec<_> = shapes.iter().map(|shape| (shape.footprints(mesh), shape.kind)).collect();
    work(&Footprints::new(tile_id.coord().square().widened(influence(mesh)), &footprints))
}

fn cut_tile(mesh: &Mesh, tile_id: TileId, footprints: &Footprints, gaps: Vec<Pinch>) -> Option<CarvedTile> {
    let (surface, tile) = (&mesh.surface, mesh.surface.tile(tile_id));
    let square = tile.coord.square();
    let mut cuts = collect_cuts(mesh, square, footprints, gaps);
    let mut hot = Vec::new();
    for (&polygon, cut) in &cuts {
        cut.add_hot_pixels(surface.edges(polygon), &mut hot);
    }
    hot.retain(|&pixel| square.contains(pixel));
    // The polygons of other tiles were needed only for their hot pixels on the border.
    cuts.retain(|polygon, _| polygon.tile == tile_id);

    let mut pending: Vec<PolygonId> = cuts.keys().copied().collect();
    for &pixel in hot.iter().filter(|&&pixel| !square.widened(-1).contains(pixel)) {
        tile.for_polygons_meeting(Rect::around([pixel]), |index, _| {
            pending.extend(Some(PolygonId { tile: tile_id, index }).filter(|&polygon| surface.holds(polygon, pixel)));
        });
    }
    if pending.is_empty() {
        return None;
    }
    // The neighbouring tile does not know this tile's vertices, so those on the border must not become hot pixels.
    let vertices = tile.edges().iter().map(|edge| square.min + edge.start());
    hot.extend(vertices.filter(|&vertex| square.widened(-1).contains(vertex)));
    let pixels = HotPixels::new(hot);

    let mut cut_polygons = BTreeMap::new();
    while let Some(polygon) = pending.pop() {
        cut_polygons.entry(polygon.index).or_insert_with(|| {
            let ring = snap_ring(surface, polygon, &pixels, &mut pending);
            let edges: Vec<[Xy; 2]> = surface.edges(polygon).map(|edge| [edge.from, edge.to]).collect();
            let pieces =
                cuts.remove(&polygon).unwrap_or_default().pieces(&edges, &ring, &pixels).unwrap_or_else(|reason| {
                    let place = mesh.scale.point(edges[0][0].real(), surface.height(polygon, edges[0][0].real()));
                    log::error!("the ground near {place} cannot be cut to shape, and is shut whole: {reason}");
                    Vec::new()
                });
            CutPolygon { ring, pieces }
        });
    }
    Some(weld::weld(tile, &cut_polygons))
}

/// What is to be cut into each polygon that meets a tile's square, including the polygons of neighbouring tiles.
fn collect_cuts<'a>(
    mesh: &Mesh,
    square: Rect,
    footprints: &Footprints<'a>,
    gaps: Vec<Pinch>,
) -> BTreeMap<PolygonId, PolygonCut<'a>> {
    let surface = &mesh.surface;
    let rect_of = |polygon| Rect::around(surface.edges(polygon).map(|edge| edge.from));
    let mut cuts: BTreeMap<PolygonId, PolygonCut<'a>> = BTreeMap::new();
    let mut obstacles = Vec::new();
    for &(footprint, kind) in &footprints.all {
        obstacles.extend((kind == ShapeKind::Obstacle).then_some(footprint));
        for tile_id in surface.tiles_meeting(square.widened(1)) {
            let from = &footprint.polygons[footprint.polygons.partition_point(|polygon| polygon.tile < tile_id)..];
            for &polygon in from.iter().take_while(|polygon| polygon.tile == tile_id) {
                cuts.entry(polygon).or_default().footprints.push((footprint, kind));
            }
        }
    }
    for pinch in pinches::find(surface, square, &obstacles, mesh.widest_pinch).into_iter().chain(gaps) {
        for polygon in pinch.polygons {
            cuts.entry(polygon).or_default().segments.push((Segment::whole(pinch.ends), CutKind::Pinch(pinch.width)));
        }
    }
    cuts.retain(|&polygon, cut| {
        let is_near = rect_of(polygon).meets(square);
        if is_near {
            cut.add_outlines(rect_of(polygon).intersection(square).widened(1));
        }
        is_near
    });
    cuts
}

/// Routes a polygon's edges through the hot pixels. Adds to `changed` each neighbour whose shared edge is split.
fn snap_ring(surface: &Surface, polygon: PolygonId, pixels: &HotPixels, changed: &mut Vec<PolygonId>) -> Vec<Fragment> {
    let mut ring = Vec::new();
    for edge in surface.edges(polygon) {
        let segment = Segment::whole([edge.from, edge.to]);
        let mut points = pixels.on(segment, segment.rect());
        points.insert(0, edge.from);
        points.push(edge.to);
        points.dedup();
        if points.len() > 2 && !edge.edge.leaves_tile() {
            changed.extend(surface.across(&edge));
        }
        ring.extend(points.windows(2).map(|pair| Fragment { ends: [pair[0], pair[1]], edge: edge.edge }));
    }
    ring
}
