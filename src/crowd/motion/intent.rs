//! The velocity that each agent prefers, and its rank.

use std::cmp::Reverse;

use super::disc::{Class, Disc};
use crate::crowd::agent::{Agent, Stream, Transit};
use crate::crowd::body::MovingBody;
use crate::crowd::clock::TICK;
use crate::crowd::orders::way_to_slot;
use crate::crowd::passages::Turn;
use crate::geometry::Vector;

/// The seconds ahead for which agents avoid each other.
pub(super) const HORIZON: f64 = 2.0;
/// The speed of an agent that only steps out of the way, unless its own is lower.
pub(super) const SIDESTEP_SPEED: f64 = 1.55;

/// The share of its speed at which an agent walks while it is in the way of a stream.
const MERGING_SHARE: f64 = 0.55;
/// Added to a distance, this ranks an agent after all others of its class and priority.
const FAR: f64 = 1e6;

/// Where an agent comes in the order of rank. Lower goes first.
pub(super) type Precedence = (Class, Reverse<i32>, u64);

pub(super) fn disc_of_body(body: &MovingBody) -> Disc {
    Disc {
        position: body.footing(),
        radius: body.outer_radius(),
        world: body.world(),
        velocity: body.velocity,
        ..Disc::default()
    }
}

pub(super) fn disc_of_agent(agent: &Agent, turn: Turn) -> (Disc, Precedence) {
    let mut disc = Disc {
        position: agent.position,
        radius: agent.radius(),
        world: agent.world(),
        velocity: agent.velocity,
        priority: agent.settings.priority,
        horizon: HORIZON,
        max_speed: agent.settings.speed.into(),
        ..Disc::default()
    };
    if !agent.is_walking() {
        let stays = agent.is_paused || agent.transit.is_some() || agent.settings.holds_ground || !agent.settings.avoids;
        disc.class = if stays { Class::Fixed } else { Class::Standing };
        if let Some(Transit::Crossing(landing)) = agent.transit {
            (disc.position, disc.velocity) = (landing, Vector::default());
        }
        return (disc, (disc.class, Reverse(agent.settings.priority), 0));
    }
    let (speed, priority) = (agent.speed(), agent.settings.priority);
    let (class, priority, distance, speed) = match turn {
        _ if !agent.settings.avoids => (Class::Fixed, 0, 0.0, speed),
        // A queue is in the order of distance, which a priority must not upset.
        Turn::Go { queue, distance, limit, is_admitted, is_flowing } => {
            (disc.queue, disc.is_queue_flowing, disc.is_held) =
                (Some(queue), is_flowing, is_flowing && limit < speed / 2.0);
            (if is_admitted { Class::Admitted } else { Class::Queueing }, 0, distance, speed.min(limit))
        }
        Turn::Approach { distance } => (Class::Waiting, 0, distance, speed),
        Turn::Wait { distance, .. } => (Class::Waiting, 0, distance, 0.0),
        Turn::None if agent.stream == Stream::Ahead => {
            (Class::Walking, priority, agent.remaining() + FAR, speed * MERGING_SHARE)
        }
        Turn::None => (Class::Walking, priority, agent.remaining(), speed),
    };
    (disc.class, disc.course) = (class, agent.course);
    disc.is_held |= class == Class::Waiting;
    if let Turn::Wait { aside: Some(direction), .. } = turn {
        disc.preferred = direction * agent.speed().min(SIDESTEP_SPEED);
    } else if speed > 0.0 {
        head_on(agent, speed, &mut disc);
    } else if agent.route.is_on_leg {
        disc.stride = Some(0.0);
    }
    // Whole centimetres, so that rounding does not reorder equals.
    (disc, (class, Reverse(priority), ((distance + 1000.0) * 100.0) as u64))
}

/// Sets the preferred velocity of an agent that walks its route at `speed`.
fn head_on(agent: &Agent, speed: f64, disc: &mut Disc) {
    let (route, position) = (&agent.route, agent.position);
    let run = route.clear_run(position, speed * HORIZON);
    let stride = run.min(speed * TICK);
    disc.horizon = run / speed;
    if let Some(direction) = way_to_slot(agent) {
        (disc.preferred, disc.horizon) = (direction * speed, disc.horizon.max(HORIZON / 4.0));
    } else if route.is_on_leg {
        disc.preferred = (route.look_ahead(position, stride).0.plan - position.plan) * (1.0 / TICK);
        disc.stride = Some(stride);
    } else {
        disc.preferred = (route.look_ahead(position, stride).0.plan - position.plan).unit() * (stride / TICK);
    }
}
