//! Makes the velocities of a tick agree with each other and with the walls, by projected Gauss-Seidel iteration over
//! the contacts (Maury and Venel, 2011). Of two agents, the lower in rank takes most of each correction.

use super::disc::{Class, Disc};
use super::neighbours::Neighbours;
use crate::crowd::agent::Agent;
use crate::crowd::clock::TICK;
use crate::crowd::context::Context;
use crate::geometry::{Vector, max, min};

const ITERATIONS: usize = 4;
/// The share of a correction that the higher in rank takes.
const SUPERIOR_SHARE: f64 = 0.15;
/// The seconds in which an overlap is undone.
const RECOVERY: f64 = 0.2;
/// A smaller overlap is left alone, so that a crowd comes to rest.
pub(super) const TOLERATED_OVERLAP: f64 = 0.01;
/// A push may make an agent this much faster than its own speed.
const HASTE: f64 = 1.1;

/// A limit on how fast an agent closes on another, or on something that no agent moves.
#[derive(Clone, Copy, Debug)]
struct Contact {
    agent: usize,
    /// The other agent, and the share of a correction that it takes.
    other: Option<(usize, f64)>,
    towards: Vector,
    /// The highest closing speed.
    limit: f64,
}

#[derive(Debug, Default)]
pub(super) struct Contacts {
    between_discs: Vec<Contact>,
    with_walls: Vec<Contact>,
    involved: Vec<usize>,
}

fn closing_limit(gap: f64) -> f64 {
    if gap >= -TOLERATED_OVERLAP { max(gap, 0.0) / TICK } else { gap / RECOVERY }
}

impl Contacts {
    pub fn resolve(
        &mut self,
        agents: &mut [Agent],
        discs: &mut [Disc],
        neighbours: &Neighbours,
        context: &mut Context,
    ) {
        self.gather(agents, discs, neighbours, context);
        for _ in 0..ITERATIONS {
            let mut has_changed = false;
            for contact in &self.between_discs {
                has_changed |= contact.project(discs);
            }
            for &index in &self.involved {
                let disc = &mut discs[index];
                let most = HASTE * disc.max_speed;
                if disc.velocity.length_squared() > most * most {
                    disc.velocity = disc.velocity.unit() * most;
                }
            }
            for contact in &self.with_walls {
                // A leg has been swept, so an agent that is still on it may graze a wall.
                has_changed |= discs[contact.agent].stride.is_none() && contact.project(discs);
            }
            if !has_changed {
                break;
            }
        }
    }

    fn gather(&mut self, agents: &mut [Agent], discs: &mut [Disc], neighbours: &Neighbours, context: &mut Context) {
        self.between_discs.clear();
        self.with_walls.clear();
        self.involved.clear();
        for (index, agent) in agents.iter_mut().enumerate().filter(|&(index, _)| neighbours.is_awake(index)) {
            let (own, first) = (&discs[index], self.between_discs.len());
            if own.class == Class::Fixed {
                continue;
            }
            let reach = HASTE * own.max_speed * TICK;
            for neighbour in neighbours.of(index) {
                let other = &discs[neighbour.index];
                if neighbour.gap >= reach + TICK * max(other.velocity.length(), HASTE * other.max_speed) {
                    continue;
                }
                let (towards, limit) = (neighbour.towards, closing_limit(neighbour.gap));
                let other_share = match other.class {
                    _ if (neighbour.is_rival && !own.presses_on) || !neighbours.is_awake(neighbour.index) => 0.0,
                    Class::Fixed => 0.0,
                    Class::Standing if own.class == Class::Standing => 0.5,
                    _ if other.rank > own.rank => 1.0 - SUPERIOR_SHARE,
                    // The pair is in the other's list, which knows whether this agent is a rival.
                    _ if neighbours.of(neighbour.index).iter().any(|back| back.index == index) => {
                        self.involved.push(index);
                        continue;
                    }
                    _ => 0.0,
                };
                self.between_discs.push(Contact {
                    agent: index,
                    other: Some((neighbour.index, other_share)),
                    towards,
                    limit,
                });
            }
            for vehicle in neighbours.vehicles_near(index).map(|id| &context.bodies[&id]) {
                let (distance, away) = vehicle.distance_to(own.position.plan);
                let limit = closing_limit(distance - own.radius) - vehicle.velocity.dot(away);
                if limit < reach / TICK {
                    self.between_discs.push(Contact { agent: index, other: None, towards: away * -1.0, limit });
                }
            }
            let is_involved = self.between_discs.len() > first || self.involved.last() == Some(&index);
            if !is_involved && (own.stride.is_some() || own.velocity == Vector::default()) {
                continue;
            }
            self.involved.push(index);
            let own = &mut discs[index];
            own.has_footing = context.ground.survey(&agent.settings.profile, agent.position, &mut agent.footing);
            for boundary in agent.footing.boundaries.iter().filter(|_| own.has_footing) {
                let ([from, to], place) = (boundary.ends, own.position.plan);
                let range = boundary.clearance + reach;
                if (to - from).cross(place - from) > 0.0 && place.is_near(from, to, range * range) {
                    let offset = place.nearest_on(from, to) - place;
                    let limit = max(offset.length() - boundary.clearance, -TOLERATED_OVERLAP) / TICK;
                    // An agent that stands is not moved for the two units that rounding needs.
                    let limit = if own.velocity == Vector::default() { max(limit, 0.0) } else { limit };
                    self.with_walls.push(Contact { agent: index, other: None, towards: offset.unit(), limit });
                }
            }
        }
        self.involved.dedup();
    }
}

impl Contact {
    /// Returns whether the contact was violated. An agent with no footing can only walk its leg, and takes no correction.
    #[inline]
    fn project(&self, discs: &mut [Disc]) -> bool {
        let others = self.other.map_or(Vector::default(), |(other, _)| discs[other].velocity);
        let excess = (discs[self.agent].velocity - others).dot(self.towards) - self.limit;
        if excess <= 1e-4 {
            return false;
        }
        let other = self.other.filter(|&(other, share)| share > 0.0 && discs[other].has_footing);
        let mut own_share = 1.0 - other.map_or(0.0, |(_, share)| share);
        // The higher in rank brakes, and helps to undo an overlap, but is not pushed back.
        if own_share < 0.5 {
            let most = max(discs[self.agent].velocity.dot(self.towards), 0.0) + max(-self.limit, 0.0) / 2.0;
            own_share = min(own_share, most / excess);
        }
        let mut correct = |index: usize, share: f64| {
            let disc = &mut discs[index];
            if disc.has_footing && share != 0.0 {
                (disc.velocity, disc.stride) = (disc.velocity + self.towards * (share * excess), None);
            }
        };
        correct(self.agent, -own_share);
        other.into_iter().for_each(|(other, _)| correct(other, 1.0 - own_share));
        true
    }
}
