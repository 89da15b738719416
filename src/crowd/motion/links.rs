//! Takes an agent over a link: it is announced, waits for room at the far end, and crosses in a straight line.

use super::arrival::has_reached_stop;
use super::disc::Disc;
use super::grid::{Grid, square};
use crate::crowd::agent::{Agent, Transit};
use crate::crowd::clock::TICK;
use crate::crowd::context::Context;
use crate::crowd::passage::Right;
use crate::crowd::position::Position;
use crate::crowd::report::CrowdEvent;
use crate::crowd::route::LONGEST_LEAP;
use crate::geometry::Vector;

/// How many rings of places round a link's far end are tried, when others stand on that end.
const RINGS: u32 = 3;
const BEARINGS: u32 = 8;
/// The room left to others at the landing.
const GAP: f64 = 0.05;

/// `landings` are the places and discs of those who have set off in this tick, which the grid does not know.
pub(super) fn take_links(
    agent: &mut Agent,
    index: usize,
    (discs, grid): (&[Disc], &Grid),
    landings: &mut Vec<(Position, usize)>,
    context: &mut Context,
) {
    let &[entry, exit, ..] = agent.route.ahead() else { return };
    let Some(link) = entry.link else { return };
    let is_opposed = agent.passage.as_ref().is_some_and(|passage| matches!(passage.right, Right::Opposed(_)));
    if agent.transit.is_none() && !is_opposed && has_reached_stop(agent) {
        context.events.push((agent.id, CrowdEvent::Link { link, exit: exit.position.point() }));
        agent.transit = Some(if agent.settings.waits_at_links { Transit::Announced } else { Transit::Cleared });
        (agent.headway, agent.swerve) = Default::default();
    } else if agent.transit == Some(Transit::Cleared) {
        let own = &discs[index];
        let is_free = |place: Position| {
            let is_clear_of = |centre: Position, other: &Disc| {
                !centre.is_level_with(place) || centre.plan_distance(place) >= own.radius + other.radius + GAP
            };
            let mut is_free = landings
                .iter()
                .all(|&(centre, other)| discs[other].world != own.world || is_clear_of(centre, &discs[other]));
            // The discs have moved since the grid was filled.
            grid.visit(own.world, square(place.plan, own.radius + grid.max_radius + 1.0), |other, _| {
                is_free &= other == index || is_clear_of(discs[other].position, &discs[other]);
            });
            is_free
        };
        let around = (BEARINGS..BEARINGS * (RINGS + 1)).filter_map(|number| {
            let (ring, angle) = (number / BEARINGS, f64::from(number) * std::f64::consts::TAU / f64::from(BEARINGS));
            let offset = Vector::new(libm::cos(angle), libm::sin(angle)) * (f64::from(ring) * 2.0 * (own.radius + GAP));
            context.ground.walk(&agent.settings.profile, exit.position, exit.position.plan + offset)
        });
        let landing = [exit.position].into_iter().chain(around).find(|&place| !agent.settings.avoids || is_free(place));
        agent.transit = landing.map(Transit::Crossing).or(agent.transit);
        landings.extend(landing.map(|landing| (landing, index)));
    }
    if let Some(Transit::Crossing(landing)) = agent.transit {
        let (start, is_teleport) = (agent.position, entry.position.distance(exit.position) > LONGEST_LEAP);
        agent.position = if is_teleport { landing } else { start.towards(landing, agent.speed() * TICK) };
        agent.velocity =
            if is_teleport { Vector::default() } else { (agent.position.plan - start.plan) * (1.0 / TICK) };
        if agent.position == landing {
            agent.transit = None;
            agent.jump_to(landing);
            agent.route.pass_link(landing);
        }
    }
}
