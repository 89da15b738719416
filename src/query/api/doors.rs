//! Finds the doors that lead to a place which cannot be walked to.
//!
//! Doors are no edges of any search. Many share one interior, so a way that went in by one door and out by another would
//! be a wormhole between two streets. A way therefore first leaves interiors and then enters others, and never the
//! reverse.

use super::context::Query;
use crate::geometry::Point;
use crate::member::{ALL_WORLDS, Id, Link};

/// The most doors of one way.
const MAX_DEPTH: u32 = 4;
/// Where one door is not enough, only this many of the nearest are followed further.
const MAX_BRANCHES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub point: Point,
    pub world: i32,
}

/// One way through a door.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DoorStep {
    pub door: Id,
    pub entry: Place,
    pub exit: Place,
    /// The interior at the exit.
    pub interior: i32,
    pub is_inward: bool,
}

/// The queries of one walker, who takes no doors, in each virtual world.
pub(crate) trait Worlds {
    fn query(&mut self, world: i32) -> Option<Query<'_>>;
}

/// A path stays in the world of its query.
impl Worlds for Query<'_> {
    fn query(&mut self, world: i32) -> Option<Query<'_>> {
        (world == self.profile.world).then(|| self.with_profile(self.profile.clone()))
    }
}

/// A search over doors. Its queries draw on the budget that their scratch has.
pub(crate) struct DoorSearch<'a, W> {
    pub worlds: &'a mut W,
    /// The doors that the walker may take, sorted by id.
    pub doors: &'a [(Id, Link)],
    /// The doors that the walker has come in by, the latest last.
    pub entered: &'a [DoorStep],
}

impl<W: Worlds> DoorSearch<'_, W> {
    /// The doors to take in turn: none if the walker can walk there, and `None` if no doors help.
    pub fn route(&mut self, from: Place, to: Place) -> Option<Vec<DoorStep>> {
        self.leave_and_enter(from, to, MAX_DEPTH)
    }

    fn leave_and_enter(&mut self, from: Place, to: Place, depth: u32) -> Option<Vec<DoorStep>> {
        if let Some(steps) = self.enter(from, to, depth) {
            return Some(steps);
        }
        let depth = depth.checked_sub(1)?;
        let mut exits = self.doors_into(from, to.world);
        if let Some(last) = self.entered.iter().rev().find(|step| exits.iter().any(|it| it.door == step.door)) {
            exits.retain(|step| step.door == last.door);
            exits[0].entry.world = last.entry.world;
        }
        let mut exits: Vec<_> = exits.into_iter().filter_map(|inward| self.reversed(inward)).collect();
        exits.sort_by(|a, b| distance(a.exit, to).total_cmp(&distance(b.exit, to)));
        exits.into_iter().take(MAX_BRANCHES).find_map(|step| {
            let rest = self.leave_and_enter(step.exit, to, depth)?;
            Some([step].into_iter().chain(rest).collect())
        })
    }

    /// A way that only leads inwards.
    fn enter(&mut self, from: Place, to: Place, depth: u32) -> Option<Vec<DoorStep>> {
        if from.world == to.world && self.worlds.query(from.world)?.reaches_on_foot(from.point, to.point) {
            return Some(Vec::new());
        }
        let depth = depth.checked_sub(1)?;
        let mut steps = self.doors_into(to, from.world);
        steps.sort_by(|a, b| distance(a.entry, from).total_cmp(&distance(b.entry, from)));
        let entries: Vec<_> = steps.iter().filter(|it| it.entry.world == from.world).map(|it| it.entry.point).collect();
        if let Some(nearest) = self.worlds.query(from.world)?.nearest_on_foot(from.point, &entries) {
            return Some(vec![steps[nearest]]);
        }
        steps.into_iter().take(MAX_BRANCHES).find_map(|step| {
            let before = self.enter(from, step.entry, depth)?;
            Some(before.into_iter().chain([step]).collect())
        })
    }

    /// The ways in through the doors whose inner end can be walked to from a place. A door that leads into one world
    /// from every world is taken to start in `outer_world`, or in world 0 if that is the door's inner world.
    fn doors_into(&mut self, place: Place, outer_world: i32) -> Vec<DoorStep> {
        let inward = self.doors.iter().filter_map(|&(door, link)| {
            let inner = link.door.filter(|inner| [ALL_WORLDS, place.world].contains(&inner.world))?;
            let world = match (link.world, inner.world) {
                (ALL_WORLDS, ALL_WORLDS) => place.world,
                (ALL_WORLDS, _) if outer_world == place.world => 0,
                (ALL_WORLDS, _) => outer_world,
                (own, _) => own,
            };
            let (entry, exit) = (Place { point: link.from, world }, Place { point: link.to, ..place });
            // An inner end in every world keeps the walker in the world of the outer end.
            (inner.world != ALL_WORLDS || world == place.world).then_some(DoorStep {
                door,
                entry,
                exit,
                interior: inner.interiors[1],
                is_inward: true,
            })
        });
        let mut steps: Vec<_> = inward.collect();
        let key = |point: Point| <[f32; 3]>::from(point).map(f32::to_bits);
        let mut ends: Vec<_> = steps.iter().map(|step| step.exit.point).collect();
        ends.sort_unstable_by_key(|&end| key(end));
        ends.dedup_by_key(|end| key(*end));
        match self.worlds.query(place.world).filter(|_| !ends.is_empty()) {
            Some(mut query) => query.retain_reachable(place.point, &mut ends),
            None => ends.clear(),
        }
        steps.retain(|step| ends.binary_search_by_key(&key(step.exit.point), |&end| key(end)).is_ok());
        steps
    }

    /// The way out through a door, unless the door leads only inwards.
    fn reversed(&self, DoorStep { door, entry, exit, .. }: DoorStep) -> Option<DoorStep> {
        let (_, link) = self.doors[self.doors.binary_search_by_key(&door, |it| it.0).ok()?];
        let interior = link.door.filter(|_| !link.one_way)?.interiors[0];
        Some(DoorStep { door, entry: exit, exit: entry, interior, is_inward: false })
    }
}

/// The straight distance, which is infinite between two worlds.
fn distance(a: Place, b: Place) -> f32 {
    if a.world == b.world { a.point.distance(b.point) } else { f32::INFINITY }
}

impl Query<'_> {
    /// The doors of a way within the query's world, if the walker takes doors and needs some.
    pub(super) fn doors_between(&mut self, from: Point, to: Point) -> Option<Vec<DoorStep>> {
        if !self.profile.doors || !self.links.has_doors() || self.reaches_on_foot(from, to) {
            return None;
        }
        let (doors, world): (Vec<_>, _) = (self.links.doors().collect(), self.profile.world);
        let [from, to] = [from, to].map(|point| Place { point, world });
        DoorSearch { worlds: self, doors: &doors, entered: &[] }.route(from, to)
    }

    /// Keeps the points that the walker can get to from one, with no doors.
    fn retain_reachable(&mut self, from: Point, points: &mut Vec<Point>) {
        let (from, enclosing) = self.enclosed_start(from);
        self.with_walker_ignoring(&enclosing, |walker, tools| {
            let Some(start) = tools.snapper.snap(walker, from) else { return points.clear() };
            tools.searches.look_from(walker, start.polygon);
            points.retain(|&point| {
                tools
                    .snapper
                    .snap(walker, point)
                    .is_some_and(|it| tools.searches.reaches(walker, it.polygon) == Ok(true))
            });
        });
    }
}
