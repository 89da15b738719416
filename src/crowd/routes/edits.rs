//! Decides which agents an edit concerns. Only those check their routes or search again.

use crate::crowd::agent::{Agent, Transit};
use crate::crowd::clock::{Ticks, ticks};
use crate::crowd::context::Context;
use crate::crowd::ground::to_lattice;
use crate::crowd::position::Position;
use crate::crowd::report::AgentState;
use crate::crowd::route::Ending;
use crate::geometry::{Metres, Rect, Scale, Vector, clip};
use crate::member::ALL_WORLDS;
use crate::overlay::{Change, Effect};
use crate::query::Crossing;

/// An edit this near to a route may make or remove a passage on it.
const MARGIN: Metres = Metres(2.0);
/// A short cut that cannot save this much is not looked for.
const LEAST_SAVING: Metres = Metres(1.0);
/// Searches for a short cut are spread over this time, which is also the least between two of one agent.
const SHORT_CUT_DELAY: Ticks = ticks(2.5);
/// An agent with no way on asks this soon after an edit whether it has one now.
const RECHECK_DELAY: Ticks = ticks(0.2);

pub(in crate::crowd) fn notice_changes(agent: &mut Agent, changes: &[Change], context: &mut Context) {
    agent.footing.forget();
    let (scale, now, world) = (context.ground.overlay.mesh().scale, context.now, agent.world());
    let changes = changes.iter().filter(|change| change.world == world || change.world == ALL_WORLDS);
    // The way to a lay-by is not checked again, so each further move along it is swept.
    if let Some(way) = agent.retreat.as_mut().and_then(|retreat| retreat.way.as_mut())
        && changes.clone().next().is_some()
    {
        way.stray_to(agent.position.plan);
    }
    if agent.task.is_none() || agent.is_paused || changes.clone().next().is_none() {
        return;
    }
    let margin = scale.units(MARGIN) + scale.units(Metres(agent.radius()));
    let ahead = agent.route.ahead().iter().map(|waypoint| waypoint.position);
    let end = agent.station.filter(|_| agent.route.is_empty()).map(|station| station.place);
    let places: Vec<_> =
        [agent.position].into_iter().chain(ahead).chain(end).map(|it| to_lattice(scale, it.plan)).collect();
    let bounds = Rect::around(places.iter().map(|place| place.round()));
    let is_near = |change: &Change| {
        let rect = change.rect.widened(margin as i32);
        rect.meets(bounds) && places.windows(2).any(|leg| crosses(rect, [leg[0], leg[1]]))
    };
    let is_touched = changes.clone().any(is_near);
    let mut openings = changes.filter(|change| change.effect != Effect::Closes);

    let is_cut_off = agent.state == AgentState::Blocked || matches!(agent.route.ending, Ending::DeadEnd(_));
    let may_be_shorter = !is_cut_off && openings.clone().any(|change| may_shorten(agent, change, scale));
    if is_touched && !agent.route.is_empty() {
        if is_walkable(agent, context) { agent.notice_repair() } else { agent.restart(now) }
    }
    let Some(task) = &mut agent.task else { return };
    if is_cut_off && is_touched {
        task.search_by(task.searched_at + RECHECK_DELAY);
    } else if is_cut_off && openings.next().is_some() {
        task.recheck_at.get_or_insert(now + RECHECK_DELAY);
    } else if may_be_shorter {
        task.search_by((now + Ticks::from(agent.id.0) % SHORT_CUT_DELAY).max(task.searched_at + SHORT_CUT_DELAY));
    }
}

fn crosses(rect: Rect, ends: [Vector; 2]) -> bool {
    let (min, max) = (rect.min.real(), rect.max.real());
    let [a, b] = ends.map(|end| [end.x - min.x, end.y - min.y, max.x - end.x, max.y - end.y]);
    clip([0.0, 1.0], a.into_iter().zip(b).map(Into::into)).is_some()
}

/// Whether a way through the changed place could be shorter than the route. A link may lead anywhere from there.
fn may_shorten(agent: &Agent, change: &Change, scale: Scale) -> bool {
    let Some(end) = agent.route.end() else { return false };
    let distance = |position: Position| change.rect.distance_squared_to(to_lattice(scale, position.plan)).sqrt();
    let straight = agent.position.plan_distance(end);
    let has_links = agent.route.ahead().iter().any(|waypoint| waypoint.link.is_some());
    let least = match change.effect {
        Effect::Links => distance(agent.position),
        _ if has_links => distance(agent.position).min(distance(end)),
        Effect::Alters => distance(agent.position) + distance(end) - 2.0 * scale.units(LEAST_SAVING),
        _ => (distance(agent.position) + distance(end)).max(scale.units(Metres(straight))),
    };
    least + scale.units(LEAST_SAVING) < scale.units(Metres(agent.remaining()))
}

/// Whether the rest of the route is still open. A link that is being crossed is not looked at.
fn is_walkable(agent: &Agent, context: &mut Context) -> bool {
    let (start, ahead) = match agent.transit {
        Some(Transit::Crossing(landing)) => (landing, &agent.route.ahead()[1..]),
        _ => (agent.position, agent.route.ahead()),
    };
    // The far end of a door may lie in another world.
    let door = agent.route.door.filter(|_| ahead.len() > 1);
    let ahead = &ahead[..ahead.len() - usize::from(door.is_some())];
    let points: Vec<_> = [start].iter().chain(ahead.iter().map(|it| &it.position)).map(|it| it.point()).collect();
    let links: Vec<_> = (1..points.len() - 1)
        .zip(ahead)
        .filter_map(|(from, waypoint)| Some(Crossing { from, ..waypoint.link? }))
        .collect();
    let is_door_open = door.is_none_or(|door| context.ground.overlay.link_index().has_door(door.door));
    let query = context.ground.query(&agent.settings.profile).filter(|_| is_door_open);
    query.is_some_and(|mut query| query.is_walkable(&points, &links, 0) == Ok(true))
}
