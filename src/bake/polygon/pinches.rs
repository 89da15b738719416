//! Finds the pinches, or narrowest passages, so that each can become an edge that carries its width. Recast has no such
//! stage: it erodes the ground for one radius (`rcErodeWalkableArea`).
//!
//! A pinch runs from a reflex corner to its *foot*, the nearest point of another wall, and the disc with the pinch as
//! its diameter contains no wall. That is the empty-disc test of a Gabriel graph (Gabriel and Sokal, 1969). Pinches are
//! the only places where a growing walker is cut off.
//!
//! The search runs on a draft of the whole surface, so a pinch may cross seams and tile borders. It leaves a segment in
//! every region on its way.

use std::ops::ControlFlow;

use rayon::prelude::*;

use super::cuts::{Cuts, EdgeSplit, PinchSegment};
use super::poly_mesh::{Across, PolyMesh};
use crate::bake::config::Config;
use crate::bake::contour::Boundary;
use crate::bake::region_id::RegionId;
use crate::geometry::{CELL, Capsule, Rect, Vector, Width, Xy, cross, is_on_segment, segments_cross};
use crate::mesh::{EdgeFilter, Flood, PlacedEdge, PolygonGraph, PolygonId, Surface, TileCoord, TileId};

/// A foot within this many lattice units of an end of its wall snaps to that end.
const SNAP: f64 = 3.0;

enum Cut {
    Split(EdgeSplit),
    Pinch(PinchSegment),
}

/// Returns the cuts of each draft, which are complete only for the `targets`. `surface` is built from the drafts.
pub(super) fn find_cuts(surface: &Surface, drafts: &[PolyMesh], targets: &[TileCoord], config: &Config) -> Vec<Cuts> {
    let is_target = |tile: TileCoord| targets.binary_search(&tile).is_ok();
    let may_matter = |corner: Xy| {
        TileCoord::meeting(Rect::around([corner]).widened(i32::from(config.widest_pinch) + CELL)).any(is_target)
    };
    let by_tile = drafts.par_iter().map_init(Flood::default, |flood, draft| {
        let (mut finder, is_needed) =
            (DraftPinchFinder { surface, drafts, config, flood, found: Vec::new() }, is_target(draft.coord));
        let walls =
            surface.polygons_in(draft.coord).flat_map(|id| surface.edges(id)).filter(|edge| edge.edge.is_wall());
        walls.filter(|wall| is_needed || may_matter(wall.from)).for_each(|wall| finder.search_from(&wall));
        finder.found
    });
    let mut cuts: Vec<Cuts> = drafts.iter().map(|_| Cuts::default()).collect();
    for (tile_id, cut) in by_tile.collect::<Vec<_>>().into_iter().flatten() {
        let cuts = &mut cuts[draft_index(drafts, tile_id)];
        match cut {
            Cut::Split(split) => cuts.splits.push(split),
            Cut::Pinch(pinch) => cuts.pinches.push(pinch),
        }
    }
    for tile in &mut cuts {
        tile.splits.sort_unstable();
        tile.pinches.sort_unstable();
        tile.pinches.dedup();
    }
    cuts
}

fn draft_index(drafts: &[PolyMesh], tile_id: TileId) -> usize {
    drafts.partition_point(|draft| draft.coord.id() < tile_id)
}

struct DraftPinchFinder<'a> {
    surface: &'a Surface,
    drafts: &'a [PolyMesh],
    config: &'a Config,
    flood: &'a mut Flood,
    /// Each cut, with its tile.
    found: Vec<(TileId, Cut)>,
}

impl DraftPinchFinder<'_> {
    /// Finds the pinches of the corner where `wall` starts.
    fn search_from(&mut self, wall: &PlacedEdge) {
        let corner = wall.from;
        let Some(before) =
            self.surface.wall_ending_at(wall.polygon, corner).filter(|before| cross(before.from, corner, wall.to) < 0)
        else {
            return;
        };
        let centre = corner.real();
        let mut feet = Vec::new();
        self.flood.for_walls(
            self.surface,
            wall.polygon,
            &Capsule::disc(centre, self.config.widest_pinch.into()),
            0,
            |other| {
                let foot = centre.nearest_on(other.from.real(), other.to.real());
                let leads_away = |end: Xy| (foot - centre).dot((end - corner).real()) <= 1e-3;
                // A foot at the end of a wall is skipped, since it is found again as the start of the next wall.
                if foot != centre && foot != other.to.real() && leads_away(before.from) && leads_away(wall.to) {
                    feet.push((*other, foot));
                }
            },
        );
        for (other, foot) in feet {
            if self.is_pinch(wall.polygon, centre, &other, foot) {
                self.add_pinch(corner, &other, foot);
            }
        }
    }

    /// Whether the disc between a corner and a foot contains no wall and reaches `other`. Leaves the disc's polygons in
    /// the flood.
    fn is_pinch(&mut self, start: PolygonId, corner: Vector, other: &PlacedEdge, foot: Vector) -> bool {
        let (centre, radius) = ((corner + foot) * 0.5, (foot - corner).length() / 2.0);
        let inner = (radius - 0.01).max(0.0) * (radius - 0.01);
        let intruder =
            self.flood.run(self.surface, start, &Capsule::disc(centre, radius + 1.0), EdgeFilter::POINT, |edge| {
                let intrudes = centre.is_near(edge.from.real(), edge.to.real(), inner);
                if intrudes { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        intruder.is_continue() && self.flood.reached(other.polygon)
    }

    /// Records a pinch, split at each seam and tile border that it crosses. The flood must hold the polygons of the
    /// pinch's disc.
    fn add_pinch(&mut self, corner: Xy, other: &PlacedEdge, foot: Vector) {
        let surface = self.surface;
        let width = Width::of_pinch((foot - corner.real()).length());
        let end = [other.from, other.to].into_iter().find(|end| (end.real() - foot).length() < SNAP);
        let foot = end.unwrap_or_else(|| self.split(other, foot));

        // The ends are sorted, so that a pinch found from both of its ends is cut at the same places.
        let pinch @ [first, last] = [corner.min(foot), corner.max(foot)];
        let mut places = vec![first, last];
        let polygons = self.flood.polygons().to_vec();
        let drafts = self.drafts;
        let with_draft = |&polygon: &PolygonId| {
            let draft = &drafts[draft_index(drafts, polygon.tile)];
            surface.edges(polygon).map(move |edge| (draft, edge))
        };
        for (draft, edge) in polygons.iter().flat_map(with_draft) {
            if !matches!(draft.edges[self.index_of(&edge)].across, Across::Contour(Boundary::Portal { .. })) {
                continue;
            }
            let portal @ [a, b] = [edge.from.min(edge.to), edge.from.max(edge.to)];
            if segments_cross(pinch, portal) {
                let (near, far) = (cross(first, last, a) as f64, cross(first, last, b) as f64);
                places.push(self.split(&edge, a.real() + (b - a).real() * (near / (near - far))));
            } else {
                places.extend(portal.into_iter().filter(|&end| is_on_segment(end, first, last)));
            }
        }
        places.sort_unstable_by_key(|&place| ((place - first).dot(last - first), place));
        places.dedup();

        let region_of = |id: &PolygonId| (id.tile, RegionId(surface.provenance(*id).region.into()));
        let mut regions: Vec<(TileId, RegionId)> = polygons.iter().map(region_of).collect();
        regions.sort_unstable();
        regions.dedup();
        for (tile_id, region) in regions {
            let coord = surface.tile(tile_id).coord;
            for pair in places.windows(2).filter(|pair| pair.iter().all(|&place| coord.square().contains(place))) {
                let ends = [pair[0] - coord.origin(), pair[1] - coord.origin()];
                self.found.push((tile_id, Cut::Pinch(PinchSegment { width, ends, region })));
            }
        }
    }

    fn index_of(&self, edge: &PlacedEdge) -> usize {
        self.surface.polygon(edge.polygon).1.edges().start + usize::from(edge.number)
    }

    /// Adds a vertex to an edge close to `near`, and returns the vertex's place.
    fn split(&mut self, edge: &PlacedEdge, near: Vector) -> Xy {
        let place = self.surface.split_point(edge, near);
        let (tile_id, along) = (edge.polygon.tile, (place - edge.from).dot(edge.to - edge.from));
        let local = place - self.surface.tile(tile_id).coord.origin();
        self.found.push((tile_id, Cut::Split(EdgeSplit { edge: self.index_of(edge), along, place: local })));
        place
    }
}
