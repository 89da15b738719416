//! The one pipeline of a path: snap the ends, settle which end can be reached, find a corridor, and smooth it.
//!
//! A corridor comes from the first of three methods that succeeds, each bounded in its work: the straight line, A* over
//! a limited number of polygons, and the hierarchical search.

use super::corridor::Corridor;
use super::hierarchy::Route;
use super::path::PathStatus;
use super::search::{Heuristic, Outcome};
use super::searches::Searches;
use super::smooth::{Smoother, Waypoints};
use super::spatial::{Scope, Snapper};
use super::walker::{Direction, Walker};
use crate::geometry::Point;
use crate::mesh::Location;

/// One request's use of the stages. It owns nothing: the stages keep their memory in the scratch.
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
        let heuristic = Heuristic::new(walker, start.place, goal.place);
        if self.walks_straight(walker, [start, goal], heuristic) {
            return PathStatus::Complete;
        }
        self.searches.look_from(walker, start.polygon);
        if self.searches.reachability.quick_answer(walker, goal.polygon) != Some(false)
            && let Some(status) = self.search_nearby(walker, [start, goal], heuristic)
        {
            return status;
        }
        let end = match self.searches.reaches(walker, goal.polygon) {
            Ok(true) => return self.search_far(walker, [start, goal]),
            Ok(false) => self.searches.nearest_reachable(walker, self.snapper, [start, goal]),
            Err(over_budget) => Err(over_budget),
        };
        let Ok(end) = end else {
            self.waypoints.start(walker, start, None);
            return PathStatus::OverBudget;
        };
        let ends = [start, end];
        let heuristic = Heuristic::new(walker, start.place, end.place);
        let status = match self.walks_straight(walker, ends, heuristic) {
            true => PathStatus::Complete,
            false => self.search_nearby(walker, ends, heuristic).unwrap_or_else(|| self.search_far(walker, ends)),
        };
        if status == PathStatus::Complete { PathStatus::Partial } else { status }
    }

    /// Whether one leg on the cheapest ground is the best path. That leg is then left in the waypoints.
    fn walks_straight(&mut self, walker: &mut Walker, [start, goal]: [Location; 2], heuristic: Heuristic) -> bool {
        let is_cheapest =
            |walker: &Walker| walker.flood.polygons().iter().all(|&it| walker.cost(it) == walker.cheapest());
        walker.profile.simplify
            && heuristic.rules_out_links_below(walker.cheapest() * (goal.place - start.place).real().length())
            && {
                self.waypoints.start(walker, start, None);
                self.waypoints.extend(walker, goal.place, Some(goal.polygon)).is_ok()
                    && (!walker.has_costs() || is_cheapest(walker))
            }
    }

    /// Runs A*. Returns `None` if that settles nothing, and there is budget left for another method.
    fn search_nearby(
        &mut self,
        walker: &mut Walker,
        [start, goal]: [Location; 2],
        heuristic: Heuristic,
    ) -> Option<PathStatus> {
        match self.searches.run_astar(walker, &[start], goal, heuristic, Direction::Forward)? {
            Outcome::Found => {
                self.searches.astar.trace(walker, self.corridor);
                Some(self.smooth(walker, [start, goal]))
            }
            Outcome::OverBudget(reached) if self.searches.budget == 0 => {
                let scope = Scope::Among(self.searches.astar.visited());
                let end = self.snapper.nearest_end(walker, [start, reached], scope, f64::INFINITY).unwrap_or(start);
                self.searches.astar.trace_to(walker, end.polygon, self.corridor);
                self.smooth(walker, [start, end]);
                Some(PathStatus::OverBudget)
            }
            Outcome::OverBudget(_) | Outcome::CutOff => None,
        }
    }

    /// Runs the hierarchical search for a goal that can be reached.
    fn search_far(&mut self, walker: &mut Walker, [start, goal]: [Location; 2]) -> PathStatus {
        let Searches { hierarchy, budget, .. } = self.searches;
        let reached = match hierarchy.search(walker, start, &[goal], budget) {
            Route::Found(_) => {
                hierarchy.refine(walker, [start, goal], self.corridor);
                return self.smooth(walker, [start, goal]);
            }
            Route::OverBudget(reached) => reached,
            Route::CutOff => start,
        };
        hierarchy.refine(walker, [start, reached], self.corridor);
        // An entrance may have no room to stand in. The path then ends short of the entrance.
        self.smooth(walker, [start, reached]);
        PathStatus::OverBudget
    }
}
