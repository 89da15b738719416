//! Walks that go on along whatever stops them.

use super::{Query, QueryError, finite, ray};
use crate::Point;

/// How many edges one slide may run into. A round obstacle takes one for each of its sides.
const MAX_CONTACTS: usize = 16;
/// Lattice units by which a slide draws away from an edge, so that rounding does not turn it into that edge again.
const LIFT: f64 = 1.0;

impl Query<'_> {
    /// Moves the snapped `from` towards the X and Y of `to`. At a wall it keeps the part of the move that runs along
    /// that wall, for up to 16 walls. It takes no search, and gives none when `from` is off the mesh.
    ///
    /// An obstacle that holds `from` is ignored.
    ///
    /// # Errors
    /// A point is not finite.
    pub fn slide(&mut self, from: Point, [x, y]: [f32; 2]) -> Result<Option<Point>, QueryError> {
        let to = Point { x, y, ..from };
        finite(&[from, to])?;
        let holders = self.holders(from);
        Ok(self.with_walker(self.without(&holders).as_ref(), |walker, tools| {
            let (mut spot, goal) = (tools.snap(walker, from)?, walker.mesh.scale.plan(to));
            let (wish, mut aim) = (goal - spot.place.real(), goal);
            for _ in 0..MAX_CONTACTS {
                let (stop, obstacle) = ray::advance(walker, spot, aim);
                spot = stop;
                let Some(edge) = obstacle else { break };
                let place = spot.place.real();
                let normal = (place - place.nearest_on(edge.from.real(), edge.to.real())).unit();
                let along = normal.left() * normal.left().dot(goal - place);
                // In a corner, the next wall would lead back.
                if along.dot(wish) <= 0.0 || along.length() <= LIFT {
                    break;
                }
                aim = place + along + normal * LIFT;
            }
            Some(walker.point(spot))
        }))
    }
}
