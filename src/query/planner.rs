//! Finds a way to a goal, or else to the place nearest to it.

use super::course::Course;
use super::journey::Journey;
use super::nearest::Scope;
use super::path::PathStatus;
use super::search::{Outcome, Search};
use super::snap::Snapper;
use super::walker::{Spot, Walker};
use crate::geometry::TILE;
use crate::mesh::{DISTRICT, PolygonId};

/// After so many ends have turned out to be cut off, it is cheaper to find out all that is not.
const MAX_GUESSES: usize = 8;
/// A goal farther than this many lattice units is sought by way of the gates,
const FAR: f64 = (2 * DISTRICT * TILE) as f64;
/// and so is a nearer one that so many nodes have not found.
const PATIENCE: u32 = 2000;

#[derive(Debug, Default)]
pub(super) struct Planner {
    pub search: Search,
    pub course: Course,
    journey: Journey,
    /// Whether gates are left unused, for comparison.
    pub is_plain: bool,
}

impl Planner {
    /// Leaves a checked path in the course's legs.
    pub fn plan(&mut self, walker: &mut Walker<'_>, snapper: &mut Snapper, [start, goal]: [Spot; 2]) -> PathStatus {
        // Most walks are straight, and with no link to beat that, nothing need be known of what can be reached.
        let tries_at_once = walker.census().links == 0;
        if tries_at_once && self.walks_straight(walker, [start, goal]) {
            return PathStatus::Complete;
        }
        self.search.start(walker, start.polygon, walker.profile.budget);
        let (mut last_end, mut failures) = (None, 0);
        // Each time that an end is cut off, the prospect rules it out for good.
        loop {
            let prospect = &self.search.prospect;
            let may_reach = |walker: &Walker<'_>, polygon| prospect.may_reach(walker, polygon);
            let (status, end) = if may_reach(walker, goal.polygon) {
                (PathStatus::Complete, goal)
            } else {
                let scope = prospect.all_reachable().map_or(Scope::Where(&may_reach), Scope::Among);
                (PathStatus::Partial, snapper.nearest_end(walker, [start, goal], scope))
            };
            if last_end.replace(end) == Some(end) {
                self.course.legs.start(walker, start);
                return PathStatus::Partial;
            }
            match self.connect(walker, [start, end], tries_at_once && end == goal) {
                Some(Outcome::Found) => return status,
                Some(Outcome::CutOff) if failures == MAX_GUESSES => self.search.flood(walker, start.polygon),
                Some(Outcome::CutOff) => failures += 1,
                Some(Outcome::OverBudget(reached)) => {
                    let end = snapper.nearest_end(walker, [start, reached], Scope::Among(self.search.visited()));
                    self.search.trace_to(walker, end.polygon);
                    _ = self.course.follow(walker, [start, end], &self.search.corridor);
                    return PathStatus::OverBudget;
                }
                None => return PathStatus::Partial,
            }
        }
    }

    /// Whether the path is one leg on the cheapest ground, which is then left in the course.
    fn walks_straight(&mut self, walker: &mut Walker<'_>, [start, goal]: [Spot; 2]) -> bool {
        let legs = &mut self.course.legs;
        walker.profile.simplify && {
            legs.start(walker, start);
            legs.extend(walker, goal.place, Some(goal.polygon)).is_ok() && (!walker.is_weighing || is_cheapest(walker))
        }
    }

    /// None when the walker sticks. `is_crooked` when the straight walk has failed already.
    fn connect(
        &mut self,
        walker: &mut Walker<'_>,
        ends @ [start, goal]: [Spot; 2],
        is_crooked: bool,
    ) -> Option<Outcome> {
        if self.search.aim(walker, &[start], goal) && !is_crooked && self.walks_straight(walker, ends) {
            return Some(Outcome::Found);
        }
        loop {
            let outcome = self.find_corridor(walker, ends);
            if !matches!(outcome, Outcome::Found) {
                return Some(outcome);
            }
            match self.course.follow(walker, ends, &self.search.corridor) {
                Ok(()) => return Some(outcome),
                Err(snag) => self.search.snags.add(walker, snag?).then_some(())?,
            }
        }
    }

    /// The search has been aimed.
    fn find_corridor(&mut self, walker: &mut Walker<'_>, ends @ [start, goal]: [Spot; 2]) -> Outcome {
        let search = &mut self.search;
        if search.budget > PATIENCE && !self.is_plain && walker.mesh.has_gates_for(walker.gauge.width) {
            if (goal.place - start.place).real().length() < FAR {
                let spare = search.budget - PATIENCE;
                search.budget = PATIENCE;
                let outcome = search.run(walker, &[start], goal);
                let is_over = matches!(outcome, Outcome::OverBudget(_));
                search.budget = spare + if is_over { PATIENCE } else { search.budget };
                if !is_over {
                    return outcome;
                }
            }
            if self.journey.find(walker, search, ends) {
                return Outcome::Found;
            }
        }
        search.run(walker, &[start], goal)
    }

    /// Prepares to be asked what can be reached from a polygon.
    pub fn look_from(&mut self, walker: &mut Walker<'_>, start: PolygonId) {
        walker.is_weighing = false;
        self.search.start(walker, start, None);
    }

    pub fn reaches(&mut self, walker: &mut Walker<'_>, ends @ [start, goal]: [Spot; 2]) -> bool {
        if self.search.prospect.is_sure_of(walker, goal.polygon) {
            return true;
        } else if !self.search.prospect.may_reach(walker, goal.polygon) {
            return false;
        } else if walker.gauge.avoided != 0 {
            // No edge tells of a gap between a wall and an avoided area, so only a path can show that there is room.
            let outcome = self.connect(walker, ends, false);
            if outcome.is_none() && goal.polygon != start.polygon {
                self.search.prospect.seal(goal.polygon);
            }
            return matches!(outcome, Some(Outcome::Found));
        }
        walker.walks_to(start, goal) || {
            self.search.aim(walker, &[start], goal);
            matches!(self.find_corridor(walker, ends), Outcome::Found)
        }
    }
}

/// Whether all the ground under the last sweep costs as little as any.
fn is_cheapest(walker: &Walker<'_>) -> bool {
    walker.flood.polygons().iter().all(|&polygon| walker.cost(polygon) == walker.cheapest())
}
