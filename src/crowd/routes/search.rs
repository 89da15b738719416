//! A route from a path query or from a chase field.

use crate::crowd::agent::Agent;
use crate::crowd::context::Context;
use crate::crowd::report::Failure;
use crate::crowd::route::{Ending, Route};
use crate::geometry::Point;
use crate::query::{Field, PathStatus};

/// A search that was cut short is only worth repeating from at least this much farther on.
const LEAST_STAGE: f32 = 0.5;

/// The route to a goal. If obstacles cut the goal off, the route leads to the one that is in the way.
pub(in crate::crowd) fn search(agent: &Agent, goal: Point, context: &mut Context) -> Result<Route, Failure> {
    let Context { ground, parking, .. } = context;
    let (from, mut query) = (agent.position.point(), ground.query(&agent.settings.profile).ok_or(Failure::Profile)?);
    let path = query.path(from, goal).map_err(|_| Failure::GoalOffMesh)?;
    let ending = match path.status {
        PathStatus::StartOffMesh => return Err(Failure::StartOffMesh),
        PathStatus::GoalOffMesh => return Err(Failure::GoalOffMesh),
        PathStatus::Complete => Ending::Goal,
        PathStatus::OverBudget | PathStatus::Truncated if path.length() >= LEAST_STAGE => Ending::Stage,
        _ => Ending::DeadEnd(None),
    };
    let (route, is_cut_off) =
        (Route::new(agent.position, path.points, path.links, ending), path.status == PathStatus::Partial);
    let Some((obstacle, before)) = is_cut_off.then(|| query.barrier(from, goal)).flatten() else { return Ok(route) };
    let ending = Ending::DeadEnd(Some(parking.blocker(obstacle)));
    Ok(match query.path(from, before) {
        Ok(path) if path.status == PathStatus::Complete => Route::new(agent.position, path.points, path.links, ending),
        _ => route,
    })
}

/// The index of the field's target that is nearest on foot, and the route there unless edits since the field was made
/// have shut that route. A route that meets a link ends beyond the link.
pub(in crate::crowd) fn search_field(
    agent: &Agent,
    field: &Field,
    context: &mut Context,
) -> Option<(usize, Option<Route>)> {
    let ground = &mut context.ground;
    let walk = field.walk(agent.position.point(), &mut ground.scratch)?;
    let is_open = field.is_for(&ground.overlay, &agent.settings.profile)
        || (ground.query(&agent.settings.profile))
            .is_some_and(|mut query| query.is_walkable(&walk.points, walk.link.as_slice(), 0) == Ok(true));
    let ending = if walk.link.is_some() { Ending::Stage } else { Ending::Goal };
    Some((walk.target, is_open.then(|| Route::new(agent.position, &walk.points, walk.link.as_slice(), ending))))
}
