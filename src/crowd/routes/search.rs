//! A route from a path query or from a chase field.

use super::doors::next_door;
use crate::crowd::agent::Agent;
use crate::crowd::context::Context;
use crate::crowd::report::Failure;
use crate::crowd::route::{Ending, Route};
use crate::geometry::Point;
use crate::query::{Field, Path, PathStatus, Place, Profile};

/// A search that was cut short is only worth repeating from at least this much farther on.
const LEAST_STAGE: f32 = 0.5;

/// The route to a goal in the agent's world, or through the first door on the way.
pub(in crate::crowd) fn search(agent: &Agent, goal: Point, context: &mut Context) -> Result<Route, Failure> {
    let through_door = search_door(agent, Place { point: goal, world: agent.world() }, context);
    through_door.map_or_else(|| search_on_foot(agent, goal, context), Ok)
}

/// The route through the first door on the way to a place, if the way needs one.
pub(in crate::crowd) fn search_door(agent: &Agent, goal: Place, context: &mut Context) -> Option<Route> {
    let door = next_door(agent, goal, &mut context.ground)?;
    let profile = agent.profile_without_doors();
    let exit = context.ground.query(&Profile { world: door.exit.world, ..profile.clone() })?.nearest(door.exit.point);
    let mut query = context.ground.query(&profile)?;
    let path = query.path(agent.position.point(), door.entry.point).ok()?;
    match path.status {
        PathStatus::Complete => Some(Route::through_door(agent.position, path.points, path.links, door, exit.ok()??)),
        _ => is_stage(&path).then(|| Route::new(agent.position, path.points, path.links, Ending::Stage)),
    }
}

/// Whether a path was cut short, and is worth walking before the next search.
fn is_stage(path: &Path) -> bool {
    matches!(path.status, PathStatus::OverBudget | PathStatus::Truncated) && path.length() >= LEAST_STAGE
}

/// The route to a goal with no doors. If obstacles cut the goal off, the route leads to the one that is in the way.
fn search_on_foot(agent: &Agent, goal: Point, context: &mut Context) -> Result<Route, Failure> {
    let Context { ground, parking, .. } = context;
    let profile = agent.profile_without_doors();
    let (from, mut query) = (agent.position.point(), ground.query(&profile).ok_or(Failure::Profile)?);
    let path = query.path(from, goal).map_err(|_| Failure::GoalOffMesh)?;
    let ending = match path.status {
        PathStatus::StartOffMesh => return Err(Failure::StartOffMesh),
        PathStatus::GoalOffMesh => return Err(Failure::GoalOffMesh),
        PathStatus::Complete => Ending::Goal,
        _ if is_stage(&path) => Ending::Stage,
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
