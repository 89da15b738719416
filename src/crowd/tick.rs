//! One tick of a crowd.

use super::agent::Agent;
use super::body::MovingBody;
use super::context::Context;
use super::motion::Motion;
use super::orders::{Sighting, assign_slots, plan, watch};
use super::passages::{Turn, grant_rights, survey_if_due, take_turns};
use super::routes::{notice_changes, repair_if_due};

/// The stages' memory.
#[derive(Debug, Default)]
pub(super) struct Stages {
    turns: Vec<Turn>,
    motion: Motion,
}

fn subject_of(index: usize, agents: &[Agent], context: &Context) -> Option<Sighting> {
    Sighting::of(agents[index].task.as_ref()?.order.subject()?, agents, context)
}

impl Stages {
    /// Returns how many searches it ran, which is at most `most_searches`. Those that have waited longest go first.
    pub fn tick(&mut self, agents: &mut [Agent], most_searches: usize, context: &mut Context) -> usize {
        let mut due = Vec::new();
        for index in 0..agents.len() {
            let subject = subject_of(index, agents, context);
            let agent = &mut agents[index];
            if agent.task.is_some() {
                watch(agent, subject, context);
                repair_if_due(agent, context);
            }
            let time = agent.task.as_ref().and_then(|task| task.search_at).filter(|&time| time <= context.now);
            due.extend(time.filter(|_| !agent.is_occupied()).map(|time| (time, index)));
        }
        due.sort_unstable();
        due.truncate(most_searches);
        for &(_, index) in &due {
            let subject = subject_of(index, agents, context);
            plan(&mut agents[index], subject, context);
        }
        assign_slots(agents, context);
        agents.iter_mut().for_each(|agent| survey_if_due(agent, context));
        grant_rights(agents, context.now);
        take_turns(agents, &mut self.turns);
        self.motion.run(agents, &self.turns, context);
        self.park(agents, context);
        context.bodies.values_mut().for_each(MovingBody::advance);
        context.now += 1;
        due.len()
    }

    /// Makes obstacles of the parked vehicles that agents have met, and removes those of vehicles that have left.
    fn park(&self, agents: &mut [Agent], context: &mut Context) {
        let Context { now, ground, parking, bodies, .. } = context;
        // No agent is told of a vehicle that is only forgotten, or one on a long way round would turn back to it.
        let has_forgotten = parking.forget(*now, &mut ground.overlay);
        let before = ground.overlay.history().clone();
        parking.release(bodies, &mut ground.overlay);
        for (_, id) in self.motion.vehicles_met().iter().filter(|(agent, _)| agents[*agent].task.is_some()) {
            parking.meet(*id, &bodies[id], *now, &mut ground.overlay);
        }
        let changes = ground.overlay.history().since(&before);
        if has_forgotten || !changes.is_empty() {
            agents.iter_mut().for_each(|agent| notice_changes(agent, &changes, context));
        }
    }
}
