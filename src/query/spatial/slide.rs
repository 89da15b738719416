//! Collide and slide: a walk that continues along the walls that stop it. Detour's counterpart is `moveAlongSurface`.

use super::raycast::advance;
use crate::geometry::Vector;
use crate::mesh::Location;
use crate::query::walker::Walker;

/// How many edges one slide may run into. A round obstacle uses up one for each of its sides.
const MAX_CONTACTS: usize = 16;
/// Lattice units by which a slide moves away from an edge, so that rounding does not steer the walker into that edge
/// again.
const SEPARATION: f64 = 1.0;

/// Where a walk from `start` towards `goal` ends, when each wall takes away only the part of the move that runs into it.
pub(crate) fn slide(walker: &mut Walker, start: Location, goal: Vector) -> Location {
    slide_with_legs(walker, start, goal, |_, _| ())
}

/// [`slide`], which also calls `on_leg` with the end of each straight leg.
pub(crate) fn slide_with_legs(
    walker: &mut Walker,
    start: Location,
    goal: Vector,
    mut on_leg: impl FnMut(&mut Walker, Location),
) -> Location {
    let (displacement, mut aim, mut location) = (goal - start.place.real(), goal, start);
    for _ in 0..MAX_CONTACTS {
        let (stop, blocker) = advance(walker, location, aim);
        location = stop;
        on_leg(walker, stop);
        let Some(edge) = blocker else { break };
        let place = location.place.real();
        let normal = (place - place.nearest_on(edge.from.real(), edge.to.real())).unit();
        let along = normal.left() * normal.left().dot(goal - place);
        // In a corner, sliding along the next wall would lead backwards.
        if along.dot(displacement) <= 0.0 || along.length() <= SEPARATION {
            break;
        }
        aim = place + along + normal * SEPARATION;
    }
    location
}
