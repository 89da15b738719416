//! Following a subject into another virtual world.

use super::chase::INTERVAL;
use super::sighting::Sighting;
use crate::crowd::agent::Agent;
use crate::crowd::clock::{Ticks, ticks};
use crate::crowd::context::Context;
use crate::crowd::order::Order;
use crate::crowd::route::Route;
use crate::crowd::routes::{doors_of, search_door};
use crate::query::Place;

/// A player's world changes at once, and its position only when its client has obeyed. So for this long, a subject in
/// a world that has doors is not given up.
const GRACE: Ticks = ticks(3.0);

/// Whether a subject in another world may yet be followed there.
pub(super) fn may_follow(agent: &Agent, subject: Sighting, context: &Context) -> bool {
    let Some(task) = &agent.task else { return false };
    let is_inner_world = |world| world == subject.world || world == agent.world();
    let has_doors =
        || doors_of(agent, &context.ground).any(|(_, link)| link.door.is_some_and(|it| is_inner_world(it.world)));
    matches!(task.order, Order::Chase { .. } | Order::Escort { .. })
        && task.out_of_reach_since.is_none_or(|time| context.now < time + GRACE)
        && (task.aim_world == Some(subject.world) || has_doors())
}

/// The route through the next door towards a subject in another world. With no such door the agent stands, and soon
/// asks again.
pub(super) fn plan(agent: &mut Agent, subject: Sighting, context: &mut Context) -> Option<Route> {
    let route = search_door(agent, Place { point: subject.position.point(), world: subject.world }, context);
    if let Some(task) = &mut agent.task {
        task.aim = Some(subject.position);
        task.out_of_reach_since = task.out_of_reach_since.or(Some(context.now)).filter(|_| route.is_none());
        task.search_at = route.is_none().then_some(context.now + INTERVAL);
    }
    route
}
