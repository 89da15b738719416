//! Runs the stages of smoothing over a corridor, and repairs the path where a sweep hits a wall.

use super::funnel::{Funnel, append};
use super::radius_offset::OffsetPath;
use super::refraction::{Refraction, RefractionPoint};
use super::waypoints::{Checkpoint, Lookahead, Waypoints};
use crate::geometry::Capsule;
use crate::mesh::{Location, PlacedEdge, PolygonGraph, PolygonId};
use crate::query::corridor::{Corridor, CorridorLink};
use crate::query::spatial::{NearestRequest, NearestSearch, Scope};
use crate::query::tune;
use crate::query::walker::Walker;

/// How many corners may be inserted after failed sweeps, beyond one for each corner of the path. Such corners are near
/// only to an arc.
const EXTRA_REPAIRS: usize = 8;
/// A refraction point that has no room for the walker may move into this many polygons on either side of its portal.
const REFRACTION_POLYGONS: usize = 4;
/// How many refraction points in a row may be skipped as unreachable, before the path falls back on the taut path.
const MAX_SKIPPED_POINTS: usize = 3;

/// How many stops in a row may be found needless at once. A detour to cheap ground has one on the way in, and one on
/// the way out.
const MAX_NEEDLESS_STOPS: usize = 2;
/// A stop is put to the test if the radius has added this share of its shortest adjoining way to the cost round it.
const SUSPECT_EXCESS: f64 = 0.1;

/// A place on the way through costs: the start, the goal, or where the walker can stand for a refraction point.
#[derive(Clone, Copy, Debug)]
struct Stop {
    location: Location,
    /// How many portals of the section come before the stop.
    portals: usize,
    /// The cost of the refracted line up to the stop.
    line_cost: f64,
    /// The state of the waypoints at the stop.
    arrival: Checkpoint,
}

/// A corridor has turned out to have no room for the walker.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stuck {
    /// The portal that the next search should keep away from, if that is known.
    pub cause: Option<PlacedEdge>,
}

#[derive(Debug, Default)]
pub(crate) struct Smoother {
    /// The portals from one link to the next.
    section: Vec<PlacedEdge>,
    /// The portals that the funnel works on: a whole section, or the part between two refraction points.
    run: Vec<PlacedEdge>,
    funnel: Funnel,
    refraction: Refraction,
    stops: Vec<Stop>,
    trial: Waypoints,
    nearest: NearestSearch,
    polygons: Vec<PolygonId>,
    offset_path: OffsetPath,
    /// The state of the waypoints on leaving each corner.
    checkpoints: Vec<Checkpoint>,
}

impl Smoother {
    /// Extends `out`, which has been started, through a corridor to `goal`. Every leg is swept.
    ///
    /// # Errors
    /// The corridor has no room for the walker. `out` leads as far as the walker got.
    pub fn smooth(
        &mut self,
        walker: &mut Walker,
        corridor: &Corridor,
        goal: Location,
        out: &mut Waypoints,
    ) -> Result<(), Stuck> {
        let mut done = 0;
        for &CorridorLink { portals_before, id, entry, exit } in &corridor.links {
            self.follow_section(walker, out, entry, &corridor.portals[done..portals_before])?;
            out.take_link(walker, id, exit);
            done = portals_before;
        }
        self.follow_section(walker, out, goal, &corridor.portals[done..])
    }

    fn follow_section(
        &mut self,
        walker: &mut Walker,
        out: &mut Waypoints,
        goal: Location,
        portals: &[PlacedEdge],
    ) -> Result<(), Stuck> {
        let (start, checkpoint) = (out.end(), out.checkpoint());
        if walker.has_costs() && !portals.is_empty() {
            self.section.clear();
            self.section.extend_from_slice(portals);
            self.refraction.refract(walker, [start, goal], &mut self.section, &mut self.funnel);
            if !walker.profile.simplify {
                out.add_midpoints(walker, &self.section, goal);
                return Ok(());
            } else if self.follow_refraction_points(walker, out, goal) {
                return Ok(());
            }
            out.rewind(checkpoint);
        }
        copy_portals(&mut self.run, portals);
        self.funnel.tighten(walker, [start.place, goal.place], &mut self.run);
        if !walker.profile.simplify {
            out.add_midpoints(walker, &self.run, goal);
        } else if self.follow_taut_path(walker, out, goal).is_err() {
            let stuck = out.end().place.real();
            let distance = |portal: &&PlacedEdge| stuck.distance_squared_to(portal.from.real(), portal.to.real());
            // Blame a portal of the search's own corridor. The search may never have crossed the portals that rerouting
            // put in.
            let nearest = portals.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            return Err(Stuck { cause: nearest.copied() });
        }
        Ok(())
    }

    /// Walks from one refraction point to the next, each time over ground of one cost. Returns false if the walker gets
    /// stuck.
    fn follow_refraction_points(&mut self, walker: &mut Walker, out: &mut Waypoints, goal: Location) -> bool {
        let mut skipped = 0;
        self.stops.clear();
        self.stops.push(Stop { location: out.end(), portals: 0, line_cost: 0.0, arrival: out.checkpoint() });
        for point in 0..=self.refraction.points.len() {
            if out.has_covered_lookahead() {
                break;
            }
            let (last, is_goal) = (self.stops[self.stops.len() - 1], point == self.refraction.points.len());
            let (found, line_cost) = if is_goal {
                (Some((goal, self.section.len())), self.refraction.cost)
            } else {
                (self.locate_refraction_point(walker, out, point, last.portals, goal), self.refraction.points[point].cost)
            };
            let Some((location, portals)) = found else { continue };
            let mut stop = Stop { location, portals, line_cost, ..last };
            if self.walk_between(walker, out, [last, stop]) {
                while out.lookahead().is_none() && self.skip_needless_stops(walker, out, stop) {}
                (stop.arrival, skipped) = (out.checkpoint(), 0);
                self.stops.push(stop);
            } else if is_goal || skipped == MAX_SKIPPED_POINTS {
                return false;
            } else {
                out.rewind(last.arrival);
                skipped += 1;
            }
        }
        true
    }

    /// Adds the taut way from one stop, where `out` ends, to another. Returns false if the walker gets stuck.
    fn walk_between(&mut self, walker: &mut Walker, out: &mut Waypoints, [from, to]: [Stop; 2]) -> bool {
        copy_portals(&mut self.run, &self.section[from.portals..to.portals]);
        self.funnel.tighten(walker, [from.location.place, to.location.place], &mut self.run);
        self.follow_taut_path(walker, out, to.location).is_ok()
    }

    /// Walks to `next`, where `out` ends, from an earlier stop than the last, if that is cheaper. Returns whether it is.
    ///
    /// The refracted line ignores the radius, so the line may seek out cheap ground that the walker has to leave again
    /// at once. Such a detour shows as a way that costs much more than the line.
    fn skip_needless_stops(&mut self, walker: &mut Walker, out: &mut Waypoints, next: Stop) -> bool {
        let (cost, count) = (out.checkpoint().cost, self.stops.len());
        for kept in (count.saturating_sub(MAX_NEEDLESS_STOPS).max(1)..count).rev() {
            let (from, skipped) = (self.stops[kept - 1], &self.stops[kept..]);
            let excess = (cost - from.arrival.cost) - (next.line_cost - from.line_cost);
            let [first, last] = [skipped[0], skipped[skipped.len() - 1]].map(|stop| stop.arrival.cost);
            let stake = if skipped.len() > 1 { last - first } else { f64::INFINITY };
            if excess < tune(5, SUSPECT_EXCESS) * (first - from.arrival.cost).min(cost - last).min(stake) {
                continue;
            }
            let mut trial = std::mem::take(&mut self.trial);
            trial.start_trial(from.arrival);
            let is_cheaper = self.walk_between(walker, &mut trial, [from, next]) && trial.checkpoint().cost <= cost;
            self.trial = trial;
            if is_cheaper {
                self.stops.truncate(kept);
                out.rewind(from.arrival);
                return self.walk_between(walker, out, [from, next]);
            }
        }
        false
    }

    /// Where the walker can stand nearest to a refraction point, and how many portals come before that place: at least
    /// `done`.
    fn locate_refraction_point(
        &mut self,
        walker: &mut Walker,
        out: &Waypoints,
        point: usize,
        done: usize,
        goal: Location,
    ) -> Option<(Location, usize)> {
        let RefractionPoint { place, portal, .. } = self.refraction.points[point];
        let near = (portal + 1).saturating_sub(REFRACTION_POLYGONS).max(done)
            ..=(portal + REFRACTION_POLYGONS).min(self.section.len());
        let polygon = |index: usize| self.section.get(index).map_or(goal.polygon, |portal| portal.polygon);
        let beside = [portal, portal + 1].map(|index| (Location { polygon: polygon(index), place }, index));
        let is_free = |&(location, index): &(Location, usize)| {
            index >= done && walker.view.holds(location.polygon, place) && walker.fits(location)
        };
        if let Some(found) = beside.into_iter().find(is_free) {
            return Some(found);
        }
        self.polygons.clear();
        self.polygons.extend(near.clone().map(polygon));
        let (reach, z_range) = (2.0 * walker.radius() + 8.0, [f64::NEG_INFINITY, f64::INFINITY]);
        let target = NearestRequest { place, z: 0.0, weight: 0.0, reach, z_range, scope: Scope::Among(&self.polygons) };
        let location = self.nearest.find(walker, &target)?.location;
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
        Some((location, index?))
    }

    /// Adds the legs of the offset path, and repairs that path where a sweep hits a wall. Most legs need no repair.
    fn follow_taut_path(&mut self, walker: &mut Walker, out: &mut Waypoints, goal: Location) -> Result<(), Stuck> {
        self.offset_path.build(walker, [out.end(), goal], &self.funnel.bends, &self.run);
        self.checkpoints.clear();
        self.checkpoints.push(out.checkpoint());
        let (mut repairs, mut resolved_to) = (self.offset_path.len() + EXTRA_REPAIRS, -1.0);
        while self.checkpoints.len() < self.offset_path.len() && !out.has_covered_lookahead() {
            let corner = self.checkpoints.len();
            let floor = (corner + 1 == self.offset_path.len()).then_some(goal.polygon);
            let mut failure = None;
            self.offset_path.points_at(corner, |place| {
                if failure.is_none() {
                    failure = out.extend(walker, place, floor).err().map(|error| (error.edge(), place));
                }
            });
            let Some((blocker, place)) = failure else {
                self.checkpoints.push(out.checkpoint());
                continue;
            };

            let is_resolved = self.offset_path.progress(corner) <= resolved_to;
            if is_resolved && self.offset_path.refine(corner) {
                self.checkpoints.truncate((corner - 1).max(1));
            } else {
                let leg = Capsule::new(
                    out.end().place.real(),
                    place.real(),
                    blocker.map_or(1.0, |edge| walker.clearance(&edge)),
                );
                if is_resolved {
                    repairs = repairs.checked_sub(1).ok_or(Stuck { cause: None })?;
                    blocker
                        .filter(|wall| self.offset_path.insert_corner(walker, corner, wall, &leg))
                        .ok_or(Stuck { cause: None })?;
                }
                let (unchanged, progress) = self.offset_path.resolve_penetrations(walker, corner);
                resolved_to = progress.max(resolved_to);
                // The waypoints at a corner depend on the next corner too.
                self.checkpoints.truncate((unchanged.min(corner) - 1).max(1));
            }
            out.rewind(self.checkpoints[self.checkpoints.len() - 1]);
        }
        Ok(())
    }
}

/// Copies portals into `run`, dropping each pair that only crosses an edge and returns.
fn copy_portals(run: &mut Vec<PlacedEdge>, portals: &[PlacedEdge]) {
    run.clear();
    portals.iter().for_each(|portal| append(run, portal));
}
