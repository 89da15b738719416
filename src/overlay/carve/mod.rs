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

use self::footprints::Footprints;
use self::pinches::Pinch;
use self::polygon_cut::{CutKind, CutPolygon, Fragment, PolygonCut};
use self::snap_rounding::{HotPixels, Segment};
pub(crate) use self::weld::CarvedTile;
use super::placed_shape::{PlacedShape, ShapeKind};
use crate::geometry::{Rect, Xy, is_on_segment};
use crate::mesh::{Mesh, PolygonGraph, PolygonId, Surface, TileId};

/// How far from its outline a shape may change the mesh, in lattice units.
#[inline]
pub(crate) fn influence(mesh: &Mesh) -> i32 {
    // Twice the longest gap, which is a little more than the widest pinch.
    i32::from(mesh.widest_pinch) * 65 / 64 + 16
}

/// Cuts in `shapes`, which must be sorted by id, and the gaps beside the `avoided` areas. Returns `None` when the shapes
/// leave the tile as it is, or when areas are avoided and no gap touches the tile.
pub(crate) fn carve(mesh: &Mesh, tile_id: TileId, shapes: &[&PlacedShape], avoided: u32) -> Option<CarvedTile> {
    let square = tile_id.coord().square();
    let footprints: Vec<_> = shapes.iter().map(|shape| (shape.footprints(mesh), shape.kind)).collect();
    let footprints = &Footprints::new(square.widened(influence(mesh)), &footprints);
    if avoided == 0 {
        return cut_tile(mesh, tile_id, footprints, Vec::new());
    }
    let gaps = gaps::find(&mesh.surface, square, footprints, mesh.widest_pinch, avoided);
    if gaps.is_empty() { None } else { cut_tile(mesh, tile_id, footprints, gaps) }
}

fn cut_tile(mesh: &Mesh, tile_id: TileId, footprints: &Footprints, gaps: Vec<Pinch>) -> Option<CarvedTile> {
    let (surface, tile) = (&mesh.surface, mesh.surface.tile(tile_id));
    let square = tile.coord.square();
    let mut cuts = collect_cuts(mesh, square, footprints, gaps);
    let mut hot = Vec::new();
    for (&polygon, cut) in &cuts {
        cut.add_hot_pixels(&ring_of(surface, polygon), &mut hot);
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
            let (corners, cut) = (ring_of(surface, polygon), cuts.remove(&polygon).unwrap_or_default());
            let pieces = cut.pieces(polygon, &corners, &ring, &pixels, footprints).unwrap_or_else(|reason| {
                let place = mesh.scale.point(corners[0].real(), surface.height(polygon, corners[0].real()));
                log::error!("the ground near {place} cannot be cut to shape, and is shut whole: {reason}");
                Vec::new()
            });
            CutPolygon { ring, pieces }
        });
    }
    Some(weld::weld(tile, &cut_polygons))
}

fn ring_of(surface: &Surface, polygon: PolygonId) -> Vec<Xy> {
    surface.edges(polygon).map(|edge| edge.from).collect()
}

/// What is to be cut into each polygon that meets a tile's square, including the polygons of neighbouring tiles.
fn collect_cuts(
    mesh: &Mesh,
    square: Rect,
    footprints: &Footprints,
    gaps: Vec<Pinch>,
) -> BTreeMap<PolygonId, PolygonCut> {
    let surface = &mesh.surface;
    let within_square = |polygon| {
        let rect = Rect::around(surface.edges(polygon).map(|edge| edge.from));
        rect.meets(square).then(|| rect.intersection(square))
    };
    let interior = square.widened(-influence(mesh));
    let tile_ids: Vec<TileId> = surface.tiles_meeting(square.widened(1)).collect();
    let (mut cuts, mut obstacles) = (BTreeMap::<PolygonId, PolygonCut>::new(), Vec::new());
    for (index, &(footprint, kind)) in footprints.all.iter().enumerate() {
        let mut is_exposed = interior.intersection(footprint.rect) != footprint.rect;
        for &tile_id in &tile_ids {
            let from = &footprint.polygons[footprint.polygons.partition_point(|polygon| polygon.tile < tile_id)..];
            for &polygon in from.iter().take_while(|polygon| polygon.tile == tile_id) {
                if let Some(rect) = within_square(polygon) {
                    is_exposed |= cuts.entry(polygon).or_default().add_outline(polygon, rect, footprints, index);
                }
            }
        }
        // An obstacle that others hide all round makes no pinch. Near a border it is kept, as the next tile keeps it.
        obstacles.extend((kind == ShapeKind::Obstacle && is_exposed).then_some(footprint));
    }
    for pinch in pinches::find(surface, square, footprints, &obstacles, mesh.widest_pinch).into_iter().chain(gaps) {
        for polygon in pinch.polygons.into_iter().filter(|&polygon| within_square(polygon).is_some()) {
            cuts.entry(polygon).or_default().segments.push((Segment::whole(pinch.ends), CutKind::Pinch(pinch.width)));
        }
    }
    cuts
}

/// Routes a polygon's edges through the hot pixels. Adds to `changed` each neighbour whose shared edge is split.
fn snap_ring(surface: &Surface, polygon: PolygonId, pixels: &HotPixels, changed: &mut Vec<PolygonId>) -> Vec<Fragment> {
    let (mut ring, mut points) = (Vec::new(), Vec::new());
    for edge in surface.edges(polygon) {
        let segment = Segment::whole([edge.from, edge.to]);
        pixels.route(segment, segment.rect(), &mut points);
        points.insert(0, edge.from);
        points.push(edge.to);
        points.dedup();
        if points.len() > 2 && !edge.edge.leaves_tile() {
            let across = surface.across(&edge);
            changed.extend(across);
            // Vertices on the tile's border are no hot pixels, but an edge that is rounded onto the border must stop at
            // them, or a sliver that has collapsed there would not run back the way it came.
            for vertex in across.into_iter().chain([polygon]).flat_map(|it| surface.edges(it)).map(|it| it.from) {
                let holds = |pair: &[Xy]| !pair.contains(&vertex) && is_on_segment(vertex, pair[0], pair[1]);
                if let Some(index) = points.windows(2).position(holds) {
                    points.insert(index + 1, vertex);
                }
            }
        }
        ring.extend(points.windows(2).map(|pair| Fragment { ends: [pair[0], pair[1]], edge: edge.edge }));
    }
    ring
}
