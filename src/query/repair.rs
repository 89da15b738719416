//! The planner's last stage: smooths a corridor, and deals with the rare one that has no room for the walker's arcs.

use super::corridor::Corridor;
use super::path::PathStatus;
use super::planner::Planner;
use super::smooth::Stuck;
use super::spatial::slide_with_legs;
use super::walker::Walker;
use crate::mesh::{Location, PlacedEdge};

/// A corridor that has no room for the walker is searched again for this many portals on each side of that place.
const REPAIR_SPAN: usize = 48;
/// The room for an end of a path is sought among this many polygons of the corridor.
const END_POLYGONS: usize = 8;
/// How often the walker may slide on its way between that room and the end.
const MAX_SLIDES: usize = 8;

impl Planner<'_> {
    /// Smooths the corridor into the waypoints, and repairs it where it has no room for the walker. If that fails, the
    /// search has given up, and the waypoints lead as far as the walker got.
    pub(super) fn smooth(&mut self, walker: &mut Walker, ends @ [start, goal]: [Location; 2]) -> PathStatus {
        self.smoother.slide_moves(walker, self.corridor, ends);
        loop {
            self.waypoints.start(walker, start, None);
            let Err(Stuck { cause }) = self.smoother.smooth(walker, self.corridor, goal, self.waypoints) else {
                return PathStatus::Complete;
            };
            if !(cause.is_some_and(|cause| self.searches.astar.blockages.add(cause)) && self.repair(walker, ends)) {
                return if self.smooth_between_rooms(walker, ends) {
                    PathStatus::Complete
                } else {
                    PathStatus::OverBudget
                };
            }
        }
    }

    /// Replaces the portals round the end of the waypoints by a way that keeps clear of the blockages.
    fn repair(&mut self, walker: &mut Walker, [start, goal]: [Location; 2]) -> bool {
        let (Corridor { portals, links }, taken) = (&mut *self.corridor, self.waypoints.links.len());
        let (first, start) = links[..taken].last().map_or((0, start), |link| (link.portals_before, link.exit));
        let (end, goal) = links.get(taken).map_or((portals.len(), goal), |link| (link.portals_before, link.entry));
        let stuck = self.waypoints.end().place.real();
        let distance =
            |&index: &usize| stuck.distance_squared_to(portals[index].from.real(), portals[index].to.real()).to_bits();
        let nearest = (first..end).min_by_key(distance).unwrap_or(first);
        let span = nearest.saturating_sub(REPAIR_SPAN).max(first)..(nearest + REPAIR_SPAN).min(end);
        let before = |portal: &PlacedEdge| Location {
            polygon: portal.polygon,
            place: ((portal.from + portal.to).real() * 0.5).round(),
        };
        let start = if span.start == first { start } else { before(&portals[span.start]) };
        let goal = if span.end == end { goal } else { before(&portals[span.end]) };

        let Some(detour) = self.searches.find_detour(walker, [start, goal]) else { return false };
        links[taken..]
            .iter_mut()
            .for_each(|link| link.portals_before = link.portals_before + detour.portals.len() - span.len());
        portals.splice(span, detour.portals.iter().copied());
        true
    }

    /// Smooths the corridor between the nearest places to its ends that have room for arcs. A walker can stand in a slot
    /// that is too tight for any, and then squeezes out of it or into it. Returns false if that does not help.
    fn smooth_between_rooms(&mut self, walker: &mut Walker, [start, goal]: [Location; 2]) -> bool {
        let Corridor { portals, links } = &mut *self.corridor;
        let polygons: Vec<_> = portals.iter().map(|portal| portal.polygon).chain([goal.polygon]).collect();
        // The polygons are tried from the end inwards, since a room that is nearer in plan may lie behind a wall.
        let mut room_in = |end, index: usize| Some((self.snapper.nearest_room(walker, end, polygons[index])?, index));
        let before_links = links.first().map_or(polygons.len(), |link| link.portals_before);
        let (first_room, first) =
            (0..before_links.min(END_POLYGONS)).find_map(|index| room_in(start, index)).unwrap_or((start, 0));
        let after_links = links.last().map_or(first, |link| link.portals_before);
        let tail = after_links.max(polygons.len().saturating_sub(END_POLYGONS))..polygons.len();
        let (last_room, last) = tail.rev().find_map(|index| room_in(goal, index)).unwrap_or((goal, portals.len()));
        portals.truncate(last);
        portals.drain(..first);
        links.iter_mut().for_each(|link| link.portals_before -= first);

        self.waypoints.start(walker, start, None);
        if !self.squeeze_to(walker, first_room) {
            if !may_leave_out(walker, start, first_room) {
                return false;
            }
            self.waypoints.start(walker, first_room, None);
        }
        self.smoother.smooth(walker, self.corridor, last_room, self.waypoints).is_ok()
            && (self.squeeze_to(walker, goal) || may_leave_out(walker, goal, last_room))
    }

    /// Extends the waypoints to a location nearby, sliding along the walls of a slot. Returns false, and leaves the
    /// waypoints as they were, if that does not lead there.
    fn squeeze_to(&mut self, walker: &mut Walker, to: Location) -> bool {
        let (start, out) = (self.waypoints.checkpoint(), &mut *self.waypoints);
        for _ in 0..MAX_SLIDES {
            if out.extend(walker, to.place, Some(to.polygon)).is_ok() {
                return true;
            }
            slide_with_legs(walker, out.end(), to.place.real(), |walker, end| {
                _ = out.extend(walker, end.place, Some(end.polygon));
            });
        }
        out.rewind(start);
        false
    }
}

/// Whether a room may stand for an end that the walker cannot squeeze to, as if the point had snapped to the room. It
/// may within the reach, and along a straight slot.
fn may_leave_out(walker: &mut Walker, end: Location, room: Location) -> bool {
    let thinner = (walker.radius() / 2.0).ceil();
    (room.place - end.place).real().length() <= walker.mesh.scale.units(walker.profile.reach)
        || walker.with_radius(thinner).walks_to(end, room)
}
