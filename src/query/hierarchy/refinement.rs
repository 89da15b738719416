//! Refinement: turns an abstract path into a corridor, by a short A* for each stage.
//!
//! The abstract path's cost is nearly a lower bound for any walker and any obstacles, so a corridor that costs little
//! more is as good as plain A* would find. When a stage costs much more, the abstract graph is corrected and searched
//! again. After a few corrections, plain A* takes over.

use super::abstract_search::{AbstractSearch, Aim, Stage};
use super::corrections::Stop;
use crate::geometry::TILE;
use crate::query::corridor::{Corridor, CorridorLink};
use crate::query::links::LinkEnds;
use crate::query::search::{AStar, Outcome};
use crate::query::walker::{Location, Walker};

/// The factor by which a stage may exceed its abstract cost.
const ALLOWANCE: f64 = 1.02;
/// What all stages together may cost beyond their allowances: a fraction of the whole cost, plus a length in lattice
/// units.
const SLACK: [f64; 2] = [0.02, TILE as f64 / 2.0];
/// The weight of the heuristic in a stage's search.
const HEURISTIC_WEIGHT: f64 = 1.04;
const MAX_ABSTRACT_PATHS: usize = 12;
/// An entrance this near to the last stop or to the goal is skipped, which merges two stages.
const SHORTEST_STAGE: f64 = 2.0 * TILE as f64;

/// How the refinement of one abstract path ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Refined {
    /// The corridor reaches the goal.
    Whole,
    /// A stage cost too much, and the abstract graph has been corrected. The abstract search should run again.
    Corrected,
    /// A stage cost too much, and no correction explains why.
    Failed,
}

/// How far the corridor had come when a stage ended.
#[derive(Clone, Copy, Debug, Default)]
struct Milestone {
    stages: usize,
    location: Location,
    portals: usize,
    links: usize,
    /// What has been spent beyond the allowances.
    excess: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Refinement {
    abstract_search: AbstractSearch,
    search: AStar,
    /// The corridor of one stage.
    stage: Corridor,
    link_ends: LinkEnds,
    milestones: Vec<Milestone>,
    /// The ends of the stages of the previous abstract path.
    earlier: Vec<[Stop; 2]>,
}

impl Refinement {
    /// Writes `corridor` and returns true, or returns false to let `main` search instead. `main` must have been aimed,
    /// and its budget is spent only on success.
    pub fn find(
        &mut self,
        walker: &mut Walker,
        main: &mut AStar,
        ends: [Location; 2],
        corridor: &mut Corridor,
    ) -> bool {
        self.abstract_search.start(walker, ends);
        self.milestones.clear();
        self.milestones.push(Milestone { location: ends[0], ..Milestone::default() });
        self.earlier.clear();
        self.search.budget = main.budget;
        std::mem::swap(&mut self.search.blockages, &mut main.blockages);
        let mut is_found = false;
        for _ in 0..MAX_ABSTRACT_PATHS {
            if !self
                .abstract_search
                .run(walker, Aim { heuristic: &main.heuristic, has_links: main.reachability.has_links })
            {
                break;
            }
            match self.follow(walker, corridor, ends[1]) {
                Refined::Corrected => continue,
                refined => is_found = refined == Refined::Whole,
            }
            break;
        }
        std::mem::swap(&mut self.search.blockages, &mut main.blockages);
        main.budget = if is_found { self.search.budget } else { main.budget };
        is_found
    }

    /// Refines the abstract path into `corridor`, keeping the stages that it shares with the last abstract path.
    fn follow(&mut self, walker: &mut Walker, corridor: &mut Corridor, goal: Location) -> Refined {
        let stages = &self.abstract_search.stages;
        let same = stages.iter().zip(&self.earlier).take_while(|(stage, ends)| stage.ends == **ends).count();
        self.earlier.clear();
        self.earlier.extend(stages.iter().map(|stage| stage.ends));
        self.milestones.retain(|milestone| milestone.stages <= same.saturating_sub(1));
        let mut last = self.milestones[self.milestones.len() - 1];
        corridor.portals.truncate(last.portals);
        corridor.links.truncate(last.links);

        let slack = SLACK[0] * stages.iter().map(|stage| stage.cost).sum::<f64>() + SLACK[1] * walker.cheapest();
        let mut abstract_cost = 0.0;
        for number in last.stages..stages.len() {
            let Stage { link, ends: [_, stop], cost } = &stages[number];
            if let Some((link, end)) = link {
                let Some([entry, exit]) = self.link_ends.locations(walker, link, *end) else { return Refined::Failed };
                corridor.links.push(CorridorLink { portals_before: corridor.portals.len(), id: link.id, entry, exit });
                last.location = exit;
            }
            abstract_cost += cost;
            let end = match stages.get(number + 1) {
                None => goal,
                Some(Stage { link: Some((link, end)), .. }) => match self.link_ends.locations(walker, link, *end) {
                    Some([near, _]) => near,
                    None => {
                        self.abstract_search.unusable_links.push(link.id);
                        return Refined::Corrected;
                    }
                },
                Some(next) => {
                    let shortest = SHORTEST_STAGE * walker.cheapest();
                    let is_passed = abstract_cost < shortest || (number + 2 == stages.len() && next.cost < shortest);
                    match walker.location_over(self.abstract_search.location(walker, *stop)).filter(|_| !is_passed) {
                        Some(entrance) => entrance,
                        None => continue,
                    }
                }
            };
            let allowed = ALLOWANCE * std::mem::take(&mut abstract_cost);
            match self.search.run_stage(walker, [last.location, end], HEURISTIC_WEIGHT, allowed + slack - last.excess) {
                Outcome::Found => {
                    self.search.trace(walker, &mut self.stage);
                    corridor.portals.extend_from_slice(&self.stage.portals);
                }
                _ if walker.has_costs() || self.search.budget == 0 => return Refined::Failed,
                _ => {
                    let corrections = (last.stages..=number)
                        .map(|stage| self.abstract_search.correct_stage(walker, self.earlier[stage]));
                    let is_corrected = corrections.filter(|&is_new| is_new).count() > 0;
                    return if is_corrected { Refined::Corrected } else { Refined::Failed };
                }
            }
            let (portals, links) = (corridor.portals.len(), corridor.links.len());
            let excess = last.excess + (self.search.cost - allowed).max(0.0);
            last = Milestone { stages: number + 1, location: end, portals, links, excess };
            self.milestones.push(last);
        }
        Refined::Whole
    }
}
