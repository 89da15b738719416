//! Watches an order's subject for reasons to search, and runs the search that the order calls for.

use super::outcome::{SLACK, follow};
use super::sighting::Sighting;
use super::{chase, escort, flee, other_world, wander};
use crate::crowd::agent::Agent;
use crate::crowd::clock::ticks;
use crate::crowd::context::Context;
use crate::crowd::order::{Order, Threat};
use crate::crowd::report::{AgentState, Failure};
use crate::crowd::routes::search;

/// `subject` is the body or agent that the order names, if that still exists.
pub(in crate::crowd) fn watch(agent: &mut Agent, subject: Option<Sighting>, context: &mut Context) {
    if let Some(failure) = failure(agent, subject, context) {
        return agent.fail(failure, &mut context.events);
    }
    if agent.is_occupied() {
        return;
    }
    recheck_if_due(agent, context);
    let is_displaced = agent.route.is_empty()
        && agent.station.is_some_and(|station| agent.position.distance(station.place) > station.distance + SLACK);
    let Some(task) = &mut agent.task else { return };
    if is_displaced && !task.wants_new_aim {
        task.search_by(task.searched_at + ticks(1.0));
    }
    if subject.is_some_and(|subject| task.aim_world.is_some_and(|world| world != subject.world)) {
        task.search_by(context.now);
    }
    match (&task.order, subject) {
        (_, Some(subject)) if subject.world != agent.settings.profile.world => {}
        (Order::Chase { .. }, Some(target)) => chase::watch(agent, target.position),
        (&Order::ChaseByField { field, .. }, _) => chase::watch_field(agent, field, context),
        (&Order::Escort { offset, .. }, Some(leader)) => escort::watch(agent, leader, offset),
        (&Order::Flee { threat: Threat::Place(place), distance }, _) => {
            flee::watch(agent, place.into(), distance, context)
        }
        (&Order::Flee { distance, .. }, Some(threat)) => flee::watch(agent, threat.position, distance, context),
        _ => {}
    }
}

fn failure(agent: &Agent, subject: Option<Sighting>, context: &Context) -> Option<Failure> {
    let has_run_out = |patience: f32| context.now >= agent.blockage.0 + ticks(patience.into());
    match subject {
        None if agent.task.as_ref()?.order.subject().is_some() => Some(Failure::TargetGone),
        Some(subject) if subject.world != agent.world() && !other_world::may_follow(agent, subject, context) => {
            Some(Failure::TargetInOtherWorld)
        }
        _ => (agent.state == AgentState::Blocked && agent.settings.patience.is_some_and(has_run_out))
            .then_some(Failure::NoWay),
    }
}

/// Asks whether an edit has opened a way for an agent that had none, which costs far less than a search.
fn recheck_if_due(agent: &mut Agent, context: &mut Context) {
    if let Some(task) = &mut agent.task
        && task.recheck_at.take_if(|time| *time <= context.now).is_some()
        && let Some((aim, mut query)) = task.aim.zip(context.ground.query(&agent.settings.profile))
        && query.reachable(agent.position.point(), aim.point()) == Ok(true)
    {
        task.search_by(context.now);
    }
}

/// Searches for the route that the agent's order now calls for, and sets the agent on it.
pub(in crate::crowd) fn plan(agent: &mut Agent, subject: Option<Sighting>, context: &mut Context) {
    let Some(task) = &mut agent.task else { return };
    (task.search_at, task.recheck_at, task.searched_at) = (None, None, context.now);
    let is_new_aim = std::mem::take(&mut task.wants_new_aim) || task.aim.is_none();
    // An agent that waits for room at a link gives up its place.
    agent.transit = None;
    let is_in_other_world = subject.is_some_and(|subject| subject.world != agent.settings.profile.world);
    (task.aim_world, task.out_of_reach_since) =
        (subject.map(|it| it.world), task.out_of_reach_since.filter(|_| is_in_other_world));
    let subject = subject.unwrap_or_default();
    let route = match task.order {
        _ if is_in_other_world => Ok(other_world::plan(agent, subject, context)),
        Order::Stop => return,
        Order::Go(goal) => {
            task.aim = Some(goal.into());
            search(agent, goal, context).map(Some)
        }
        Order::Patrol { ref stops, .. } => {
            if is_new_aim && task.aim.is_some() {
                (task.stop, agent.state) = ((task.stop + 1) % stops.len(), AgentState::Walking);
            }
            let goal = stops[task.stop];
            task.aim = Some(goal.into());
            search(agent, goal, context).map(Some)
        }
        Order::Wander { .. } => wander::plan(agent, is_new_aim, context),
        Order::Chase { range, .. } => chase::plan(agent, subject, range, context).map(Some),
        Order::ChaseByField { field, range } => chase::plan_by_field(agent, field, range, context),
        Order::Escort { offset, .. } => escort::plan(agent, subject, offset, context).map(Some),
        Order::Flee { threat, distance } => {
            let threat = if let Threat::Place(place) = threat { place.into() } else { subject.position };
            flee::plan(agent, threat, distance, context).map(Some)
        }
    };
    match route {
        Ok(Some(route)) => follow(agent, route, context),
        Ok(None) => agent.drop_route(),
        Err(failure) => agent.fail(failure, &mut context.events),
    }
}
