//! From a corridor to the checked points of a path.

use super::band::Band;
use super::funnel::{Funnel, append};
use super::legs::{Glance, Legs, Mark};
use super::nearest::{Nearest, Scope, Target};
use super::refraction::Refraction;
use super::search::Corridor;
use super::snags::Snag;
use super::walker::{Spot, Walker};
use crate::geometry::Capsule;
use crate::mesh::{PlacedEdge, PolygonId};

/// How many corners that only an arc comes near may be taken in, beyond one for each post.
const SPARE_REPAIRS: usize = 8;
/// A pin with no room for the walker moves into one of so many polygons on either side of its portal.
const PIN_POLYGONS: usize = 4;
/// How many pins in a row may be passed over for being out of the walker's reach, before all of them are.
const MAX_SKIPPED_PINS: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Course {
    pub legs: Legs,
    /// The portals from one link to the next, and from one pin to the next.
    section: Vec<PlacedEdge>,
    run: Vec<PlacedEdge>,
    funnel: Funnel,
    refraction: Refraction,
    nearest: Nearest,
    polygons: Vec<PolygonId>,
    band: Band,
    /// The path as it was on leaving each post.
    marks: Vec<Mark>,
}

impl Course {
    /// Leaves a checked path in `legs`.
    ///
    /// # Errors
    /// What the walker stuck on, if that can be told. The path leads as far as that.
    pub fn follow(
        &mut self,
        walker: &mut Walker<'_>,
        [start, goal]: [Spot; 2],
        corridor: &Corridor,
    ) -> Result<(), Option<Snag>> {
        self.legs.start(walker, start);
        let mut done = 0;
        for &(portals, id, [near, far]) in &corridor.links {
            self.follow_section(walker, near, &corridor.portals[done..portals])?;
            self.legs.take_link(walker, id, far);
            done = portals;
        }
        self.follow_section(walker, goal, &corridor.portals[done..])
    }

    fn follow_section(
        &mut self,
        walker: &mut Walker<'_>,
        goal: Spot,
        portals: &[PlacedEdge],
    ) -> Result<(), Option<Snag>> {
        let (start, mark) = (self.legs.end(), self.legs.mark());
        if walker.is_weighing && !portals.is_empty() {
            self.section.clear();
            self.section.extend_from_slice(portals);
            self.refraction.bend(walker, [start, goal], &mut self.section, &mut self.funnel);
            if !walker.profile.simplify {
                self.legs.add_middles(walker, &self.section, goal);
                return Ok(());
            } else if self.follow_pins(walker, goal) {
                return Ok(());
            }
            self.legs.rewind(mark);
        }
        take_run(&mut self.run, portals);
        self.funnel.tighten(walker, [start.place, goal.place], &mut self.run);
        if !walker.profile.simplify {
            self.legs.add_middles(walker, &self.run, goal);
        } else if let Err(gap) = self.follow_string(walker, goal) {
            let stuck = self.legs.end().place.real();
            let distance = |portal: &&PlacedEdge| stuck.distance_squared_to(portal.from.real(), portal.to.real());
            // One of the search's own, since it may never have thought of crossing those that took their place.
            let nearest = portals.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            return Err(gap.or(nearest.copied().map(Snag::Portal)));
        }
        Ok(())
    }

    /// Goes from pin to pin, over ground of one cost each time.
    fn follow_pins(&mut self, walker: &mut Walker<'_>, goal: Spot) -> bool {
        let (mut done, mut skipped) = (0, 0);
        for pin in 0..=self.refraction.pins.len() {
            if self.legs.is_enough() {
                break;
            }
            let is_last = pin == self.refraction.pins.len();
            let stop = if is_last { Some((goal, self.section.len())) } else { self.place_pin(walker, pin, done, goal) };
            let Some((spot, portals)) = stop else { continue };
            let mark = self.legs.mark();
            take_run(&mut self.run, &self.section[done..portals]);
            self.funnel.tighten(walker, [self.legs.end().place, spot.place], &mut self.run);
            if self.follow_string(walker, spot).is_ok() {
                (done, skipped) = (portals, 0);
            } else if is_last || skipped == MAX_SKIPPED_PINS {
                return false;
            } else {
                self.legs.rewind(mark);
                skipped += 1;
            }
        }
        true
    }

    /// Where the walker can stand nearest to a pin, and how many portals come before that: at least `done`.
    fn place_pin(&mut self, walker: &mut Walker<'_>, pin: usize, done: usize, goal: Spot) -> Option<(Spot, usize)> {
        let (place, portal) = self.refraction.pins[pin];
        let near =
            (portal + 1).saturating_sub(PIN_POLYGONS).max(done)..=(portal + PIN_POLYGONS).min(self.section.len());
        let polygon = |index: usize| self.section.get(index).map_or(goal.polygon, |portal| portal.polygon);
        self.polygons.clear();
        self.polygons.extend(near.clone().map(polygon));
        let (reach, band) = (2.0 * walker.radius + 8.0, [f64::NEG_INFINITY, f64::INFINITY]);
        let target = Target { place, z: 0.0, weight: 0.0, reach, band, scope: Scope::Among(&self.polygons) };
        let spot = self.nearest.find(walker, &target)?.spot;
        // A walker that sets off anew each time would go to and fro between pins that have been moved past each other.
        let is_near = |glance: Glance| (spot.place - glance.origin).real().length() < reach + glance.least;
        if self.legs.glance.is_some_and(is_near) && (spot.place - place).real().length() > 2.0 {
            return None;
        }
        let index = near
            .filter(|&index| polygon(index) == spot.polygon)
            .min_by_key(|index| (2 * index).abs_diff(2 * portal + 1));
        Some((spot, index?))
    }

    /// Makes the legs along the funnel's string, mending the band where one meets a wall. Most need no mending.
    fn follow_string(&mut self, walker: &mut Walker<'_>, goal: Spot) -> Result<(), Option<Snag>> {
        self.band.lay(walker, [self.legs.end(), goal], &self.funnel.bends, &self.run);
        self.marks.clear();
        self.marks.push(self.legs.mark());
        let (mut repairs, mut settled, mut gap) = (self.band.len() + SPARE_REPAIRS, -1.0, None);
        while self.marks.len() < self.band.len() && !self.legs.is_enough() {
            let post = self.marks.len();
            let floor = (post + 1 == self.band.len()).then_some(goal.polygon);
            let mut failure = None;
            self.band.points_at(post, |place| {
                if failure.is_none() {
                    failure = self.legs.extend(walker, place, floor).err().map(|obstacle| (obstacle, place));
                }
            });
            let Some((obstacle, place)) = failure else {
                self.marks.push(self.legs.mark());
                continue;
            };

            let is_settled = self.band.station(post) <= settled;
            if is_settled && self.band.refine(post) {
                self.marks.truncate((post - 1).max(1));
            } else {
                let leg = Capsule::new(
                    self.legs.end().place.real(),
                    place.real(),
                    obstacle.map_or(1.0, |edge| walker.berth(&edge)),
                );
                gap = obstacle.and_then(|edge| self.band.gap(walker, post, &edge)).or(gap);
                if is_settled {
                    repairs = repairs.checked_sub(1).ok_or(gap)?;
                    obstacle.filter(|wall| self.band.take_in(walker, post, wall, &leg)).ok_or(gap)?;
                }
                let (unchanged, station) = self.band.settle(walker, post);
                settled = station.max(settled);
                // The points at a post depend on the next post too.
                self.marks.truncate((unchanged.min(post) - 1).max(1));
            }
            self.legs.rewind(self.marks[self.marks.len() - 1]);
        }
        Ok(())
    }
}

/// Copies portals, but for those that only lead back through the one before.
fn take_run(run: &mut Vec<PlacedEdge>, portals: &[PlacedEdge]) {
    run.clear();
    portals.iter().for_each(|portal| append(run, portal));
}
