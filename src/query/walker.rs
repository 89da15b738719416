//! A walker of one radius on one mesh, and the one test that every answer must pass.

use std::ops::ControlFlow;

use crate::geometry::{Capsule, Xy};
use crate::mesh::{Flood, PlacedEdge, PolygonId, Surface, Territory, Width, width_needed};
use crate::{Mesh, Point};

/// A place on the mesh, and a polygon that holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Spot {
    pub polygon: PolygonId,
    pub place: Xy,
}

pub(super) struct Walker<'a> {
    pub mesh: &'a Mesh,
    pub surface: &'a Surface,
    /// A whole number of lattice units, at least 1.
    pub radius: f64,
    /// The narrowest pinch that it passes.
    pub width: Width,
    pub flood: &'a mut Flood,
}

impl<'a> Walker<'a> {
    pub fn new(mesh: &'a Mesh, radius: f32, flood: &'a mut Flood) -> Self {
        let radius = mesh.scale.radius(radius - mesh.settings().margin);
        Self { mesh, surface: &mesh.surface, radius, width: width_needed(radius), flood }
    }

    pub fn height(&self, spot: Spot) -> f64 {
        self.surface.height(spot.polygon, spot.place.real())
    }

    pub fn point(&self, spot: Spot) -> Point {
        self.mesh.scale.point(spot.place.real(), self.height(spot))
    }

    pub fn territory(&self, polygon: PolygonId) -> Territory {
        self.mesh.reach.territory(self.surface, polygon, self.width)
    }

    pub fn passes(&self, edge: &PlacedEdge) -> bool {
        edge.edge.width() >= self.width
    }

    /// Walks straight to `to`, and leaves the polygons under the walker in the flood.
    ///
    /// # Errors
    /// A wall that comes nearer than the radius, or a pinch in the way that is too narrow.
    #[inline]
    pub fn sweep(&mut self, from: Spot, to: Xy) -> Result<(), PlacedEdge> {
        let (leg, width) = (Capsule::new(from.place.real(), to.real(), self.radius), self.width);
        let swept = self.flood.run(self.surface, from.polygon, &leg, width, |edge| {
            let stops = edge.edge.is_wall() || leg.axis_meets(edge.from.real(), edge.to.real());
            if stops { ControlFlow::Break(*edge) } else { ControlFlow::Continue(()) }
        });
        swept.break_value().map_or(Ok(()), Err)
    }

    /// Where a straight walk to `place` arrives.
    ///
    /// # Errors
    /// What is in the way.
    pub fn walk(&mut self, from: Spot, place: Xy) -> Result<Spot, PlacedEdge> {
        self.sweep(from, place)?;
        Ok(self.flood.locate(self.surface, place).map_or(from, |polygon| Spot { polygon, place }))
    }

    /// Whether a straight walk arrives at `to`, and not on another floor.
    pub fn walks_to(&mut self, from: Spot, to: Spot) -> bool {
        self.sweep(from, to.place).is_ok() && self.flood.reached(self.surface, to.polygon)
    }

    pub fn fits(&mut self, spot: Spot) -> bool {
        self.sweep(spot, spot.place).is_ok()
    }
}
