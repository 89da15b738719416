//! What a query has learnt about which polygons its walker can reach.
//!
//! On a bare mesh, connected components answer at once. With obstacles, links or avoided areas only a search can
//! answer, and a search for an enclosed goal would cover the whole map. So a slow flood runs backwards from the goal
//! beside the search, and ends it if the goal is enclosed.

use crate::mesh::{Component, IslandSet, PolygonGraph, PolygonId, PolygonSet};
use crate::query::links::{LinkEnds, links_on};
use crate::query::walker::{Direction, Walker};

#[derive(Debug, Default)]
pub(crate) struct Reachability {
    start_component: Component,
    pub direction: Direction,
    pub has_links: bool,
    /// Whether the whole of the start's component can be reached.
    is_unhindered: bool,
    /// Polygons that cannot be reached.
    sealed: PolygonSet,
    /// The islands that links lead to from the start. Empty until some goal has proved to lie on none of them.
    islands: IslandSet,
    /// Every reachable polygon, once a search has exhausted them; empty until then.
    reachable: PolygonSet,
    /// The backward flood: polygons from which the goal can be reached.
    backward: PolygonSet,
    /// How many polygons of the backward flood have been expanded. `None` while the flood is not running.
    spread: Option<usize>,
}

impl Reachability {
    pub fn start(&mut self, walker: &Walker, start: PolygonId, direction: Direction) {
        self.direction = direction;
        (self.start_component, self.has_links) = (walker.component(start), walker.has_links());
        self.is_unhindered = !walker.view.has_obstacles() && walker.filter().avoided == 0;
        self.sealed.clear();
        self.islands.clear();
        self.reachable.clear();
    }

    pub fn surely_reaches(&self, walker: &Walker, polygon: PolygonId) -> bool {
        self.is_unhindered && walker.component(polygon) == self.start_component
    }

    #[inline]
    pub fn may_reach(&self, walker: &Walker, polygon: PolygonId) -> bool {
        if self.all_reachable().is_some() {
            return self.reachable.contains(polygon) && !self.sealed.contains(polygon);
        }
        let is_linked = |island| {
            (self.islands.members().is_empty() || self.islands.contains(island))
                && !links_on(walker.view, island).is_empty()
        };
        (walker.component(polygon) == self.start_component || (self.has_links && is_linked(walker.island(polygon))))
            && !self.sealed.contains(polygon)
    }

    pub fn all_reachable(&self) -> Option<&[PolygonId]> {
        Some(self.reachable.members()).filter(|all| !all.is_empty())
    }

    pub fn reach_only(&mut self, polygons: &[PolygonId]) {
        self.reachable.clear();
        polygons
            .iter()
            .filter(|&&it| !self.sealed.contains(it))
            .for_each(|&polygon| _ = self.reachable.insert(polygon));
    }

    pub fn seal(&mut self, polygon: PolygonId) {
        self.sealed.insert(polygon);
    }

    /// Rules out every island that no series of links leads to from a polygon.
    pub fn follow_links(&mut self, walker: &Walker, start: PolygonId) {
        let mut next = self.islands.insert(walker.island(start));
        while let Some(island) = self.islands.members().get(next) {
            next += 1;
            let links = links_on(walker.view, *island).iter();
            for link in links.filter(|link| walker.may_leave_by(&link.link, link.end, self.direction)) {
                self.islands.insert(link.other_island);
            }
        }
    }

    pub fn begin_flood(&mut self, walker: &Walker, goal: PolygonId) {
        self.spread = (!self.surely_reaches(walker, goal) && self.all_reachable().is_none()).then(|| {
            self.backward.clear();
            self.backward.insert(goal)
        });
    }

    /// Expands one polygon of the backward flood, which stops for good at a polygon that is `reached`. Returns true if
    /// the flood has run out first, so that the goal is enclosed.
    pub fn finds_goal_sealed(
        &mut self,
        walker: &mut Walker,
        link_ends: &mut LinkEnds,
        reached: impl Fn(PolygonId) -> bool,
    ) -> bool {
        let Some(spread) = self.spread else { return false };
        let Some(&polygon) = self.backward.members().get(spread) else {
            self.backward.members().iter().for_each(|&polygon| _ = self.sealed.insert(polygon));
            return true;
        };
        self.spread = (!reached(polygon)).then_some(spread + 1);
        spread_from(
            walker,
            self.has_links.then_some(link_ends),
            polygon,
            self.direction.opposite(),
            &mut self.backward,
        );
        false
    }

    /// Floods every polygon that can be reached from `start`, with no budget.
    pub fn flood_forward(&mut self, walker: &mut Walker, link_ends: &mut LinkEnds, start: PolygonId) {
        let Self { reachable, backward: all, sealed, has_links, direction, .. } = self;
        all.clear();
        let mut next = all.insert(start);
        while let Some(&polygon) = all.members().get(next) {
            spread_from(walker, has_links.then_some(&mut *link_ends), polygon, *direction, all);
            next += 1;
        }
        all.members().iter().filter(|&&it| !sealed.contains(it)).for_each(|&polygon| _ = reachable.insert(polygon));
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
    while let Some(link_end) = next {
        if walker.may_leave_by(&link_ends.all[link_end].link, link_ends.all[link_end].end, direction) {
            link_ends.far_location(walker, link_end).map(|far| set.insert(far.polygon));
        }
        next = link_ends.all[link_end].next;
    }
}
