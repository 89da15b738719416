//! Finding what lies near a place by walking the surface, so that a balcony never blocks the street below it.
//!
//! A flood that stays within a convex shape and meets no wall covers that shape exactly once: to come back over itself
//! on another floor it would have to go round a wall, which would then lie within the shape.

use std::ops::ControlFlow;

use super::surface::{PlacedEdge, PolygonId, Surface};
use super::tile::Width;
use crate::geometry::{Capsule, Xy};

/// The polygons of the last flood. Its memory is reused, and starting anew costs nothing.
#[derive(Debug, Default)]
pub(crate) struct Flood {
    found: Vec<PolygonId>,
    /// By serial number, a polygon's place in `found`. Stale entries are told by what stands at that place.
    places: Vec<u32>,
}

impl Flood {
    /// Spreads from `start` through every edge that touches `shape`, and shows `visit` those narrower than `width`.
    #[inline]
    pub fn run<B>(
        &mut self,
        surface: &Surface,
        start: PolygonId,
        shape: &Capsule,
        width: Width,
        mut visit: impl FnMut(&PlacedEdge) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if self.places.len() < surface.polygon_count() {
            self.places.resize(surface.polygon_count(), 0);
        }
        self.found.clear();
        self.add(surface, start);
        let mut next = 0;
        while let Some(&id) = self.found.get(next) {
            next += 1;
            let (tile, polygon) = surface.polygon(id);
            let (edges, origin) = (tile.edges_of(polygon), tile.coord.origin());
            // Which edges may touch is settled without a branch, since no guess at it would be right.
            let (mut near, mut after) = (0_u32, shape.outcode((origin + edges[0].start()).real()));
            for edge in edges.iter().rev() {
                let code = shape.outcode((origin + edge.start()).real());
                near = near << 1 | u32::from(code & std::mem::replace(&mut after, code) == 0);
            }
            while near != 0 {
                let edge = PlacedEdge::new(id, edges, origin, near.trailing_zeros() as usize);
                near &= near - 1;
                let is_narrow = edge.edge.width() < width;
                if (is_narrow || !self.reached(surface, surface.across(&edge)))
                    && shape.touches(edge.from.real(), edge.to.real())
                {
                    if is_narrow {
                        visit(&edge)?;
                    }
                    if !edge.edge.is_wall() {
                        self.add(surface, surface.across(&edge));
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Shows `visit` every wall that the flood meets.
    #[inline]
    pub fn for_walls(
        &mut self,
        surface: &Surface,
        start: PolygonId,
        shape: &Capsule,
        mut visit: impl FnMut(&PlacedEdge),
    ) {
        let _: ControlFlow<()> = self.run(surface, start, shape, 1, |wall| {
            visit(wall);
            ControlFlow::Continue(())
        });
    }

    #[inline]
    fn add(&mut self, surface: &Surface, polygon: PolygonId) {
        let place = &mut self.places[surface.serial(polygon)];
        if self.found.get(*place as usize) != Some(&polygon) {
            *place = self.found.len() as u32;
            self.found.push(polygon);
        }
    }

    pub fn polygons(&self) -> &[PolygonId] {
        &self.found
    }

    #[inline]
    pub fn reached(&self, surface: &Surface, polygon: PolygonId) -> bool {
        self.found.get(self.places[surface.serial(polygon)] as usize) == Some(&polygon)
    }

    /// A flooded polygon that holds `point`. The search starts with the last one found.
    pub fn locate(&self, surface: &Surface, point: Xy) -> Option<PolygonId> {
        self.found.iter().rev().copied().find(|&polygon| surface.holds(polygon, point))
    }
}
