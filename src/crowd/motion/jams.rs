//! Breaks jams by priority inheritance with backtracking (Okumura, Machida, Défago and Tamura, 2022).
//!
//! An agent that has stalled insists: it outranks all others, and lends its rank to whoever is in its way. Those back
//! off and pass the demand on, so that room opens at the far side of a packed crowd. Of two that insist, the one that
//! began first wins. If walls leave no such room, the agent and those in its way all come back out, each a little at
//! random, and so meet again in another order. An idle agent goes to a [lay-by](super::lay_by).

use super::disc::{Class, Disc};
use super::lay_by;
use super::neighbours::{Neighbours, TOUCHING};
use crate::crowd::agent::{Agent, Insistence, Retreat, Standoff};
use crate::crowd::clock::{TICK, Ticks, ticks};
use crate::crowd::context::Context;
use crate::crowd::passage::Right;
use crate::crowd::report::{AgentState, Blocker};
use crate::geometry::{Vector, min};

/// An agent insists after this many stalled periods.
const STALLS: u32 = 2;
/// An agent has insisted in vain if it has not come this far in this time.
const FUTILE: (f64, Ticks) = (0.4, ticks(2.5));
/// An agent stops insisting once nobody has been in its way for this long.
const LINGER: Ticks = ticks(0.5);
/// The speed of an agent that backs off, unless its own is lower.
const RETREAT_SPEED: f64 = 1.0;
/// An agent backs off for this long after it was last in the way, so that it does not step to and fro.
const RETREAT_TIME: Ticks = ticks(0.25);
/// The shortest backtrack. The longest is three times as long.
const BACKTRACK_TIME: Ticks = ticks(1.0);
/// A standing agent blocks another that has insisted in vain this often, since walls may leave no room to pass.
const STANDOFF_ROUNDS: u32 = 5;
/// The weight of the step to the right in a retreat, beside 1 for straight away from the one who pushes.
const SIDEWAYS: f64 = 1.5;
/// One that is in the way keeps to its own direction if that leads away at this cosine.
const LEAVING: f64 = 0.3;

pub(super) struct Jams<'a> {
    pub agents: &'a mut [Agent],
    pub discs: &'a mut [Disc],
    pub neighbours: &'a Neighbours,
    pub context: &'a mut Context,
}

/// What a demand for room has met.
#[derive(Clone, Copy, Default)]
struct Demand {
    has_turned_anybody: bool,
    /// Whether it has met somebody that it cannot move.
    is_outranked: bool,
}

impl Jams<'_> {
    /// Puts those who insist, each followed by those in its way, at the front of `order`, and turns the latter about.
    pub fn resolve(mut self, order: &mut Vec<usize>) {
        let leaders = self.leaders();
        if leaders.is_empty() {
            return;
        }
        // For each agent that has been ranked, the place in `front` of the leader whose rank it has.
        let (mut front, mut ranked) = (Vec::new(), vec![None; self.agents.len()]);
        for (.., leader) in leaders {
            if ranked[leader].is_some() {
                continue;
            }
            let (first, now) = (front.len(), self.context.now);
            let demand = self.demand_room(leader, &mut front, &mut ranked);
            let Agent { insistence: Some(insistence), position, .. } = &mut self.agents[leader] else { continue };
            if demand.has_turned_anybody {
                insistence.renewed = now;
            }
            if position.plan_distance(insistence.checkpoint.0) > FUTILE.0 {
                insistence.checkpoint = (*position, now);
            } else if now >= insistence.checkpoint.1 + FUTILE.1 {
                let began = std::mem::replace(&mut insistence.began, now);
                insistence.checkpoint.1 = now;
                if !demand.is_outranked {
                    front[first..].iter().for_each(|&member| self.backtrack(member, leader));
                    self.hand_over(&front[first..], began);
                }
                self.note_standoff(&front[first..]);
            }
        }
        order.retain(|&index| ranked[index].is_none());
        order.splice(..0, front);
        (0..).zip(&*order).for_each(|(rank, &index)| self.discs[index].rank = rank);
    }

    /// Brings every insistence and retreat up to date. Returns those who backtrack, and then those who insist.
    fn leaders(&mut self) -> Vec<(Option<Ticks>, u32, usize)> {
        let (now, mut leaders) = (self.context.now, Vec::new());
        for (index, (agent, disc)) in self.agents.iter_mut().zip(&mut *self.discs).enumerate() {
            let Agent { insistence, retreat, position, headway, velocity, .. } = agent;
            if !(Class::Admitted..=Class::Walking).contains(&disc.class) || disc.preferred == Vector::default() {
                *insistence = None;
            } else if headway.stalls >= STALLS {
                insistence
                    .get_or_insert(Insistence { began: now, renewed: now, checkpoint: (*position, now) })
                    .renewed = now;
            }
            insistence.take_if(|insistence| now > insistence.renewed + LINGER);
            let stride = retreat.as_mut().and_then(|retreat| go_to_lay_by(retreat, disc, *velocity, now));
            retreat.take_if(|retreat| now >= retreat.until || disc.class == Class::Fixed);
            match retreat {
                Some(retreat) => {
                    back_off(disc, retreat.velocity);
                    disc.stride = stride;
                    insistence.iter_mut().for_each(|insistence| insistence.checkpoint = (*position, now));
                    // Those who were pushed have the farthest to come, so the order of rank is reversed.
                    leaders.extend(retreat.is_backtrack.then_some((None, u32::MAX - disc.rank, index)));
                }
                None => leaders.extend(insistence.map(|insistence| (Some(insistence.began), disc.rank, index))),
            }
        }
        leaders.sort_unstable();
        leaders
    }

    /// Appends to `front` a leader and, breadth first, all who are in its way.
    fn demand_room(&mut self, leader: usize, front: &mut Vec<usize>, ranked: &mut [Option<usize>]) -> Demand {
        let (first, mut demand) = (front.len(), Demand::default());
        front.push(leader);
        ranked[leader] = Some(first);
        for next in first.. {
            let Some(&pusher) = front.get(next) else { break };
            let direction = self.discs[pusher].preferred.unit();
            let touching = self.neighbours.of(pusher).iter().take_while(|it| it.gap < TOUCHING);
            for neighbour in touching.filter(|it| it.towards.dot(direction) > 0.0) {
                let other = &mut self.discs[neighbour.index];
                if other.class == Class::Fixed || neighbour.is_rival {
                    demand.is_outranked = true;
                    continue;
                } else if let Some(place) = ranked[neighbour.index] {
                    demand.is_outranked |= place != first;
                    continue;
                }
                front.push(neighbour.index);
                ranked[neighbour.index] = Some(first);
                let retreat = &mut self.agents[neighbour.index].retreat;
                let is_leaving = other.preferred.dot(neighbour.towards) > LEAVING * other.preferred.length();
                if retreat.as_ref().map_or(!is_leaving, |retreat| !retreat.is_backtrack) {
                    let aside = if other.class == Class::Standing {
                        // An idle agent steps sideways, or the pusher would drive that agent along in front.
                        direction.left() * 1.0_f64.copysign(direction.cross(neighbour.towards))
                    } else {
                        // One that was coming the other way steps to its own right, so that lanes form.
                        other.course.left() * (SIDEWAYS * min(other.course.dot(direction), 0.0))
                    };
                    let velocity =
                        (neighbour.towards + direction * 0.5 + aside).unit() * min(other.max_speed, RETREAT_SPEED);
                    let until = self.context.now + RETREAT_TIME;
                    *retreat = Some(Retreat { velocity, until, is_backtrack: false, way: None });
                    back_off(other, velocity);
                    demand.has_turned_anybody = true;
                }
            }
        }
        demand
    }

    /// Lets those of a jam who go the other way than its leader go first, since they may be in a dead end. They take the
    /// leader's place among those who insist, and the others lose their right of way.
    fn hand_over(&mut self, members: &[usize], began: Ticks) {
        let course = self.discs[members[0]].course;
        let is_opposed = |disc: &Disc| disc.class == Class::Waiting || disc.course.dot(course) < 0.0;
        if !members.iter().any(|&member| is_opposed(&self.discs[member])) {
            return;
        }
        for &member in members {
            let Agent { insistence, retreat, passage, position, .. } = &mut self.agents[member];
            if is_opposed(&self.discs[member]) {
                let renewed = retreat.as_ref().map_or(self.context.now, |retreat| retreat.until) + FUTILE.1;
                *insistence = Some(Insistence { began, renewed, checkpoint: (*position, self.context.now) });
            } else if let Some(passage) = passage.as_mut().filter(|passage| passage.right == Right::Admitted) {
                passage.right = Right::Unopposed;
            }
        }
    }

    /// Reports the leader of a jam as blocked, once a standing agent has kept it from getting on for long enough.
    fn note_standoff(&mut self, members: &[usize]) {
        let Some(&plug) = members.iter().find(|&&member| self.discs[member].class == Class::Standing) else { return };
        let (blocker, now, leader) =
            (Blocker::Body(self.agents[plug].id), self.context.now, &mut self.agents[members[0]]);
        let first = Standoff { rounds: 0, remaining: leader.remaining() };
        let standoff = leader.standoff.get_or_insert(first);
        standoff.rounds += 1;
        if standoff.rounds >= STANDOFF_ROUNDS && leader.state != AgentState::Blocked {
            leader.report_blocked(Some(blocker), now, &mut self.context.events);
        }
    }

    /// Turns an agent back, by up to 60 degrees to either side, or sends a standing one to a lay-by.
    fn backtrack(&mut self, index: usize, leader: usize) {
        let (agent, disc) = (self.agents[index].id, &self.discs[index]);
        let (back, draw) = (disc.preferred.unit() * -1.0, (self.context.seed(agent, 0) % 1024) as f64 / 512.0 - 1.0);
        let velocity = (back + back.left() * (1.7 * draw)).unit() * min(disc.max_speed, RETREAT_SPEED);
        let until =
            self.context.now + BACKTRACK_TIME + self.context.seed(self.agents[leader].id, 1) % (2 * BACKTRACK_TIME);
        // An idle agent has no route out of the way, so it seeks a lay-by. One time in four it backs off at random
        // instead, since two agents on their ways to lay-bys may wedge each other.
        let is_standing = disc.class == Class::Standing;
        let until = if is_standing { until + 2 * BACKTRACK_TIME } else { until };
        let seeks_lay_by = is_standing && !self.context.seed(agent, 2).is_multiple_of(4);
        let way = seeks_lay_by.then(|| lay_by::find_way(&self.agents[index], self.context)).flatten();
        self.agents[index].retreat = Some(Retreat { velocity, until, is_backtrack: true, way });
    }
}

fn back_off(disc: &mut Disc, velocity: Vector) {
    (disc.preferred, disc.stride, disc.queue, disc.is_backing_off, disc.is_held) = (velocity, None, None, true, true);
}

/// Steers a retreat along its way to a lay-by, if it has one, and prolongs it while the agent gets on at `velocity`.
/// Returns the stride of an agent that is on a leg of that way.
fn go_to_lay_by(retreat: &mut Retreat, disc: &Disc, velocity: Vector, now: Ticks) -> Option<f64> {
    let (way, speed) = (retreat.way.as_ref()?, min(disc.max_speed, RETREAT_SPEED));
    if disc.class != Class::Standing || way.remaining(disc.position) < speed * TICK {
        retreat.until = now;
        return None;
    }
    let direction = (way.look_ahead(disc.position, speed * TICK).0.plan - disc.position.plan).unit();
    retreat.velocity = direction * speed;
    if velocity.dot(direction) > speed / 4.0 {
        retreat.until = retreat.until.max(now + BACKTRACK_TIME);
    }
    way.is_on_leg.then_some(speed * TICK)
}
