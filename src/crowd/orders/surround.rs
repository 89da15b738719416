//! Chasers of one target spread round it: each claims the free slot on a ring that is nearest to its own bearing, and
//! walks to that slot outside the ring.

use std::collections::BTreeMap;

use crate::crowd::agent::Agent;
use crate::crowd::clock::{Ticks, ticks};
use crate::crowd::context::Context;
use crate::crowd::position::Position;
use crate::crowd::report::AgentState;
use crate::crowd::route::Ending;
use crate::crowd::task::Quarry;
use crate::geometry::Vector;

/// A chaser claims a slot once it is this near to the ring.
const APPROACH: f64 = 3.5;
/// The room between neighbours on the ring, and between the ring and those who walk round it.
const GAP: f64 = 0.1;
/// A slot lies this far inside the ring, so that a chaser is in range before it has quite reached its slot.
const INSET: f64 = 0.05;
/// How often a chaser that walks, and one that has been crowded out, looks for a slot.
const INTERVALS: [Ticks; 2] = [ticks(0.2), ticks(2.0)];
/// A chaser walks straight to a slot whose bearing has at least this cosine with its own: 20 degrees.
const NEAR_BEARING: f64 = 0.94;
/// The same for a slot that needs no detour at all: 3 degrees.
const SAME_BEARING: f64 = 0.9986;
/// The cosine and sine of the angle ahead at which a chaser aims while it circles: 35 degrees.
const CIRCLING: Vector = Vector::new(0.819, 0.574);

/// A slot as an offset from the target, with the radius of its chaser.
type Claim = (Vector, f64);

fn turned(offset: Vector, rotation: Vector, side: f64) -> Vector {
    offset * rotation.x + offset.left() * (side * rotation.y)
}

pub(in crate::crowd) fn assign_slots(agents: &mut [Agent], context: &mut Context) {
    let mut claims: BTreeMap<Quarry, Vec<Claim>> = BTreeMap::new();
    for agent in agents.iter_mut() {
        let (radius, has_stalled) = (agent.radius(), agent.headway.stalls >= 2);
        let Some(task) = &mut agent.task else { continue };
        task.slot.take_if(|_| has_stalled);
        if let Some((quarry, slot)) = task.slot.and_then(|slot| Some((task.quarry()?, slot))) {
            claims.entry(quarry).or_default().push((slot, radius));
        }
    }
    for agent in agents {
        let Some((quarry, target, ring)) = seeks_slot(agent, context.now) else { continue };
        let claims = claims.entry(quarry).or_default();
        let Some(slot) = free_slot(agent, target, ring, claims, context) else { continue };
        claims.push((slot, agent.radius()));
        let Some(task) = &mut agent.task else { continue };
        if agent.route.is_empty() { task.search_by(context.now) } else { task.slot = Some(slot) }
    }
}

/// The quarry, its position and the radius of its ring, for a chaser that is to look for a slot now.
fn seeks_slot(agent: &Agent, now: Ticks) -> Option<(Quarry, Position, f64)> {
    let task = agent.task.as_ref().filter(|task| task.slot.is_none() && agent.settings.avoids && !agent.is_paused)?;
    let (quarry, target, is_standing) = (task.quarry()?, task.aim?, agent.route.is_empty());
    let distance = agent.position.plan_distance(target);
    let is_on_its_way = if is_standing {
        agent.state == AgentState::Arrived
    } else {
        agent.route.ending == Ending::Goal && agent.headway.stalls == 0 && agent.remaining() < 1.2 * distance
    };
    let is_due = (now + Ticks::from(agent.id.0)).is_multiple_of(INTERVALS[usize::from(is_standing)]);
    (is_due && is_on_its_way && distance < task.ring + APPROACH).then_some((quarry, target, task.ring - INSET))
}

fn free_slot(agent: &Agent, target: Position, ring: f64, claims: &[Claim], context: &mut Context) -> Option<Vector> {
    let (own, radius) = ((agent.position.plan - target.plan).unit() * ring, agent.radius());
    let is_free =
        |slot: &Vector| claims.iter().all(|&(other, width)| (other - *slot).length() >= radius + width + GAP / 2.0);
    if is_free(&own) {
        return Some(own);
    }
    let beside = |&(other, width): &Claim| {
        // The sine of half the angle that the two chasers take up. No other fits on a ring that is too small for it.
        let sine = (radius + width + GAP) / (2.0 * ring);
        let rotation = Vector::new(1.0 - 2.0 * sine * sine, 2.0 * sine * (1.0 - sine * sine).max(0.0).sqrt());
        [-1.0, 1.0].map(|side| (0.0..1.0).contains(&sine).then(|| turned(other.unit() * ring, rotation, side)))
    };
    let mut slots: Vec<_> = claims.iter().flat_map(beside).flatten().filter(is_free).collect();
    slots.sort_by(|a, b| b.dot(own).total_cmp(&a.dot(own)));
    slots.into_iter().find(|&slot| context.ground.walk(&agent.settings.profile, target, target.plan + slot).is_some())
}

/// The direction to the agent's slot, unless the agent's route leads there.
pub(in crate::crowd) fn way_to_slot(agent: &Agent) -> Option<Vector> {
    let task = agent.task.as_ref()?;
    let (slot, offset) = (task.slot?, agent.position.plan - task.aim?.plan);
    let (bearing, outer) = (offset.unit(), task.ring + 2.0 * agent.radius() + 2.0 * GAP);
    let aim = match bearing.dot(slot.unit()) {
        cosine if cosine >= SAME_BEARING => return None,
        cosine if cosine >= NEAR_BEARING => slot,
        _ => turned(bearing * outer, CIRCLING, bearing.cross(slot).signum()),
    };
    Some((aim - offset).unit())
}
