//! The objective of a query's abstract search: the cheapest of some goals, within a budget of nodes.

use super::abstract_search::{Context, Objective};
use super::block_queue::Settled;
use super::geodesic::Geodesics;
use super::tables::InCluster;
use crate::geometry::{Xy, min};
use crate::mesh::{InSector, Location, PolygonId, SectorCoord};
use crate::query::search::Heuristic;

/// Up to this many goals, the heuristic measures to each. With more, the search is Dijkstra's.
pub(super) const MAX_AIMED_GOALS: usize = 8;

/// The lists of a search for goals, which are kept between queries.
#[derive(Debug, Default)]
pub(super) struct GoalLists {
    /// Each goal's sector and index, sorted.
    pub by_sector: Vec<((Xy, usize), usize)>,
    pub heuristics: Vec<Heuristic>,
    /// The zones that the search has come into in the goals' sectors, each with where its nodes start in `nearest`.
    /// `None` stands for a zone with no goal.
    zones: Vec<(InCluster, Option<usize>)>,
    /// For each node of those zones, the cost to the nearest goal in the zone, and that goal's index.
    nearest: Vec<(f32, usize)>,
    in_zone: Vec<usize>,
    /// The ways to the goals of the zone that was last measured, which are kept for the last stage.
    pub to_goal: Geodesics,
}

/// The cheapest way to a goal that has been found so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Best {
    pub cost: f32,
    pub arrival: u32,
    pub goal: usize,
}

pub(super) struct Goals<'a> {
    pub goals: &'a [Location],
    pub lists: &'a mut GoalLists,
    pub start_cluster: Xy,
    /// Converts the costs of the heuristics into those of the tables.
    pub per_cheapest: f64,
    pub budget: &'a mut u32,
    pub best: Option<Best>,
    /// Of the settled nodes, the one with the least heuristic, and the arrival that led to it.
    pub closest: Option<(f32, InCluster, u32)>,
}

pub(super) fn sector_key(polygon: PolygonId) -> (Xy, usize) {
    let sector = SectorCoord::holding(polygon);
    (sector.cluster(), sector.index())
}

impl GoalLists {
    pub fn start(&mut self, goals: &[Location]) {
        self.by_sector.clear();
        self.by_sector.extend(goals.iter().enumerate().map(|(index, goal)| (sector_key(goal.polygon), index)));
        self.by_sector.sort_unstable();
        self.heuristics.clear();
        self.zones.clear();
        self.nearest.clear();
    }

    /// The indices of the goals in a zone's sector.
    pub fn in_sector(&self, cluster: Xy, zone: InSector) -> impl Iterator<Item = usize> {
        let key = (cluster, zone.sector());
        let from = &self.by_sector[self.by_sector.partition_point(|entry| entry.0 < key)..];
        from.iter().take_while(move |entry| entry.0 == key).map(|entry| entry.1)
    }
}

impl Goals<'_> {
    /// Finds the nearest goal for each node of a zone, and returns where those start in the list.
    fn measure_zone(&mut self, context: &mut Context, zone: InCluster) -> Option<usize> {
        let (table, mut in_zone) = (&context.tables[zone.cluster], std::mem::take(&mut self.lists.in_zone));
        in_zone.clear();
        in_zone.extend(
            self.lists
                .in_sector(table.coord, zone.member)
                .filter(|&goal| table.zone_of(self.goals[goal].polygon) == zone.member),
        );
        let first = in_zone.first().map(|&goal| {
            let (geodesics, sector, first) =
                (&mut self.lists.to_goal, table.sector(zone.member), self.lists.nearest.len());
            *self.budget = self.budget.saturating_sub(geodesics.load_zone(context.walker, self.goals[goal].polygon));
            geodesics.spread_from(in_zone.iter().map(|&goal| self.goals[goal]));
            self.lists.nearest.extend(sector.zones[zone.member.number() as usize].nodes().map(|node| {
                let (cost, step) = geodesics.way_to(sector.node_location(node));
                (cost, in_zone[if in_zone.len() > 1 { geodesics.source_of(step) } else { 0 }])
            }));
            first
        });
        self.lists.in_zone = in_zone;
        first
    }
}

impl Objective for Goals<'_> {
    const LEAVES_CLUSTER: bool = true;

    #[inline]
    fn is_detailed(&self, cluster: Xy) -> bool {
        cluster == self.start_cluster || self.lists.by_sector.binary_search_by_key(&cluster, |entry| entry.0.0).is_ok()
    }

    #[inline]
    fn heuristic(&self, place: Xy) -> f32 {
        let estimates = self.lists.heuristics.iter().map(|heuristic| heuristic.estimate(place.real()));
        estimates.reduce(min).map_or(0.0, |least| min(least * self.per_cheapest, 1e30) as f32)
    }

    #[inline]
    fn limit(&self) -> f32 {
        if *self.budget == 0 { 0.0 } else { self.best.map_or(f32::INFINITY, |best| best.cost) }
    }

    fn on_arrival(&mut self, context: &mut Context, zone: InCluster, node: u8, cost: f32, arrival: u32) {
        if context.tables.is_cancelled() {
            *self.budget = 0;
        }
        if self.lists.in_sector(context.tables[zone.cluster].coord, zone.member).next().is_none() {
            return;
        }
        let first = match self.lists.zones.binary_search_by_key(&zone, |known| known.0) {
            Ok(index) => self.lists.zones[index].1,
            Err(index) => {
                let first = self.measure_zone(context, zone);
                self.lists.zones.insert(index, (zone, first));
                first
            }
        };
        if let Some((rest, goal)) = first.map(|first| self.lists.nearest[first + usize::from(node)])
            && self.best.is_none_or(|best| cost + rest < best.cost)
        {
            self.best = Some(Best { cost: cost + rest, arrival, goal });
        }
    }

    #[inline]
    fn on_settled(&mut self, node: InCluster, settled: &Settled) {
        *self.budget = self.budget.saturating_sub(1);
        if self.closest.is_none_or(|(heuristic, ..)| settled.heuristic < heuristic) {
            self.closest = Some((settled.heuristic, node, settled.tag));
        }
    }
}
