//! Finds the narrow passages, so that each can become an edge that carries its width.
//!
//! A pinch runs from a jutting corner to the nearest point of another wall, and the disc that has it for a diameter
//! holds no wall. These are the only places where a growing walker is cut off. Pinches are found on a draft of the
//! whole surface, so they cross seams and tile borders, and leave a piece in every sheet on their way.

use std::ops::ControlFlow;

use rayon::prelude::*;

use super::outline::Boundary;
use super::polygons::{Across, Patch};
use super::rules::Rules;
use crate::geometry::{CELL, Capsule, Rect, Vector, Width, Xy, cross, is_on_segment, segments_cross};
use crate::mesh::{EdgeFilter, Flood, PlacedEdge, PolygonGraph, PolygonId, Surface, TileCoord, TileId};

/// A foot this near to the end of its wall, in lattice units, goes to that end.
const SNAP: f64 = 3.0;

/// The changes to one tile of the draft. Places are from its origin.
#[derive(Default)]
pub(super) struct Cuts {
    /// New vertices, in order along each edge.
    pub splits: Vec<Split>,
    /// The narrowest first.
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Split {
    /// Its index in the draft.
    edge: usize,
    along: i64,
    place: Xy,
}

/// A stretch of a pinch, which belongs to a sheet if both of its ends are vertices of that sheet.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Piece {
    pub width: Width,
    pub ends: [Xy; 2],
    pub sheet: u32,
}

impl Cuts {
    pub fn splits_of(&self, edge: usize) -> impl Iterator<Item = Xy> {
        let from = &self.splits[self.splits.partition_point(|split| split.edge < edge)..];
        from.iter().take_while(move |split| split.edge == edge).map(|split| split.place)
    }
}

enum Cut {
    Split(Split),
    Piece(Piece),
}

/// The cuts of each draft, which are complete only for the `targets`. `surface` is that of the drafts.
pub(super) fn find(surface: &Surface, drafts: &[Patch], targets: &[TileCoord], rules: &Rules) -> Vec<Cuts> {
    let is_target = |tile: TileCoord| targets.binary_search(&tile).is_ok();
    let may_matter = |corner: Xy| {
        TileCoord::meeting(Rect::around([corner]).widened(i32::from(rules.widest_pinch) + CELL)).any(is_target)
    };
    let by_tile = drafts.par_iter().map_init(Flood::default, |flood, draft| {
        let (mut finder, is_needed) =
            (Finder { surface, drafts, rules, flood, found: Vec::new() }, is_target(draft.coord));
        let walls =
            surface.polygons_in(draft.coord).flat_map(|id| surface.edges(id)).filter(|edge| edge.edge.is_wall());
        walls.filter(|wall| is_needed || may_matter(wall.from)).for_each(|wall| finder.search_from(&wall));
        finder.found
    });
    let mut cuts: Vec<Cuts> = drafts.iter().map(|_| Cuts::default()).collect();
    for (tile_id, cut) in by_tile.collect::<Vec<_>>().into_iter().flatten() {
        let cuts = &mut cuts[number_of(drafts, tile_id)];
        match cut {
            Cut::Split(split) => cuts.splits.push(split),
            Cut::Piece(piece) => cuts.pieces.push(piece),
        }
    }
    for tile in &mut cuts {
        tile.splits.sort_unstable();
        tile.pieces.sort_unstable();
        tile.pieces.dedup();
    }
    cuts
}

fn number_of(drafts: &[Patch], tile_id: TileId) -> usize {
    drafts.partition_point(|draft| draft.coord.id() < tile_id)
}

struct Finder<'a> {
    surface: &'a Surface,
    drafts: &'a [Patch],
    rules: &'a Rules,
    flood: &'a mut Flood,
    /// Each cut with the slot of its tile.
    found: Vec<(TileId, Cut)>,
}

impl Finder<'_> {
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
            &Capsule::disc(centre, self.rules.widest_pinch.into()),
            0,
            |other| {
                let foot = centre.nearest_on(other.from.real(), other.to.real());
                let leads_away = |end: Xy| (foot - centre).dot((end - corner).real()) <= 1e-3;
                // The far end of a wall is the start of the next, and is found as that.
                if foot != centre && foot != other.to.real() && leads_away(before.from) && leads_away(wall.to) {
                    feet.push((*other, foot));
                }
            },
        );
        for (other, foot) in feet {
            if self.is_bottleneck(wall.polygon, centre, &other, foot) {
                self.add_pinch(corner, &other, foot);
            }
        }
    }

    /// Whether the disc between a corner and a foot is all open ground. It leaves the disc's polygons in the flood.
    fn is_bottleneck(&mut self, start: PolygonId, corner: Vector, other: &PlacedEdge, foot: Vector) -> bool {
        let (centre, radius) = ((corner + foot) * 0.5, (foot - corner).length() / 2.0);
        let inner = (radius - 0.01) * (radius - 0.01);
        let intruder =
            self.flood.run(self.surface, start, &Capsule::disc(centre, radius + 1.0), EdgeFilter::POINT, |edge| {
                let intrudes = centre.is_near(edge.from.real(), edge.to.real(), inner);
                if intrudes { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        intruder.is_continue() && self.flood.reached(other.polygon)
    }

    fn add_pinch(&mut self, corner: Xy, other: &PlacedEdge, foot: Vector) {
        let surface = self.surface;
        let width = Width::of_pinch((foot - corner.real()).length());
        let end = [other.from, other.to].into_iter().find(|end| (end.real() - foot).length() < SNAP);
        let foot = end.unwrap_or_else(|| self.split(other, foot));

        // In one order, so that a pinch found from both of its ends is cut at the same places.
        let pinch @ [first, last] = [corner.min(foot), corner.max(foot)];
        let mut places = vec![first, last];
        let polygons = self.flood.polygons().to_vec();
        let drafts = self.drafts;
        let with_draft = |&polygon: &PolygonId| {
            let draft = &drafts[number_of(drafts, polygon.tile)];
            surface.edges(polygon).map(move |edge| (draft, edge))
        };
        for (draft, edge) in polygons.iter().flat_map(with_draft) {
            if !matches!(draft.edges[self.index_of(&edge)].across, Across::Outline(Boundary::Portal { .. })) {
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

        let sheet_of = |id: &PolygonId| (id.tile, u32::from(surface.provenance(*id).region));
        let mut sheets: Vec<(TileId, u32)> = polygons.iter().map(sheet_of).collect();
        sheets.sort_unstable();
        sheets.dedup();
        for (tile_id, sheet) in sheets {
            let coord = surface.tile(tile_id).coord;
            for pair in places.windows(2).filter(|pair| pair.iter().all(|&place| coord.square().contains(place))) {
                let ends = [pair[0] - coord.origin(), pair[1] - coord.origin()];
                self.found.push((tile_id, Cut::Piece(Piece { width, ends, sheet })));
            }
        }
    }

    fn index_of(&self, edge: &PlacedEdge) -> usize {
        self.surface.polygon(edge.polygon).1.edges().start + usize::from(edge.number)
    }

    /// Gives an edge a vertex at about `near`, and returns it.
    fn split(&mut self, edge: &PlacedEdge, near: Vector) -> Xy {
        let place = self.surface.split_point(edge, near);
        let (tile_id, along) = (edge.polygon.tile, (place - edge.from).dot(edge.to - edge.from));
        let local = place - self.surface.tile(tile_id).coord.origin();
        self.found.push((tile_id, Cut::Split(Split { edge: self.index_of(edge), along, place: local })));
        place
    }
}
