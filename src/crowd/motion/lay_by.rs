//! Takes a standing agent out of a narrow place that it plugs, to a place where others can pass it.
//!
//! Pushing is not enough for an agent that is too wide for the gap ahead: it has to go against those who push.

use crate::crowd::agent::Agent;
use crate::crowd::context::Context;
use crate::crowd::route::{Ending, Route};
use crate::query::{PathStatus, Profile};

/// A lay-by has this much room round the agent's body.
const PASSING_ROOM: f32 = 1.0;
/// So many places are drawn, each from a circle that is [`WIDENING`] metres wider than the last.
const DRAWS: u32 = 32;
const WIDENING: f32 = 1.0;
const SEARCH_NODES: u32 = 400;

/// The way to a lay-by. `None` if the agent stands in one, or none is found.
pub(super) fn find_way(agent: &Agent, context: &mut Context) -> Option<Route> {
    let Profile { radius, world, ref areas, .. } = agent.settings.profile;
    let on_foot =
        Profile { radius, world, areas: areas.clone(), links: false, budget: Some(SEARCH_NODES), ..Profile::default() };
    let seeds: [u64; DRAWS as usize] = std::array::from_fn(|draw| context.seed(agent.id, draw as u32));
    let mut query = context.ground.query(&on_foot)?;
    let start = agent.position.point();
    for (draw, seed) in (0..).zip(seeds) {
        let range = WIDENING * draw as f32;
        let place = if draw == 0 { Some(start) } else { query.random(start, 0.0..=range, seed).ok().flatten() };
        let has_room = |&place: &_| query.nearest_wall(place, radius + PASSING_ROOM).is_ok_and(|wall| wall.is_none());
        if let Some(place) = place.filter(has_room)
            && let Ok(path) = query.path(start, place)
            && path.status == PathStatus::Complete
            && path.length() <= 2.0 * range
        {
            return (draw > 0).then(|| Route::new(agent.position, path.points, &[], Ending::Stage));
        }
    }
    None
}
