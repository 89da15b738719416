//! The cheapest walk through portals whose polygons differ in cost: a taut walk from each refraction point to the next.
//!
//! The refracted line ignores the radius, so the walk is checked against the line's cost. Where the walk costs much
//! more, stops are added or dropped, and the true cost decides.

use super::refraction::{Refraction, RefractionPoint};
use super::taut_walk::{NoRoom, TautWalk};
use super::waypoints::{Checkpoint, Lookahead, Waypoints};
use crate::geometry::min;
use crate::mesh::{Location, PlacedEdge, PolygonGraph, PolygonId};
use crate::query::spatial::{NearestRequest, NearestSearch, Scope};
use crate::query::walker::Walker;

/// A refraction point that has no room for the walker may move into this many polygons on either side of its portal.
const REFRACTION_POLYGONS: usize = 4;
/// How many refraction points in a row may be skipped as unreachable, before the walk gives up.
const MAX_SKIPPED_POINTS: usize = 3;

/// How many stops in a row may be found needless at once. A detour to cheap ground has one on the way in, and one on
/// the way out.
const MAX_NEEDLESS_STOPS: usize = 2;
/// A stop is put to the test if the radius has added this share of its shortest adjoining way to the cost round it.
const SUSPECT_EXCESS: f64 = 0.25;
/// The trials of one walk may cross as many portals as its corridor has, and this many more.
const SPARE_TRIAL_PORTALS: usize = 256;
/// A walk has strayed onto costlier ground if it costs this many radii more than its part of the line.
const STRAY_RADII: f64 = 6.0;
/// How many times over the way to a stop may be brought back to the line.
const REJOIN_DEPTH: u32 = 3;

/// A place on the way through costs: the start, the goal, or where the walker can stand for a refraction point.
#[derive(Clone, Copy, Debug)]
struct Stop {
    location: Location,
    /// How many portals come before the stop.
    portals: usize,
    /// The cost of the refracted line up to the stop.
    line_cost: f64,
    /// The state of the waypoints at the stop.
    arrival: Checkpoint,
}

#[derive(Debug, Default)]
pub(super) struct CostedWalk {
    /// The portals that the refracted line crosses.
    portals: Vec<PlacedEdge>,
    goal: Location,
    refraction: Refraction,
    /// The stops that the walk has made so far.
    stops: Vec<Stop>,
    /// The points at which a walk that has strayed is to rejoin the line and to leave it.
    rejoins: Vec<RefractionPoint>,
    trial: Waypoints,
    /// How many more portals trials may cross, which keeps their work linear in the length of the corridor.
    trial_portals: usize,
    nearest: NearestSearch,
    polygons: Vec<PolygonId>,
}

impl CostedWalk {
    /// Extends `out` through `portals`, or through cheaper ground beside them, to `goal`.
    pub fn walk(
        &mut self,
        walker: &mut Walker,
        taut: &mut TautWalk,
        out: &mut Waypoints,
        portals: &[PlacedEdge],
        goal: Location,
    ) -> Result<(), NoRoom> {
        self.goal = goal;
        portals.clone_into(&mut self.portals);
        self.refraction.refract(walker, [out.end(), goal], &mut self.portals, &mut taut.funnel);
        if !walker.profile.simplify {
            out.add_midpoints(walker, &self.portals, goal);
            return Ok(());
        }
        let (start, mut skipped) =
            (Stop { location: out.end(), portals: 0, line_cost: 0.0, arrival: out.checkpoint() }, 0);
        self.trial_portals = self.portals.len() + SPARE_TRIAL_PORTALS;
        self.stops.clear();
        self.stops.push(start);
        for point in 0..self.refraction.points.len() {
            let Some(stop) = self.locate(walker, out, self.refraction.points[point]) else { continue };
            skipped = if self.advance(walker, taut, out, stop, REJOIN_DEPTH).is_ok() { 0 } else { skipped + 1 };
            if skipped > MAX_SKIPPED_POINTS {
                return Err(NoRoom);
            } else if skipped == 0 && out.has_covered_lookahead() {
                return Ok(());
            }
        }
        let last = Stop { location: goal, portals: self.portals.len(), line_cost: self.refraction.cost(), ..start };
        self.advance(walker, taut, out, last, REJOIN_DEPTH)
    }

    fn last_stop(&self) -> Stop {
        self.stops[self.stops.len() - 1]
    }

    /// Makes a stop, and other stops on the way to it if the walk strays. The ways to those may stray too, and are
    /// mended `depth` times over.
    fn advance(
        &mut self,
        walker: &mut Walker,
        taut: &mut TautWalk,
        out: &mut Waypoints,
        stop: Stop,
        depth: u32,
    ) -> Result<(), NoRoom> {
        self.walk_on(walker, taut, out, stop)?;
        let first = self.rejoins.len();
        if depth > 0 && out.lookahead().is_none() {
            self.find_rejoins(walker, &taut.checkpoints, stop);
        }
        if self.rejoins.len() == first {
            self.arrive(walker, taut, out, stop);
            return Ok(());
        }
        for index in first..self.rejoins.len() {
            if let Some(rejoin) = self.locate(walker, out, self.rejoins[index]).filter(|it| it.portals <= stop.portals)
            {
                _ = self.advance(walker, taut, out, rejoin, depth - 1);
            }
        }
        self.rejoins.truncate(first);
        self.advance(walker, taut, out, stop, depth - 1)
    }

    /// Walks from the last stop to another, in place of whatever `out` has after the last stop.
    fn walk_on(&self, walker: &mut Walker, taut: &mut TautWalk, out: &mut Waypoints, to: Stop) -> Result<(), NoRoom> {
        let from = self.last_stop();
        out.rewind(from.arrival);
        taut.walk(walker, out, &self.portals[from.portals..to.portals], to.location)
    }

    /// Records the stop where `out` ends.
    fn arrive(&mut self, walker: &mut Walker, taut: &mut TautWalk, out: &mut Waypoints, stop: Stop) {
        while out.lookahead().is_none() && self.skip_needless_stops(walker, taut, out, stop) {}
        self.stops.push(Stop { arrival: out.checkpoint(), ..stop });
    }

    /// Lists the points that bring the walk to `stop` back to the line, given the walk's `corners`. A lamp post at a kerb
    /// pushes the walker into the road, and a taut leg would then stay in the road up to the next corner.
    fn find_rejoins(&mut self, walker: &Walker, corners: &[Checkpoint], stop: Stop) {
        let (from, way_round) = (self.last_stop(), 2.0 * walker.radius() + 16.0);
        let excess = (corners[corners.len() - 1].cost - from.arrival.cost) - (stop.line_cost - from.line_cost);
        if excess < STRAY_RADII * walker.radius() {
            return;
        }
        for leg in corners.windows(2) {
            let (ends, cost) = ([&leg[0], &leg[1]].map(|end| end.location.place.real()), leg[1].cost - leg[0].cost);
            let length = (ends[1] - ends[0]).length();
            let shift = min(way_round, length / 4.0);
            if length < way_round || cost < length + way_round {
                continue;
            }
            let beside = |place, shift| {
                self.refraction.point_beside(walker, &self.portals, from.portals..=stop.portals, place, shift)
            };
            let Some((first, last)) = beside(ends[0], shift).zip(beside(ends[1], -shift)) else { continue };
            if first.cost < last.cost && last.cost - first.cost + shift < cost * (1.0 - 2.0 * shift / length) {
                self.rejoins.extend([first, last]);
            }
        }
    }

    /// Walks to `next`, where `out` ends, from an earlier stop than the last, if that is cheaper. Returns whether it is.
    ///
    /// The refracted line ignores the radius, so the line may seek out cheap ground that the walker has to leave again
    /// at once. Such a detour shows as a way that costs much more than the line.
    fn skip_needless_stops(
        &mut self,
        walker: &mut Walker,
        taut: &mut TautWalk,
        out: &mut Waypoints,
        next: Stop,
    ) -> bool {
        let (cost, count) = (out.checkpoint().cost, self.stops.len());
        for kept in (count.saturating_sub(MAX_NEEDLESS_STOPS).max(1)..count).rev() {
            let (from, skipped) = (self.stops[kept - 1], &self.stops[kept..]);
            let excess = (cost - from.arrival.cost) - (next.line_cost - from.line_cost);
            let [first, last] = [skipped[0], skipped[skipped.len() - 1]].map(|stop| stop.arrival.cost);
            let stake = if skipped.len() > 1 { last - first } else { f64::INFINITY };
            if excess < SUSPECT_EXCESS * (first - from.arrival.cost).min(cost - last).min(stake) {
                continue;
            }
            let portals = &self.portals[from.portals..next.portals];
            let Some(rest) = self.trial_portals.checked_sub(portals.len()) else { return false };
            self.trial_portals = rest;
            self.trial.start_trial(from.arrival);
            if taut.walk(walker, &mut self.trial, portals, next.location).is_ok()
                && self.trial.checkpoint().cost <= cost
            {
                self.stops.truncate(kept);
                return self.walk_on(walker, taut, out, next).is_ok();
            }
        }
        false
    }

    /// The stop where the walker can stand nearest to a refraction point, no earlier in the corridor than the last stop.
    fn locate(&mut self, walker: &mut Walker, out: &Waypoints, point: RefractionPoint) -> Option<Stop> {
        let (RefractionPoint { place, portal, cost }, last) = (point, self.last_stop());
        let (done, stop) = (last.portals, |(location, portals)| Stop { location, portals, line_cost: cost, ..last });
        let near = (portal + 1).saturating_sub(REFRACTION_POLYGONS).max(done)
            ..=(portal + REFRACTION_POLYGONS).min(self.portals.len());
        let polygon = |index: usize| self.portals.get(index).map_or(self.goal.polygon, |portal| portal.polygon);
        let beside = [portal, (portal + 1).min(self.portals.len())]
            .map(|index| (Location { polygon: polygon(index), place }, index));
        let is_free = |&(location, index): &(Location, usize)| {
            index >= done && walker.view.holds(location.polygon, place) && walker.fits(location)
        };
        if let Some(found) = beside.into_iter().find(is_free) {
            return Some(stop(found));
        }
        let (reach, z_range) = (2.0 * walker.radius() + 8.0, [f64::NEG_INFINITY, f64::INFINITY]);
        // A point that left the cheaper ground could take a long leg with it.
        let own = beside.iter().filter(|(location, _)| walker.view.holds(location.polygon, place));
        let own_cost = own.map(|(location, _)| walker.cost(location.polygon)).fold(f64::INFINITY, f64::min);
        let location = [own_cost, f64::INFINITY].into_iter().find_map(|most| {
            self.polygons.clear();
            self.polygons.extend(near.clone().map(polygon).filter(|&polygon| walker.cost(polygon) <= most));
            let scope = Scope::Among(&self.polygons);
            Some(
                self.nearest
                    .find(walker, &NearestRequest { place, z: 0.0, weight: 0.0, reach, z_range, scope })?
                    .location,
            )
        })?;
        // Two nearby points may have been moved past each other. A walker that plans afresh at each step would
        // oscillate between them.
        let is_near =
            |lookahead: Lookahead| (location.place - lookahead.origin).real().length() < reach + lookahead.min_distance;
        if out.lookahead().is_some_and(is_near) && (location.place - place).real().length() > 2.0 {
            return None;
        }
        let index = near
            .filter(|&index| polygon(index) == location.polygon)
            .min_by_key(|index| (2 * index).abs_diff(2 * portal + 1));
        Some(stop((location, index?)))
    }
}
