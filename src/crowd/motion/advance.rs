//! Moves an agent by its velocity, unless a wall or another agent is in the way. Nothing before this stage is trusted to
//! keep agents on the mesh or apart.

use super::disc::{Class, Disc};
use super::neighbours::Neighbour;
use crate::crowd::agent::Agent;
use crate::crowd::clock::TICK;
use crate::crowd::ground::Ground;
use crate::crowd::position::Position;
use crate::geometry::{Vector, min};

/// No move takes an agent farther into another than this.
const MAX_OVERLAP: f64 = 0.04;
/// Agents that overlap by more were put there. They may pass through each other until they have parted.
const ENTANGLED: f64 = 0.1;
/// An agent that would be slower stands.
const LEAST_SPEED: f64 = 0.02;

/// The share of the last tick in an agent's momentum.
const MOMENTUM_GAIN: f64 = 0.3;
/// An agent with another this near turns about at no more than [`TURNING_SPEED`], until its momentum is below half that.
const CLOSE: f64 = 0.5;
const TURNING_SPEED: f64 = 0.2;

/// Slows an agent that a crush throws to and fro.
fn steady(own: &mut Disc, momentum: Vector, neighbours: &[Neighbour]) {
    let speed = own.velocity.length();
    let is_turning =
        own.velocity.dot(momentum) < -0.25 * speed * momentum.length() && momentum.length() > TURNING_SPEED / 2.0;
    if is_turning
        && speed > TURNING_SPEED
        && own.class != Class::Fixed
        && neighbours.first().is_some_and(|it| it.gap < CLOSE)
    {
        let share = TURNING_SPEED / speed;
        (own.velocity, own.stride) = (own.velocity * share, own.stride.map(|stride| stride * share));
    }
}

/// Moves the agent of the disc with this index, and that disc.
pub(super) fn advance(
    agent: &mut Agent,
    index: usize,
    discs: &mut [Disc],
    neighbours: &[Neighbour],
    ground: &mut Ground,
) {
    steady(&mut discs[index], agent.momentum, neighbours);
    let (own, start) = (&discs[index], agent.position);
    // The centre of a neighbour that an agent at `place` would be too near to, and the least distance from it.
    let collision = |place: Vector| {
        let mut others = neighbours.iter().filter(|it| it.gap > -ENTANGLED && own.class != Class::Fixed);
        others.find_map(|neighbour| {
            let other = &discs[neighbour.index];
            let (centre, nearest) = (other.position.plan, own.radius + other.radius - MAX_OVERLAP);
            let squared = (place - centre).length_squared();
            let least = (squared < nearest * nearest).then(|| min(nearest, (start.plan - centre).length()))?;
            (squared < least * least).then_some((centre, least))
        })
    };
    let mut end = None;
    if let Some(stride) = own.stride {
        if collision(agent.followed_route().look_ahead(start, stride).0.plan).is_none() {
            end = Some(agent.followed_route().advance(start, stride));
            if stride > 0.0 {
                agent.footing.lose_location();
            }
        }
    } else if own.has_footing && own.velocity.length_squared() >= LEAST_SPEED * LEAST_SPEED {
        let mut place = start.plan + own.velocity * TICK;
        if let Some((centre, least)) = collision(place) {
            place = centre + (place - centre).unit() * (least + 1e-6);
        }
        let swept = ground.sweep(&agent.settings.profile, &agent.footing, place);
        if let Some((position, foothold)) = swept.filter(|(position, _)| collision(position.plan).is_none()) {
            foothold.take(&mut agent.footing);
            // An agent that is wedged stays on its leg, which is its only way out.
            if position.plan != start.plan {
                agent.followed_route().stray_to(position.plan);
            }
            end = Some(position);
        }
    }
    let end: Position = end.unwrap_or(start);
    (agent.position, agent.velocity) = (end, (end.plan - start.plan) * (1.0 / TICK));
    let momentum = agent.momentum + (agent.velocity - agent.momentum) * MOMENTUM_GAIN;
    agent.momentum = if momentum.length_squared() < LEAST_SPEED * LEAST_SPEED { Vector::default() } else { momentum };
    discs[index].position = end;
}
