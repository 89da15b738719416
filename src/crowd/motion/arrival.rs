//! Judges an agent's headway after its move: whether it has arrived, is as near as others allow, or is blocked by a body.

use super::contacts::TOLERATED_OVERLAP;
use super::disc::{Class, Disc};
use super::neighbours::Neighbour;
use crate::crowd::agent::{Agent, Headway};
use crate::crowd::clock::TICK;
use crate::crowd::context::Context;
use crate::crowd::orders::{conclude, crowd_out};
use crate::crowd::report::{AgentState, Blocker};
use crate::geometry::Vector;
use crate::member::Id;

/// An agent has reached a place when it is this near: on its leg, and when others have pushed it off that.
pub(super) const THERE: [f64; 2] = [1e-6, 0.05];
/// An agent that has stalled beside another with less room than this between them is held up by that other.
const BESIDE: f64 = 0.45;
/// An agent is past the place of a standoff once it has come this much farther.
const PAST: f64 = 2.0;
/// After how many stalled periods an agent is as near as others allow.
const CROWDED_STALLS: u32 = 2;
/// After how many an agent gives up on moving one who stands on its goal.
const CORNERED_STALLS: u32 = 4;
/// After how many a body blocks an agent.
pub(super) const BLOCKED_STALLS: u32 = 6;

pub(super) fn has_reached_stop(agent: &Agent) -> bool {
    agent.route.clear_run(agent.position, 1.0) <= THERE[usize::from(!agent.route.is_on_leg)]
}

/// `others` are the agent's neighbours, each with its id.
pub(super) fn judge<'a>(
    agent: &mut Agent,
    own: &Disc,
    others: impl Iterator<Item = (&'a Neighbour, &'a Disc, Id)> + Clone,
    context: &mut Context,
) {
    agent.is_restless = others.clone().any(|(neighbour, ..)| neighbour.gap < -TOLERATED_OVERLAP);
    if !agent.is_walking() {
        return;
    }
    if own.preferred != Vector::default() && !own.is_backing_off {
        agent.course = own.preferred.unit();
    }
    let remaining = agent.remaining();
    if remaining - agent.route.shortfall <= THERE[usize::from(!agent.route.is_on_leg)] {
        return conclude(agent, context);
    }
    let mut beside = others.filter(|(_, other, _)| own.gap(other) < BESIDE);
    let is_crowded = beside.clone().any(|(neighbour, other, _)| {
        let covers = |end| {
            other.position.is_level_with(end)
                && other.position.plan_distance(end) + agent.route.shortfall < own.radius + other.radius
        };
        // One who stands and makes way may have been pushed into a corner.
        let stays =
            other.class == Class::Fixed || other.class == Class::Standing && agent.headway.stalls >= CORNERED_STALLS;
        let is_on_goal = stays && other.course == Vector::default() && agent.route.end().is_some_and(covers);
        neighbour.is_rival || is_on_goal
    });
    if !own.is_held || (is_crowded && !own.is_backing_off) {
        // The climb counts too, since a leg up a step has almost no length in plan.
        let rate = own.stride.filter(|_| agent.velocity != Vector::default()).map(|stride| stride / TICK);
        agent.headway.record(rate.unwrap_or(agent.velocity.dot(agent.course)), agent.speed());
    }
    if own.class == Class::Waiting && !is_crowded {
        agent.headway = Headway::default();
    }
    let stalls = agent.headway.stalls;
    agent.standoff.take_if(|standoff| remaining < standoff.remaining - PAST);
    if stalls >= CROWDED_STALLS && is_crowded {
        crowd_out(agent, context);
    } else if stalls >= BLOCKED_STALLS {
        let is_in_the_way =
            |it: &(&Neighbour, &Disc, Id)| it.1.class == Class::Fixed && it.0.towards.dot(agent.course) > 0.0;
        if let Some((.., id)) = beside.find(is_in_the_way).filter(|_| agent.state != AgentState::Blocked) {
            agent.report_blocked(Some(Blocker::Body(id)), context.now, &mut context.events);
        }
    } else if stalls == 0 && agent.standoff.is_none() {
        agent.state = AgentState::Walking;
    }
}

/// Judges an agent that finds no room at a link's far end. `occupant` stands on that end and gives way to nobody.
pub(super) fn judge_wait(agent: &mut Agent, occupant: Option<(&Disc, Id)>, context: &mut Context) {
    let Some((disc, id)) = occupant else {
        agent.headway = Headway::default();
        return;
    };
    agent.headway.record(0.0, agent.speed());
    // A player who fills a small crate is caught from its foot.
    let is_on_goal = agent.route.end().is_some_and(|end| {
        disc.position.is_level_with(end) && disc.position.plan_distance(end) < agent.radius() + disc.radius
    });
    if is_on_goal && agent.headway.stalls >= CROWDED_STALLS {
        conclude(agent, context);
    } else if agent.headway.stalls >= BLOCKED_STALLS {
        agent.report_blocked(Some(Blocker::Body(id)), context.now, &mut context.events);
    }
}
