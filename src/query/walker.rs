//! A walker of one radius in one world, and the one test that every answer must pass.

use std::ops::ControlFlow;

use super::Profile;
use crate::geometry::{Capsule, Xy};
use crate::mesh::{Flood, Gauge, MAX_FAN, PlacedEdge, PolygonId, Terrain, Territory, Turn, width_needed};
use crate::overlay::{Census, PlacedLink, View};
use crate::{Mesh, Point};

/// A place on the mesh, and a polygon that holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Spot {
    pub polygon: PolygonId,
    pub place: Xy,
}

pub(super) struct Walker<'a> {
    pub mesh: &'a Mesh,
    pub surface: &'a View<'a>,
    pub profile: &'a Profile,
    /// In lattice units. That of a profile is a whole number, and at least 1.
    pub radius: f64,
    pub gauge: Gauge,
    /// Whether it minds that some ground costs more than other.
    pub is_weighing: bool,
    /// Whether it walks from the goal to the start, and so takes one-way links from their ends.
    pub is_backwards: bool,
    pub flood: &'a mut Flood,
    /// The last two spots that were snapped to, with their heights.
    pub snapped: [Option<(Spot, f64)>; 2],
}

impl<'a> Walker<'a> {
    pub fn new(surface: &'a View<'a>, profile: &'a Profile, flood: &'a mut Flood) -> Self {
        let (mesh, [cheapest, dearest]) = (surface.mesh, profile.areas.range());
        let radius = mesh.berth(profile.radius);
        let gauge = Gauge { width: width_needed(radius), avoided: profile.areas.avoided() };
        Self {
            mesh,
            surface,
            profile,
            radius,
            gauge,
            is_weighing: cheapest < dearest,
            is_backwards: false,
            flood,
            snapped: [None; 2],
        }
    }

    pub fn height(&self, spot: Spot) -> f64 {
        let known = self.snapped.iter().flatten().find(|known| known.0 == spot);
        known.map_or_else(|| self.surface.height(spot.polygon, spot.place.real()), |known| known.1)
    }

    pub fn point(&self, spot: Spot) -> Point {
        self.mesh.scale.point(spot.place.real(), self.height(spot))
    }

    /// What it could reach from a polygon if there were no obstacles, links or avoided areas.
    pub fn territory(&self, polygon: PolygonId) -> Territory {
        self.mesh.reach.territory(self.surface.baked(polygon), self.gauge.width)
    }

    pub fn island(&self, polygon: PolygonId) -> Territory {
        self.mesh.reach.island(self.surface.baked(polygon))
    }

    /// Its own spot for one on the baked mesh, unless an obstacle covers that or it avoids the ground there.
    pub fn spot_over(&self, Spot { polygon, place }: Spot) -> Option<Spot> {
        Some(Spot { polygon: self.surface.piece_holding(polygon, place).filter(|&piece| !self.avoids(piece))?, place })
    }

    /// What its world holds, of what it minds.
    pub fn census(&self) -> Census {
        let census = self.surface.layers.census(self.surface.world);
        if self.profile.links { census } else { Census { links: 0, shortcuts: 0, ..census } }
    }

    /// The least that any ground costs.
    pub fn cheapest(&self) -> f64 {
        self.profile.areas.range()[0]
    }

    #[inline]
    pub fn cost(&self, polygon: PolygonId) -> f64 {
        if self.is_weighing {
            self.profile.areas.cost(self.surface.polygon(polygon).1.area()).into()
        } else {
            self.cheapest()
        }
    }

    #[inline]
    pub fn avoids(&self, polygon: PolygonId) -> bool {
        self.gauge.avoids(self.surface, polygon)
    }

    /// The polygon that it enters through an edge, if it may.
    #[inline(always)]
    pub fn through(&self, edge: &PlacedEdge) -> Option<PolygonId> {
        (edge.edge.width() >= self.gauge.width).then(|| self.surface.across(edge))?.filter(|&into| !self.avoids(into))
    }

    /// Whether it cannot go all the way round a vertex of a polygon.
    pub fn bends_at(&self, start: PolygonId, vertex: Xy) -> bool {
        let next = |polygon| self.through(&self.surface.exit_round(polygon, vertex, Turn::Clockwise)?);
        !std::iter::successors(next(start), |&polygon| next(polygon)).take(MAX_FAN).any(|polygon| polygon == start)
    }

    /// Whether all of an edge is nearer than its radius to a wall at one of its ends, so that its centre never crosses.
    pub fn is_kept_off(&self, edge: &PlacedEdge) -> bool {
        (edge.to - edge.from).real().length_squared() < self.radius * self.radius
            && [edge.from, edge.to].into_iter().any(|end| self.surface.wall_ending_at(edge.polygon, end).is_some())
    }

    /// Whether a link is of its world, and leads away from one of its ends.
    pub fn may_leave_by(&self, link: &PlacedLink, end: usize) -> bool {
        link.link.is_in(self.surface.world) && (!link.link.one_way || (end == 1) == self.is_backwards)
    }

    /// How far it keeps from an edge that stops it: its radius from a wall, and one unit from any other.
    pub fn berth(&self, edge: &PlacedEdge) -> f64 {
        if edge.edge.is_wall() { self.radius } else { 1.0 }
    }

    /// Walks straight to `to`, and leaves the polygons under the walker in the flood.
    ///
    /// # Errors
    /// An edge that stops it, and comes nearer than its berth.
    #[inline]
    pub fn sweep(&mut self, from: Spot, to: Xy) -> Result<(), PlacedEdge> {
        let leg = Capsule::new(from.place.real(), to.real(), self.radius);
        let swept = self.flood.run(self.surface, from.polygon, &leg, self.gauge, |edge| {
            let stops = edge.edge.is_wall() || leg.core().touches(edge.from.real(), edge.to.real());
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
        self.sweep(from, to.place).is_ok() && self.flood.reached(to.polygon)
    }

    pub fn fits(&mut self, spot: Spot) -> bool {
        !self.avoids(spot.polygon) && self.sweep(spot, spot.place).is_ok()
    }
}
