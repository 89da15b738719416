//! Fleeing: of a few places that can be reached, the agent takes the one that is far from the threat, by a way that
//! does not pass near it.

use super::chase::in_place;
use super::outcome::{SLACK, conclude};
use crate::crowd::agent::Agent;
use crate::crowd::clock::{Ticks, ticks};
use crate::crowd::context::Context;
use crate::crowd::position::Position;
use crate::crowd::report::{AgentState, Failure};
use crate::crowd::route::{Ending, Route};
use crate::crowd::routes::search;

/// How many random places are tried, when straight away from the threat will not do.
const DRAWS: u32 = 8;
/// A refuge lies this far beyond the safe distance.
const MARGIN: f64 = 1.5;
/// The threat may move this far before the agent chooses again.
const TOLERANCE: f64 = 2.0;
/// The least time between two choices, and the longest for an agent that is cornered.
const INTERVALS: [Ticks; 2] = [ticks(0.5), ticks(2.0)];
/// What a metre of walking, and a metre nearer to the threat on the way, take from a refuge's distance.
const PENALTIES: [f64; 2] = [0.1, 3.0];

pub(super) fn watch(agent: &mut Agent, threat: Position, safe: f32, context: &mut Context) {
    let (distance, safe) = (agent.position.distance(threat), f64::from(safe));
    if distance >= safe + SLACK && agent.is_walking() {
        agent.route = in_place(agent, Ending::Goal);
        return conclude(agent, context);
    }
    let Some(task) = &mut agent.task else { return };
    let has_moved = task.aim.is_some_and(|aim| aim.distance(threat) > TOLERANCE);
    match agent.state {
        AgentState::Arrived if distance >= safe => {}
        AgentState::Arrived => task.search_by(task.searched_at + INTERVALS[0]),
        _ if has_moved => task.search_by(task.searched_at + INTERVALS[0]),
        AgentState::Blocked => task.search_by(task.searched_at + INTERVALS[1]),
        _ => {}
    }
}

pub(super) fn plan(agent: &mut Agent, threat: Position, safe: f32, context: &mut Context) -> Result<Route, Failure> {
    agent.task.iter_mut().for_each(|task| task.aim = Some(threat));
    let (distance, wanted) = (agent.position.distance(threat), f64::from(safe) + MARGIN);
    if distance >= safe.into() {
        return Ok(in_place(agent, Ending::Goal));
    }
    let merit = |route: &Route| {
        let places = [agent.position].into_iter().chain(route.ahead().iter().map(|it| it.position));
        let legs = places.zip(route.ahead()).filter(|(from, _)| (from.z - threat.z).abs() < 2.5);
        let nearest = legs.map(|(from, to)| threat.plan.distance_squared_to(from.plan, to.position.plan).sqrt());
        let approach = (agent.position.plan_distance(threat) - nearest.fold(distance, f64::min)).max(0.0);
        let gain = route.end().map_or(0.0, |end| end.distance(threat).min(wanted) - distance);
        gain - PENALTIES[0] * route.remaining(agent.position) - PENALTIES[1] * approach
    };
    let straight = agent.position.shifted((agent.position.plan - threat.plan).unit() * (wanted - distance));
    let mut best = (SLACK, None);
    for draw in 0..DRAWS + 2 {
        let (seed, here) = (context.seed(agent.id, draw), agent.position.point());
        let goal = match draw {
            0 => Some(straight.point()),
            1 => agent.route.end().map(Position::point),
            _ => (context.ground.query(&agent.settings.profile))
                .and_then(|mut query| query.random(here, 0.0..=(wanted + distance) as f32, seed).ok()?),
        };
        let route = match goal.map(|goal| search(agent, goal, context)) {
            Some(Ok(route)) => route,
            None | Some(Err(Failure::GoalOffMesh)) => continue,
            Some(Err(failure)) => return Err(failure),
        };
        let merit = merit(&route);
        if merit > best.0 {
            best = (merit, Some(route));
        }
        // No refuge can be much better.
        if merit > 0.8 * (wanted - distance) {
            break;
        }
    }
    let Some(mut route) = best.1 else { return Ok(in_place(agent, Ending::DeadEnd(None))) };
    route.ending = Ending::Stage;
    Ok(route)
}
