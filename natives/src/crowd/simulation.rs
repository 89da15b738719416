//! The worker's side: applies scripts' changes to the library's crowd, steps it, and samples its agents.

use std::collections::BTreeMap;
use std::sync::Arc;

use a3dnav::{
    AgentReport, AgentSettings, AgentState, Body, Crowd, CrowdError, CrowdEvent, Failure, Field, Id, LinkKind, Order,
    Overlay, Point, Profile, Ray, Scratch,
};

use super::clock::{Milliseconds, TICK};
use super::trail::{Progress, Room, Sample, between};
use super::waypoints::Waypoints;
use crate::background::Job;
use crate::cancellation::Cancellation;

const SEARCHES_IN_A_TICK: usize = 100;
/// For how many ticks the velocity of a hindered agent is carried on, to find a point ahead of it.
const TICKS_AHEAD: f32 = 20.0;
/// A slower agent keeps its heading, and has no point ahead but the end of its leg.
const LEAST_SPEED: f32 = 0.3;
/// An agent that moves this many metres more in a tick than its speed allows has been teleported.
const JUMP: f32 = 0.6;

/// What has changed for one agent since the last job. A new agent has settings and a place.
pub struct AgentUpdate {
    pub id: Id,
    pub settings: Option<AgentSettings>,
    pub place: Option<Point>,
    pub order: Option<Order>,
    pub is_paused: bool,
    pub takes_link: bool,
}

/// What sampling keeps for an agent.
struct Walker {
    /// Half as wide as the agent. At the full radius, a ray along a wall would graze that wall.
    probe: Profile,
    speed: f32,
    position: Point,
    heading: f32,
    /// Where the last door has led.
    room: Option<Room>,
    /// As they were last passed on.
    waypoints: Waypoints,
}

/// It travels to the worker with each job, and back with the job's output.
pub struct Simulation {
    crowd: Crowd,
    walkers: BTreeMap<Id, Walker>,
    scratch: Scratch,
}

pub struct StepJob {
    /// `None` starts an empty crowd.
    pub simulation: Option<Box<Simulation>>,
    pub overlay: Overlay,
    pub removed: Vec<Id>,
    pub bodies: Vec<(Id, Body)>,
    /// Each with the ids of its targets.
    pub fields: Vec<(Id, Arc<Field>, Vec<Id>)>,
    /// Sorted by id.
    pub agents: Vec<AgentUpdate>,
    /// The time at which the first tick begins.
    pub start: Milliseconds,
    pub ticks: u64,
}

pub struct StepOutput {
    pub simulation: Box<Simulation>,
    pub samples: Vec<(Id, Sample)>,
    pub events: Vec<(Id, Milliseconds, CrowdEvent)>,
    /// Those that have changed, as they are after the last tick.
    pub waypoints: Vec<(Id, Waypoints)>,
}

impl Job for StepJob {
    type State = ();
    type Output = StepOutput;

    fn run(mut self, (): &mut (), cancellation: &Cancellation) -> StepOutput {
        let simulation = self.simulation.take().unwrap_or_else(|| {
            let mut crowd = Crowd::new(&self.overlay);
            crowd.limit_searches(SEARCHES_IN_A_TICK);
            Box::new(Simulation { crowd, walkers: BTreeMap::new(), scratch: Scratch::new() })
        });
        let mut output = StepOutput { simulation, samples: Vec::new(), events: Vec::new(), waypoints: Vec::new() };
        self.apply_surroundings(&mut output);
        self.apply_agents(&mut output);
        for tick in (1..=self.ticks).take_while(|_| !cancellation.is_cancelled()) {
            let (time, Simulation { crowd, walkers, scratch }) = (self.start + tick * TICK, &mut *output.simulation);
            let events = crowd.step(Crowd::TICK).unwrap_or_default();
            output.events.extend(events.iter().map(|&(id, event)| (id, time, event)));
            let sample = |(report, walker): (AgentReport, &mut Walker)| {
                (report.id, walker.sample(report, time, &self.overlay, scratch))
            };
            output.samples.extend(crowd.agents().zip(walkers.values_mut()).map(sample));
        }
        let Simulation { crowd, walkers, .. } = &mut *output.simulation;
        for (&id, Walker { waypoints, .. }) in walkers {
            output.waypoints.extend(waypoints.update(|| crowd.waypoints(id)).then(|| (id, waypoints.clone())));
        }
        output
    }
}

impl StepJob {
    /// The server's thread has checked the numbers, the ids and the limits, so none of these calls is refused.
    fn apply_surroundings(&mut self, output: &mut StepOutput) {
        let Simulation { crowd, walkers, .. } = &mut *output.simulation;
        crowd.set_overlay(&self.overlay);
        for id in &self.removed {
            _ = (crowd.remove(*id), walkers.remove(id));
        }
        self.bodies.iter().for_each(|&(id, body)| _ = crowd.set_body(id, body));
        self.fields.drain(..).for_each(|(id, field, targets)| _ = crowd.set_field(id, field, &targets));
        // These changes may have ended orders that are about to be replaced.
        let keeps_order = |id: Id| {
            let index = self.agents.binary_search_by_key(&id, |update| update.id);
            !index.is_ok_and(|index| self.agents[index].order.is_some())
        };
        let events = crowd.step(0.0).unwrap_or_default().iter().filter(|(id, _)| keeps_order(*id));
        output.events.extend(events.map(|&(id, event)| (id, self.start, event)));
    }

    fn apply_agents(&mut self, StepOutput { simulation, samples, events, .. }: &mut StepOutput) {
        let mut fail = |id, failure| events.push((id, self.start, CrowdEvent::Failed(failure)));
        for update in &mut self.agents {
            // A mesh that was loaded after the settings were checked may not serve the agent's radius or moves.
            if simulation.configure(update).is_err() {
                for Profile { radius, moves, .. } in update.settings.iter_mut().map(|settings| &mut settings.profile) {
                    (*radius, *moves) = Default::default();
                }
                (_, update.order) = (simulation.configure(update), Some(Order::Stop));
                fail(update.id, Failure::Profile);
            }
            samples.extend(
                update.place.and_then(|place| Some((update.id, simulation.place(update.id, place, self.start)?))),
            );
        }
        // An order may be about an agent that has only just been added.
        let crowd = &mut simulation.crowd;
        for AgentUpdate { id, order, is_paused, takes_link, .. } in self.agents.drain(..) {
            if order.is_some_and(|order| crowd.give_order(id, order).is_err()) {
                _ = crowd.give_order(id, Order::Stop);
                fail(id, Failure::TargetGone);
            }
            _ = crowd.pause_agent(id, is_paused);
            if takes_link {
                _ = crowd.take_link(id);
            }
        }
    }
}

impl Simulation {
    /// Applies an update's settings, and adds its agent if that is new.
    fn configure(&mut self, update: &AgentUpdate) -> Result<(), CrowdError> {
        let Some(settings) = &update.settings else { return Ok(()) };
        let (position, heading) = match self.walkers.get(&update.id) {
            Some(walker) => self.crowd.configure_agent(update.id, settings).map(|()| (walker.position, walker.heading)),
            None => {
                let place = update.place.ok_or(CrowdError::NoAgent(update.id))?;
                self.crowd.add_agent(update.id, place, settings).map(|()| (place, 0.0))
            }
        }?;
        let mut probe = settings.profile.clone();
        probe.radius /= 2.0;
        let room = self.crowd.agent(update.id).as_ref().and_then(room_of);
        let waypoints = self.walkers.remove(&update.id).map(|old| old.waypoints).unwrap_or_default();
        self.walkers.insert(update.id, Walker { probe, speed: settings.speed, position, heading, room, waypoints });
        Ok(())
    }

    fn place(&mut self, id: Id, place: Point, time: Milliseconds) -> Option<Sample> {
        self.crowd.place_agent(id, place).ok()?;
        let walker = self.walkers.get_mut(&id)?;
        (walker.position, walker.room) = (self.crowd.agent(id)?.position, None);
        Some(Sample::placed(time, walker.position, walker.heading))
    }
}

fn room_of(report: &AgentReport) -> Option<Room> {
    Some(Room { world: report.world, interior: report.interior? })
}

impl Walker {
    fn sample(&mut self, report: AgentReport, time: Milliseconds, overlay: &Overlay, scratch: &mut Scratch) -> Sample {
        let AgentReport { position, velocity: [east, north], state, target, blocker, stop, goal, leg_end, .. } = report;
        let before = std::mem::replace(&mut self.position, position);
        let entered = room_of(&report).filter(|&room| self.room.replace(room) != Some(room));
        self.probe.world = report.world;
        let is_flying = report.crossing.is_some_and(LinkKind::is_move);
        let is_jump = entered.is_some() || (!is_flying && before.distance(position) > self.speed * Crowd::TICK + JUMP);
        let is_brisk = !is_jump && east * east + north * north >= LEAST_SPEED * LEAST_SPEED;
        if is_brisk {
            self.heading = libm::atan2f(-east, north).to_degrees().rem_euclid(360.0);
        }
        let ahead = leg_end.or_else(|| {
            let far = is_brisk.then(|| between(before, position, 1.0 + TICKS_AHEAD))?;
            let ray = overlay.query(&self.probe, scratch).ok()?.ray(position, far).ok()?;
            Some(if let Ray::Blocked(wall) = ray { wall } else { far })
        });
        // A flight is no straight line to its landing.
        let ahead = ahead.filter(|_| !is_flying);
        let landing = leg_end.filter(|_| state == AgentState::Link);
        let progress = Progress { state, target, blocker, stop, goal };
        Sample { time, position, heading: self.heading, is_jump, ahead, landing, entered, progress }
    }
}
