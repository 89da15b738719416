//! What a walker can reach from one polygon, with no search over polygons.
//!
//! The baked components settle that at once where the world has no obstacles or links that matter. Otherwise a
//! breadth-first flood runs over the parts of clusters, and goes only as far as the questions so far have needed.

use super::tables::{ClusterNumber, InCluster, Tables};
use crate::geometry::Rect;
use crate::mesh::{Component, IndexedSet, Key, Membership, Passage, PolygonId, SectorCoord, cluster_square};
use crate::query::walker::Walker;

/// The query's budget has run out before the answer was known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BudgetSpent;

#[derive(Debug, Default)]
pub(crate) struct Reachability {
    start: PolygonId,
    /// The start's component on the baked mesh.
    home: Component,
    /// Whether no obstacle and no avoided area can cut `home` apart.
    is_home_whole: bool,
    has_links: bool,
    /// The start's zone, once the flood has begun.
    start_zone: Option<InCluster>,
    /// The parts that the flood has reached, and how many of those it has spread from.
    parts: IndexedSet<Part>,
    spread: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Part(ClusterNumber, u32);

impl Key for Part {
    #[inline]
    fn halves(self) -> [u32; 2] {
        [self.0.0, self.1]
    }
}

fn part_of(tables: &Tables, zone: InCluster) -> Option<Part> {
    Some(Part(zone.cluster, tables[zone.cluster].membership(zone.member)?.part))
}

impl Reachability {
    pub fn start(&mut self, walker: &Walker, start: PolygonId) {
        (self.start, self.home, self.start_zone) = (start, walker.component(start), None);
        self.is_home_whole = !walker.view.has_obstacles() && walker.filter().avoided == 0;
        self.has_links = walker.has_links_or_moves();
    }

    /// Until the next start, no link counts that may lead only one way. No question may have been asked yet.
    pub fn forbid_links(&mut self) {
        self.has_links = false;
    }

    /// The answer, if the baked components give it.
    #[inline]
    pub fn quick_answer(&self, walker: &Walker, polygon: PolygonId) -> Option<bool> {
        if walker.component(polygon) == self.home {
            self.is_home_whole.then_some(true)
        } else {
            (!self.has_links).then_some(false)
        }
    }

    /// Whether every question can be answered with no more flooding.
    pub fn is_finished(&self) -> bool {
        (self.is_home_whole && !self.has_links)
            || (self.start_zone.is_some() && self.spread == self.parts.members().len())
    }

    /// Whether the walker can get to a polygon that it does not avoid. Each part that is flooded takes one from `budget`.
    pub fn reaches(
        &mut self,
        walker: &mut Walker,
        tables: &mut Tables,
        polygon: PolygonId,
        budget: &mut u32,
    ) -> Result<bool, BudgetSpent> {
        if let Some(answer) = self.quick_answer(walker, polygon) {
            return Ok(answer);
        }
        let (start, zone) = (self.begin(walker, tables), tables.zone_of(walker, polygon));
        let table = &tables[zone.cluster];
        let Some(Membership { part, group }) = table.membership(zone.member).filter(|_| zone != start) else {
            return Ok(zone == start);
        };
        // Most roofs and yards have no way out of their cluster, which spares flooding the map to rule them out.
        let start_group = tables[start.cluster].membership(start.member).map(|it| (start.cluster, it.group));
        if table.groups[group as usize].nodes.is_empty() && start_group != Some((zone.cluster, group)) {
            return Ok(false);
        }
        while !self.parts.contains(Part(zone.cluster, part)) {
            if !self.spread_once(walker, tables, budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Floods all that can be reached.
    pub fn finish(&mut self, walker: &mut Walker, tables: &mut Tables, budget: &mut u32) -> Result<(), BudgetSpent> {
        self.begin(walker, tables);
        while self.spread_once(walker, tables, budget)? {}
        Ok(())
    }

    /// The squares of the clusters that the flood has reached. A square may be listed more than once.
    pub fn squares(&self, tables: &Tables) -> impl Iterator<Item = Rect> {
        let clusters = self.parts.members().iter().map(|part| part.0).chain(self.start_zone.map(|zone| zone.cluster));
        clusters.map(|cluster| cluster_square(tables[cluster].coord))
    }

    /// False only for a polygon that cannot be reached. Once the flood [is finished](Self::is_finished) it is exact.
    #[inline]
    pub fn may_reach(&self, walker: &Walker, tables: &Tables, polygon: PolygonId) -> bool {
        if self.start_zone.is_none() || !self.is_finished() {
            return self.quick_answer(walker, polygon) != Some(false);
        }
        tables.number_of(SectorCoord::holding(polygon).cluster()).is_some_and(|cluster| {
            let zone = InCluster { cluster, member: tables[cluster].zone_of(polygon) };
            Some(zone) == self.start_zone || part_of(tables, zone).is_some_and(|part| self.parts.contains(part))
        })
    }

    fn begin(&mut self, walker: &mut Walker, tables: &mut Tables) -> InCluster {
        *self.start_zone.get_or_insert_with(|| {
            let zone = tables.zone_of(walker, self.start);
            self.parts.clear();
            self.spread = 0;
            part_of(tables, zone).map(|part| self.parts.insert(part));
            zone
        })
    }

    /// Adds the neighbours of the next part. False if no part was left.
    fn spread_once(&mut self, walker: &mut Walker, tables: &mut Tables, budget: &mut u32) -> Result<bool, BudgetSpent> {
        let Some(&Part(cluster, part)) = self.parts.members().get(self.spread) else { return Ok(false) };
        *budget = budget.checked_sub(1).ok_or(BudgetSpent)?;
        self.spread += 1;
        if tables.is_cancelled() {
            return Err(BudgetSpent);
        }
        let [first, end] = [part, part + 1].map(|part| tables[cluster].first_part_exits[part as usize] as usize);
        for index in first..end {
            let exit = InCluster { cluster, member: tables[cluster].part_exits[index] };
            if !self.has_links && !matches!(tables.exit(exit).passage, Passage::Entrance { .. }) {
                continue;
            }
            let Some((far, _)) = tables.follow(walker, exit) else { continue };
            let zone = InCluster { member: tables[far.cluster].zone_of_exit(far.member), ..far };
            if let Some(part) = part_of(tables, zone)
                && !self.parts.contains(part)
                && tables.is_clear(walker, exit)
            {
                self.parts.insert(part);
            }
        }
        Ok(true)
    }
}
