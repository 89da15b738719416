//! What a query has learnt of where its walker can get to.
//!
//! Territories settle that at once on a bare mesh. Obstacles, links and avoided areas leave it to searches, and one
//! for a goal in a sealed yard would cover the whole map. So a flood spreads slowly back from the goal meanwhile.

use crate::mesh::{Component, IslandSet, PolygonGraph, PolygonId, PolygonSet};
use crate::query::links::{LinkEnds, links_on};
use crate::query::walker::{Direction, Walker};

#[derive(Debug, Default)]
pub(crate) struct Reachability {
    home: Component,
    pub direction: Direction,
    pub has_links: bool,
    /// Whether all of `home` can be reached.
    is_unhindered: bool,
    /// Polygons that cannot be reached.
    sealed: PolygonSet,
    /// All the islands that links lead to, once one has turned out not to be among them.
    islands: IslandSet,
    /// All that can be reached, once a search has run out of it; empty until then.
    ahead: PolygonSet,
    /// Polygons from which the goal can be reached, and how many of them have been spread from.
    behind: PolygonSet,
    spread: Option<usize>,
}

impl Reachability {
    pub fn start(&mut self, walker: &Walker, start: PolygonId, direction: Direction) {
        self.direction = direction;
        (self.home, self.has_links) = (walker.component(start), walker.has_links());
        self.is_unhindered = !walker.view.has_obstacles() && walker.filter().avoided == 0;
        self.sealed.clear();
        self.islands.clear();
        self.ahead.clear();
    }

    pub fn is_sure_of(&self, walker: &Walker, polygon: PolygonId) -> bool {
        self.is_unhindered && walker.component(polygon) == self.home
    }

    #[inline]
    pub fn may_reach(&self, walker: &Walker, polygon: PolygonId) -> bool {
        if self.all_reachable().is_some() {
            return self.ahead.contains(polygon) && !self.sealed.contains(polygon);
        }
        let is_linked = |island| {
            (self.islands.members().is_empty() || self.islands.contains(island))
                && !links_on(walker.view, island).is_empty()
        };
        (walker.component(polygon) == self.home || (self.has_links && is_linked(walker.island(polygon))))
            && !self.sealed.contains(polygon)
    }

    pub fn all_reachable(&self) -> Option<&[PolygonId]> {
        Some(self.ahead.members()).filter(|all| !all.is_empty())
    }

    pub fn reach_only(&mut self, polygons: &[PolygonId]) {
        self.ahead.clear();
        polygons.iter().filter(|&&it| !self.sealed.contains(it)).for_each(|&polygon| _ = self.ahead.insert(polygon));
    }

    pub fn seal(&mut self, polygon: PolygonId) {
        self.sealed.insert(polygon);
    }

    /// Rules out every island that no series of links leads to from a polygon.
    pub fn follow_links(&mut self, walker: &Walker, start: PolygonId) {
        let mut next = self.islands.insert(walker.island(start));
        while let Some(island) = self.islands.members().get(next) {
            next += 1;
            let shores = links_on(walker.view, *island).iter();
            for shore in shores.filter(|shore| walker.may_leave_by(&shore.link, shore.end, self.direction)) {
                self.islands.insert(shore.other_island);
            }
        }
    }

    pub fn begin_flood(&mut self, walker: &Walker, goal: PolygonId) {
        self.spread = (!self.is_sure_of(walker, goal) && self.all_reachable().is_none()).then(|| {
            self.behind.clear();
            self.behind.insert(goal)
        });
    }

    /// Spreads the flood by one polygon, until it meets one that is `reached`. True when it has run out without that.
    pub fn finds_goal_sealed(
        &mut self,
        walker: &mut Walker,
        link_ends: &mut LinkEnds,
        reached: impl Fn(PolygonId) -> bool,
    ) -> bool {
        let Some(spread) = self.spread else { return false };
        let Some(&polygon) = self.behind.members().get(spread) else {
            self.behind.members().iter().for_each(|&polygon| _ = self.sealed.insert(polygon));
            return true;
        };
        self.spread = (!reached(polygon)).then_some(spread + 1);
        spread_from(walker, self.has_links.then_some(link_ends), polygon, self.direction.opposite(), &mut self.behind);
        false
    }

    /// Finds all that can be reached from a polygon, however much that is.
    pub fn flood_ahead(&mut self, walker: &mut Walker, link_ends: &mut LinkEnds, start: PolygonId) {
        let Self { ahead, behind: all, sealed, has_links, direction, .. } = self;
        all.clear();
        let mut next = all.insert(start);
        while let Some(&polygon) = all.members().get(next) {
            spread_from(walker, has_links.then_some(&mut *link_ends), polygon, *direction, all);
            next += 1;
        }
        all.members().iter().filter(|&&it| !sealed.contains(it)).for_each(|&polygon| _ = ahead.insert(polygon));
    }
}

/// Adds a polygon's neighbours, and the far ends of its links that can be taken in `direction`.
fn spread_from(
    walker: &mut Walker,
    link_ends: Option<&mut LinkEnds>,
    polygon: PolygonId,
    direction: Direction,
    set: &mut PolygonSet,
) {
    for neighbour in walker.view.edges(polygon).filter_map(|edge| walker.through(&edge)) {
        set.insert(neighbour);
    }
    let Some(link_ends) = link_ends else { return };
    let mut next = link_ends.first_at(walker, polygon);
    while let Some(hop) = next {
        if walker.may_leave_by(&link_ends.all[hop].link, link_ends.all[hop].end, direction) {
            link_ends.far_location(walker, hop).map(|far| set.insert(far.polygon));
        }
        next = link_ends.all[hop].next;
    }
}
