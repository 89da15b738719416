//! Whether a path that was found earlier can still be walked.

use super::context::Query;
use crate::geometry::{Metres, Point, height_in_units};
use crate::member::{Id, LinkKind};
use crate::mesh::Location;
use crate::query::error::{QueryError, finite};
use crate::query::links::{is_link_clear, is_move_open, place_link};
use crate::query::path::Crossing;
use crate::query::walker::{Direction, Walker};

/// Lattice units that rounding a path to metres and back may take from its clearance.
const ROUNDING: f64 = 2.0;
/// A point within this many lattice units of the line between its neighbours is no corner.
const ON_LEG: f64 = 0.5;
/// The smallest radius that is swept, in lattice units: enough to keep a walker from passing through a wall.
const MIN_RADIUS: f64 = 0.01;
/// How far from a path's point its ground may be.
const REACH: Metres = Metres(0.05);

impl Query<'_> {
    /// Whether the walker can follow the `points` and `links` of a path from point number `first` to the end, with no
    /// obstacle or avoided area in the way and each link still open. No search is needed.
    ///
    /// An obstacle that contains point 0 is ignored until the walker has left it, as in [`Query::path`].
    ///
    /// # Errors
    /// A point is not finite.
    pub fn is_walkable(&mut self, points: &[Point], links: &[Crossing], first: usize) -> Result<bool, QueryError> {
        finite(points)?;
        let Some(&start) = points.get(first) else { return Ok(true) };
        let mut enclosing = Vec::new();
        for obstacle in self.obstacles_enclosing(points[0]) {
            match self.departure_from(&obstacle, points, links) {
                Some(departure) if departure.lies_before(first) => {}
                Some(departure) if departure.comes_back => return Ok(false),
                _ => enclosing.push(obstacle),
            }
        }
        Ok(self
            .with_walker_ignoring(&enclosing, |walker, tools| {
                let radius =
                    if walker.profile.simplify { (walker.radius() - ROUNDING).max(MIN_RADIUS) } else { MIN_RADIUS };
                let walker = &mut walker.with_radius(radius);
                let start = tools.snapper.snap_within(walker, start, REACH.to_f32());
                let mut links = links.iter().filter(|link| link.from >= first).peekable();
                let mut legs = (first..).zip(&points[first + 1..]);
                let end = legs.try_fold(start?, |location, (leg, &to)| {
                    let Some(crossing) = links.next_if(|link| link.from == leg) else {
                        let plan = walker.mesh.scale.plan(to);
                        // A change of slope lies off the lattice, so the leg is swept whole, as it was when it was made.
                        let next = points.get(leg + 2).filter(|_| links.peek().is_none_or(|link| link.from != leg + 1));
                        let is_on_leg =
                            |&next| plan.is_near(location.place.real(), walker.mesh.scale.plan(next), ON_LEG * ON_LEG);
                        if next.is_some_and(is_on_leg) {
                            return Some(location);
                        }
                        let place = (plan.x.abs().max(plan.y.abs()) < f64::from(1 << 26)).then(|| plan.round())?;
                        return walker.walk(location, place).ok().filter(|end| end.place == place);
                    };
                    let is_open = match crossing.kind {
                        LinkKind::Link => is_link_open(walker, crossing.link, location),
                        LinkKind::Door => walker.profile.doors && walker.view.links.has_door(crossing.link),
                        kind => {
                            let on_lattice = |point: Point| (walker.mesh.scale.plan(point), height_in_units(point.z));
                            is_move_open(walker, kind, [points[leg], to].map(on_lattice))
                        }
                    };
                    is_open.then(|| tools.snapper.snap_within(walker, to, REACH.to_f32()))?
                });
                end.map(drop)
            })
            .is_some())
    }
}

/// Whether the walker can take a link from where it stands.
fn is_link_open(walker: &Walker, id: Id, entry: Location) -> bool {
    let mut ends = walker.view.links.ends_at(entry.polygon.tile.baked().coord()).iter().filter(|(it, _)| it.id == id);
    walker.profile.links
        && ends.any(|(definition, end)| {
            place_link(walker.mesh, definition).is_ok_and(|link| {
                walker.may_leave_by(&link, *end, Direction::Forward) && is_link_clear(walker.view, &link)
            })
        })
}
