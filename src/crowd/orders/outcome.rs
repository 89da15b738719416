//! What follows when an agent is given a route, and when it has walked one.

use crate::crowd::agent::Agent;
use crate::crowd::clock::{Ticks, ticks};
use crate::crowd::context::Context;
use crate::crowd::order::Order;
use crate::crowd::report::{AgentState, CrowdEvent};
use crate::crowd::route::{Ending, Route};
use crate::crowd::task::Task;

/// An agent that has come to stand does not stir for a shorter walk.
pub(super) const SLACK: f64 = 0.5;
/// The shortest wait between two strolls.
const LEAST_REST: Ticks = ticks(0.2);

pub(super) fn follow(agent: &mut Agent, route: Route, context: &mut Context) {
    let is_settled = agent.route.is_empty() && agent.state != AgentState::Walking && route.ending != Ending::Stage;
    let walk = route.remaining(agent.position) - route.shortfall;
    agent.set_route(route, context.now);
    if walk <= 0.0 || (is_settled && walk < SLACK) {
        return conclude(agent, context);
    }
    if is_settled {
        agent.state = AgentState::Walking;
    }
    agent.station = None;
    agent.task.iter_mut().for_each(|task| (task.has_caught_up, task.slot) = (false, None));
}

/// Acts on the end of the agent's route, which the agent has reached.
pub(in crate::crowd) fn conclude(agent: &mut Agent, context: &mut Context) {
    stand(agent, true, context);
}

/// Acts on the end of the agent's route, which others keep the agent from.
pub(in crate::crowd) fn crowd_out(agent: &mut Agent, context: &mut Context) {
    stand(agent, false, context);
}

fn stand(agent: &mut Agent, is_there: bool, context: &mut Context) {
    let (ending, now, was_standing) = (agent.route.ending, context.now, agent.state == AgentState::Arrived);
    let is_outdated = |task: &Task| task.quarry().is_some() && task.search_at.is_some();
    match ending {
        // The target has moved on since the search.
        Ending::Goal if is_there && agent.task.as_ref().is_some_and(is_outdated) => return agent.restart(now),
        Ending::Stage => return agent.restart(now),
        Ending::DeadEnd(blocker) => {
            agent.report_blocked(blocker, now, &mut context.events);
            agent.settle(AgentState::Blocked);
        }
        Ending::Goal => agent.settle(AgentState::Arrived),
    }
    let Some(task) = &mut agent.task else { return };
    let mut is_news = ending == Ending::Goal && !was_standing;
    match task.order {
        Order::Go(_) if ending == Ending::Goal => agent.task = None,
        Order::Patrol { rest, .. } if ending == Ending::Goal => {
            (task.wants_new_aim, task.search_at) = (true, Some(now + ticks(rest.into())));
        }
        Order::Wander { rest, .. } => {
            let longest = ticks(rest.into());
            let rest = longest - context.seed(agent.id, 0) % (longest / 2 + 1);
            (task.wants_new_aim, task.search_at) = (true, Some(now + rest.max(LEAST_REST)));
        }
        Order::Chase { .. } | Order::ChaseByField { .. } => {
            let is_in_range = is_there && ending == Ending::Goal;
            is_news = is_in_range && !task.has_caught_up;
            task.has_caught_up = is_in_range;
            task.slot = task.aim.filter(|_| is_in_range).map(|aim| agent.position.plan - aim.plan);
        }
        _ => {}
    }
    if is_news {
        context.events.push((agent.id, CrowdEvent::Arrived));
    }
}
