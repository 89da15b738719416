//! Walks that go on along whatever stops them.

use super::raycast::advance;
use crate::geometry::Vector;
use crate::query::walker::{Location, Walker};

/// How many edges one slide may run into. A round obstacle takes one for each of its sides.
const MAX_CONTACTS: usize = 16;
/// Lattice units by which a slide draws away from an edge, so that rounding does not turn it into that edge again.
const LIFT: f64 = 1.0;

/// Where a walk from `start` towards `goal` ends, when each wall takes away only the part of the move that runs into it.
pub(crate) fn slide(walker: &mut Walker, start: Location, goal: Vector) -> Location {
    let (wish, mut aim, mut location) = (goal - start.place.real(), goal, start);
    for _ in 0..MAX_CONTACTS {
        let (stop, obstacle) = advance(walker, location, aim);
        location = stop;
        let Some(edge) = obstacle else { break };
        let place = location.place.real();
        let normal = (place - place.nearest_on(edge.from.real(), edge.to.real())).unit();
        let along = normal.left() * normal.left().dot(goal - place);
        // In a corner, the next wall would lead back.
        if along.dot(wish) <= 0.0 || along.length() <= LIFT {
            break;
        }
        aim = place + along + normal * LIFT;
    }
    location
}
