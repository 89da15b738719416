//! A path, from the search to its checked points.

use super::band::Band;
use super::funnel::Funnel;
use super::legs::{Legs, Mark};
use super::search::{Outcome, Search};
use super::snap::Snapper;
use super::walker::{Spot, Walker};
use crate::Point;
use crate::geometry::Capsule;
use crate::mesh::PlacedEdge;

/// How often a corridor that the walker does not fit through after all is shut and another sought.
const MAX_SEARCHES: usize = 8;
/// How many corners that only an arc comes near may be taken in, beyond one for each post.
const SPARE_REPAIRS: usize = 8;

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathStatus {
    /// The path reaches the goal.
    Complete,
    /// The goal is on the mesh but cut off. The path ends at the reachable point nearest to it.
    Partial,
    /// There is no ground within reach of the start, and there are no points.
    StartOffMesh,
    /// There is no ground within reach of the goal, and there are no points.
    GoalOffMesh,
    /// The profile's budget ran out. The path leads as near to the goal as the search had come.
    OverBudget,
}

impl PathStatus {
    /// `complete`, `partial`, `start_off_mesh`, `goal_off_mesh` or `over_budget`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Partial => "partial",
            Self::StartOffMesh => "start_off_mesh",
            Self::GoalOffMesh => "goal_off_mesh",
            Self::OverBudget => "over_budget",
        }
    }
}

/// A path. Its points are borrowed from the scratch, until the next query.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Path<'a> {
    /// How the search ended.
    pub status: PathStatus,
    /// The snapped start, the corners and changes of slope, and the end. One point when the ends are the same.
    pub points: &'a [Point],
}

impl Path<'_> {
    /// Metres along the legs, in 3D.
    pub fn length(&self) -> f32 {
        self.points.windows(2).fold(0.0, |sum, leg| sum + f64::from(leg[0].distance(leg[1]))) as f32
    }
}

#[derive(Debug, Default)]
pub(super) struct Planner {
    search: Search,
    corridor: Vec<PlacedEdge>,
    shut: Vec<PlacedEdge>,
    funnel: Funnel,
    band: Band,
    legs: Legs,
    /// The path as it was on leaving each post.
    marks: Vec<Mark>,
}

impl Planner {
    pub fn plan(
        &mut self,
        walker: &mut Walker<'_>,
        snapper: &mut Snapper,
        [start, goal]: [Spot; 2],
        budget: Option<u32>,
    ) -> Path<'_> {
        let (mut status, mut end) = (PathStatus::Complete, goal);
        if walker.territory(start.polygon) != walker.territory(goal.polygon) {
            (status, end) = (PathStatus::Partial, snapper.nearest_reachable(walker, start, goal));
        }
        let budget = budget.unwrap_or(u32::MAX);
        match self.connect(walker, [start, end], budget) {
            Outcome::Found => {}
            Outcome::Exhausted => status = PathStatus::Partial,
            Outcome::OverBudget(reached) => {
                status = PathStatus::OverBudget;
                // The search got that far within the budget, so one that aims there should with room to spare.
                let end = snapper.nearest_reachable(walker, start, reached);
                self.connect(walker, [start, end], budget.saturating_mul(2).saturating_add(16));
            }
        }
        Path { status, points: &self.legs.points }
    }

    /// Leaves in `legs` a checked path, which gets to the second end only when it is found.
    fn connect(&mut self, walker: &mut Walker<'_>, ends @ [start, goal]: [Spot; 2], budget: u32) -> Outcome {
        self.legs.start(walker, start);
        if self.legs.extend(walker, goal.place, Some(goal.polygon)).is_ok() {
            return Outcome::Found;
        }
        self.shut.clear();
        for _ in 0..MAX_SEARCHES {
            let outcome = self.search.run(walker, ends, &self.shut, budget, &mut self.corridor);
            if !matches!(outcome, Outcome::Found) {
                return outcome;
            }
            self.funnel.tighten(walker, [start.place, goal.place], &mut self.corridor);
            self.band.lay(walker, ends, &self.funnel.bends, &self.corridor);
            if self.follow_band(walker, ends) {
                return Outcome::Found;
            }
            let stuck = self.legs.end().place.real();
            let distance = |portal: &&PlacedEdge| stuck.distance_squared_to(portal.from.real(), portal.to.real());
            self.shut.extend(self.corridor.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))));
        }
        Outcome::Exhausted
    }

    /// Makes the legs, mending the band where one of them meets a wall. Most bands need no mending.
    fn follow_band(&mut self, walker: &mut Walker<'_>, [start, goal]: [Spot; 2]) -> bool {
        self.legs.start(walker, start);
        self.marks.clear();
        self.marks.push(self.legs.mark());
        let mut repairs = None;
        while self.marks.len() < self.band.len() {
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

            if repairs.is_some() && self.band.refine(post) {
                self.marks.truncate((post - 1).max(1));
            } else {
                let leg = Capsule::new(self.legs.end().place.real(), place.real(), walker.radius);
                repairs = match repairs {
                    None => Some(self.band.len() + SPARE_REPAIRS),
                    Some(left @ 1..) if obstacle.is_some_and(|wall| self.band.take_in(post, &wall, &leg)) => {
                        Some(left - 1)
                    }
                    Some(_) => return false,
                };
                self.band.settle(walker);
                self.marks.truncate(1);
            }
            self.legs.rewind(self.marks[self.marks.len() - 1]);
        }
        true
    }
}
