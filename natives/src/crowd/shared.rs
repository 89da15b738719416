//! The crowd on the server's thread: the agents and bodies of all scripts, and the one job at a time that steps them.
//!
//! Changes are flags on agents and bodies, and not a queue, so they take no more memory when the worker falls behind.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::ops::Range;
use std::sync::{Arc, Weak};

use a3dnav::{Body, Crowd, CrowdEvent, Failure, Field, Id, Order, Overlay, Point, Profile};

use super::agent::{Agent, Conduct, Event};
use super::bodies::Bodies;
use super::clock::{Clock, Milliseconds, TICK};
use super::simulation::{Simulation, StepJob, StepOutput};
use super::steering::Move;
use crate::abi::{Cell, ScriptId};
use crate::background::{Fields, Pool, Preparer};
use crate::disposal::Disposal;
use crate::script::{Handles, NativeError};

/// A step is begun this long before its time.
const LEAD: Milliseconds = 100;
/// The most ticks of one job. A crowd that is further behind loses the time.
const MAX_TICKS: u64 = 8;
/// How often the agents' profiles are noted as being in use.
const USE_INTERVAL: Milliseconds = 1000;
/// How long the crowd rests after a step has failed, so that a lasting fault does not flood the log.
const FAULT_REST: Milliseconds = 5000;
/// Bodies and agents have the ids below this, and fields those from it on.
const FIRST_FIELD: u32 = 1 << 31;

/// The crowd's id for a script's field.
pub fn field_id(handle: Cell) -> Id {
    Id(FIRST_FIELD | handle.cast_unsigned())
}

pub fn field_handle(id: Id) -> Cell {
    (id.0 & !FIRST_FIELD).cast_signed()
}

/// The rest of the plugin, as far as a step needs it.
pub struct Surroundings<'a> {
    pub overlay: &'a Overlay,
    pub fields: &'a Fields,
    pub profiles: &'a Handles<Arc<Profile>>,
    pub preparer: &'a mut Preparer,
}

/// How far a script has got in a round of fetching events.
#[derive(Clone, Copy)]
struct Cursor {
    agent: Id,
    is_past_steering: bool,
}

pub struct SharedCrowd {
    handles: Handles<Id>,
    /// By the id of the body that each stands for.
    agents: BTreeMap<Id, Agent>,
    bodies: Bodies,
    /// The fields that the worker's crowd has, each with the update that it was last given.
    sent_fields: BTreeMap<Id, Weak<Field>>,
    /// What the worker's crowd has and must drop.
    removed: Vec<Id>,
    /// By the script, and the first id of the round.
    cursors: BTreeMap<(ScriptId, Id), Cursor>,
    clock: Clock,
    /// The time up to which the agents' trails reach.
    horizon: Milliseconds,
    /// The same for the job that is running, if one is.
    next_horizon: Option<Milliseconds>,
    /// `None` while a job has it, and while there are no agents.
    simulation: Option<Box<Simulation>>,
    pool: Pool<StepJob>,
    disposal: Disposal,
}

impl SharedCrowd {
    pub fn new() -> Self {
        Self {
            handles: Handles::new("walk agents", Crowd::MAX_MEMBERS),
            agents: BTreeMap::new(),
            bodies: Bodies::default(),
            sent_fields: BTreeMap::new(),
            removed: Vec::new(),
            cursors: BTreeMap::new(),
            clock: Clock::new(),
            horizon: 0,
            next_horizon: None,
            simulation: None,
            pool: Pool::new(1),
            disposal: Disposal::default(),
        }
    }

    /// Adds an agent, which takes the place of the body with its id.
    pub fn create(
        &mut self,
        owner: ScriptId,
        id: Id,
        conduct: Conduct,
        place: Point,
        world: i32,
    ) -> Result<Cell, NativeError> {
        if self.agents.contains_key(&id) {
            return Err(NativeError::BodyHasAgent(id.0));
        }
        self.pool.start().map_err(|error| NativeError::NoWorkers(error.to_string()))?;
        let (handle, now) = (self.handles.insert(owner, id)?, self.clock.read());
        if self.is_idle() {
            self.horizon = self.horizon.max(now);
        }
        self.bodies.withdraw(id, &mut self.removed);
        self.agents.insert(id, Agent::new(handle, owner, conduct, place, world, now));
        Ok(handle)
    }

    pub fn exists(&self, handle: Cell) -> bool {
        self.handles.get(handle).is_some()
    }

    pub fn destroy(&mut self, handle: Cell) -> Result<(), NativeError> {
        let id = self.handles.remove(handle).ok_or(NativeError::NoSuchAgent(handle))?;
        self.removed.extend(self.agents.remove(&id).filter(|agent| agent.is_sent).map(|_| id));
        Ok(())
    }

    pub fn remove_script(&mut self, script: ScriptId) {
        let owned: Vec<_> = self.agents.values().filter(|agent| agent.owner == script).map(|it| it.handle).collect();
        owned.into_iter().for_each(|handle| _ = self.destroy(handle));
        self.bodies.remove_script(script, &mut self.removed);
        self.cursors.retain(|&(owner, _), _| owner != script);
        self.clock.remove_script(script);
    }

    /// An agent as it is now, and the time.
    pub fn agent(&mut self, handle: Cell) -> Result<(&mut Agent, Milliseconds), NativeError> {
        let agent = self.handles.get(handle).and_then(|id| self.agents.get_mut(id));
        let (agent, now) = (agent.ok_or(NativeError::NoSuchAgent(handle))?, self.clock.read());
        agent.advance_to(now);
        Ok((agent, now))
    }

    /// The agent that stands for a body as it is now, and the time.
    pub fn agent_of(&mut self, body: Id) -> Option<(&mut Agent, Milliseconds)> {
        self.agent(self.agents.get(&body)?.handle).ok()
    }

    /// The virtual world of an agent or a body.
    pub fn world_of(&self, id: Id) -> Option<i32> {
        self.agents.get(&id).map(Agent::world).or_else(|| self.bodies.world_of(id))
    }

    fn has_body(&self, id: Id) -> bool {
        self.agents.contains_key(&id) || self.bodies.contains(id)
    }

    pub fn give_order(&mut self, handle: Cell, order: Order) -> Result<&Agent, NativeError> {
        order.check()?;
        let own = self.handles.get(handle).copied().ok_or(NativeError::NoSuchAgent(handle))?;
        if let Some(subject) = order.subject().filter(|&subject| subject == own || !self.has_body(subject)) {
            return Err(NativeError::NoSuchBody(subject.0));
        }
        let (agent, _) = self.agent(handle)?;
        agent.give_order(order);
        Ok(agent)
    }

    pub fn steer(&mut self, handle: Cell, seen: Point, world: i32, has_stopped: bool) -> Result<Move, NativeError> {
        let horizon = self.horizon;
        let (agent, now) = self.agent(handle)?;
        Ok(agent.steer(seen, world, has_stopped, now, horizon <= now))
    }

    pub fn set_body(&mut self, script: ScriptId, id: Id, body: Body) -> Result<(), NativeError> {
        self.bodies.set(script, id, body, self.clock.read())
    }

    pub fn remove_body(&mut self, script: ScriptId, id: Id) -> bool {
        self.bodies.remove(script, id, &mut self.removed)
    }

    pub fn set_clock(&mut self, script: ScriptId, reading: Cell) {
        self.clock.set(script, reading);
    }

    /// Takes the next event of a script's agents among some ids, with the agent's handle and id. Each round visits the
    /// agents once, and ends with `None`.
    pub fn next_event(&mut self, script: ScriptId, ids: Range<Id>) -> Option<(Cell, Id, Event)> {
        let round = (script, ids.start);
        let cursor = self.cursors.remove(&round).unwrap_or(Cursor { agent: ids.start, is_past_steering: false });
        let now = self.clock.read();
        for (&id, agent) in self.agents.range_mut(cursor.agent..ids.end).filter(|(_, agent)| agent.owner == script) {
            agent.advance_to(now);
            if agent.is_finishing(now) {
                continue;
            }
            agent.check_patience(now);
            let is_steered = cursor.is_past_steering && cursor.agent == id;
            let is_stale = !is_steered && agent.is_stale(now, self.horizon <= now);
            if let Some(event) = if is_stale { Some(Event::Stale) } else { agent.take_event() } {
                self.cursors.insert(round, Cursor { agent: id, is_past_steering: true });
                return Some((agent.handle, id, event));
            }
        }
        None
    }

    /// Whether there is nothing to step, and nothing left of earlier steps.
    pub fn is_idle(&self) -> bool {
        self.agents.is_empty() && self.simulation.is_none() && !self.is_stepping()
    }

    pub fn is_stepping(&self) -> bool {
        self.next_horizon.is_some()
    }

    /// Takes in a finished step, and starts the next if one is due. Never waits.
    pub fn tick(&mut self, surroundings: Surroundings) {
        let now = self.clock.read();
        if let Some(horizon) = self.next_horizon {
            let Some((_, output)) = self.pool.take_finished() else { return };
            (self.horizon, self.next_horizon) = (horizon, None);
            match output {
                Some(output) => self.receive(output),
                None => self.recover(now),
            }
        }
        if self.agents.is_empty() {
            self.forget_crowd();
        } else if self.horizon < now + LEAD {
            self.start_step(now, surroundings);
        }
    }

    fn receive(&mut self, StepOutput { simulation, samples, events, waypoints }: StepOutput) {
        self.simulation = Some(simulation);
        for (id, sample) in samples {
            self.agents.get_mut(&id).into_iter().for_each(|agent| agent.receive_sample(sample));
        }
        for (id, waypoints) in waypoints {
            self.agents.entry(id).and_modify(|agent| agent.waypoints = waypoints);
        }
        for (id, time, event) in events {
            let has_subject = self.agents.get(&id).and_then(Agent::subject).is_some_and(|it| self.has_body(it));
            let Some(agent) = self.agents.get_mut(&id).filter(|agent| agent.awaits_events()) else { continue };
            // A body that has become an agent, or the reverse, is still the same target.
            if event == CrowdEvent::Failed(Failure::TargetGone) && has_subject {
                agent.restart();
            } else {
                agent.receive_event(time, event);
            }
        }
    }

    /// Goes on after a step has panicked, which has been logged. Every order fails, since any may be the cause.
    fn recover(&mut self, now: Milliseconds) {
        self.forget_crowd();
        for agent in self.agents.values_mut() {
            agent.advance_to(now);
            agent.survive_crowd(now);
        }
        self.horizon = now + FAULT_REST;
    }

    fn forget_crowd(&mut self) {
        self.simulation.take().into_iter().for_each(|simulation| self.disposal.discard(simulation));
        self.bodies.forget_crowd();
        (self.sent_fields, self.removed) = Default::default();
    }

    fn start_step(&mut self, now: Milliseconds, mut surroundings: Surroundings) {
        let start = self.horizon.max((now + LEAD).saturating_sub(MAX_TICKS * TICK));
        let ticks = (now + LEAD - start).div_ceil(TICK);
        let end = start + ticks * TICK;
        let notes_use = self.horizon / USE_INTERVAL != end / USE_INTERVAL;
        let (mut used_fields, mut agents) = (BTreeSet::new(), Vec::new());
        for (&id, agent) in &mut self.agents {
            agent.advance_to(now);
            follow_handles(agent, now, notes_use, &mut surroundings);
            if let Some(&Order::ChaseByField { field, .. }) = agent.order() {
                used_fields.insert(field);
            }
            agents.extend(agent.take_update(id));
        }
        let job = StepJob {
            fields: self.take_field_updates(&used_fields, surroundings.fields),
            simulation: self.simulation.take(),
            overlay: surroundings.overlay.clone(),
            removed: mem::take(&mut self.removed),
            bodies: self.bodies.take_changed(now, start, |id| self.agents.contains_key(&id)),
            agents,
            start,
            ticks,
        };
        self.pool.submit(0, job).expect("the thread was started with the first agent");
        self.next_horizon = Some(end);
    }

    /// A field is passed on only once it has been updated. Until then it has no targets, and would block its chasers.
    fn take_field_updates(&mut self, used: &BTreeSet<Id>, fields: &Fields) -> Vec<(Id, Arc<Field>, Vec<Id>)> {
        self.removed.extend(self.sent_fields.extract_if(.., |id, _| !used.contains(id)).map(|(id, _)| id));
        let update = |&id: &Id| {
            let (field, targets) = fields.last_update(field_handle(id))?;
            let sent = self.sent_fields.insert(id, Arc::downgrade(field));
            let targets = targets.iter().map(|target| Id(target.cast_unsigned()));
            sent.is_none_or(|sent| sent.as_ptr() != Arc::as_ptr(field))
                .then(|| (id, Arc::clone(field), targets.collect()))
        };
        used.iter().filter_map(update).collect()
    }
}

/// Passes on a change to an agent's profile, and fails an order whose profile or field has been destroyed.
fn follow_handles(agent: &mut Agent, now: Milliseconds, notes_use: bool, surroundings: &mut Surroundings) {
    let Some(order) = agent.order() else { return };
    if matches!(order, Order::ChaseByField { field, .. } if !surroundings.fields.exists(field_handle(*field))) {
        return agent.fail(Failure::TargetGone, now);
    }
    let conduct = agent.conduct();
    if let Some(handle) = conduct.profile_handle {
        match surroundings.profiles.get(handle) {
            None => return agent.fail(Failure::Profile, now),
            Some(profile) if Arc::ptr_eq(profile, &conduct.profile) => {}
            Some(profile) => agent.configure(Conduct { profile: Arc::clone(profile), ..conduct.clone() }),
        }
    }
    if notes_use {
        surroundings.preparer.record_use(&agent.conduct().profile, agent.world());
    }
}

#[cfg(test)]
mod tests {
    use a3dnav::{Area, Baker, Model, World};

    use super::*;
    use crate::background::WorkerConfig;
    use crate::memory::MemoryBudget;

    #[test]
    fn a_step_that_panics_fails_the_orders_and_the_next_order_is_walked() {
        let (mut floor, mut world) = (Model::new(), World::new());
        floor.add_box([0.0; 3].into(), [9.0, 9.0, 1.0].into(), Area::DEFAULT);
        world.add(floor).unwrap();
        let overlay = &Overlay::new(Baker::new(&world, &Default::default()).threads(1).run().unwrap());
        let (fields, profiles) = (&Fields::new(WorkerConfig { threads: 1, queue_size: 1 }), &Handles::new("", 1));
        let (script, profile, mut crowd) = (ScriptId(1), Arc::default(), SharedCrowd::new());
        let mut preparer = Preparer::new(&profile, MemoryBudget::new(512));
        crowd.set_clock(script, 0);
        let handle = crowd.create(script, Id(0), Conduct::new(profile), [1.0; 3].into(), 0).unwrap();
        let (goal, mut clock) = (Order::Go([8.0, 8.0, 1.0].into()), 0);
        let mut run = |crowd: &mut SharedCrowd, ticks| {
            for _ in 0..ticks {
                clock += TICK as Cell;
                crowd.set_clock(script, clock);
                while {
                    crowd.tick(Surroundings { overlay, fields, profiles, preparer: &mut preparer });
                    crowd.is_stepping()
                } {
                    std::thread::yield_now();
                }
            }
            crowd.next_event(script, Id(0)..Id(1)).map(|(.., event)| event)
        };
        crowd.give_order(handle, goal.clone()).unwrap();
        assert!(run(&mut crowd, 20).is_none());
        // A job that panics takes the simulation with it, and has no output.
        crowd.simulation = None;
        let now = crowd.clock.read();
        crowd.recover(now);
        assert!(matches!(run(&mut crowd, 1), Some(Event::Crowd(CrowdEvent::Failed(_)))));
        assert!(run(&mut crowd, 1).is_none());
        crowd.give_order(handle, goal).unwrap();
        assert!(matches!(run(&mut crowd, 240), Some(Event::Crowd(CrowdEvent::Arrived))));

        crowd.destroy(handle).unwrap();
        run(&mut crowd, 1);
        assert!(crowd.is_idle());
    }
}
