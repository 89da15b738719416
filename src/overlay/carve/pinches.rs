//! The pinches that obstacles make: between an obstacle and a wall, and between two obstacles.
//!
//! Both sides of such a gap are convex, so its pinch joins their closest pair of points. Pinches are found from the
//! baked walls and the obstacles' own outlines, so the tiles on both sides of a border find the same pinches.

use std::ops::ControlFlow;

use super::footprints::Footprints;
use super::grid::RectGrid;
use super::snap_rounding::nearest_pixel;
use crate::geometry::{Capsule, Rect, Vector, Width, Xy, are_apart, cross, lies_inside, sides};
use crate::mesh::{EdgeFilter, Flood, PolygonGraph, PolygonId, Surface};
use crate::overlay::placed_shape::Footprint;

/// Snap rounding may bring the two sides of a gap this many lattice units nearer.
const ROUNDING: f64 = 1.5;

pub(crate) struct Pinch {
    pub ends: [Xy; 2],
    pub width: Width,
    /// The baked polygons that the pinch may cross.
    pub polygons: Vec<PolygonId>,
}

/// The closest pair of points of two convex rings, and the pixels that contain the points.
#[derive(Clone, Copy)]
struct ClosestPair {
    places: [Vector; 2],
    pixels: [Xy; 2],
}

impl ClosestPair {
    /// Returns `None` when the rings touch, or lie `widest` apart or more.
    fn between(a: &[Xy], b: &[Xy], widest: f64) -> Option<Self> {
        if !are_apart(a, b) {
            return None;
        }
        let mut best = (widest * widest, None);
        for (corners, ring, is_swapped) in [(a, b, false), (b, a, true)] {
            for side @ [from, to] in sides(ring) {
                // A ring's nearest point lies on a side that faces the other ring.
                for &corner in corners.iter().filter(|&&corner| cross(from, to, corner) <= 0) {
                    let distance = corner.real().distance_squared_to(from.real(), to.real());
                    if distance < best.0 {
                        best = (distance, Some((corner, side, is_swapped)));
                    }
                }
            }
        }
        let (corner, side @ [from, to], is_swapped) = best.1?;
        let mut pair = Self {
            places: [corner.real(), corner.real().nearest_on(from.real(), to.real())],
            pixels: [corner, nearest_pixel(side, corner)],
        };
        if is_swapped {
            pair.places.reverse();
            pair.pixels.reverse();
        }
        Some(pair)
    }
}

struct Finder<'a> {
    surface: &'a Surface,
    footprints: &'a Footprints<'a>,
    square: Rect,
    flood: Flood,
    pinches: Vec<Pinch>,
}

/// The pinches narrower than `widest` that touch a tile's `square`, and that end at one of the `obstacles`. Those are
/// among the `footprints`, oldest first.
pub(super) fn find(
    surface: &Surface,
    square: Rect,
    footprints: &Footprints,
    obstacles: &[&Footprint],
    widest: Width,
) -> Vec<Pinch> {
    let mut finder = Finder { surface, footprints, square, flood: Flood::default(), pinches: Vec::new() };
    let (margin, widest) = (i32::from(widest) + 2, f64::from(widest) + ROUNDING);
    for footprint in obstacles {
        let around = footprint.rect.widened(margin);
        surface.for_polygons_meeting(around.intersection(square.widened(margin)), |polygon, _, _, _| {
            let walls = surface.edges(polygon).filter(|edge| edge.edge.is_wall());
            for wall in walls.map(|wall| [wall.from, wall.to]).filter(|&wall| Rect::around(wall).meets(around)) {
                let is_in_front = |point: Xy| cross(wall[0], wall[1], point) >= -cross_tolerance(wall);
                if footprint.outline.iter().any(|&corner| is_in_front(corner))
                    && let Some(pair) = ClosestPair::between(&wall, &footprint.outline, widest)
                    && is_in_front(pair.pixels[1])
                {
                    finder.consider(polygon, pair, footprint);
                }
            }
        });
    }
    let reaches = obstacles.iter().map(|obstacle| obstacle.rect.widened(margin / 2 + 1));
    RectGrid::new(square, reaches.collect()).for_pairs(|older, newer| {
        let (older, newer) = (obstacles[older], obstacles[newer]);
        let Some(pair) = ClosestPair::between(&older.outline, &newer.outline, widest) else { return };
        let end = pair.pixels[0];
        surface.for_polygons_meeting(Rect::around([end]).widened(1), |polygon, _, _, _| {
            let is_near =
                || surface.edges(polygon).all(|it| cross(it.from, it.to, end) >= -cross_tolerance([it.from, it.to]));
            if older.covers(polygon) && is_near() {
                finder.consider(polygon, pair, newer);
            }
        });
    });
    finder.pinches
}

/// The most that rounding a place changes its cross product with a side.
pub(crate) fn cross_tolerance([from, to]: [Xy; 2]) -> i64 {
    i64::from((to.x - from.x).abs() + (to.y - from.y).abs() + 1) / 2
}

impl Finder<'_> {
    /// Keeps a closest pair as a pinch if it leads from `start` to `footprint` on one floor, and no wall or other
    /// obstacle enters the disc that has the pair as its diameter.
    fn consider(
        &mut self,
        start: PolygonId,
        ClosestPair { places: [from, to], pixels }: ClosestPair,
        footprint: &Footprint,
    ) {
        if !Rect::around(pixels).widened(1).meets(self.square) {
            return;
        }
        let (centre, radius) = ((from + to) * 0.5, (to - from).length() / 2.0);
        let inner = (radius - 0.01).max(0.0) * (radius - 0.01);
        let intrudes = |[from, to]: [Xy; 2]| centre.is_near(from.real(), to.real(), inner);
        let intruders = || {
            self.footprints.obstacles(Rect::about(centre, radius)).filter(|other| {
                other.rect.distance_squared_to(centre) < inner
                    && (sides(&other.outline).any(intrudes) || lies_inside(&other.outline, centre, 1.0))
            })
        };
        if intruders().any(|other| other.covers(start)) {
            return;
        }
        let disc = Capsule::disc(centre, radius + 1.0);
        let flooded = self.flood.run(self.surface, start, &disc, EdgeFilter::POINT, |wall| {
            if intrudes([wall.from, wall.to]) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let is_on_floor =
            |footprint: &Footprint| self.flood.polygons().iter().any(|&polygon| footprint.covers(polygon));
        if flooded.is_continue() && is_on_floor(footprint) && !intruders().any(is_on_floor) {
            let width = Width::of_pinch(2.0 * radius - ROUNDING);
            self.pinches.push(Pinch { ends: pixels, width, polygons: self.flood.polygons().to_vec() });
        }
    }
}
