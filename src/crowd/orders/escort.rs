//! Keeping a place beside a leader: the route leads to where that place will soon be, and the pace closes the lag.

use super::chase::{INTERVAL, ground_near, has_drifted, in_place};
use super::sighting::Sighting;
use crate::crowd::agent::Agent;
use crate::crowd::context::Context;
use crate::crowd::position::Position;
use crate::crowd::report::Failure;
use crate::crowd::route::{Ending, Route};
use crate::crowd::routes::search;

/// How many seconds ahead the route leads. It is more than the time between two searches, so the route never runs out.
const LEAD: f64 = 0.6;
/// The seconds in which the pace would make up the lag.
const CATCH_UP: f64 = 0.7;
/// The place may move this far before the route is renewed.
const TOLERANCE: f64 = 0.2;
/// The pace at which the last metres to a standing leader are walked, since a pace in proportion would never end.
const LAST_STEPS: f64 = 1.0;

fn place_ahead(leader: Sighting, [right, forward]: [f32; 2]) -> Position {
    let offset = leader.course * forward.into() - leader.course.left() * right.into();
    leader.position.shifted(offset + leader.velocity * LEAD)
}

pub(super) fn watch(agent: &mut Agent, leader: Sighting, offset: [f32; 2]) {
    let (place, speed) = (place_ahead(leader, offset), leader.velocity.length());
    let (remaining, is_outdated) = (agent.remaining(), has_drifted(agent, place, TOLERANCE));
    let Some(task) = &mut agent.task else { return };
    let gained = task.aim.map_or(0.0, |aim| (place.plan - aim.plan).dot(leader.course));
    let pace = speed + (remaining + gained - speed * LEAD) / CATCH_UP;
    task.pace = Some(pace.max(LAST_STEPS - speed).max(0.1).min(agent.settings.speed.into()));
    if is_outdated {
        task.search_by(task.searched_at + INTERVAL);
    }
}

pub(super) fn plan(
    agent: &mut Agent,
    leader: Sighting,
    offset: [f32; 2],
    context: &mut Context,
) -> Result<Route, Failure> {
    let place = place_ahead(leader, offset);
    agent.task.iter_mut().for_each(|task| task.aim = Some(place));
    // Sliding out from the leader keeps the place on the leader's side of a wall.
    let goal = ground_near(agent, leader.position, context).and_then(|ground| {
        let Position { plan, .. } = place;
        context.ground.query(&agent.settings.profile)?.slide(ground, [plan.x as f32, plan.y as f32]).ok()?
    });
    goal.map_or_else(|| Ok(in_place(agent, Ending::DeadEnd(None))), |goal| search(agent, goal, context))
}
