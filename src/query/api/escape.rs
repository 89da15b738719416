//! Walks that start inside obstacles, each of which is ignored until the walker has left it.

use std::sync::Arc;

use super::context::Query;
use crate::geometry::{Capsule, Point, Vector, Xy, height_in_units, part_inside, sides};
use crate::overlay::PlacedShape;
use crate::query::path::{Crossing, PathStatus};
use crate::query::spatial::Reachable;

/// How many sides of the enclosing obstacles a walker tries to leave by.
const MAX_EXITS: usize = 16;

/// A position along a path. Earlier positions compare as less.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct PathPosition {
    leg: usize,
    /// From 0 at the leg's start to 1 at its end.
    fraction: f64,
}

/// How a path leaves an obstacle that encloses its start.
#[derive(Clone, Copy)]
pub(super) struct Departure {
    position: PathPosition,
    /// Whether the path comes too near to the obstacle again.
    pub comes_back: bool,
}

impl Departure {
    /// Whether the walker has left the obstacle by the time it stands at the path's point with this index.
    pub fn lies_before(&self, point: usize) -> bool {
        point > 0 && self.position <= PathPosition { leg: point, fraction: 0.0 }
    }
}

impl Query<'_> {
    /// Whether there is a way between two points when some obstacles are ignored. False also if the budget runs out.
    fn are_connected(&mut self, [from, to]: [Point; 2], ignored: &[Arc<PlacedShape>]) -> bool {
        self.with_walker_ignoring(ignored, |walker, tools| {
            let Some((start, goal)) = tools.snapper.snap(walker, from).zip(tools.snapper.snap(walker, to)) else {
                return false;
            };
            tools.searches.look_from(walker, start.polygon);
            Reachable::reaches(&mut tools.searches, walker, [start, goal])
        })
    }

    /// Whether [`Query::plan_escape`] would be complete, or `None` if the budget runs out. Unless the goal is in or near
    /// the obstacles, a short walk out of them and a flood from there usually settle that.
    pub(super) fn can_reach(&mut self, ends @ [from, to]: [Point; 2], enclosing: &[Arc<PlacedShape>]) -> Option<bool> {
        let leads_on = |this: &mut Self, exit| {
            this.walk_out([from, exit, to], enclosing, PathStatus::Complete)
                .is_some_and(|exit| this.scratch.tools.waypoints.points.last() == Some(&exit))
        };
        let arrives = self.are_connected(ends, enclosing)
            && (enclosing.is_empty()
                || self
                    .places_outside(ends, enclosing)
                    .into_iter()
                    .any(|exit| self.still_enclosing(exit, enclosing).is_empty() && leads_on(self, exit))
                || self.plan_escape(ends, enclosing) == PathStatus::Complete);
        (arrives || self.scratch.tools.searches.budget > 0).then_some(arrives)
    }

    /// Plans for a walker that starts inside obstacles. If the side by which the path leaves them leads nowhere, other
    /// sides are tried. A partial path ends outside them, if the walker can get out at all.
    pub(crate) fn plan_escape(&mut self, ends @ [from, to]: [Point; 2], enclosing: &[Arc<PlacedShape>]) -> PathStatus {
        let status = self.plan_leaving(ends, enclosing.to_vec());
        if status != PathStatus::Partial {
            return status;
        }
        let first @ (points, links) = &self.copy_waypoints();
        let ends_inside = enclosing.iter().any(|obstacle| self.departure_from(obstacle, points, links).is_none());
        let may_arrive = self.are_connected(ends, enclosing);
        let exits = if may_arrive || ends_inside { self.places_outside(ends, enclosing) } else { Vec::new() };
        for (is_possible, wanted) in [(may_arrive, PathStatus::Complete), (ends_inside, PathStatus::Partial)] {
            if is_possible && exits.iter().any(|&exit| self.plan_by([from, exit, to], enclosing, wanted)) {
                return wanted;
            }
        }
        self.set_waypoints(first.clone());
        if self.scratch.tools.searches.budget == 0 { PathStatus::OverBudget } else { PathStatus::Partial }
    }

    /// Where the walker would stand on leaving each side of some obstacles from the snapped `from`, nearest to `to` first.
    fn places_outside(&mut self, [from, to]: [Point; 2], enclosing: &[Arc<PlacedShape>]) -> Vec<Point> {
        let scale = self.mesh.scale;
        let (start, clearance) = (scale.plan(from), self.mesh.clearance(self.profile.radius) + 4.0);
        let sides = enclosing
            .iter()
            .flat_map(|obstacle| sides(&obstacle.prism.outline).step_by(obstacle.prism.outline.len().div_ceil(8)));
        let beyond = |[a, b]: [Vector; 2]| {
            scale.point(start.nearest_on(a, b) - (b - a).unit().left() * clearance, height_in_units(from.z + 1.0))
        };
        let places = sides.take(MAX_EXITS).filter_map(|side| self.snap_ignoring(enclosing, beyond(side.map(Xy::real))));
        let mut places: Vec<_> = places.collect();
        places.sort_by(|a, b| a.distance(to).total_cmp(&b.distance(to)));
        places
    }

    /// Those of the `enclosing` obstacles that would enclose the walker at another place too.
    fn still_enclosing(&mut self, place: Point, enclosing: &[Arc<PlacedShape>]) -> Vec<Arc<PlacedShape>> {
        let mut still = self.obstacles_enclosing(place);
        still.retain(|obstacle| enclosing.iter().any(|other| other.id == obstacle.id));
        still
    }

    /// Plans to a place beside the enclosing obstacles, if a path from there may have the `wanted` status. Returns the
    /// snapped place if that plan is complete.
    fn walk_out(
        &mut self,
        [from, exit, to]: [Point; 3],
        enclosing: &[Arc<PlacedShape>],
        wanted: PathStatus,
    ) -> Option<Point> {
        let ignored = self.still_enclosing(exit, enclosing);
        let exit = self.snap_ignoring(&ignored, exit)?;
        let is_promising =
            if wanted == PathStatus::Complete { self.are_connected([exit, to], &ignored) } else { ignored.is_empty() };
        let is_complete = is_promising
            && self.are_connected([from, exit], enclosing)
            && self.plan_leaving([from, exit], enclosing.to_vec()) == PathStatus::Complete;
        is_complete.then_some(exit)
    }

    /// Plans to a place beside the enclosing obstacles and on from there. Returns whether that has the `wanted` status.
    fn plan_by(&mut self, [from, exit, to]: [Point; 3], enclosing: &[Arc<PlacedShape>], wanted: PathStatus) -> bool {
        if self.walk_out([from, exit, to], enclosing, wanted).is_none() {
            return false;
        }
        // The path ends elsewhere if `exit` lies in an obstacle that the path has left.
        let (mut points, mut links) = self.copy_waypoints();
        let exit = points.pop().unwrap_or(from);
        let ignored = self.still_enclosing(exit, enclosing);
        if self.plan_leaving([exit, to], ignored) != wanted {
            return false;
        }
        let (later_points, later_links) = self.copy_waypoints();
        links.extend(later_links.into_iter().map(|link| Crossing { from: link.from + points.len(), ..link }));
        points.extend(later_points);
        self.set_waypoints((points, links));
        true
    }

    pub(super) fn copy_waypoints(&self) -> (Vec<Point>, Vec<Crossing>) {
        let waypoints = &self.scratch.tools.waypoints;
        (waypoints.points.clone(), waypoints.links.clone())
    }

    pub(super) fn set_waypoints(&mut self, (points, links): (Vec<Point>, Vec<Crossing>)) {
        let waypoints = &mut self.scratch.tools.waypoints;
        waypoints.points.clone_from(&points);
        waypoints.links.clone_from(&links);
    }

    /// Plans with the enclosing obstacles ignored. If the path would come back to one, plans again from where it leaves
    /// that one.
    fn plan_leaving(&mut self, [mut from, to]: [Point; 2], mut enclosing: Vec<Arc<PlacedShape>>) -> PathStatus {
        let (mut points, mut links) = (Vec::new(), Vec::new());
        loop {
            let status =
                self.with_walker_ignoring(&enclosing, |walker, tools| tools.planner().plan(walker, [from, to]));
            let waypoints = &self.scratch.tools.waypoints;
            let departures: Vec<_> = enclosing
                .iter()
                .map(|obstacle| self.departure_from(obstacle, &waypoints.points, &waypoints.links))
                .collect();
            let first = departures
                .iter()
                .flatten()
                .filter(|departure| departure.comes_back)
                .map(|departure| departure.position)
                .reduce(|a, b| if b < a { b } else { a });
            let kept = first.map_or(waypoints.points.len(), |position| position.leg + 1);
            let earlier = waypoints.links.iter().filter(|link| link.from + 1 < kept);
            links.extend(earlier.map(|link| Crossing { from: link.from + points.len(), ..*link }));
            points.extend_from_slice(&waypoints.points[..kept]);
            let Some(position @ PathPosition { leg, fraction }) = first else {
                if !waypoints.points.is_empty() {
                    self.set_waypoints((points, links));
                }
                return status;
            };
            let [a, b] = [leg, leg + 1].map(|index| <[f32; 3]>::from(waypoints.points[index]).map(f64::from));
            from = [0, 1, 2].map(|axis| (a[axis] + (b[axis] - a[axis]) * fraction) as f32).into();
            points.pop_if(|_| fraction == 0.0);
            let mut departures = departures.into_iter();
            enclosing.retain(|_| departures.next().flatten().is_none_or(|it| it.position > position));
        }
    }

    /// Where a path that starts inside an obstacle has got one radius clear of it. `None` if the path never does.
    pub(super) fn departure_from(
        &self,
        obstacle: &PlacedShape,
        points: &[Point],
        links: &[Crossing],
    ) -> Option<Departure> {
        let radius = self.mesh.clearance(self.profile.radius);
        let near = |leg: usize, distance: f64| {
            let [from, to] = [points[leg], points[leg + 1]];
            let within = part_near(obstacle, [from, to].map(|end| self.mesh.scale.plan(end)), distance)?;
            let height = |fraction: f64| height_in_units(from.z) + height_in_units(to.z - from.z) * fraction;
            let ([low, high], [a, b]) = (obstacle.floor_range(self.mesh, true), within.map(height));
            (a.max(b) > low && a.min(b) < high).then_some(within)
        };
        let mut walked = (0..points.len().saturating_sub(1)).filter(|&leg| links.iter().all(|link| link.from != leg));
        let departure_at =
            |leg, fraction, comes_back| Departure { position: PathPosition { leg, fraction }, comes_back };
        let departure = walked.find_map(|leg| match near(leg, radius + 3.0) {
            Some([first, last]) if first <= 0.0 => (last < 1.0).then_some(departure_at(leg, last, false)),
            _ => Some(departure_at(leg, 0.0, near(leg, radius - 0.5).is_some())),
        })?;
        let is_pierced = links
            .iter()
            .filter(|link| link.from > departure.position.leg)
            .filter_map(|link| points.get(link.from..link.from + 2))
            .any(|ends| {
                obstacle.prism.is_pierced_by(
                    [0, 1].map(|end| self.mesh.scale.plan(ends[end])),
                    [0, 1].map(|end| height_in_units(ends[end].z)),
                )
            });
        let comes_back = departure.comes_back || is_pierced || walked.any(|leg| near(leg, radius - 0.5).is_some());
        Some(Departure { comes_back, ..departure })
    }
}

/// The part of a leg that is nearer to an obstacle than `distance` in plan, as fractions of the leg.
fn part_near(obstacle: &PlacedShape, leg @ [from, to]: [Vector; 2], distance: f64) -> Option<[f64; 2]> {
    let (direction, length) = ((to - from).unit(), (to - from).length().max(1e-6));
    let zones = sides(&obstacle.prism.outline)
        .filter_map(|[a, b]| Capsule::new(a.real(), b.real(), distance).crossing(from, direction));
    let parts =
        zones.map(|zone| zone.map(|along| along / length)).chain(part_inside(&obstacle.prism.outline, leg, 0.0));
    let [first, last] = parts.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
    (first < 1.0 && last > 0.0).then_some([first.max(0.0), last.min(1.0)])
}
