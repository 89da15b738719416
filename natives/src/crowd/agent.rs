//! An agent as scripts see it: its order, its state and events as of the present, and what the worker has yet to learn.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use a3dnav::{AgentSettings, AgentState, Blocker, CrowdEvent, Failure, Id, Order, Point, Profile};

use super::clock::Milliseconds;
use super::simulation::AgentUpdate;
use super::steering::{Course, Move, Steering};
use super::trail::{HAIR, Progress, Room, Sample, Trail};
use super::waypoints::Waypoints;
use crate::abi::{Cell, ScriptId};
use crate::navigation::{ProfileSnapshot, Route};

/// An agent keeps only its latest events for a script that does not fetch them.
const MAX_EVENTS: usize = 16;

/// How a script wants an agent to walk.
#[derive(Clone, PartialEq)]
pub struct Conduct {
    /// The handle whose profile the agent follows as it changes. `None` for the default profile, which never does.
    pub profile_handle: Option<Cell>,
    pub profile: Arc<Profile>,
    pub speed: f32,
    pub patience: Option<Milliseconds>,
    pub priority: i32,
    pub avoids: bool,
    pub holds_ground: bool,
}

impl Conduct {
    /// The library's defaults, with the default profile.
    pub fn new(profile: Arc<Profile>) -> Self {
        let AgentSettings { speed, priority, avoids, holds_ground, .. } = AgentSettings::default();
        Self { profile_handle: None, profile, speed, patience: None, priority, avoids, holds_ground }
    }
}

/// What a script learns of an agent.
#[derive(Clone, Copy)]
pub enum Event {
    /// Its NPC needs steering.
    Stale,
    /// It has come through a door, into the virtual world and the interior that it now reports.
    Entered,
    Crowd(CrowdEvent),
}

pub struct Status {
    pub state: AgentState,
    /// The body or the field's target that the order is about, or the index of a patrol's stop.
    pub target: Option<Cell>,
    pub blocker: Option<Blocker>,
}

/// What the next job is to pass on. The output of a running job is outdated in the same respects.
#[derive(Default, PartialEq)]
struct Changes {
    settings: bool,
    place: bool,
    order: bool,
    takes_link: bool,
}

pub struct Agent {
    pub handle: Cell,
    pub owner: ScriptId,
    conduct: Conduct,
    /// The virtual world that the script knows of.
    world: i32,
    /// The interior of the last door that the script knows of.
    interior: Option<i32>,
    /// Where a door leads the agent and when, until the script has learnt of that.
    entering: Option<(Milliseconds, Room)>,
    /// It lasts until the script has fetched the event that ends it. A paused agent keeps it here, and not in the crowd.
    order: Option<Order>,
    /// The order that has failed, until the next is given.
    last_failure: Option<Box<(Order, Failure)>>,
    /// The place that the agent last searched for a way to, for its present or its failed order.
    last_goal: Option<Point>,
    /// Those beyond the end of the trail.
    pub waypoints: Waypoints,
    /// The stop at which the crowd's copy of a patrol begins.
    first_stop: usize,
    is_paused: bool,
    blocked_since: Option<Milliseconds>,
    trail: Trail,
    events: VecDeque<(Milliseconds, CrowdEvent)>,
    /// `None` until a script steers by this agent.
    steering: Option<Steering>,
    changes: Changes,
    /// Whether the worker's crowd has the agent.
    pub is_sent: bool,
}

impl Agent {
    pub fn new(handle: Cell, owner: ScriptId, conduct: Conduct, place: Point, world: i32, now: Milliseconds) -> Self {
        Self {
            handle,
            owner,
            conduct,
            world,
            interior: None,
            entering: None,
            order: None,
            last_failure: None,
            last_goal: None,
            waypoints: Waypoints::default(),
            first_stop: 0,
            is_paused: false,
            blocked_since: None,
            trail: Trail::new(Sample::placed(now, place, 0.0)),
            events: VecDeque::new(),
            steering: None,
            changes: Changes { settings: true, place: true, order: true, takes_link: false },
            is_sent: false,
        }
    }

    pub fn conduct(&self) -> &Conduct {
        &self.conduct
    }

    pub fn world(&self) -> i32 {
        self.world
    }

    pub fn interior(&self) -> Option<i32> {
        self.interior
    }

    pub fn order(&self) -> Option<&Order> {
        self.order.as_ref()
    }

    /// The body or agent that the order is about.
    pub fn subject(&self) -> Option<Id> {
        self.order.as_ref().and_then(Order::subject)
    }

    pub fn last_failure(&self) -> Option<&(Order, Failure)> {
        self.last_failure.as_deref()
    }

    pub fn last_goal(&self) -> Option<Point> {
        self.last_goal
    }

    pub fn is_moving(&self) -> bool {
        self.trail.last().position.distance(self.trail.present().position) >= HAIR
    }

    /// The route from the end of the trail on. That of an agent on a link starts where the link does.
    pub fn route(&self) -> Option<Route> {
        let (last, profile) = (self.trail.last(), Arc::clone(&self.conduct.profile));
        let start = last.landing.is_none().then_some(last.position);
        self.order.as_ref().filter(|_| !self.is_paused)?;
        self.waypoints.route_from(start, ProfileSnapshot { shared: profile, world: self.world })
    }

    pub fn advance_to(&mut self, now: Milliseconds) {
        self.trail.advance_to(now);
    }

    /// The position and the heading.
    pub fn pose(&self, now: Milliseconds) -> (Point, f32) {
        (self.trail.position_at(now), self.trail.future().next().unwrap_or(self.trail.present()).heading)
    }

    pub fn status(&self) -> Status {
        let Progress { state, target, blocker, .. } = self.trail.latest_here().progress;
        let state = match state {
            _ if self.order.is_none() => return Status { state: AgentState::Idle, target: None, blocker: None },
            _ if self.is_paused => AgentState::Paused,
            _ if self.trail.landing().is_some() => AgentState::Link,
            // The order's last event is still to be fetched.
            AgentState::Idle => AgentState::Walking,
            state => state,
        };
        let target = self.subject().or(target).map(|id| id.0.cast_signed());
        Status { state, target: target.or(self.patrol_stop(0).map(|stop| stop as Cell)), blocker }
    }

    /// The index of the patrol's stop that comes this many after the present one.
    fn patrol_stop(&self, further: usize) -> Option<usize> {
        let Some(Order::Patrol { stops, .. }) = &self.order else { return None };
        Some((self.first_stop + self.trail.latest_here().progress.stop.unwrap_or(0) + further) % stops.len())
    }

    pub fn configure(&mut self, conduct: Conduct) {
        self.changes.settings |= conduct != self.conduct;
        self.conduct = conduct;
    }

    /// The agent keeps to its trail, and turns to the new order at the trail's end.
    pub fn give_order(&mut self, order: Order) {
        (self.order, self.first_stop, self.is_paused) = (Some(order), 0, false);
        (self.last_failure, self.last_goal) = (None, None);
        // The worker checks the profile again, against the mesh that is now in use.
        self.changes.settings = true;
        self.events.clear();
        self.renew_order();
    }

    /// Has the worker begin the order again, and drops the news of the last attempt.
    fn renew_order(&mut self) {
        if self.order.is_some() {
            self.events.clear();
        }
        self.trail.forget_progress();
        (self.changes.order, self.changes.takes_link, self.blocked_since) = (true, false, None);
    }

    /// Renews the order. A patrol goes on with the stop that is next.
    pub fn restart(&mut self) {
        let has_arrived = self.trail.latest_here().progress.state == AgentState::Arrived && self.events.is_empty();
        self.first_stop = self.patrol_stop(has_arrived.into()).unwrap_or(0);
        self.renew_order();
    }

    fn restart_at(&mut self, place: Point, now: Milliseconds) {
        self.restart();
        self.trail = Trail::new(Sample::placed(now, place, self.pose(now).1));
        // The worker's agent may have gone through a door in the steps that are taken back.
        self.entering.take_if(|(time, _)| *time > now);
        (self.changes.place, self.changes.settings) = (true, true);
    }

    /// Takes back the steps that lie in the future. An agent that is crossing a link is put at the far end.
    fn halt(&mut self, now: Milliseconds) {
        self.restart_at(self.trail.landing().unwrap_or(self.trail.position_at(now)), now);
    }

    /// Puts the agent at a place, where its NPC stands too.
    pub fn place(&mut self, place: Point, world: i32, now: Milliseconds) {
        (self.world, self.entering) = (world, None);
        self.restart_at(place, now);
        self.steering.iter_mut().for_each(|steering| *steering = Steering::standing(place));
    }

    pub fn stop(&mut self, now: Milliseconds) {
        (self.order, self.is_paused) = (None, false);
        self.events.clear();
        self.halt(now);
    }

    pub fn pause(&mut self, is_paused: bool, now: Milliseconds) {
        if self.order.is_some() && mem::replace(&mut self.is_paused, is_paused) != is_paused {
            self.halt(now);
        }
    }

    /// Ends the order, if there is one.
    pub fn fail(&mut self, failure: Failure, now: Milliseconds) {
        if let Some(order) = self.order.clone() {
            self.stop(now);
            self.last_failure = Some((order, failure).into());
            self.events.push_back((0, CrowdEvent::Failed(failure)));
        }
    }

    /// Fails the order, and has the agent added to the crowd that replaces a lost one.
    pub fn survive_crowd(&mut self, now: Milliseconds) {
        self.fail(Failure::Profile, now);
        self.halt(now);
        (self.changes.settings, self.is_sent) = (true, false);
    }

    pub fn take_update(&mut self, id: Id) -> Option<AgentUpdate> {
        let changes = Some(mem::take(&mut self.changes)).filter(|changes| *changes != Changes::default())?;
        self.is_sent = true;
        let order = || {
            let mut order = self.order.clone().filter(|_| !self.is_paused).unwrap_or(Order::Stop);
            if let Order::Patrol { stops, .. } = &mut order {
                stops.rotate_left(self.first_stop);
            }
            order
        };
        Some(AgentUpdate {
            id,
            settings: changes.settings.then(|| self.settings()),
            place: changes.place.then_some(self.trail.present().position),
            order: changes.order.then(order),
            is_paused: self.is_paused,
            takes_link: changes.takes_link,
        })
    }

    /// Patience is not among them, because it counts from when the script learns that the agent is blocked.
    fn settings(&self) -> AgentSettings {
        let (mut settings, Conduct { speed, priority, avoids, holds_ground, .. }) =
            (AgentSettings::default(), &self.conduct);
        settings.profile = Profile::clone(&self.conduct.profile);
        settings.profile.world = self.entering.map_or(self.world, |(_, room)| room.world);
        (settings.speed, settings.priority) = (*speed, *priority);
        (settings.avoids, settings.holds_ground, settings.waits_at_links) = (*avoids, *holds_ground, true);
        settings
    }

    pub fn receive_sample(&mut self, mut sample: Sample) {
        if self.changes.order {
            sample.progress = Progress::NONE;
        }
        self.last_goal = sample.progress.goal.or(self.last_goal);
        if !self.changes.place {
            self.entering = sample.entered.map(|room| (sample.time, room)).or(self.entering);
            self.trail.push(sample);
        }
    }

    /// Whether the running job has the agent's present order.
    pub fn awaits_events(&self) -> bool {
        self.order.is_some() && !self.changes.order
    }

    pub fn receive_event(&mut self, time: Milliseconds, event: CrowdEvent) {
        if self.events.len() == MAX_EVENTS {
            self.events.pop_front();
        }
        self.events.push_back((time, event));
    }

    fn has_entered(&self) -> bool {
        self.entering.is_some_and(|(time, _)| time <= self.trail.present().time)
    }

    fn has_event(&self) -> bool {
        self.has_entered() || self.events.front().is_some_and(|&(time, _)| time <= self.trail.latest_here().time)
    }

    /// Whether the agent's NPC needs steering, as it does before each event. `is_late` says that the worker has not kept
    /// up, so that the trail ends in the past.
    pub fn is_stale(&self, now: Milliseconds, is_late: bool) -> bool {
        let course = Course { trail: &self.trail, now, speed: self.conduct.speed, is_exact: false };
        let steering = self.steering.as_ref().filter(|_| !self.is_paused);
        steering.is_some_and(|steering| self.has_event() || (!is_late && steering.is_stale(course)))
    }

    /// Whether events and steering are to wait a moment, for the NPC's host to end its move.
    pub fn is_finishing(&self, now: Milliseconds) -> bool {
        self.steering.as_ref().is_some_and(|steering| steering.is_finishing(now))
    }

    pub fn steer(&mut self, seen: Point, world: i32, has_stopped: bool, now: Milliseconds, is_late: bool) -> Move {
        let (is_exact, place) = (self.has_event(), self.trail.position_at(now));
        let steering = self.steering.get_or_insert_with(|| Steering::standing(place));
        if world != self.world || steering.is_astray(seen, now) {
            self.place(seen, world, now);
            Move::Astray
        } else if self.is_paused || (is_late && !is_exact) {
            Move::Keep
        } else {
            steering.steer(seen, has_stopped, Course { trail: &self.trail, now, speed: self.conduct.speed, is_exact })
        }
    }

    /// Fails the order of an agent that has been blocked for longer than its patience.
    pub fn check_patience(&mut self, now: Milliseconds) {
        let Some(patience) = self.conduct.patience else { return };
        if self.trail.latest_here().progress.state != AgentState::Blocked {
            self.blocked_since = None;
        } else if now >= *self.blocked_since.get_or_insert(now) + patience && !self.has_event() {
            self.fail(Failure::NoWay, now);
        }
    }

    /// Takes the next event that is due. An agent that waits at a link is thereby let on.
    pub fn take_event(&mut self) -> Option<Event> {
        if let Some((_, room)) = self.has_entered().then(|| self.entering.take()).flatten() {
            (self.world, self.interior) = (room.world, Some(room.interior));
            return Some(Event::Entered);
        }
        let (_, event) = self.has_event().then(|| self.events.pop_front())??;
        match (event, &self.order) {
            (CrowdEvent::Failed(failure), Some(_)) => {
                self.last_failure = self.order.take().map(|order| (order, failure).into());
            }
            (CrowdEvent::Arrived, Some(Order::Go(_))) => self.order = None,
            (CrowdEvent::Link { .. }, _) => self.changes.takes_link = true,
            _ => {}
        }
        Some(Event::Crowd(event))
    }
}
