//! A whole hierarchical query: join the start to its zone's nodes, search, and refine the stages into a corridor.

use super::abstract_search::{AbstractSearch, Context, Stage};
use super::geodesic::Geodesics;
use super::goals::{Best, GoalLists, Goals, MAX_AIMED_GOALS};
use super::tables::{InCluster, Tables};
use super::zone_rows::ZoneRows;
use crate::geometry::Xy;
use crate::mesh::{Location, PackedCost, Passage, PlacedEdge, PolygonGraph, PolygonId, SectorCoord, ZoneExit};
use crate::query::corridor::{Corridor, CorridorLink};
use crate::query::search::Heuristic;
use crate::query::walker::Walker;

/// How a hierarchical search ended.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Route {
    /// The goal with this index is the cheapest to reach.
    Found(usize),
    /// The budget ran out. This is the location nearest to the goal that the search had come to.
    OverBudget(Location),
    /// No goal can be reached.
    CutOff,
}

#[derive(Debug, Default)]
pub(crate) struct Hierarchy {
    pub tables: Tables,
    search: AbstractSearch,
    /// The ways from the start within its zone, which are kept for the first stage.
    from_start: Geodesics,
    geodesics: Geodesics,
    lists: GoalLists,
    row: Vec<PackedCost>,
    /// The last arrival of the last search's way.
    last_arrival: u32,
    /// The exit at which that way ends, unless it ends at a goal.
    last_exit: Option<InCluster>,
    stages: Vec<Stage>,
}

impl Hierarchy {
    /// Builds whatever a cluster's tables lack for a walker.
    pub fn prepare(&mut self, walker: &mut Walker, cluster: Xy) {
        self.tables.clear();
        let cluster = self.tables.open(walker, cluster);
        self.search.prepare(&mut Context { walker, tables: &mut self.tables, geodesics: &mut self.geodesics }, cluster);
    }

    /// Searches for the cheapest of `goals`. Each abstract node, and each polygon of the zones at the two ends, takes
    /// one from `budget`. Building tables takes nothing, so the result does not depend on the cache.
    pub fn search(&mut self, walker: &mut Walker, start: Location, goals: &[Location], budget: &mut u32) -> Route {
        self.lists.start(goals);
        if goals.len() <= MAX_AIMED_GOALS {
            self.lists.heuristics.extend(goals.iter().map(|&goal| Heuristic::new(walker, start.place, goal.place)));
        }
        let zone = self.tables.zone_of(walker, start.polygon);
        let (table, from_start) = (&self.tables[zone.cluster], &mut self.from_start);
        *budget = budget.saturating_sub(from_start.load_zone(walker, start.polygon));
        from_start.spread_from([start]);
        let sector = table.sector(zone.member);
        let nodes = sector.zones.get(zone.member.number() as usize).map_or(0..0, |zone| zone.nodes());
        self.row.clear();
        self.row.extend(nodes.map(|node| PackedCost::new(from_start.way_to(sector.node_location(node)).0)));
        let in_zone = self
            .lists
            .in_sector(table.coord, zone.member)
            .filter(|&goal| table.zone_of(goals[goal].polygon) == zone.member);
        let direct = in_zone.map(|goal| Best { cost: from_start.way_to(goals[goal]).0, arrival: 0, goal });
        let best = direct.reduce(|best, other| if other.cost <= best.cost { other } else { best });

        let (start_cluster, per_cheapest) = (table.coord, 1.0 / walker.cheapest());
        let objective =
            &mut Goals { goals, lists: &mut self.lists, start_cluster, per_cheapest, budget, best, closest: None };
        let context = &mut Context { walker, tables: &mut self.tables, geodesics: &mut self.geodesics };
        self.search.run_from_zone(context, zone, &self.row, objective);
        (self.last_arrival, self.last_exit) = (0, None);
        match (objective.best, objective.closest) {
            (Some(Best { arrival, goal, .. }), _) => {
                self.last_arrival = arrival;
                Route::Found(goal)
            }
            _ if *objective.budget > 0 => Route::CutOff,
            (None, None) => Route::OverBudget(start),
            (None, Some((_, node, arrival))) => {
                let exit = self.tables[node.cluster].sector(node.member).exits_of(node.member.number()).start;
                let exit = InCluster { member: node.member.with(exit), ..node };
                (self.last_arrival, self.last_exit) = (arrival, Some(exit));
                Route::OverBudget(self.tables.exit(exit).location)
            }
        }
    }

    /// Writes the corridor of the last search, which had one goal. It ends at `end`: that goal, or where its budget ran out.
    pub fn refine(&mut self, walker: &mut Walker, [start, end]: [Location; 2], corridor: &mut Corridor) {
        self.stages.clear();
        let context = &mut Context { walker, tables: &mut self.tables, geodesics: &mut self.geodesics };
        self.search.trace(context, self.last_arrival, self.last_exit, &mut self.stages);
        corridor.clear();
        while let Some(Stage { entry, exit }) = self.stages.pop() {
            let to = exit.map_or(end, |exit| self.tables.exit(exit).location);
            match entry {
                None => {
                    let edges = self.from_start.edges_back(self.from_start.way_to(to).1);
                    append_reversed(walker, to.polygon, edges, &mut corridor.portals);
                }
                Some(entry) if exit.is_none() => {
                    let (from, to_goal) = (self.tables.exit(entry).location, &self.lists.to_goal);
                    append_forwards(
                        walker,
                        from.polygon,
                        to_goal.edges_back(to_goal.way_to(from).1),
                        &mut corridor.portals,
                    );
                }
                Some(entry) => self.refine_stage(walker, entry, exit, to, &mut corridor.portals),
            }
            let Some((exit, next)) = exit.zip(self.stages.last().and_then(|next| next.entry)) else { continue };
            if let Passage::Entrance { edge, .. } = self.tables.exit(exit).passage {
                corridor.portals.push(walker.view.edge(to.polygon, edge));
            } else if let Some(traversal) = self.tables.traversal(exit) {
                let portals_before = corridor.portals.len();
                corridor.links.push(CorridorLink {
                    portals_before,
                    traversal,
                    entry: to,
                    exit: self.tables.exit(next).location,
                });
            }
        }
        debug_assert!(corridor.is_joined(walker.view, [start, end]));
    }

    /// Appends the portals from an exit to a location of the same zone.
    fn refine_stage(
        &mut self,
        walker: &mut Walker,
        entry: InCluster,
        exit: Option<InCluster>,
        to: Location,
        portals: &mut Vec<PlacedEdge>,
    ) {
        let (from, sector) = (self.tables.exit(entry), self.tables[entry.cluster].sector(entry.member));
        let is_at_node = |exit: &ZoneExit| sector.node_location(sector.node_of(exit)).polygon == exit.location.polygon;
        let has_paths = is_at_node(from) && !walker.view.is_transient(|| SectorCoord::holding(to.polygon).square());
        let zone = &sector.zones[from.zone as usize];
        match exit.map(|exit| self.tables.exit(exit)).filter(|exit| has_paths && is_at_node(exit)) {
            Some(exit) if exit.node == from.node => {}
            Some(exit) if usize::from(from.node.min(exit.node)) < zone.source_count() => {
                let paths = ZoneRows::new(sector, from.zone, &mut self.geodesics).paths(walker);
                let edges = paths.edges_between(from.node.max(exit.node).into(), from.node.min(exit.node).into());
                if from.node > exit.node {
                    append_forwards(walker, from.location.polygon, edges, portals);
                } else {
                    append_reversed(walker, to.polygon, edges, portals);
                }
            }
            _ => {
                self.geodesics.load_zone(walker, to.polygon);
                self.geodesics.spread_from([to]);
                let edges = self.geodesics.edges_back(self.geodesics.way_to(from.location).1);
                append_forwards(walker, from.location.polygon, edges, portals);
            }
        }
    }
}

/// Appends the portals of a walk from `polygon` that leaves each polygon by the next of `edges`.
fn append_forwards(
    walker: &Walker,
    mut polygon: PolygonId,
    edges: impl Iterator<Item = u8>,
    portals: &mut Vec<PlacedEdge>,
) {
    for edge in edges {
        let portal = walker.view.edge(polygon, edge);
        portals.push(portal);
        polygon = walker.view.across(&portal).unwrap_or(polygon);
    }
}

/// Appends the portals of the same walk in the other direction, which ends in `polygon`.
fn append_reversed(
    walker: &Walker,
    polygon: PolygonId,
    edges: impl Iterator<Item = u8>,
    portals: &mut Vec<PlacedEdge>,
) {
    let first = portals.len();
    append_forwards(walker, polygon, edges, portals);
    portals[first..].reverse();
    portals[first..].iter_mut().for_each(|portal| *portal = walker.view.twin(portal).unwrap_or(*portal));
}
