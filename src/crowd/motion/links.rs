//! Takes an agent over a link, a move or a door: it is announced, waits for room at the far end, and crosses.

use super::arrival::{has_reached_stop, judge_wait};
use super::disc::{Class, Disc};
use super::grid::{Grid, square};
use crate::crowd::agent::{Agent, Headway, Transit};
use crate::crowd::clock::TICK;
use crate::crowd::context::Context;
use crate::crowd::flight::Flight;
use crate::crowd::ground::Ground;
use crate::crowd::passage::Right;
use crate::crowd::position::Position;
use crate::crowd::report::{AgentState, CrowdEvent};
use crate::crowd::route::LONGEST_LEAP;
use crate::geometry::Vector;
use crate::member::{Id, LinkKind};
use crate::query::{Crossing, Profile};

/// How many rings of places round a link's far end are tried, when others stand on that end.
const RINGS: u32 = 3;
const BEARINGS: u32 = 8;
/// The same for a move, whose landings lie side by side along its stretch. In widths of the agent.
const SIDE_STEPS: [f64; 8] = [0.35, -0.35, 0.65, -0.65, 1.0, -1.0, 2.0, -2.0];
/// The room left to others at the landing.
const GAP: f64 = 0.05;

/// Where an agent that has set off in this tick will land, which the grid does not know.
pub(super) struct Landing {
    position: Position,
    world: i32,
    radius: f64,
}

pub(super) fn take_links(
    agent: &mut Agent,
    index: usize,
    (discs, ids, grid): (&[Disc], &[Id], &Grid),
    landings: &mut Vec<Landing>,
    context: &mut Context,
) {
    let &[entry, exit, ..] = agent.route.ahead() else { return };
    let Some(crossing @ Crossing { link, kind, .. }) = entry.link else { return };
    let is_opposed = agent.passage.as_ref().is_some_and(|passage| matches!(passage.right, Right::Opposed(_)));
    if agent.transit.is_none() && !is_opposed && has_reached_stop(agent) {
        context.events.push((agent.id, CrowdEvent::Link { link, kind, exit: exit.position.point() }));
        agent.transit = Some(if agent.settings.waits_at_links { Transit::Announced } else { Transit::Cleared });
        (agent.headway, agent.swerve) = Default::default();
    } else if matches!(agent.transit, Some(Transit::Cleared | Transit::Waiting)) {
        let door = agent.route.door.filter(|_| kind == LinkKind::Door);
        let (world, radius) = (door.map_or(agent.world(), |door| door.exit.world), agent.radius());
        let is_free = |place: Position| {
            let is_clear_of = |centre: Position, other_radius: f64| {
                !centre.is_level_with(place) || centre.plan_distance(place) >= radius + other_radius + GAP
            };
            let mut is_free = landings.iter().all(|it| it.world != world || is_clear_of(it.position, it.radius));
            // The discs have moved since the grid was filled.
            grid.visit(world, square(place.plan, radius + grid.max_radius + 1.0), |other, _| {
                is_free &= other == index || is_clear_of(discs[other].position, discs[other].radius);
            });
            is_free || !agent.settings.avoids
        };
        let (profile, ends) = (Profile { world, ..agent.settings.profile.clone() }, [entry.position, exit.position]);
        let Some(landing) = find_landing(crossing, ends, &profile, &mut context.ground, is_free) else {
            agent.transit = Some(Transit::Waiting);
            let mut occupant = None;
            grid.visit(world, square(exit.position.plan, radius + grid.max_radius + 1.0), |other, _| {
                let is_on_exit = other != index && covers(&discs[other], exit.position, radius + GAP);
                occupant = occupant.or(is_on_exit.then_some((&discs[other], ids[other])));
            });
            return judge_wait(agent, occupant, context);
        };
        landings.push(Landing { position: landing, world, radius });
        agent.flight =
            crossing.apex().map(|apex| Flight::new(kind, [agent.position, landing], apex.into(), agent.speed()));
        let takeoff = agent.flight.map(|flight| CrowdEvent::Takeoff { link, seconds: flight.seconds() as f32 });
        context.events.extend(takeoff.map(|event| (agent.id, event)));
        (agent.transit, agent.state) = (Some(Transit::Crossing(landing)), AgentState::Walking);
        agent.headway = Headway::default();
    }
    if let Some(Transit::Crossing(landing)) = agent.transit {
        let is_long = entry.position.distance(exit.position) > LONGEST_LEAP;
        cross(agent, landing, kind == LinkKind::Door || (is_long && kind == LinkKind::Link));
    }
}

/// Whether a disc that gives way to nobody leaves no room at a place.
fn covers(disc: &Disc, place: Position, room: f64) -> bool {
    disc.class == Class::Fixed
        && disc.position.is_level_with(place)
        && disc.position.plan_distance(place) < disc.radius + room
}

/// The far end of a link, or else the nearest free place beside that end.
fn find_landing(
    crossing: Crossing,
    [entry, exit]: [Position; 2],
    profile: &Profile,
    ground: &mut Ground,
    is_free: impl Fn(Position) -> bool,
) -> Option<Position> {
    let width = 2.0 * (f64::from(profile.radius) + GAP);
    if is_free(exit) {
        Some(exit)
    } else if crossing.kind.is_move() {
        SIDE_STEPS.into_iter().find_map(|steps| {
            let offset = (exit.plan - entry.plan).unit().left() * (steps * width);
            let landing = ground.walk(profile, exit, exit.plan + offset).filter(|&place| is_free(place))?;
            let ends = [ground.walk(profile, entry, entry.plan + offset)?, landing].map(Position::point);
            ground.query(profile)?.is_walkable(&ends, &[Crossing { from: 0, ..crossing }], 0).ok()?.then_some(landing)
        })
    } else {
        (BEARINGS..BEARINGS * (RINGS + 1)).find_map(|number| {
            let (ring, angle) = (number / BEARINGS, f64::from(number) * std::f64::consts::TAU / f64::from(BEARINGS));
            let offset = Vector::new(libm::cos(angle), libm::sin(angle)) * (f64::from(ring) * width);
            ground.walk(profile, exit, exit.plan + offset).filter(|&place| is_free(place))
        })
    }
}

/// Moves an agent for one tick towards its landing: in a flight, in a straight line, or at once.
fn cross(agent: &mut Agent, landing: Position, is_teleport: bool) {
    let (start, stride) = (agent.position, agent.speed() * TICK);
    agent.position = match &mut agent.flight {
        Some(flight) => flight.advance(),
        None if is_teleport => landing,
        None => start.towards(landing, stride),
    };
    agent.velocity = if is_teleport { Vector::default() } else { (agent.position.plan - start.plan) * (1.0 / TICK) };
    if agent.position == landing {
        agent.land(landing);
    }
}
