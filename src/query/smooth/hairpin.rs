//! Cuts a hairpin off the start of a walk through costs.
//!
//! Refraction is only exact to some centimetres, and ignores the radius. So a walk may begin with a step backwards and
//! then pass its own start, and a walker who asks again there would take that step for ever.

use super::waypoints::{Checkpoint, Waypoints};
use crate::geometry::{CELL, Vector, Xy, min};
use crate::query::walker::Walker;

/// So many legs are searched for one that comes back.
const LEGS: usize = 16;
/// A leg comes back if it passes within this many lattice units of the start.
const RANGE: f64 = (5 * CELL) as f64;

#[derive(Debug, Default)]
pub(super) struct Hairpin {
    places: Vec<Xy>,
    trial: Waypoints,
}

impl Hairpin {
    /// Joins `start` straight to the last leg that comes back towards it, of those to which that is cheaper.
    pub fn cut(&mut self, walker: &mut Walker, out: &mut Waypoints, start: Checkpoint) {
        if !walker.profile.simplify || out.lookahead().is_some() {
            return;
        }
        let scale = walker.mesh.scale;
        self.places.clear();
        self.places.extend(out.points_from(start).iter().take(LEGS + 1).map(|&point| scale.plan(point).round()));
        for legs in (2..self.places.len()).rev() {
            let leg = [legs - 1, legs].map(|index| self.places[index]);
            let Some(meeting) = meeting_place(start.location.place.real(), leg.map(Xy::real)) else { continue };
            if let Some(old) = walk(walker, &mut self.trial, start, &self.places[1..=legs])
                && let Some(new) = walk(walker, &mut self.trial, start, &[meeting.round(), leg[1]])
                && walker.flood.reached(old.location.polygon)
                && new.cost < old.cost
            {
                return out.replace_legs(start, legs, &self.trial, old.cost - new.cost);
            }
        }
    }
}

/// Fills `out` with straight legs from `start` through `places`, and returns their end.
fn walk(walker: &mut Walker, out: &mut Waypoints, start: Checkpoint, places: &[Xy]) -> Option<Checkpoint> {
    out.start(walker, start.location, None);
    places.iter().try_for_each(|&place| out.extend(walker, place, None)).ok()?;
    Some(out.checkpoint())
}

/// Where a walker from `start` joins a leg that comes nearer to `start`: a little past the leg's nearest point.
fn meeting_place(start: Vector, [from, to]: [Vector; 2]) -> Option<Vector> {
    let (direction, length) = ((to - from).unit(), (to - from).length());
    let (along, aside) = (direction.dot(start - from), direction.cross(start - from).abs());
    (along > 0.0 && start.distance_squared_to(from, to) < RANGE * RANGE)
        .then(|| from + direction * min(along + 0.25 * aside, length))
}
