//! Joins an agent that has been pushed aside to its route again, by a short search to a place well ahead. Detour's
//! counterparts are `optimizePathVisibility` and `optimizePathTopology`.

use crate::crowd::agent::Agent;
use crate::crowd::clock::{Ticks, ticks};
use crate::crowd::context::Context;
use crate::geometry::Vector;
use crate::query::{PathStatus, Profile};

/// The least time between two repairs of one route.
const INTERVAL: Ticks = ticks(0.3);
/// An agent that is still swerving is left alone until it is this far from its leg.
const TOLERANCE: f64 = 0.3;
/// The repair leads to the first waypoint that is at least the first distance ahead, but no farther than the second.
const REACH: [f64; 2] = [8.0, 25.0];
/// A repair that needs more search nodes gives way to a new route.
const BUDGET: u32 = 400;

pub(in crate::crowd) fn repair_if_due(agent: &mut Agent, context: &mut Context) {
    let is_due = agent.is_walking()
        && !agent.route.is_on_leg
        && context.now >= agent.repaired_at + INTERVAL
        && (agent.swerve == Vector::default() && agent.velocity != Vector::default()
            || agent.headway.stalls > 0
            || agent.route.offset(agent.position.plan) > TOLERANCE);
    if !is_due {
        return;
    }
    agent.repaired_at = context.now;
    let (route, position) = (&mut agent.route, agent.position);
    let number = route.look_ahead(position, REACH[0]).1;
    let waypoint = route.ahead()[number - route.next_number()];
    let anchor = route.look_ahead(position, REACH[1].min(route.remaining(position) - waypoint.remaining)).0;
    let is_waypoint = anchor.distance(waypoint.position) < 0.01;
    let anchor = if is_waypoint { waypoint.position } else { anchor };

    // Moves stay on, since the agent may stand on a perch. A repair that takes one gives way to a new route.
    let (links, doors, budget) = (false, false, Some(BUDGET));
    let profile = Profile { links, doors, budget, max_points: None, ..agent.settings.profile.clone() };
    let mut query = context.ground.query(&profile);
    match query.as_mut().and_then(|query| query.path(position.point(), anchor.point()).ok()) {
        Some(path) if path.status == PathStatus::Complete && path.links.is_empty() => {
            route.repair(position, &path.points[..path.points.len() - usize::from(is_waypoint)], number);
            agent.notice_repair();
        }
        _ => agent.restart(context.now),
    }
}
