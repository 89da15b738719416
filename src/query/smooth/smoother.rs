//! Runs the stages of smoothing over a corridor, and repairs the path where a sweep hits a wall.

use super::funnel::{Funnel, append};
use super::radius_offset::OffsetPath;
use super::refraction::{Refraction, RefractionPoint};
use super::waypoints::{Checkpoint, Lookahead, Waypoints};
use crate::geometry::Capsule;
use crate::mesh::{Location, PlacedEdge, PolygonId};
use crate::query::blockages::Blockage;
use crate::query::corridor::{Corridor, CorridorLink};
use crate::query::spatial::{NearestRequest, NearestSearch, Scope};
use crate::query::walker::Walker;

/// How many corners may be inserted after failed sweeps, beyond one for each corner of the path. Such corners are near
/// only to an arc.
const EXTRA_REPAIRS: usize = 8;
/// A refraction point that has no room for the walker may move into this many polygons on either side of its portal.
const REFRACTION_POLYGONS: usize = 4;
/// How many refraction points in a row may be skipped as unreachable, before the path falls back on the taut path.
const MAX_SKIPPED_POINTS: usize = 3;

/// A corridor has turned out to have no room for the walker.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stuck {
    /// What the next search should keep away from, if that is known.
    pub cause: Option<Blockage>,
}

#[derive(Debug, Default)]
pub(crate) struct Smoother {
    /// The portals from one link to the next.
    section: Vec<PlacedEdge>,
    /// The portals that the funnel works on: a whole section, or the part between two refraction points.
    run: Vec<PlacedEdge>,
    funnel: Funnel,
    refraction: Refraction,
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
        } else if let Err(Stuck { cause }) = self.follow_taut_path(walker, out, goal) {
            let stuck = out.end().place.real();
            let distance = |portal: &&PlacedEdge| stuck.distance_squared_to(portal.from.real(), portal.to.real());
            // Blame a portal of the search's own corridor. The search may never have crossed the portals that rerouting
            // put in.
            let nearest = portals.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            return Err(Stuck { cause: cause.or(nearest.copied().map(Blockage::Portal)) });
        }
        Ok(())
    }

    /// Walks from one refraction point to the next, each time over ground of one cost. Returns false if the walker gets
    /// stuck.
    fn follow_refraction_points(&mut self, walker: &mut Walker, out: &mut Waypoints, goal: Location) -> bool {
        let (mut done, mut skipped) = (0, 0);
        for point in 0..=self.refraction.points.len() {
            if out.has_covered_lookahead() {
                break;
            }
            let is_last = point == self.refraction.points.len();
            let stop = if is_last {
                Some((goal, self.section.len()))
            } else {
                self.locate_refraction_point(walker, out, point, done, goal)
            };
            let Some((location, portals)) = stop else { continue };
            let checkpoint = out.checkpoint();
            copy_portals(&mut self.run, &self.section[done..portals]);
            self.funnel.tighten(walker, [out.end().place, location.place], &mut self.run);
            if self.follow_taut_path(walker, out, location).is_ok() {
                (done, skipped) = (portals, 0);
            } else if is_last || skipped == MAX_SKIPPED_POINTS {
                return false;
            } else {
                out.rewind(checkpoint);
                skipped += 1;
            }
        }
        true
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
        let RefractionPoint { place, portal } = self.refraction.points[point];
        let near = (portal + 1).saturating_sub(REFRACTION_POLYGONS).max(done)
            ..=(portal + REFRACTION_POLYGONS).min(self.section.len());
        let polygon = |index: usize| self.section.get(index).map_or(goal.polygon, |portal| portal.polygon);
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
        let (mut repairs, mut resolved_to, mut gap) = (self.offset_path.len() + EXTRA_REPAIRS, -1.0, None);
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
                gap = blocker.and_then(|edge| self.offset_path.gap(walker, corner, &edge)).or(gap);
                if is_resolved {
                    repairs = repairs.checked_sub(1).ok_or(Stuck { cause: gap })?;
                    blocker
                        .filter(|wall| self.offset_path.insert_corner(walker, corner, wall, &leg))
                        .ok_or(Stuck { cause: gap })?;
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
