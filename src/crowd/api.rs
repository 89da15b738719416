//! The public [`Crowd`].

use std::collections::BTreeMap;
use std::sync::Arc;

use super::agent::{Agent, Transit};
use super::body::{Body, MovingBody};
use super::clock::{TICK, TICK_MICROSECONDS};
use super::context::{Context, SharedField};
use super::error::{CrowdError, check_place, check_value};
use super::ground::Ground;
use super::order::Order;
use super::parking::Parking;
use super::report::{AgentReport, AgentState, CrowdEvent, Failure};
use super::route::Ending;
use super::routes::notice_changes;
use super::settings::AgentSettings;
use super::task::Task;
use super::tick::Stages;
use crate::geometry::Point;
use crate::member::Id;
use crate::overlay::Overlay;
use crate::query::{Crossing, Field, Scratch};

/// Agents that walk on an overlay, and the bodies that they avoid. Orders and observations go in, and positions and
/// events come out. The same calls give the same walks on every machine.
///
/// Agents avoid each other and bodies on their own floor and in their own world, keep their radius from walls, and take
/// turns where two cannot pass. The caller chooses the ids, and agents, bodies and fields share one series.
///
/// ```
/// use a3dnav::{AgentSettings, Area, Baker, Crowd, CrowdEvent, Id, Model, Order, Overlay, Point, Settings, World};
///
/// let mut lane = Model::new();
/// lane.add_box(Point::new(0.0, -2.0, -1.0), Point::new(20.0, 2.0, 0.0), Area::ROAD);
/// let mut world = World::new();
/// world.add(lane)?;
/// let mut crowd = Crowd::new(&Overlay::new(Baker::new(&world, &Settings::default()).run()?));
///
/// let (west, east) = (Point::new(1.0, 0.0, 0.0), Point::new(19.0, 0.0, 0.0));
/// for (id, from, to) in [(Id(1), west, east), (Id(2), east, west)] {
///     crowd.add_agent(id, from, &AgentSettings::default())?;
///     crowd.give_order(id, Order::Go(to))?;
/// }
/// let events = crowd.step(15.0)?;
/// assert!(events.contains(&(Id(1), CrowdEvent::Arrived)) && events.contains(&(Id(2), CrowdEvent::Arrived)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "dtCrowd")]
#[derive(Debug)]
pub struct Crowd {
    /// Sorted by id.
    agents: Vec<Agent>,
    /// The caller's overlay, without the parked vehicles.
    overlay: Overlay,
    context: Context,
    stages: Stages,
    /// The time that steps have asked for, and that is less than a tick.
    spare_microseconds: u64,
    most_searches: usize,
    searches: u64,
    /// The events of the last step.
    events: Vec<(Id, CrowdEvent)>,
}

impl Crowd {
    /// The seconds by which a crowd advances at a time.
    pub const TICK: f32 = TICK as f32;
    /// The most seconds of one step.
    pub const MAX_STEP: f32 = 600.0;
    /// The most agents, the most bodies, and the most fields.
    pub const MAX_MEMBERS: usize = 10_000;

    /// An empty crowd on a snapshot of an overlay.
    pub fn new(overlay: &Overlay) -> Self {
        let context = Context {
            now: 0,
            ground: Ground { overlay: overlay.clone(), scratch: Scratch::new() },
            parking: Parking::default(),
            bodies: BTreeMap::new(),
            fields: BTreeMap::new(),
            events: Vec::new(),
        };
        Self {
            agents: Vec::new(),
            overlay: overlay.clone(),
            context,
            stages: Stages::default(),
            spare_microseconds: 0,
            most_searches: usize::MAX,
            searches: 0,
            events: Vec::new(),
        }
    }

    /// Takes a new snapshot of the overlay. Only the agents that the edits since the last one concern search again, and
    /// with no edits the call costs nothing.
    pub fn set_overlay(&mut self, overlay: &Overlay) {
        if overlay.is_same_as(&self.overlay) {
            return;
        }
        let (changes, context) = (overlay.changes_since(&self.overlay), &mut self.context);
        (self.overlay, context.ground.overlay) = (overlay.clone(), context.parking.lay_over(overlay));
        for agent in &mut self.agents {
            if agent.task.is_some() && agent.settings.profile.check(overlay.mesh().settings()).is_err() {
                agent.fail(Failure::Profile, &mut context.events);
            }
            notice_changes(agent, &changes, context);
        }
    }

    /// Limits the searches for whole routes in one tick, so that a burst of orders is spread over several ticks. There is
    /// no limit at first. An agent that waits for a search keeps to its old route.
    pub fn limit_searches(&mut self, in_a_tick: usize) {
        self.most_searches = in_a_tick.max(1);
    }

    /// How many searches for whole routes the agents have run.
    pub fn search_count(&self) -> u64 {
        self.searches
    }

    /// Adds an idle agent, on the ground that `position` snaps to. An agent with no ground in reach stays where it is
    /// put, and its orders fail.
    ///
    /// # Errors
    /// The id is in use, the position or a setting is out of range, or the crowd is full.
    pub fn add_agent(&mut self, id: Id, position: Point, settings: &AgentSettings) -> Result<(), CrowdError> {
        check_place(position)?;
        let settings = settings.checked(self.overlay.mesh().settings())?;
        self.check_vacancy(id, self.agents.len(), "agents")?;
        let agent = Agent::new(id, self.context.ground.stand(&settings.profile, position), settings);
        self.agents.insert(self.agents.partition_point(|other| other.id < id), agent);
        Ok(())
    }

    /// Changes an agent's settings. It keeps its order, and searches again if its profile has changed. A door may have
    /// changed its world, which its [report](AgentReport::world) tells.
    ///
    /// # Errors
    /// There is no such agent, or a setting is out of range.
    pub fn configure_agent(&mut self, id: Id, settings: &AgentSettings) -> Result<(), CrowdError> {
        let (settings, index) = (settings.checked(self.overlay.mesh().settings())?, self.index_of(id)?);
        let agent = &mut self.agents[index];
        let old = std::mem::replace(&mut agent.settings, settings);
        if (&old.profile, old.avoids) != (&agent.settings.profile, agent.settings.avoids) {
            agent.restart(self.context.now);
            agent.jump_to(self.context.ground.stand(&agent.settings.profile, agent.position.point()));
        }
        Ok(())
    }

    /// Puts an agent on the ground that `position` snaps to. It keeps its order, and finds a new route from there.
    ///
    /// # Errors
    /// There is no such agent, or the position is out of range.
    pub fn place_agent(&mut self, id: Id, position: Point) -> Result<(), CrowdError> {
        check_place(position)?;
        let index = self.index_of(id)?;
        let agent = &mut self.agents[index];
        agent.restart(self.context.now);
        agent.jump_to(self.context.ground.stand(&agent.settings.profile, position));
        (agent.velocity, agent.station, agent.interior) = Default::default();
        Ok(())
    }

    /// Replaces an agent's order, and ends a pause. An agent that is crossing a link first finishes that, unless it is
    /// stopped, which puts it at the far end.
    ///
    /// # Errors
    /// There is no such agent or target, or the order is out of range.
    pub fn give_order(&mut self, id: Id, order: Order) -> Result<(), CrowdError> {
        order.check()?;
        let index = self.index_of(id)?;
        let exists = |other| other != id && (self.index_of(other).is_ok() || self.context.bodies.contains_key(&other));
        if let Some(subject) = order.subject().filter(|&subject| !exists(subject)) {
            return Err(CrowdError::NoTarget(subject));
        }
        let agent = &mut self.agents[index];
        if order == Order::Stop
            || matches!(agent.transit, Some(Transit::Announced | Transit::Cleared | Transit::Waiting))
        {
            agent.drop_route();
        }
        agent.state = if order == Order::Stop { AgentState::Idle } else { AgentState::Walking };
        agent.task = (order != Order::Stop).then(|| Task::new(order, self.context.now));
        (agent.route.ending, agent.station, agent.standoff, agent.is_paused) = (Ending::Stage, None, None, false);
        Ok(())
    }

    /// Makes an agent stand and keep its order, or go on from wherever it then is. A paused agent gives way to nobody.
    /// One that is crossing a link is put at the far end.
    ///
    /// # Errors
    /// There is no such agent.
    pub fn pause_agent(&mut self, id: Id, is_paused: bool) -> Result<(), CrowdError> {
        let index = self.index_of(id)?;
        let agent = &mut self.agents[index];
        if std::mem::replace(&mut agent.is_paused, is_paused) != is_paused && agent.task.is_some() {
            agent.restart(self.context.now);
            agent.state = AgentState::Walking;
        }
        Ok(())
    }

    /// Lets an agent that [waits at a link](AgentSettings::waits_at_links) take it. Otherwise the call does nothing.
    ///
    /// # Errors
    /// There is no such agent.
    pub fn take_link(&mut self, id: Id) -> Result<(), CrowdError> {
        let index = self.index_of(id)?;
        if let Some(transit @ Transit::Announced) = &mut self.agents[index].transit {
            *transit = Transit::Cleared;
        }
        Ok(())
    }

    /// Adds a body, or tells where one is now. A box or a large disc that stands still is planned round.
    ///
    /// # Errors
    /// The id is that of an agent or a field, the body is out of range, or the crowd is full.
    pub fn set_body(&mut self, id: Id, body: Body) -> Result<(), CrowdError> {
        body.check()?;
        if !self.context.bodies.contains_key(&id) {
            self.check_vacancy(id, self.context.bodies.len(), "bodies")?;
        }
        let moving = MovingBody::new(body, self.context.bodies.get(&id), self.context.now);
        self.context.bodies.insert(id, moving);
        Ok(())
    }

    /// Adds a field for [`Order::ChaseByField`], or replaces one by its update. `target_ids` name the field's targets in
    /// their order, and tell which is which from one update to the next.
    ///
    /// # Errors
    /// The id is that of an agent or a body, the names are not one for each target, or the crowd is full.
    pub fn set_field(&mut self, id: Id, field: Arc<Field>, target_ids: &[Id]) -> Result<(), CrowdError> {
        let count = field.targets().len() as f32;
        check_value("the number of the targets' ids", target_ids.len() as f32, count..=count)?;
        let (old, now) = (self.context.fields.get(&id), self.context.now);
        if old.is_none() {
            self.check_vacancy(id, self.context.fields.len(), "fields")?;
        }
        let has_moved =
            old.is_none_or(|old| old.field.targets() != field.targets() || old.set_at == now && old.has_moved);
        self.context.fields.insert(id, SharedField { field, target_ids: target_ids.into(), set_at: now, has_moved });
        Ok(())
    }

    /// Removes an agent, a body or a field. The orders that are about it fail.
    ///
    /// # Errors
    /// The id names none of those.
    pub fn remove(&mut self, id: Id) -> Result<(), CrowdError> {
        if let Ok(index) = self.index_of(id) {
            self.agents.remove(index);
        } else if self.context.bodies.remove(&id).is_none() && self.context.fields.remove(&id).is_none() {
            return Err(CrowdError::Unknown(id));
        }
        let is_about = |task: &Task| task.order.subject().or(task.quarry().map(|quarry| quarry.0)) == Some(id);
        for agent in self.agents.iter_mut().filter(|agent| agent.task.as_ref().is_some_and(is_about)) {
            agent.fail(Failure::TargetGone, &mut self.context.events);
        }
        Ok(())
    }

    /// Advances the clock, by whole [ticks](Crowd::TICK); the rest is kept for the next step. Returns what has happened
    /// since the last step, in order.
    ///
    /// # Errors
    /// The seconds are not from 0 to [`Crowd::MAX_STEP`].
    pub fn step(&mut self, seconds: f32) -> Result<&[(Id, CrowdEvent)], CrowdError> {
        check_value("the seconds of a step", seconds, 0.0..=Self::MAX_STEP)?;
        // Rounded to a tenth of a millisecond, which is coarser than an `f32` at the longest step.
        self.spare_microseconds += 100 * (f64::from(seconds) * 1e4).round() as u64;
        while let Some(rest) = self.spare_microseconds.checked_sub(TICK_MICROSECONDS) {
            self.spare_microseconds = rest;
            self.searches += self.stages.tick(&mut self.agents, self.most_searches, &mut self.context) as u64;
        }
        self.events.clear();
        self.events.append(&mut self.context.events);
        Ok(&self.events)
    }

    /// The agent with an id.
    pub fn agent(&self, id: Id) -> Option<AgentReport> {
        self.index_of(id).ok().map(|index| self.agents[index].report())
    }

    /// Every agent, in the order of their ids.
    pub fn agents(&self) -> impl ExactSizeIterator<Item = AgentReport> {
        self.agents.iter().map(Agent::report)
    }

    /// The waypoints that an agent has yet to reach, each with the link that starts there. Not a stable interface.
    #[doc(hidden)]
    pub fn waypoints(&self, id: Id) -> impl ExactSizeIterator<Item = (Point, Option<Crossing>)> {
        let ahead = self.index_of(id).map_or(&[][..], |index| self.agents[index].route.ahead());
        ahead.iter().map(|waypoint| (waypoint.position.point(), waypoint.link))
    }

    /// The body with an id, where it is now.
    pub fn body(&self, id: Id) -> Option<Body> {
        self.context.bodies.get(&id).map(MovingBody::body)
    }

    fn index_of(&self, id: Id) -> Result<usize, CrowdError> {
        self.agents.binary_search_by_key(&id, |agent| agent.id).map_err(|_| CrowdError::NoAgent(id))
    }

    fn check_vacancy(&self, id: Id, count: usize, things: &'static str) -> Result<(), CrowdError> {
        if self.index_of(id).is_ok() || self.context.bodies.contains_key(&id) || self.context.fields.contains_key(&id) {
            Err(CrowdError::Taken(id))
        } else if count >= Self::MAX_MEMBERS {
            Err(CrowdError::TooMany { things, limit: Self::MAX_MEMBERS })
        } else {
            Ok(())
        }
    }
}
