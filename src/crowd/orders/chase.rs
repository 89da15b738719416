//! Chasing one target, or the nearest of a field.

use std::sync::Arc;

use super::outcome::SLACK;
use super::sighting::Sighting;
use crate::crowd::agent::Agent;
use crate::crowd::clock::{Ticks, ticks};
use crate::crowd::context::Context;
use crate::crowd::position::Position;
use crate::crowd::report::{AgentState, Failure};
use crate::crowd::route::{Ending, Route};
use crate::crowd::routes::{doors_of, search, search_field};
use crate::geometry::Point;
use crate::member::Id;
use crate::query::Profile;

/// The least time between two searches for a moving target.
pub(super) const INTERVAL: Ticks = ticks(0.2);
/// The same for a target that was cut off, which costs more to search for.
const BLOCKED_INTERVAL: Ticks = ticks(0.5);
/// An agent asks an updated field at least this often whether another target has become the nearest.
const FIELD_INTERVAL: Ticks = ticks(1.0);
/// How far to look for ground near a target that swims or flies.
const SHORE: f32 = 20.0;
/// A target is out of reach if its edge is farther than this in plan from all ground.
const REACH: f64 = 2.0;
/// A target is out of reach if its Z is not in this range above the ground. A pedestrian's Z is 1, and a jump adds 1.
const REACH_HEIGHTS: std::ops::Range<f64> = -1.0..2.3;
/// A chaser stops at least this far from touching its target.
const CONTACT_GAP: f64 = 0.05;

/// The farther off the target is, the less a few steps of its own change the route.
pub(super) fn has_drifted(agent: &Agent, target: Position, least: f64) -> bool {
    let Some(aim) = agent.task.as_ref().and_then(|task| task.aim) else { return false };
    let distance = if agent.route.is_empty() { agent.position.distance(aim) } else { agent.remaining() };
    aim.distance(target) > least.max(distance / 10.0)
}

pub(super) fn watch(agent: &mut Agent, target: Position) {
    let interval = if agent.state == AgentState::Blocked { BLOCKED_INTERVAL } else { INTERVAL };
    if has_drifted(agent, target, SLACK) {
        agent.task.iter_mut().for_each(|task| task.search_by(task.searched_at + interval));
    }
}

pub(super) fn watch_field(agent: &mut Agent, field: Id, context: &Context) {
    let Some((shared, task)) = context.fields.get(&field).zip(agent.task.as_mut()) else { return };
    if shared.set_at != context.now {
        return;
    }
    let index = shared.target_ids.iter().position(|&id| Some(id) == task.field_target);
    match index.map(|index| shared.field.targets()[index]) {
        None => task.search_by(context.now),
        Some(target) => {
            // An agent that stands by its target has no nearer one, and one that is crowded out would only push again.
            if agent.state != AgentState::Arrived && shared.target_ids.len() > 1 && shared.has_moved {
                task.search_by(task.searched_at + FIELD_INTERVAL);
            }
            watch(agent, target.into());
        }
    }
}

/// The ground nearest to a place, which may be in the air or in deep water.
pub(super) fn ground_near(agent: &Agent, place: Position, context: &mut Context) -> Option<Point> {
    let profile = Profile { reach: agent.settings.profile.reach.max(SHORE), ..agent.settings.profile.clone() };
    context.ground.query(&profile)?.nearest(place.point()).ok()?
}

/// A route that ends where the agent stands.
pub(super) fn in_place(agent: &Agent, ending: Ending) -> Route {
    Route::new(agent.position, &[agent.position.point()], &[], ending)
}

pub(super) fn plan(agent: &mut Agent, target: Sighting, range: f32, context: &mut Context) -> Result<Route, Failure> {
    agent.task.iter_mut().for_each(|task| task.aim = Some(target.position));
    // With no ground near the target, the agent goes on to where there last was some.
    let last_goal = agent.route.end().filter(|_| agent.route.ending != Ending::Stage).map(Position::point);
    let Some(goal) = ground_near(agent, target.position, context).or(last_goal) else {
        return Ok(in_place(agent, Ending::DeadEnd(None)));
    };
    let route = search(agent, goal, context)?;
    Ok(stopping_short(agent, route, target, range))
}

/// `None` before the field has been set.
pub(super) fn plan_by_field(
    agent: &mut Agent,
    field: Id,
    range: f32,
    context: &mut Context,
) -> Result<Option<Route>, Failure> {
    let Some(shared) = context.fields.get(&field) else { return Ok(None) };
    let (field, target_ids) = (Arc::clone(&shared.field), Arc::clone(&shared.target_ids));
    let found = search_field(agent, &field, context);
    let is_in_field = found.is_some();
    // A target that has gone through a door may be far beyond the field's range.
    let last_target =
        agent.task.as_ref().and_then(|task| target_ids.iter().position(|&id| Some(id) == task.field_target));
    let beyond_door = last_target.filter(|_| doors_of(agent, &context.ground).next().is_some());
    let found = found.or_else(|| Some((field.nearest_target(agent.position.point()).or(beyond_door)?, None)));
    let target = found.as_ref().map(|&(index, _)| Sighting::of_place(field.targets()[index].into()));
    if let Some(task) = &mut agent.task {
        (task.field_target, task.aim) = (found.as_ref().map(|found| target_ids[found.0]), target.map(|it| it.position));
    }
    Ok(Some(match found.zip(target) {
        None => in_place(agent, Ending::DeadEnd(None)),
        Some(((_, Some(route)), target)) => stopping_short(agent, route, target, range),
        Some(((_, None), target)) => {
            let route = plan(agent, target, range, context)?;
            let is_too_far = route.ending == Ending::Goal && route.remaining(agent.position) > field.range().into();
            if is_too_far && !is_in_field { in_place(agent, Ending::DeadEnd(None)) } else { route }
        }
    }))
}

/// Makes a route to the ground near a target end within range of that target, if the ground is within its reach.
fn stopping_short(agent: &mut Agent, mut route: Route, target: Sighting, range: f32) -> Route {
    let Some(end) = route.end().filter(|_| route.ending == Ending::Goal) else { return route };
    let beyond = end.plan_distance(target.position);
    if beyond > REACH + target.radius || !REACH_HEIGHTS.contains(&(target.position.z - end.z)) {
        route.ending = Ending::DeadEnd(None);
        return route;
    }
    let contact =
        if agent.settings.avoids && target.radius > 0.0 { agent.radius() + target.radius + CONTACT_GAP } else { 0.0 };
    let ring = contact.max(range.into());
    route.shortfall = (ring - beyond).max(0.0);
    agent.task.iter_mut().for_each(|task| task.ring = ring);
    route
}
