//! Runs the stages of motion over all agents, and keeps their memory.

use super::advance::advance;
use super::arrival::{BLOCKED_STALLS, judge};
use super::avoidance::{Avoidance, allowed_share, turn_towards};
use super::contacts::Contacts;
use super::disc::{Class, Disc};
use super::grid::Grid;
use super::intent::{Precedence, disc_of_agent, disc_of_body};
use super::jams::Jams;
use super::links::take_links;
use super::neighbours::Neighbours;
use super::traffic::{is_full, stream_towards};
use crate::crowd::agent::{Agent, Stream};
use crate::crowd::clock::{Ticks, ticks};
use crate::crowd::context::Context;
use crate::crowd::passages::Turn;
use crate::crowd::report::AgentState;
use crate::geometry::Vector;
use crate::member::Id;

/// How often an agent looks for a stream.
const STREAM_INTERVAL: Ticks = ticks(0.25);

#[derive(Debug, Default)]
pub(in crate::crowd) struct Motion {
    /// The agents in their own order, and then the bodies that are no vehicles.
    discs: Vec<Disc>,
    /// The id of each disc.
    ids: Vec<Id>,
    /// The agents in the order of precedence.
    ranking: Vec<(Precedence, usize)>,
    /// The agents in the order of rank, which is that of precedence but for jams.
    order: Vec<usize>,
    grid: Grid,
    neighbours: Neighbours,
    avoidance: Avoidance,
    contacts: Contacts,
}

impl Motion {
    /// The index of each agent that was near a vehicle in the last tick, and that vehicle.
    pub fn vehicles_met(&self) -> &[(usize, Id)] {
        self.neighbours.vehicles()
    }

    /// Moves the agents on by one tick.
    pub fn run(&mut self, agents: &mut [Agent], turns: &[Turn], context: &mut Context) {
        self.rank(agents, turns, context);
        self.grid.fill(&self.discs);
        self.neighbours.find(agents, &self.discs, &self.grid, context);
        Jams { agents, discs: &mut self.discs, neighbours: &self.neighbours, context }.resolve(&mut self.order);
        for place in 0..self.order.len() {
            let index = self.order[place];
            if self.neighbours.is_awake(index) {
                self.look_round(&mut agents[index], index, context.now);
                self.steer(&mut agents[index], index, context);
            }
        }
        let Self { discs, ids, order, grid, neighbours, contacts, .. } = self;
        contacts.resolve(agents, discs, neighbours, context);
        for &index in order.iter().filter(|&&index| neighbours.is_awake(index)) {
            if agents[index].transit.is_none() {
                advance(&mut agents[index], index, discs, neighbours.of(index), &mut context.ground);
            }
        }
        let mut landings = Vec::new();
        for (index, agent) in agents.iter_mut().enumerate() {
            let others = neighbours.of(index).iter().map(|it| (it, &discs[it.index], ids[it.index]));
            judge(agent, &discs[index], others, context);
            take_links(agent, index, (discs, ids, grid), &mut landings, context);
        }
    }

    fn rank(&mut self, agents: &[Agent], turns: &[Turn], context: &Context) {
        // The last tick's order is nearly right, which makes sorting quick.
        if self.ranking.len() != agents.len() {
            self.ranking = (0..agents.len()).map(|index| (Precedence::default(), index)).collect();
        }
        self.discs.resize(agents.len(), Disc::default());
        for (precedence, index) in &mut self.ranking {
            (self.discs[*index], *precedence) = disc_of_agent(&agents[*index], turns[*index]);
        }
        self.ranking.sort();
        self.order.clear();
        self.order.extend(self.ranking.iter().map(|entry| entry.1));
        (0..).zip(&self.order).for_each(|(rank, &index)| self.discs[index].rank = rank);
        self.ids.clear();
        self.ids.extend(agents.iter().map(|agent| agent.id));
        for (&id, body) in context.bodies.iter().filter(|(_, body)| !body.is_vehicle()) {
            self.discs.push(disc_of_body(body));
            self.ids.push(id);
        }
    }

    /// Notes a stream ahead of an agent, and room at its goal.
    fn look_round(&mut self, agent: &mut Agent, index: usize, now: Ticks) {
        let (own, neighbours) = (&self.discs[index], self.neighbours.of(index));
        if own.class != Class::Walking
            || own.is_backing_off
            || own.preferred == Vector::default()
            || neighbours.is_empty()
        {
            agent.stream = Stream::None;
        } else if (now + index as Ticks).is_multiple_of(STREAM_INTERVAL) {
            agent.stream = stream_towards(own, &self.discs, &self.grid);
        }
        // Chasers leave the inside of their ring empty.
        let goal =
            agent.route.end().filter(|_| agent.route.shortfall == 0.0 && neighbours.iter().any(|it| it.is_rival));
        self.discs[index].presses_on = goal.is_some_and(|goal| !is_full(goal, own, &self.discs, &self.grid));
    }

    /// Chooses an agent's velocity.
    fn steer(&mut self, agent: &mut Agent, index: usize, context: &mut Context) {
        let Self { discs, ids, neighbours, avoidance, .. } = self;
        let own = &discs[index];
        let (mut velocity, mut has_footing, mut share) = (own.preferred, false, (1.0, false));
        if own.class != Class::Fixed {
            let others = neighbours.of(index).iter().map(|neighbour| (neighbour, &discs[neighbour.index]));
            // A chaser does not shy from its quarry, and an agent that a body has blocked stops looking for a way round.
            let quarry = agent.task.as_ref().and_then(|task| task.quarry());
            let minds_people = !(agent.state == AgentState::Blocked && agent.headway.stalls >= BLOCKED_STALLS);
            let is_hazard = |disc: usize| match quarry {
                Some((_, Some(_))) if own.class == Class::Standing => disc < neighbours.agent_count(),
                _ => minds_people && quarry.is_none_or(|quarry| quarry.0 != ids[disc]),
            };
            let vehicles = neighbours.vehicles_near(index).map(|id| &context.bodies[&id]);
            let hazards = others.clone().filter(|(it, _)| {
                is_hazard(it.index) && !(own.class == Class::Standing && neighbours.is_rival_of(index, it))
            });
            avoidance.look(own, hazards, vehicles.filter(|vehicle| vehicle.rest().is_none()));
            let (danger, mut wanted) = (avoidance.danger(own.preferred), Vector::default());
            let keeps_right = agent.stream != Stream::None;
            let must_choose = danger > 0.0 || keeps_right || (own.is_backing_off && own.stride.is_none());
            if must_choose || agent.swerve != Vector::default() {
                has_footing = context.ground.survey(&agent.settings.profile, agent.position, &mut agent.footing);
            }
            if has_footing && must_choose {
                wanted =
                    avoidance.choose(own, agent.swerve, danger, keeps_right, &agent.footing.boundaries) - own.preferred;
            }
            agent.swerve = if has_footing { turn_towards(agent.swerve, wanted, own) } else { Vector::default() };
            velocity = velocity + agent.swerve;
            share = allowed_share(own, velocity, others);
        }
        let own = &mut discs[index];
        own.stride = own.stride.filter(|_| agent.swerve == Vector::default()).map(|stride| stride * share.0);
        (own.velocity, own.has_footing) = (velocity * share.0, has_footing);
        own.is_held |= own.is_queue_flowing && share.1 && share.0 < 0.5;
    }
}
