//! The pinches that obstacles make: between one and a wall, and between two.
//!
//! Both sides of such a gap are convex, so it is narrowest at one place. They are found from the baked walls and the
//! obstacles' own outlines, so the tiles on both sides of a border find the same.

use std::ops::ControlFlow;

use super::pixels::pixel_along;
use crate::geometry::{Capsule, Rect, Vector, Xy, are_apart, cross, sides};
use crate::mesh::{Flood, Gauge, PolygonId, Surface, Terrain, Width};
use crate::overlay::body::Blot;

/// Rounding may bring the two sides of a gap this many units nearer.
const ROUNDING: f64 = 1.5;

pub(super) struct Gap {
    pub ends: [Xy; 2],
    pub width: Width,
    /// The baked polygons that it may cross.
    pub polygons: Vec<PolygonId>,
}

/// The nearest places of two rings, and their pixels.
#[derive(Clone, Copy)]
struct Span {
    places: [Vector; 2],
    pixels: [Xy; 2],
}

impl Span {
    /// None when the rings touch, or lie `widest` apart or more.
    fn between(a: &[Xy], b: &[Xy], widest: f64) -> Option<Self> {
        let mut best = (widest * widest, None);
        for (corners, ring, is_swapped) in [(a, b, false), (b, a, true)] {
            for (&corner, side) in corners.iter().flat_map(|corner| sides(ring).map(move |side| (corner, side))) {
                let distance = corner.real().distance_squared_to(side[0].real(), side[1].real());
                if distance < best.0 {
                    best = (distance, Some((corner, side, is_swapped)));
                }
            }
        }
        let (corner, side @ [from, to], is_swapped) = best.1.filter(|_| are_apart(a, b))?;
        let whole = (to - from).dot(to - from);
        let mut span = Self {
            places: [corner.real(), corner.real().nearest_on(from.real(), to.real())],
            pixels: [corner, pixel_along(side, (corner - from).dot(to - from).clamp(0, whole), whole)],
        };
        if is_swapped {
            span.places.reverse();
            span.pixels.reverse();
        }
        Some(span)
    }
}

struct Finder<'a> {
    surface: &'a Surface,
    square: Rect,
    flood: Flood,
    gaps: Vec<Gap>,
}

/// The gaps narrower than `widest` that come into a tile's `square`.
pub(super) fn find(surface: &Surface, square: Rect, blots: &[&Blot], widest: Width) -> Vec<Gap> {
    let mut finder = Finder { surface, square, flood: Flood::default(), gaps: Vec::new() };
    let (margin, widest) = (i32::from(widest) + 2, f64::from(widest) + ROUNDING);
    for (index, blot) in blots.iter().enumerate() {
        let around = blot.rect.widened(margin);
        let near: Vec<&Blot> = blots.iter().copied().filter(|other| other.rect.meets(around)).collect();
        surface.for_polygons_meeting(around.intersection(square.widened(margin)), |polygon, _, _, _| {
            let walls = surface.edges(polygon).filter(|edge| edge.edge.is_wall());
            for wall in walls.map(|wall| [wall.from, wall.to]).filter(|&wall| Rect::around(wall).meets(around)) {
                let span = Span::between(&wall, &blot.outline, widest);
                if let Some(span) = span.filter(|span| cross(wall[0], wall[1], span.pixels[1]) >= -margin_of(wall)) {
                    finder.consider(polygon, span, blot, &near);
                }
            }
        });
        for other in blots[..index].iter().filter(|other| other.rect.meets(around)) {
            let Some(span) = Span::between(&other.outline, &blot.outline, widest) else { continue };
            let end = span.pixels[0];
            surface.for_polygons_meeting(Rect::around([end]).widened(1), |polygon, _, _, _| {
                let is_near =
                    || surface.edges(polygon).all(|it| cross(it.from, it.to, end) >= -margin_of([it.from, it.to]));
                if other.covers(polygon) && is_near() {
                    finder.consider(polygon, span, blot, &near);
                }
            });
        }
    }
    finder.gaps
}

/// The most that rounding a place changes its cross product with a side.
pub(super) fn margin_of([from, to]: [Xy; 2]) -> i64 {
    i64::from((to.x - from.x).abs() + (to.y - from.y).abs() + 1) / 2
}

impl Finder<'_> {
    /// Keeps a span that leads from `start` to `blot` on one floor, with nothing else in the disc across it.
    fn consider(&mut self, start: PolygonId, Span { places: [from, to], pixels }: Span, blot: &Blot, near: &[&Blot]) {
        if !Rect::around(pixels).widened(1).meets(self.square) {
            return;
        }
        let (centre, radius) = ((from + to) * 0.5, (to - from).length() / 2.0);
        let inner = (radius - 0.01).max(0.0) * (radius - 0.01);
        let intrudes = |[from, to]: [Xy; 2]| centre.is_near(from.real(), to.real(), inner);
        let intruders = || {
            near.iter()
                .filter(|other| other.rect.distance_squared_to(centre) < inner && sides(&other.outline).any(intrudes))
        };
        if intruders().any(|other| other.covers(start)) {
            return;
        }
        let disc = Capsule::disc(centre, radius + 1.0);
        let walled = self.flood.run(self.surface, start, &disc, Gauge::POINT, |wall| {
            if intrudes([wall.from, wall.to]) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let is_on_floor = |blot: &Blot| self.flood.polygons().iter().any(|&polygon| blot.covers(polygon));
        if walled.is_continue() && is_on_floor(blot) && !intruders().any(|other| is_on_floor(other)) {
            let width = ((2.0 * radius - ROUNDING) as Width).max(1);
            self.gaps.push(Gap { ends: pixels, width, polygons: self.flood.polygons().to_vec() });
        }
    }
}
