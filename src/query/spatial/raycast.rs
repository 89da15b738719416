//! Raycasts: straight walks of the walker's disc over the ground. Detour's counterpart is `raycast`, for a point.

use crate::geometry::{Capsule, Point, Vector, WORLD_EXTENT};
use crate::mesh::{Location, PlacedEdge};
use crate::query::walker::Walker;

/// How a straight walk ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ray {
    /// The walker arrives.
    Clear,
    /// The walker stops here.
    Blocked(Point),
}

/// Walks straight from `start` towards `to`. `snap_end` snaps `to`, and is called only to check the floor that the
/// walker has reached.
pub(crate) fn raycast(
    walker: &mut Walker,
    start: Location,
    to: Point,
    snap_end: impl FnOnce(&mut Walker) -> Option<Location>,
) -> Ray {
    let (arrival, blocker) = advance(walker, start, walker.mesh.scale.plan(to));
    let (point, settings) = (walker.point(arrival), walker.mesh.settings());
    let is_underfoot = (point.z - settings.step..point.z + settings.height - settings.step).contains(&to.z);
    let is_clear =
        blocker.is_none() && (is_underfoot || snap_end(walker).is_none_or(|meant| walker.walks_to(arrival, meant)));
    if is_clear { Ray::Clear } else { Ray::Blocked(point) }
}

/// Where a straight walk towards `to` ends, and the edge that stops the walker if it does not arrive.
#[inline]
pub(crate) fn advance(walker: &mut Walker, start: Location, to: Vector) -> (Location, Option<PlacedEdge>) {
    let (origin, scale) = (start.place.real(), walker.mesh.scale);
    let whole = to - origin;
    // No walk leaves the world, so the walk is clipped just outside the world to keep the arithmetic exact.
    let edge = scale.units(WORLD_EXTENT + 100.0);
    let share = |start: f64, change: f64| {
        if (start + change).abs() > edge { (edge.copysign(change) - start) / change } else { 1.0 }
    };
    let end = (origin + whole * share(origin.x, whole.x).min(share(origin.y, whole.y))).round();

    let mut blocker = match walker.walk(start, end) {
        Err(blocker) => blocker,
        Ok(arrival) => return (arrival, None),
    };

    // The edge that a sweep hits need not be the first. Stop short of that edge and sweep again, until nothing is in
    // the way.
    let (direction, mut distance) = ((end - start.place).real().unit(), (end - start.place).real().length());
    let mut retreat = 1.0;
    loop {
        let contact = contact(walker, &blocker, origin, direction);
        if contact < distance - 1.0 {
            distance = contact;
        } else {
            // Rounding the stop has turned the leg into a wall that it only grazed.
            distance -= retreat;
            retreat *= 2.0;
        }
        if distance <= 0.0 {
            return (start, Some(blocker));
        }
        match walker.walk(start, (origin + direction * distance).round()) {
            Err(earlier) => blocker = earlier,
            Ok(stop) => return (stop, Some(blocker)),
        }
    }
}

/// How far the walker gets before it is one unit short of touching an edge.
fn contact(walker: &Walker, blocker: &PlacedEdge, origin: Vector, direction: Vector) -> f64 {
    let distance = walker.clearance(blocker) + 1.0;
    let zone = Capsule::new(blocker.from.real(), blocker.to.real(), distance);
    zone.crossing(origin, direction).map_or(f64::INFINITY, |[enter, _]| enter)
}
