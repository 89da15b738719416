//! From a corridor to the checked points of a path.

use super::funnel::{Funnel, append};
use super::radius_offset::OffsetPath;
use super::refraction::Refraction;
use super::waypoints::{Checkpoint, Lookahead, Waypoints};
use crate::geometry::Capsule;
use crate::mesh::{PlacedEdge, PolygonId};
use crate::query::blockages::Blockage;
use crate::query::corridor::{Corridor, CorridorLink};
use crate::query::spatial::{NearestRequest, NearestSearch, Scope};
use crate::query::walker::{Location, Walker};

/// How many corners that only an arc comes near may be taken in, beyond one for each post.
const SPARE_REPAIRS: usize = 8;
/// A pin with no room for the walker moves into one of so many polygons on either side of its portal.
const PIN_POLYGONS: usize = 4;
/// How many pins in a row may be passed over for being out of the walker's reach, before all of them are.
const MAX_SKIPPED_PINS: usize = 3;

/// A corridor has turned out to have no room for the walker.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stuck {
    /// What the next search should keep away from, if that is known.
    pub cause: Option<Blockage>,
}

#[derive(Debug, Default)]
pub(crate) struct Smoother {
    /// The portals from one link to the next, and from one pin to the next.
    section: Vec<PlacedEdge>,
    run: Vec<PlacedEdge>,
    funnel: Funnel,
    refraction: Refraction,
    nearest: NearestSearch,
    polygons: Vec<PolygonId>,
    band: OffsetPath,
    /// The path as it was on leaving each post.
    marks: Vec<Checkpoint>,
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
        let (start, mark) = (out.end(), out.mark());
        if walker.has_costs() && !portals.is_empty() {
            self.section.clear();
            self.section.extend_from_slice(portals);
            self.refraction.bend(walker, [start, goal], &mut self.section, &mut self.funnel);
            if !walker.profile.simplify {
                out.add_middles(walker, &self.section, goal);
                return Ok(());
            } else if self.follow_pins(walker, out, goal) {
                return Ok(());
            }
            out.rewind(mark);
        }
        take_run(&mut self.run, portals);
        self.funnel.tighten(walker, [start.place, goal.place], &mut self.run);
        if !walker.profile.simplify {
            out.add_middles(walker, &self.run, goal);
        } else if let Err(Stuck { cause }) = self.follow_string(walker, out, goal) {
            let stuck = out.end().place.real();
            let distance = |portal: &&PlacedEdge| stuck.distance_squared_to(portal.from.real(), portal.to.real());
            // One of the search's own, since it may never have thought of crossing those that took their place.
            let nearest = portals.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            return Err(Stuck { cause: cause.or(nearest.copied().map(Blockage::Portal)) });
        }
        Ok(())
    }

    /// Goes from pin to pin, over ground of one cost each time.
    fn follow_pins(&mut self, walker: &mut Walker, out: &mut Waypoints, goal: Location) -> bool {
        let (mut done, mut skipped) = (0, 0);
        for pin in 0..=self.refraction.pins.len() {
            if out.is_enough() {
                break;
            }
            let is_last = pin == self.refraction.pins.len();
            let stop =
                if is_last { Some((goal, self.section.len())) } else { self.place_pin(walker, out, pin, done, goal) };
            let Some((location, portals)) = stop else { continue };
            let mark = out.mark();
            take_run(&mut self.run, &self.section[done..portals]);
            self.funnel.tighten(walker, [out.end().place, location.place], &mut self.run);
            if self.follow_string(walker, out, location).is_ok() {
                (done, skipped) = (portals, 0);
            } else if is_last || skipped == MAX_SKIPPED_PINS {
                return false;
            } else {
                out.rewind(mark);
                skipped += 1;
            }
        }
        true
    }

    /// Where the walker can stand nearest to a pin, and how many portals come before that: at least `done`.
    fn place_pin(
        &mut self,
        walker: &mut Walker,
        out: &Waypoints,
        pin: usize,
        done: usize,
        goal: Location,
    ) -> Option<(Location, usize)> {
        let (place, portal) = self.refraction.pins[pin];
        let near =
            (portal + 1).saturating_sub(PIN_POLYGONS).max(done)..=(portal + PIN_POLYGONS).min(self.section.len());
        let polygon = |index: usize| self.section.get(index).map_or(goal.polygon, |portal| portal.polygon);
        self.polygons.clear();
        self.polygons.extend(near.clone().map(polygon));
        let (reach, z_range) = (2.0 * walker.radius() + 8.0, [f64::NEG_INFINITY, f64::INFINITY]);
        let target = NearestRequest { place, z: 0.0, weight: 0.0, reach, z_range, scope: Scope::Among(&self.polygons) };
        let location = self.nearest.find(walker, &target)?.location;
        // A walker that sets off anew each time would go to and fro between pins that have been moved past each other.
        let is_near =
            |lookahead: Lookahead| (location.place - lookahead.origin).real().length() < reach + lookahead.least;
        if out.lookahead().is_some_and(is_near) && (location.place - place).real().length() > 2.0 {
            return None;
        }
        let index = near
            .filter(|&index| polygon(index) == location.polygon)
            .min_by_key(|index| (2 * index).abs_diff(2 * portal + 1));
        Some((location, index?))
    }

    /// Makes the legs along the funnel's string, mending the band where one meets a wall. Most need no mending.
    fn follow_string(&mut self, walker: &mut Walker, out: &mut Waypoints, goal: Location) -> Result<(), Stuck> {
        self.band.lay(walker, [out.end(), goal], &self.funnel.bends, &self.run);
        self.marks.clear();
        self.marks.push(out.mark());
        let (mut repairs, mut settled, mut gap) = (self.band.len() + SPARE_REPAIRS, -1.0, None);
        while self.marks.len() < self.band.len() && !out.is_enough() {
            let post = self.marks.len();
            let floor = (post + 1 == self.band.len()).then_some(goal.polygon);
            let mut failure = None;
            self.band.points_at(post, |place| {
                if failure.is_none() {
                    failure = out.extend(walker, place, floor).err().map(|error| (error.edge(), place));
                }
            });
            let Some((obstacle, place)) = failure else {
                self.marks.push(out.mark());
                continue;
            };

            let is_settled = self.band.station(post) <= settled;
            if is_settled && self.band.refine(post) {
                self.marks.truncate((post - 1).max(1));
            } else {
                let leg = Capsule::new(
                    out.end().place.real(),
                    place.real(),
                    obstacle.map_or(1.0, |edge| walker.clearance(&edge)),
                );
                gap = obstacle.and_then(|edge| self.band.gap(walker, post, &edge)).or(gap);
                if is_settled {
                    repairs = repairs.checked_sub(1).ok_or(Stuck { cause: gap })?;
                    obstacle.filter(|wall| self.band.take_in(walker, post, wall, &leg)).ok_or(Stuck { cause: gap })?;
                }
                let (unchanged, station) = self.band.settle(walker, post);
                settled = station.max(settled);
                // The points at a post depend on the next post too.
                self.marks.truncate((unchanged.min(post) - 1).max(1));
            }
            out.rewind(self.marks[self.marks.len() - 1]);
        }
        Ok(())
    }
}

/// Copies portals, but for those that only lead back through the one before.
fn take_run(run: &mut Vec<PlacedEdge>, portals: &[PlacedEdge]) {
    run.clear();
    portals.iter().for_each(|portal| append(run, portal));
}
