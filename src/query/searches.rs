//! The searches of one query, which share its budget: A* for a near goal, the hierarchical search, and reachability.

use super::corridor::Corridor;
use super::hierarchy::{BudgetSpent, Hierarchy, Reachability, Route};
use super::search::{AStar, Heuristic, Outcome, Steering};
use super::spatial::{Reachable, Scope, Snapper};
use super::walker::{Direction, Walker};
use crate::geometry::{Rect, TILE};
use crate::mesh::{Location, PolygonId};

/// A goal farther away than this many lattice units goes straight to the hierarchical search.
const NEARBY: f64 = (9 * TILE) as f64;
/// The polygons that A* may enter before the hierarchical search takes over. The count of those falls steadily along a
/// path, and the count of nodes does not. So a walker who asks again is not passed back and forth between two searches.
const PATIENCE: u32 = 280;
/// The fewest and the most nodes that A* is allowed for those. Within these, A* leaves half the budget to other searches.
const NODES: [u32; 2] = [450, 700];
/// Links multiply both limits, since links weaken the heuristic and may make a path too short for coarse entrances.
const FACTOR_WITH_LINKS: u32 = 2;

/// The searches, and what one query has learnt through them.
#[derive(Debug, Default)]
pub(crate) struct Searches {
    pub astar: AStar,
    pub hierarchy: Hierarchy,
    pub reachability: Reachability,
    /// The squares of the clusters that can be reached, nearest to the goal first.
    squares: Vec<Rect>,
    /// The part of a corridor that a repair has found.
    detour: Corridor,
    /// How many more nodes the query may expand, in all its searches.
    pub budget: u32,
    /// Gives A* no limit, so that tests can compare the hierarchical search with it.
    pub is_plain: bool,
}

/// Lends `work` at most `most` of a budget.
fn within<T>(budget: &mut u32, most: u32, work: impl FnOnce(&mut u32) -> T) -> T {
    let mut share = most.min(*budget);
    *budget -= share;
    let result = work(&mut share);
    *budget += share;
    result
}

impl Searches {
    /// Forgets the last walker, and prepares to be asked about the ways from a polygon.
    pub fn look_from(&mut self, walker: &Walker, start: PolygonId) {
        self.hierarchy.tables.clear();
        self.astar.blockages.clear();
        self.reachability.start(walker, start);
    }

    pub fn reaches(&mut self, walker: &mut Walker, polygon: PolygonId) -> Result<bool, BudgetSpent> {
        self.reachability.reaches(walker, &mut self.hierarchy.tables, polygon, &mut self.budget)
    }

    /// The place nearest to a goal that is cut off, of all that the walker can reach.
    pub fn nearest_reachable(
        &mut self,
        walker: &mut Walker,
        snapper: &mut Snapper,
        ends @ [start, goal]: [Location; 2],
    ) -> Result<Location, BudgetSpent> {
        let Self { reachability, hierarchy: Hierarchy { tables, .. }, squares, budget, .. } = self;
        // Most such goals are roofs and yards beside a street, and then the baked components may spare the flood.
        if reachability.is_finished() {
            let is_reached = |walker: &Walker, polygon| reachability.may_reach(walker, tables, polygon);
            if let Some(end) = snapper.nearest_end(walker, ends, Scope::Where(&is_reached), NEARBY) {
                return Ok(end);
            }
        }
        reachability.finish(walker, tables, budget)?;
        squares.clear();
        squares.extend(reachability.squares(tables));
        squares.sort_unstable_by_key(|square| (square.distance_squared_to(goal.place.real()).to_bits(), square.min));
        squares.dedup();
        let is_reached = |walker: &Walker, polygon| reachability.may_reach(walker, tables, polygon);
        Ok(snapper.nearest_end(walker, ends, Scope::Within(squares, &is_reached), f64::INFINITY).unwrap_or(start))
    }

    /// A short corridor between two locations that takes no links and keeps clear of the blockages.
    pub fn find_detour(&mut self, walker: &mut Walker, [start, goal]: [Location; 2]) -> Option<&Corridor> {
        let steering =
            Steering { heuristic: Heuristic::on_foot(walker, goal.place), links: None, max_polygons: usize::MAX };
        let Self { astar, hierarchy: Hierarchy { tables, .. }, budget, .. } = self;
        let outcome = within(budget, NODES[0], |budget| astar.run(walker, tables, &[start], goal, steering, budget));
        matches!(outcome, Outcome::Found).then(|| {
            self.astar.trace(walker, &mut self.detour);
            &self.detour
        })
    }

    /// Runs A* for as long as it is patient. Returns `None` without trying if no start is near the goal.
    pub fn run_astar(
        &mut self,
        walker: &mut Walker,
        starts: &[Location],
        goal: Location,
        heuristic: Heuristic,
        direction: Direction,
    ) -> Option<Outcome> {
        let factor = if walker.has_links_or_moves() { FACTOR_WITH_LINKS } else { 1 };
        let nodes =
            if self.is_plain { u32::MAX } else { (self.budget / 2).clamp(factor * NODES[0], factor * NODES[1]) };
        let is_only_search = self.budget <= nodes;
        let max_polygons = if is_only_search { usize::MAX } else { (factor * PATIENCE) as usize };
        let steering = Steering { heuristic, links: Some(direction), max_polygons };
        let is_nearby = |start: &Location| (goal.place - start.place).real().length() < NEARBY;
        (is_only_search || starts.iter().any(is_nearby)).then(|| {
            let Self { astar, hierarchy: Hierarchy { tables, .. }, budget, .. } = self;
            within(budget, nodes, |budget| astar.run(walker, tables, starts, goal, steering, budget))
        })
    }

    /// The index of the target that is cheapest to reach from the start of [`Searches::look_from`], the later of two
    /// equals. All the targets can be reached.
    pub fn nearest_target(&mut self, walker: &mut Walker, start: Location, targets: &[Location]) -> Option<usize> {
        // A* runs backwards from all the targets at once, so that it has one goal to aim at.
        let heuristic = Heuristic::new(walker, targets.last()?.place, start.place);
        if let Some(Outcome::Found) = self.run_astar(walker, targets, start, heuristic, Direction::Backward) {
            return Some(self.astar.origin());
        }
        match (self.budget > 0).then(|| self.hierarchy.search(walker, start, targets, &mut self.budget))? {
            Route::Found(target) => Some(target),
            Route::OverBudget(_) | Route::CutOff => None,
        }
    }
}

impl Reachable for Searches {
    fn may_reach(&self, walker: &Walker, polygon: PolygonId) -> bool {
        self.reachability.may_reach(walker, &self.hierarchy.tables, polygon)
    }

    fn is_exact(&self) -> bool {
        self.reachability.is_finished()
    }

    fn reaches(&mut self, walker: &mut Walker, [start, goal]: [Location; 2]) -> bool {
        let quick_answer = self.reachability.quick_answer(walker, goal.polygon);
        quick_answer.unwrap_or_else(|| walker.walks_to(start, goal) || self.reaches(walker, goal.polygon) == Ok(true))
    }
}
