//! The pipeline of a path: choose an end that can be reached, search for a corridor, smooth it, and search again if the
//! corridor has no room for the walker.

use super::corridor::Corridor;
use super::hierarchy::Refinement;
use super::path::PathStatus;
use super::search::{AStar, Outcome};
use super::smooth::{Smoother, Stuck, Waypoints};
use super::spatial::{Reachable, Scope, Snapper};
use super::walker::{Direction, Location, Walker};
use crate::geometry::{Point, TILE};
use crate::mesh::{CLUSTER_SIDE, PolygonId};

/// After this many ends have proved unreachable, flooding all the reachable ground is cheaper than trying another end.
const MAX_FAILED_ENDS: usize = 8;
/// A goal farther away than this many lattice units goes straight to the hierarchical search.
const HIERARCHY_DISTANCE: f64 = (2 * CLUSTER_SIDE * TILE) as f64;
/// A nearer goal goes to the hierarchical search once A* has expanded this many nodes.
const MAX_PLAIN_EXPANSIONS: u32 = 2000;

/// Whether the straight walk between the ends has been tried.
#[derive(Clone, Copy, PartialEq, Eq)]
enum StraightWalk {
    Untried,
    Failed,
}

/// How an attempt to join two ends by waypoints ended.
enum Attempt {
    Searched(Outcome),
    /// Corridors exist, but smoothing has found no room in any of them.
    Stuck,
}

/// The searches that find a corridor.
#[derive(Debug, Default)]
pub(crate) struct Searches {
    pub astar: AStar,
    refinement: Refinement,
    /// Leaves the hierarchy unused, so that tests can compare with A* alone.
    pub is_plain: bool,
}

/// Runs the stages for one request. The planner owns nothing: each stage keeps its memory in the scratch.
pub(crate) struct Planner<'a> {
    pub snapper: &'a mut Snapper,
    pub searches: &'a mut Searches,
    pub corridor: &'a mut Corridor,
    pub smoother: &'a mut Smoother,
    /// Receives the path.
    pub waypoints: &'a mut Waypoints,
}

impl Planner<'_> {
    /// Finds a path to `to`, or else to the reachable place nearest to it.
    pub fn plan(&mut self, walker: &mut Walker, [from, to]: [Point; 2]) -> PathStatus {
        self.waypoints.truncate(0);
        let Some(start) = self.snapper.snap(walker, from) else { return PathStatus::StartOffMesh };
        let Some(goal) = self.snapper.snap(walker, to) else { return PathStatus::GoalOffMesh };
        // Most walks are straight. When no link could be cheaper, a straight walk needs no search at all.
        let straight = if walker.has_links() { StraightWalk::Untried } else { StraightWalk::Failed };
        if straight == StraightWalk::Failed && self.walks_straight(walker, [start, goal]) {
            return PathStatus::Complete;
        }
        self.searches.astar.start(walker, start.polygon, Direction::Forward, walker.profile.budget);
        let (mut last_end, mut failures) = (None, 0);
        // Each search that is cut off rules out the end that it aimed for, so the loop terminates.
        loop {
            let reachability = &self.searches.astar.reachability;
            let may_reach = |walker: &Walker, polygon| reachability.may_reach(walker, polygon);
            let (status, end) = if may_reach(walker, goal.polygon) {
                (PathStatus::Complete, goal)
            } else {
                let scope = reachability.all_reachable().map_or(Scope::Where(&may_reach), Scope::Among);
                (PathStatus::Partial, self.snapper.nearest_end(walker, [start, goal], scope))
            };
            if last_end.replace(end) == Some(end) {
                self.waypoints.start(walker, start, None);
                return PathStatus::Partial;
            }
            let attempt =
                self.connect(walker, [start, end], if end == goal { straight } else { StraightWalk::Untried });
            let astar = &mut self.searches.astar;
            match attempt {
                Attempt::Searched(Outcome::Found) => return status,
                Attempt::Searched(Outcome::CutOff) if failures == MAX_FAILED_ENDS => astar.flood(walker, start.polygon),
                Attempt::Searched(Outcome::CutOff) => failures += 1,
                Attempt::Searched(Outcome::OverBudget(reached)) => {
                    let end = self.snapper.nearest_end(walker, [start, reached], Scope::Among(astar.visited()));
                    astar.trace_to(walker, end.polygon, self.corridor);
                    _ = self.smooth(walker, [start, end]);
                    return PathStatus::OverBudget;
                }
                Attempt::Stuck => return PathStatus::Partial,
            }
        }
    }

    fn smooth(&mut self, walker: &mut Walker, [start, goal]: [Location; 2]) -> Result<(), Stuck> {
        self.waypoints.start(walker, start, None);
        self.smoother.smooth(walker, self.corridor, goal, self.waypoints)
    }

    /// Whether the path is one leg on the cheapest ground. That leg is then left in the waypoints.
    fn walks_straight(&mut self, walker: &mut Walker, [start, goal]: [Location; 2]) -> bool {
        walker.profile.simplify && {
            self.waypoints.start(walker, start, None);
            self.waypoints.extend(walker, goal.place, Some(goal.polygon)).is_ok()
                && (!walker.has_costs() || is_cheapest(walker))
        }
    }

    /// Joins two ends by waypoints. Each corridor that has no room adds a blockage, and the search runs again.
    fn connect(&mut self, walker: &mut Walker, ends @ [start, goal]: [Location; 2], straight: StraightWalk) -> Attempt {
        let straight_would_win = self.searches.astar.aim(walker, &[start], goal);
        if straight_would_win && straight == StraightWalk::Untried && self.walks_straight(walker, ends) {
            return Attempt::Searched(Outcome::Found);
        }
        loop {
            let outcome = self.searches.find_corridor(walker, ends, self.corridor);
            if !matches!(outcome, Outcome::Found) {
                return Attempt::Searched(outcome);
            }
            let Err(Stuck { cause }) = self.smooth(walker, ends) else { return Attempt::Searched(outcome) };
            if !cause.is_some_and(|blockage| self.searches.astar.blockages.add(walker, blockage)) {
                return Attempt::Stuck;
            }
        }
    }

    /// Prepares to be asked, through [`Reachable`], what can be reached from a polygon.
    pub fn look_from(&mut self, walker: &Walker, start: PolygonId) {
        self.searches.astar.start(walker, start, Direction::Forward, None);
    }
}

impl Reachable for Planner<'_> {
    fn may_reach(&self, walker: &Walker, polygon: PolygonId) -> bool {
        self.searches.astar.reachability.may_reach(walker, polygon)
    }

    fn is_exact(&self) -> bool {
        self.searches.astar.reachability.all_reachable().is_some()
    }

    fn reaches(&mut self, walker: &mut Walker, ends @ [start, goal]: [Location; 2]) -> bool {
        let walker = &mut walker.without_costs();
        if self.searches.astar.reachability.surely_reaches(walker, goal.polygon) {
            return true;
        } else if !self.may_reach(walker, goal.polygon) {
            return false;
        } else if walker.filter().avoided != 0 {
            // No edge marks a gap between a wall and an avoided area, so only a smoothed path shows that there is room.
            let attempt = self.connect(walker, ends, StraightWalk::Untried);
            if matches!(attempt, Attempt::Stuck) && goal.polygon != start.polygon {
                self.searches.astar.reachability.seal(goal.polygon);
            }
            return matches!(attempt, Attempt::Searched(Outcome::Found));
        }
        walker.walks_to(start, goal) || {
            self.searches.astar.aim(walker, &[start], goal);
            matches!(self.searches.find_corridor(walker, ends, self.corridor), Outcome::Found)
        }
    }
}

impl Searches {
    /// Writes `corridor` if the goal is found. [`AStar::aim`] must have been called for that goal.
    fn find_corridor(
        &mut self,
        walker: &mut Walker,
        ends @ [start, goal]: [Location; 2],
        corridor: &mut Corridor,
    ) -> Outcome {
        let astar = &mut self.astar;
        let mut early = None;
        if astar.budget > MAX_PLAIN_EXPANSIONS && !self.is_plain && walker.mesh.has_hierarchy_for(walker.filter().width)
        {
            if (goal.place - start.place).real().length() < HIERARCHY_DISTANCE {
                let spare = astar.budget - MAX_PLAIN_EXPANSIONS;
                astar.budget = MAX_PLAIN_EXPANSIONS;
                early = Some(astar.run(walker, &[start], goal)).filter(|it| !matches!(it, Outcome::OverBudget(_)));
                astar.budget = spare + if early.is_none() { MAX_PLAIN_EXPANSIONS } else { astar.budget };
            }
            if early.is_none() && self.refinement.find(walker, astar, ends, corridor) {
                return Outcome::Found;
            }
        }
        let outcome = early.unwrap_or_else(|| astar.run(walker, &[start], goal));
        if matches!(outcome, Outcome::Found) {
            astar.trace(walker, corridor);
        }
        outcome
    }
}

/// Whether all the ground under the walker's last sweep has the lowest area cost.
fn is_cheapest(walker: &Walker) -> bool {
    walker.flood.polygons().iter().all(|&polygon| walker.cost(polygon) == walker.cheapest())
}
