//! The corridor of a long path: an itinerary, with a short search for each of its stages.
//!
//! The itinerary's cost is about the least that any path can have, whatever the walker and the obstacles. So a corridor
//! that costs little more is as good as the plain search's. When the stages cost much more, the itinerary learns why
//! and is made again, and after a few times the plain search is left to it.

use super::hops::Hops;
use super::itinerary::{Aim, Itinerary, Stage, Stop};
use super::search::{Corridor, Outcome, Search};
use super::walker::{Spot, Walker};
use crate::geometry::TILE;

/// A stage may cost so many times what was foreseen,
const ALLOWANCE: f64 = 1.02;
/// and all of them together this share of the whole, and these lattice units, beyond that.
const SLACK: [f64; 2] = [0.02, TILE as f64 / 2.0];
/// The estimates of a stage's search count for so much.
const GREED: f64 = 1.04;
const MAX_ITINERARIES: usize = 12;
/// A gate so near to the last stop or to the goal is not aimed for, but passed.
const SHORTEST_STAGE: f64 = 2.0 * TILE as f64;

/// How far the corridor had come when a stage ended.
#[derive(Clone, Copy, Debug, Default)]
struct Milestone {
    stages: usize,
    spot: Spot,
    portals: usize,
    links: usize,
    /// What has been spent beyond the allowances.
    excess: f64,
}

#[derive(Debug, Default)]
pub(super) struct Journey {
    itinerary: Itinerary,
    search: Search,
    hops: Hops,
    milestones: Vec<Milestone>,
    /// The ends of the stages of the last itinerary.
    earlier: Vec<[Stop; 2]>,
}

impl Journey {
    /// Leaves a corridor in `main`, which has been aimed, or else leaves it to run. Its budget is spent only on success.
    pub fn find(&mut self, walker: &mut Walker<'_>, main: &mut Search, ends: [Spot; 2]) -> bool {
        self.itinerary.start(walker, ends);
        self.milestones.clear();
        self.milestones.push(Milestone { spot: ends[0], ..Milestone::default() });
        self.earlier.clear();
        self.search.budget = main.budget;
        std::mem::swap(&mut self.search.snags, &mut main.snags);
        let mut is_found = false;
        for _ in 0..MAX_ITINERARIES {
            if !self.itinerary.run(walker, Aim { guide: &main.guide, has_links: main.prospect.has_links }) {
                break;
            }
            match self.follow(walker, &mut main.corridor, ends[1]) {
                Err(true) => continue,
                followed => is_found = followed.is_ok(),
            }
            break;
        }
        std::mem::swap(&mut self.search.snags, &mut main.snags);
        main.budget = if is_found { self.search.budget } else { main.budget };
        is_found
    }

    /// # Errors
    /// Whether the itinerary has learnt something.
    fn follow(&mut self, walker: &mut Walker<'_>, corridor: &mut Corridor, goal: Spot) -> Result<(), bool> {
        let stages = &self.itinerary.stages;
        let same = stages.iter().zip(&self.earlier).take_while(|(stage, ends)| stage.ends == **ends).count();
        self.earlier.clear();
        self.earlier.extend(stages.iter().map(|stage| stage.ends));
        self.milestones.retain(|milestone| milestone.stages <= same.saturating_sub(1));
        let mut last = self.milestones[self.milestones.len() - 1];
        corridor.portals.truncate(last.portals);
        corridor.links.truncate(last.links);

        let slack = SLACK[0] * stages.iter().map(|stage| stage.cost).sum::<f64>() + SLACK[1] * walker.cheapest();
        let mut foreseen = 0.0;
        for number in last.stages..stages.len() {
            let Stage { link, ends: [_, stop], cost } = &stages[number];
            if let Some((link, end)) = link {
                let Some(spots @ [_, far]) = self.hops.spots(walker, link, *end) else { return Err(false) };
                corridor.links.push((corridor.portals.len(), link.id, spots));
                last.spot = far;
            }
            foreseen += cost;
            let end = match stages.get(number + 1) {
                None => goal,
                Some(Stage { link: Some((link, end)), .. }) => match self.hops.spots(walker, link, *end) {
                    Some([near, _]) => near,
                    None => {
                        self.itinerary.banned.push(link.id);
                        return Err(true);
                    }
                },
                Some(next) => {
                    let shortest = SHORTEST_STAGE * walker.cheapest();
                    let is_passed = foreseen < shortest || (number + 2 == stages.len() && next.cost < shortest);
                    match walker.spot_over(self.itinerary.spot(walker, *stop)).filter(|_| !is_passed) {
                        Some(gate) => gate,
                        None => continue,
                    }
                }
            };
            let allowed = ALLOWANCE * std::mem::take(&mut foreseen);
            match self.search.run_stage(walker, [last.spot, end], GREED, allowed + slack - last.excess) {
                Outcome::Found => corridor.portals.extend_from_slice(&self.search.corridor.portals),
                _ if walker.is_weighing || self.search.budget == 0 => return Err(false),
                _ => {
                    let surveys =
                        (last.stages..=number).map(|stage| self.itinerary.survey(walker, self.earlier[stage]));
                    return Err(surveys.filter(|&is_new| is_new).count() > 0);
                }
            }
            let (portals, links) = (corridor.portals.len(), corridor.links.len());
            let excess = last.excess + (self.search.cost - allowed).max(0.0);
            last = Milestone { stages: number + 1, spot: end, portals, links, excess };
            self.milestones.push(last);
        }
        corridor.origin = 0;
        Ok(())
    }
}
