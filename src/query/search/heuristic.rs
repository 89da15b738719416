//! The heuristic of both searches: the straight line to the goal, at the least cost of any ground.
//!
//! A shortcut is a link that costs less than its length, as a teleport does. A path that takes one has at least to walk
//! from some shortcut's end to the goal, so the heuristic is capped at the cost of that walk.

use crate::geometry::{TILE, Vector, Xy, min};
use crate::query::walker::Walker;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Heuristic {
    pub goal: Vector,
    /// The least cost of a lattice unit, on the ground or on a link that is no shortcut.
    rate: f64,
    cap: f64,
    /// A lower bound on the cost of any path from the start that takes a link.
    least_with_links: f64,
}

impl Heuristic {
    /// The heuristic of a search that takes no links.
    #[inline]
    pub fn on_foot(walker: &Walker, goal: Xy) -> Self {
        Self { goal: goal.real(), rate: walker.cheapest(), cap: f64::INFINITY, least_with_links: f64::INFINITY }
    }

    #[inline]
    pub fn new(walker: &Walker, start: Xy, goal: Xy) -> Self {
        if !walker.has_links() {
            return Self::on_foot(walker, goal);
        }
        let distance = (goal - start).real().length();
        let (rate, view) = (min(walker.cheapest(), 1.0), walker.view);
        // The search may stray farther from the goal than the start lies, so the look round the goal is wider.
        let to_shortcut = |place, range| view.links.distance_to_shortcut(view.world, place, range);
        let [from_start, to_goal] = [to_shortcut(start, distance), to_shortcut(goal, 2.0 * distance + f64::from(TILE))];
        let least_with_links = rate * min(distance, from_start + to_goal);
        Self { goal: goal.real(), rate, cap: rate * to_goal, least_with_links }
    }

    #[inline]
    pub fn estimate(&self, place: Vector) -> f64 {
        min(self.rate * (self.goal - place).length(), self.cap)
    }

    /// Whether no path with a link can cost less than `cost`.
    pub fn rules_out_links_below(&self, cost: f64) -> bool {
        self.least_with_links + 1.0 >= cost
    }
}
