//! Whether a path that was found earlier can still be walked.

use super::context::Query;
use crate::geometry::Point;
use crate::query::error::{QueryError, finite};
use crate::query::links::links_at;
use crate::query::path::Crossing;
use crate::query::walker::Direction;

/// Lattice units that rounding a path to metres and back may take from its clearance.
const ROUNDING: f64 = 2.0;
/// The radius that is left to a walker with no width: enough to keep it from passing through a wall.
const HAIR: f64 = 0.01;
/// Metres within which a point of a path must still have its ground.
const REACH: f32 = 0.05;

impl Query<'_> {
    /// Whether the walker can follow the `points` and `links` of a path from point number `first` to its end, with no
    /// obstacle or avoided area in the way and each link still open. It takes no search.
    ///
    /// An obstacle that holds point 0 is ignored until it has been left, as it is when a path is found.
    ///
    /// # Errors
    /// A point is not finite.
    pub fn is_walkable(&mut self, points: &[Point], links: &[Crossing], first: usize) -> Result<bool, QueryError> {
        finite(points)?;
        let Some(&start) = points.get(first) else { return Ok(true) };
        let enclosing = if first == 0 { self.obstacles_enclosing(start) } else { Vec::new() };
        if enclosing.iter().any(|body| self.visit(body, points, links).is_some_and(|(_, is_back)| is_back)) {
            return Ok(false);
        }
        Ok(self
            .with_walker_ignoring(&enclosing, |walker, tools| {
                let radius = if walker.profile.simplify { (walker.radius() - ROUNDING).max(HAIR) } else { HAIR };
                let walker = &mut walker.with_radius(radius);
                let (view, start) = (walker.view, tools.snapper.snap_within(walker, start, REACH));
                let mut links = links.iter().filter(|link| link.from >= first).peekable();
                let mut legs = (first..).zip(&points[first + 1..]);
                let end = legs.try_fold(start?, |location, (leg, &to)| {
                    let Some(crossing) = links.next_if(|link| link.from == leg) else {
                        let plan = walker.mesh.scale.plan(to);
                        let place = (plan.x.abs().max(plan.y.abs()) < f64::from(1 << 26)).then(|| plan.round())?;
                        return walker.walk(location, place).ok().filter(|end| end.place == place);
                    };
                    let (link, _) = links_at(view, location.polygon.tile).find(|(link, end)| {
                        link.id == crossing.link && walker.may_leave_by(link, *end, Direction::Forward)
                    })?;
                    let is_open = walker.profile.links && !view.blocks(link.anchors.map(|end| (end.place, end.z)));
                    is_open.then(|| tools.snapper.snap_within(walker, to, REACH))?
                });
                end.map(drop)
            })
            .is_some())
    }
}
