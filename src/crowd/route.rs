//! The path that an agent is following, and its place along it.

use super::position::Position;
use super::report::Blocker;
use crate::geometry::{Point, Vector};
use crate::member::LinkKind;
use crate::query::{Crossing, DoorStep};

/// A longer link is a teleport, and counts as this long.
pub(super) const LONGEST_LEAP: f64 = 10.0;
/// An agent that has been pushed off its route aims past a waypoint that is nearer than this.
const CORNER_CUT: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
pub(super) struct Waypoint {
    pub position: Position,
    /// The length of the route from here on, height included.
    pub remaining: f64,
    /// The link that leads from here to the next waypoint.
    pub link: Option<Crossing>,
}

/// What reaching the end of a route means.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Ending {
    Goal,
    /// The goal is cut off, and the agent can come no nearer.
    DeadEnd(Option<Blocker>),
    /// The route was cut short or belongs to an earlier order, so another must follow.
    #[default]
    Stage,
}

/// An empty route leads nowhere.
#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    waypoints: Vec<Waypoint>,
    /// The index of the waypoint that the agent is heading for. At least 1.
    next: usize,
    pub ending: Ending,
    /// How far short of the last waypoint the agent stops.
    pub shortfall: f64,
    /// Whether the agent is on the leg that leads to the next waypoint. Such an agent needs no sweep, since the legs
    /// have been swept.
    pub is_on_leg: bool,
    /// The door that the last leg leads through, if that leg is one.
    pub door: Option<DoorStep>,
}

fn waypoints<'a>(points: &'a [Point], links: &'a [Crossing]) -> impl Iterator<Item = Waypoint> + 'a {
    points.iter().enumerate().map(|(index, &point)| {
        let link = links.iter().find(|crossing| crossing.from == index).copied();
        Waypoint { position: point.into(), remaining: 0.0, link }
    })
}

impl Route {
    /// A route from `start` to the first of a path's points, which may differ from `start` by snapping, and on.
    pub fn new(start: Position, points: &[Point], links: &[Crossing], ending: Ending) -> Self {
        let mut route = Self { ending, ..Self::default() };
        route.splice(0, start, waypoints(points, links));
        route
    }

    /// A route along a path that ends at a door, and through that door.
    pub fn through_door(start: Position, points: &[Point], links: &[Crossing], door: DoorStep, exit: Point) -> Self {
        let last = Crossing { link: door.door, kind: LinkKind::Door, from: points.len() - 1, apex: None };
        let route = Self::new(start, &[points, &[exit]].concat(), &[links, &[last]].concat(), Ending::Stage);
        Self { door: Some(door), ..route }
    }

    /// Replaces the waypoints before the one numbered `kept` by `start` and a path with no links.
    pub fn repair(&mut self, start: Position, points: &[Point], kept: usize) {
        self.splice(kept, start, waypoints(points, &[]));
    }

    fn splice(&mut self, kept: usize, start: Position, new: impl Iterator<Item = Waypoint>) {
        let kept_count = self.waypoints.len() - kept;
        let start = Waypoint { position: start, remaining: 0.0, link: None };
        self.waypoints.splice(..kept, std::iter::once(start).chain(new));
        // The first point of a path is the start rounded to the lattice, and is no place to turn towards.
        let is_rounded_start =
            |second: &Waypoint| second.link.is_none() && second.position.plan_distance(start.position) < 0.01;
        let mut new_count = self.waypoints.len() - kept_count;
        if self.waypoints.len() > 2 && new_count > 1 && is_rounded_start(&self.waypoints[1]) {
            self.waypoints[0].position.z = self.waypoints.remove(1).position.z;
            new_count -= 1;
        }
        for index in (0..new_count.min(self.waypoints.len() - 1)).rev() {
            let (here, after) = (self.waypoints[index], self.waypoints[index + 1]);
            let length = here.position.distance(after.position);
            self.waypoints[index].remaining =
                after.remaining + if here.link.is_some() { length.min(LONGEST_LEAP) } else { length };
        }
        (self.next, self.is_on_leg) = (1, true);
    }

    pub fn is_empty(&self) -> bool {
        self.waypoints.len() < 2
    }

    /// The waypoints from the next one on.
    pub fn ahead(&self) -> &[Waypoint] {
        self.waypoints.get(self.next..).unwrap_or_default()
    }

    /// The number of the next waypoint, as [`Route::repair`] counts them.
    pub fn next_number(&self) -> usize {
        self.next
    }

    pub fn end(&self) -> Option<Position> {
        self.waypoints.last().map(|waypoint| waypoint.position)
    }

    /// The length from `position` to the last waypoint.
    pub fn remaining(&self, position: Position) -> f64 {
        self.ahead().first().map_or(0.0, |next| position.distance(next.position) + next.remaining)
    }

    /// How far the agent may walk before it must stop, or `limit` if that is less. It stops at a link too.
    pub fn clear_run(&self, position: Position, limit: f64) -> f64 {
        let remaining = self.remaining(position);
        let mut near = self.ahead().iter().take_while(|waypoint| remaining - waypoint.remaining < limit);
        let stop = near.find(|waypoint| waypoint.link.is_some()).map_or(0.0, |entry| entry.remaining);
        (remaining - stop.max(self.shortfall)).clamp(0.0, limit)
    }

    /// How far a place is to the side of the present leg.
    pub fn offset(&self, place: Vector) -> f64 {
        let [from, to] = [self.next - 1, self.next].map(|index| self.waypoints[index].position.plan);
        place.distance_squared_to(from, to).sqrt()
    }

    /// Where walking `distance` along the route from `position` leads, and the number of the next waypoint there. The
    /// walk ends at a link.
    pub fn look_ahead(&self, mut position: Position, mut distance: f64) -> (Position, usize) {
        let mut next = self.next;
        loop {
            let waypoint = &self.waypoints[next];
            let gap = position.distance(waypoint.position);
            if gap > distance || waypoint.link.is_some() || next + 1 == self.waypoints.len() {
                return (position.towards(waypoint.position, distance), next);
            }
            (position, distance, next) = (waypoint.position, distance - gap, next + 1);
        }
    }

    /// Walks `distance` along the route, and returns the new position.
    pub fn advance(&mut self, position: Position, distance: f64) -> Position {
        let reached;
        (reached, self.next) = self.look_ahead(position, distance);
        reached
    }

    /// Notes that the agent has moved off its leg to `place`, and drops the waypoints that it has passed.
    pub fn stray_to(&mut self, place: Vector) {
        self.is_on_leg = false;
        while let [waypoint, after, ..] = self.ahead()
            && waypoint.link.is_none()
        {
            let (corner, before) = (waypoint.position.plan, self.waypoints[self.next - 1].position.plan);
            let offset = place - corner;
            let is_past = offset.dot(corner - before) >= 0.0 && offset.dot(after.position.plan - corner) >= 0.0;
            if !is_past && offset.length_squared() > CORNER_CUT * CORNER_CUT {
                break;
            }
            self.next += 1;
        }
    }

    /// Notes that the agent has crossed the link at the next waypoint, and has landed at or near the link's far end.
    pub fn pass_link(&mut self, landing: Position) {
        self.is_on_leg = self.waypoints[self.next + 1].position == landing;
        self.next += 1;
    }
}
