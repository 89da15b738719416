//! A walker of one radius in one world, and the capsule sweep that every answer must pass. Detour's counterpart is
//! `dtQueryFilter`, with a radius added.

use std::ops::ControlFlow;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::profile::Profile;
use crate::geometry::{Capsule, Point, Width, Xy, max, min};
use crate::mesh::{
    Component, EdgeFilter, End, Flood, Location, MAX_FAN, Mesh, PlacedEdge, PlacedLink, PolygonGraph, PolygonId,
    STAND_OFF_RADII, STAND_OFF_UNITS, Turn,
};
use crate::overlay::OverlayView;

/// Ground that costs more than this many times the cheapest counts as this in tables.
const MAX_RELATIVE_COST: f64 = 1e6;

/// Which way a search follows one-way links.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Direction {
    /// From the start to the goal.
    #[default]
    Forward,
    /// From the goal to the start, so a one-way link is entered at its `to` end.
    Backward,
}

/// A profile in lattice units, on one world's view of the mesh. Its rules never change: a caller that needs other rules
/// derives another walker, such as [`Walker::with_radius`].
pub(crate) struct Walker<'a, 'flood> {
    pub mesh: &'a Mesh,
    pub view: &'a OverlayView<'a>,
    pub profile: &'a Profile,
    radius: f64,
    filter: EdgeFilter,
    has_costs: bool,
    /// The polygons under the last sweep.
    pub flood: &'flood mut Flood,
    /// The heights of the last two snapped locations, which a path asks for again.
    known_heights: [(Location, f64); 2],
}

impl<'a, 'flood> Walker<'a, 'flood> {
    pub fn new(view: &'a OverlayView<'a>, profile: &'a Profile, flood: &'flood mut Flood) -> Self {
        let (mesh, [least_cost, greatest_cost]) = (view.mesh, profile.areas.range());
        let radius = mesh.clearance(profile.radius);
        let filter = EdgeFilter { width: Width::needed_by(radius), avoided: profile.areas.avoided() };
        let has_costs = least_cost < greatest_cost;
        // No polygon has this index. The compiler would compare the unset bytes of a `None`, which valgrind reports.
        let nowhere =
            Location { polygon: PolygonId { index: u32::MAX, ..PolygonId::default() }, ..Location::default() };
        Self { mesh, view, profile, radius, filter, has_costs, flood, known_heights: [(nowhere, 0.0); 2] }
    }

    /// A walker that keeps `radius` lattice units from walls, and passes the same pinches as this one.
    pub fn with_radius(&mut self, radius: f64) -> Walker<'a, '_> {
        Walker { radius, ..self.reborrow() }
    }

    /// A walker as wide as the arcs on which this one rounds corners. A path can lead to wherever that walker fits.
    pub fn widened(&mut self) -> Walker<'a, '_> {
        self.with_radius((1.02 * (self.radius + 2.0)).ceil())
    }

    fn reborrow(&mut self) -> Walker<'a, '_> {
        let Self { mesh, view, profile, radius, filter, has_costs, known_heights, .. } = *self;
        Walker { mesh, view, profile, radius, filter, has_costs, flood: self.flood, known_heights }
    }

    /// The distance kept from walls, in lattice units. A profile's is a whole number, and at least 1.
    #[inline]
    pub fn radius(&self) -> f64 {
        self.radius
    }

    #[inline]
    pub fn filter(&self) -> EdgeFilter {
        self.filter
    }

    /// Whether some areas cost more than others.
    #[inline]
    pub fn has_costs(&self) -> bool {
        self.has_costs
    }

    /// Caches the height of a location, so that [`Walker::height`] need not read the detail mesh.
    pub fn remember_height(&mut self, location: Location, height: f64) {
        self.known_heights = [(location, height), self.known_heights[0]];
    }

    pub fn height(&self, location: Location) -> f64 {
        let known = self.known_heights.iter().find(|known| known.0 == location);
        known.map_or_else(|| self.view.height(location.polygon, location.place.real()), |known| known.1)
    }

    pub fn point(&self, location: Location) -> Point {
        self.mesh.scale.point(location.place.real(), self.height(location))
    }

    /// The connected component of a polygon at the walker's width, ignoring obstacles, links and avoided areas.
    pub fn component(&self, polygon: PolygonId) -> Component {
        self.mesh.connectivity.component(self.view.baked(polygon), self.filter.width)
    }

    pub fn island(&self, polygon: PolygonId) -> Component {
        self.mesh.connectivity.island(self.view.baked(polygon))
    }

    /// Whether the walker takes links and its world has any.
    pub fn has_links(&self) -> bool {
        self.profile.links && self.view.links.counts.any_in(self.view.world)
    }

    #[inline]
    pub fn has_moves(&self) -> bool {
        self.profile.moves.any()
    }

    /// Whether the walker may get anywhere but on foot.
    pub fn has_links_or_moves(&self) -> bool {
        self.has_moves() || self.has_links()
    }

    /// The lowest cost of any area, per unit of length.
    pub fn cheapest(&self) -> f64 {
        self.profile.areas.range()[0]
    }

    #[inline]
    pub fn cost(&self, polygon: PolygonId) -> f64 {
        if self.has_costs {
            self.profile.areas.cost(self.view.polygon(polygon).1.area()).into()
        } else {
            self.cheapest()
        }
    }

    /// The cost of a polygon's ground over that of the cheapest, within the range that tables can hold.
    #[inline]
    pub fn relative_cost(&self, polygon: PolygonId) -> f64 {
        if self.has_costs { min(self.cost(polygon) / self.cheapest(), MAX_RELATIVE_COST) } else { 1.0 }
    }

    /// The cost of a link in lattice units of the cheapest ground.
    pub fn relative_link_cost(&self, link: &PlacedLink) -> f32 {
        min(link.cost / self.cheapest(), 1e18) as f32
    }

    /// How far from a link's anchor the walker may stand to take the link.
    pub fn stand_off(&self) -> f64 {
        STAND_OFF_RADII * self.radius + STAND_OFF_UNITS
    }

    /// A hash of all the walker's rules that tables depend on.
    pub fn metric_hash(&self) -> u64 {
        let others = u64::from(self.filter.avoided) << 32 | (self.radius as u64) << 1 | u64::from(self.profile.links);
        let on_foot = xxh3_64_with_seed(bytemuck::must_cast_slice(self.profile.areas.costs()), others);
        match self.has_moves() {
            true => xxh3_64_with_seed(bytemuck::must_cast_slice(&self.profile.moves.numbers()), on_foot),
            false => on_foot,
        }
    }

    #[inline]
    pub fn avoids(&self, polygon: PolygonId) -> bool {
        self.filter.avoids(self.view, polygon)
    }

    /// The polygon across an edge, unless the edge is a wall, is too narrow, or leads into an avoided area.
    #[inline(always)]
    pub fn through(&self, edge: &PlacedEdge) -> Option<PolygonId> {
        let into = (edge.edge.width() >= self.filter.width).then(|| self.view.across(edge))??;
        // Rounding may lay a carved pinch along a tile's border, where only one of the two tiles holds its width.
        let is_carved_border = edge.edge.leaves_tile() && (into.tile.is_carved() || edge.polygon.tile.is_carved());
        (!self.avoids(into) && (!is_carved_border || self.passes_twin(edge))).then_some(into)
    }

    #[inline(never)]
    fn passes_twin(&self, edge: &PlacedEdge) -> bool {
        self.view.twin(edge).is_some_and(|twin| twin.edge.width() >= self.filter.width)
    }

    /// Whether a taut path can bend at a vertex of `start`, because the walker cannot go all the way round the vertex.
    pub fn bends_at(&self, start: PolygonId, vertex: Xy) -> bool {
        let next = |polygon| self.through(&self.view.exit_round(polygon, vertex, Turn::Clockwise)?);
        !std::iter::successors(next(start), |&polygon| next(polygon)).take(MAX_FAN).any(|polygon| polygon == start)
    }

    /// [`Walker::through`] for a search. A walker with costs also passes no portal that it has no room to stand on, since
    /// a strip along a wall could otherwise lure it with cheap ground. No real path crosses such a portal.
    #[inline(always)]
    pub fn search_through(&mut self, edge: &PlacedEdge) -> Option<PolygonId> {
        let into = self.through(edge)?;
        let is_suspect = self.has_costs
            && ((edge.to - edge.from).real().length_squared() < self.radius * self.radius
                || self.cost(into) != self.cost(edge.polygon));
        (!is_suspect || self.has_room_on(edge, into)).then_some(into)
    }

    /// Whether some point of a portal is a radius from all walls. The answer is the same from both sides.
    fn has_room_on(&mut self, portal: &PlacedEdge, into: PolygonId) -> bool {
        let polygon = portal.polygon.min(into);
        let [from, to] = [portal.from.min(portal.to), portal.from.max(portal.to)].map(Xy::real);
        let (length, direction) = ((to - from).length(), (to - from).unit());
        // The midpoint is tried first. Each wall that is too near to a point then rules out the stretch that it covers.
        let has_room_towards = |this: &mut Self, sign: f64| {
            let mut along = length / 2.0;
            while (0.0..=length).contains(&along) {
                let disc = Capsule::disc(from + direction * along, this.radius - 1.0);
                let near =
                    this.flood.run(this.view, polygon, &disc, EdgeFilter::POINT, |wall| ControlFlow::Break(*wall));
                let ControlFlow::Break(wall) = near else { return true };
                let covered = Capsule::new(wall.from.real(), wall.to.real(), this.radius).crossing(from, direction);
                let end = covered.map_or(along, |[first, last]| if sign > 0.0 { last } else { first });
                along += sign * max(sign * (end - along), 1.0);
            }
            false
        };
        self.radius <= 2.0 || has_room_towards(self, 1.0) || has_room_towards(self, -1.0)
    }

    /// Whether a link is in the walker's world, and a search in `direction` may enter the link at `end`.
    pub fn may_leave_by(&self, link: &PlacedLink, end: End, direction: Direction) -> bool {
        link.link.is_in(self.view.world)
            && link.leads_from(if direction == Direction::Forward { end } else { end.other() })
    }

    /// How far the walker keeps from an impassable edge: its radius from a wall, and one lattice unit from any other
    /// edge.
    pub fn clearance(&self, edge: &PlacedEdge) -> f64 {
        if edge.edge.is_wall() { self.radius } else { 1.0 }
    }

    /// Sweeps the walker's disc straight to `to`, and leaves the polygons under the swept capsule in [`Walker::flood`].
    ///
    /// # Errors
    /// An impassable edge that comes nearer than [`Walker::clearance`]. It need not be the first along the leg.
    #[inline]
    pub fn sweep(&mut self, from: Location, to: Xy) -> Result<(), PlacedEdge> {
        let leg = Capsule::new(from.place.real(), to.real(), self.radius);
        let swept = self.flood.run(self.view, from.polygon, &leg, self.filter, |edge| {
            let stops = edge.edge.is_wall() || leg.core().touches(edge.from.real(), edge.to.real());
            if stops { ControlFlow::Break(*edge) } else { ControlFlow::Continue(()) }
        });
        swept.break_value().map_or(Ok(()), Err)
    }

    /// Where a straight walk to `place` arrives.
    ///
    /// # Errors
    /// An edge that is in the way.
    pub fn walk(&mut self, from: Location, place: Xy) -> Result<Location, PlacedEdge> {
        self.sweep(from, place)?;
        Ok(self.flood.locate(self.view, place).map_or(from, |polygon| Location { polygon, place }))
    }

    /// Whether a straight walk arrives at `to`, and not on another floor.
    pub fn walks_to(&mut self, from: Location, to: Location) -> bool {
        self.sweep(from, to.place).is_ok() && self.flood.reached(to.polygon)
    }

    /// Whether the walker has room to stand at a location, and does not avoid its area.
    pub fn fits(&mut self, location: Location) -> bool {
        !self.avoids(location.polygon) && self.sweep(location, location.place).is_ok()
    }
}
