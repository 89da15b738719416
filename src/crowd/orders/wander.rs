//! Strolling between random places.

use crate::crowd::agent::Agent;
use crate::crowd::clock::{Ticks, ticks};
use crate::crowd::context::Context;
use crate::crowd::order::Order;
use crate::crowd::report::{AgentState, Failure};
use crate::crowd::route::Route;
use crate::crowd::routes::search;

/// How many places one search draws to find one of the wanted areas.
const DRAWS: u32 = 16;
/// The order fails after this many searches in a row with no such place. An area that has a hundredth of the ground is
/// then missed once in 10^8 strolls.
const MAX_MISSES: u32 = 120;
const RETRY_DELAY: Ticks = ticks(0.05);

/// `None` if no place has been found yet.
pub(super) fn plan(agent: &mut Agent, is_new_aim: bool, context: &mut Context) -> Result<Option<Route>, Failure> {
    let Some(task) = &mut agent.task else { return Ok(None) };
    if is_new_aim && let Order::Wander { centre, radius, ref areas, .. } = task.order {
        let seeds: [u64; DRAWS as usize] = std::array::from_fn(|draw| context.seed(agent.id, draw as u32));
        let mut query = context.ground.query(&agent.settings.profile).ok_or(Failure::Profile)?;
        task.aim = None;
        for seed in seeds {
            let place = query.random(centre, 0.0..=radius, seed).ok().flatten().ok_or(Failure::GoalOffMesh)?;
            if areas.is_empty() || query.area(place).is_ok_and(|area| area.is_some_and(|area| areas.contains(&area))) {
                (task.aim, task.misses, agent.state) = (Some(place.into()), 0, AgentState::Walking);
                break;
            }
        }
    }
    if let Some(aim) = task.aim {
        return search(agent, aim.point(), context).map(Some);
    }
    task.misses += 1;
    task.search_by(context.now + RETRY_DELAY);
    if task.misses < MAX_MISSES { Ok(None) } else { Err(Failure::GoalOffMesh) }
}
