//! All that a crowd keeps for one agent, and the changes of its state.

use super::clock::{TICK, Ticks, ticks};
use super::flight::Flight;
use super::ground::Footing;
use super::order::Order;
use super::passage::Passage;
use super::position::Position;
use super::report::{AgentReport, AgentState, Blocker, CrowdEvent, Failure};
use super::route::Route;
use super::settings::AgentSettings;
use super::task::Task;
use crate::geometry::Vector;
use crate::member::{Id, LinkKind};
use crate::query::{DoorStep, Profile};

/// An agent's headway is judged over periods of this length.
pub(super) const STALL_PERIOD: Ticks = ticks(0.5);
/// An agent has stalled in a period if it has gained less than this many metres, or half of what its speed would give.
const LEAST_HEADWAY: f64 = 0.12;
/// An agent remembers this many doors that it has come in by.
const MAX_ENTERED: usize = 8;

/// An agent's dealings with the link at its next waypoint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Transit {
    /// The agent waits for the caller's leave.
    Announced,
    /// The agent is about to look for room at the far end.
    Cleared,
    /// The agent has found no room, and looks again in each tick. Its order may meanwhile send it elsewhere.
    Waiting,
    /// The agent is on its way to this place, which others already keep clear.
    Crossing(Position),
}

/// Whether an agent gets on when it tries to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Headway {
    gain: f64,
    ticks: Ticks,
    /// For how many periods in a row the agent has stalled.
    pub stalls: u32,
}

impl Headway {
    /// Counts a tick in which the agent has moved at `rate` along its way, and could have at `speed`.
    pub fn record(&mut self, rate: f64, speed: f64) {
        (self.gain, self.ticks) = (self.gain + rate * TICK, self.ticks + 1);
        let has_gained = self.gain >= LEAST_HEADWAY.min(0.5 * speed * TICK * STALL_PERIOD as f64);
        if self.ticks == STALL_PERIOD {
            *self = Self { stalls: if has_gained { 0 } else { self.stalls + 1 }, ..Self::default() };
        }
    }
}

/// How an agent stands to a stream of others that comes towards it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stream {
    /// There is none, or it passes well to the side.
    None,
    /// Most of the stream is to the agent's left, so the agent only keeps right.
    ToTheLeft,
    /// The agent is in the stream's way. It slows down, to fall in behind those who keep right.
    Ahead,
}

/// The claim of an agent in a jam that others make room for it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Insistence {
    pub began: Ticks,
    /// When the agent last had cause to insist.
    pub renewed: Ticks,
    /// Where and when the agent was last seen to get on.
    pub checkpoint: (Position, Ticks),
}

/// A move that an agent makes in place of its own, to clear a jam.
#[derive(Clone, Debug)]
pub(super) struct Retreat {
    pub velocity: Vector,
    pub until: Ticks,
    /// Whether the agent comes back out of a dead end, rather than backs off for another.
    pub is_backtrack: bool,
    /// The way of a standing agent that goes to a lay-by.
    pub way: Option<Route>,
}

/// A jam in which a standing agent has been in the way. It lasts until the agent has got past that place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Standoff {
    /// How often the agent has insisted in vain.
    pub rounds: u32,
    /// The length of route that was left when it began.
    pub remaining: f64,
}

/// The place that an agent has come to stand at or near, and how far from that place it came to stand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Station {
    pub place: Position,
    pub distance: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Agent {
    pub id: Id,
    pub settings: AgentSettings,
    pub position: Position,
    pub velocity: Vector,
    /// The unit vector in which the agent last walked of its own will.
    pub course: Vector,
    /// What avoidance adds to the preferred velocity. It changes gradually.
    pub swerve: Vector,
    /// The velocity, averaged over the last few ticks.
    pub momentum: Vector,
    pub footing: Footing,
    /// Never [`AgentState::Link`] or [`AgentState::Paused`], which `transit` and `is_paused` stand for.
    pub state: AgentState,
    pub is_paused: bool,
    pub transit: Option<Transit>,
    /// The way through the air, while the agent is crossing a move.
    pub flight: Option<Flight>,
    /// The doors that the agent has come in by and not yet left by, the latest last.
    pub entered: Vec<DoorStep>,
    /// See [`AgentReport::interior`].
    pub interior: Option<i32>,
    pub task: Option<Task>,
    pub route: Route,
    pub repaired_at: Ticks,
    /// The next passage on the route.
    pub passage: Option<Passage>,
    /// The route is searched for a passage once its remaining length is below this.
    pub survey_below: f64,
    pub headway: Headway,
    pub insistence: Option<Insistence>,
    pub retreat: Option<Retreat>,
    pub standoff: Option<Standoff>,
    pub stream: Stream,
    pub station: Option<Station>,
    /// Since when the agent has been blocked, and by what. It counts only in that state.
    pub blockage: (Ticks, Option<Blocker>),
    /// Whether the agent must look about in the next tick even if it stands, because it may overlap another.
    pub is_restless: bool,
}

/// The events of a step, each with its agent.
pub(super) type Events = Vec<(Id, CrowdEvent)>;

impl Agent {
    pub fn new(id: Id, position: Position, settings: AgentSettings) -> Self {
        Self {
            id,
            settings,
            position,
            velocity: Vector::default(),
            course: Vector::new(0.0, 1.0),
            swerve: Vector::default(),
            momentum: Vector::default(),
            footing: Footing::default(),
            state: AgentState::Idle,
            is_paused: false,
            transit: None,
            flight: None,
            entered: Vec::new(),
            interior: None,
            task: None,
            route: Route::default(),
            repaired_at: 0,
            passage: None,
            survey_below: f64::INFINITY,
            headway: Headway::default(),
            insistence: None,
            retreat: None,
            standoff: None,
            stream: Stream::None,
            station: None,
            blockage: (0, None),
            is_restless: true,
        }
    }

    pub fn radius(&self) -> f64 {
        self.settings.profile.radius.into()
    }

    pub fn world(&self) -> i32 {
        self.settings.profile.world
    }

    /// The profile for one stretch of a route. The crowd chooses the doors between the stretches itself.
    pub fn profile_without_doors(&self) -> Profile {
        Profile { doors: false, ..self.settings.profile.clone() }
    }

    /// The speed that the agent walks at when nothing hinders it.
    pub fn speed(&self) -> f64 {
        self.task.as_ref().and_then(|task| task.pace).unwrap_or(self.settings.speed.into())
    }

    pub fn remaining(&self) -> f64 {
        self.route.remaining(self.position)
    }

    /// The route that the agent's strides follow: its own, or the way to a lay-by.
    pub fn followed_route(&mut self) -> &mut Route {
        self.retreat.as_mut().and_then(|retreat| retreat.way.as_mut()).unwrap_or(&mut self.route)
    }

    /// Whether the agent has a route and is not busy with a link.
    pub fn is_walking(&self) -> bool {
        !self.route.is_empty() && self.transit.is_none()
    }

    /// Whether the agent is paused or set on a link, so that its order calls for no search.
    pub fn is_occupied(&self) -> bool {
        self.is_paused || self.transit.is_some_and(|transit| transit != Transit::Waiting)
    }

    /// Whether the agent has come to stand for the place that another is going to, and has not been pushed far since.
    pub fn stands_for_goal_of(&self, other: &Self) -> bool {
        let Some((station, goal)) = self.station.zip(other.route.end()) else { return false };
        let quarry = |agent: &Self| agent.task.as_ref().and_then(Task::quarry);
        let is_same = station.place.distance(goal) < self.radius() + other.radius()
            || (quarry(self).is_some() && quarry(self) == quarry(other));
        is_same && self.position.distance(station.place) < station.distance + 1.0
    }

    /// Replaces the route. The passage stays until the new route has been surveyed, at its distance from the agent.
    pub fn set_route(&mut self, route: Route, now: Ticks) {
        let shift = route.remaining(self.position) - self.remaining();
        if let Some(passage) = &mut self.passage {
            for mark in [&mut passage.entry, &mut passage.first_lane, &mut passage.last_lane, &mut passage.exit] {
                *mark += shift;
            }
        }
        self.standoff.iter_mut().for_each(|standoff| standoff.remaining += shift);
        (self.route, self.repaired_at, self.survey_below) = (route, now, f64::INFINITY);
    }

    /// Has the route surveyed again, because its first legs or the ground beside them have changed.
    pub fn notice_repair(&mut self) {
        self.survey_below = f64::INFINITY;
    }

    /// Makes the agent stand. One that is crossing a link is put at the far end.
    pub fn drop_route(&mut self) {
        if let Some(Transit::Crossing(landing)) = self.transit.take() {
            self.land(landing);
        }
        (self.route, self.passage, self.headway) = (Route::default(), None, Headway::default());
        (self.swerve, self.retreat, self.standoff) = (Vector::default(), None, None);
    }

    /// Puts the agent at or near the far end of the link that it is crossing, which may be in another world.
    pub fn land(&mut self, landing: Position) {
        if let Some(door) = self.route.door.filter(|_| self.next_link() == Some(LinkKind::Door)) {
            (self.settings.profile.world, self.interior) = (door.exit.world, Some(door.interior));
            self.entered.truncate(self.entered.iter().position(|it| it.door == door.door).unwrap_or(usize::MAX));
            self.entered.extend(door.is_inward.then_some(door));
            self.entered.drain(..self.entered.len().saturating_sub(MAX_ENTERED));
        }
        (self.transit, self.flight) = (None, None);
        self.jump_to(landing);
        self.route.pass_link(landing);
    }

    /// The kind of the link at the next waypoint, if one starts there.
    fn next_link(&self) -> Option<LinkKind> {
        Some(self.route.ahead().first()?.link?.kind)
    }

    /// Drops the route, and has another searched for at once.
    pub fn restart(&mut self, now: Ticks) {
        self.drop_route();
        self.task.iter_mut().for_each(|task| task.search_by(now));
    }

    pub fn jump_to(&mut self, position: Position) {
        (self.position, self.is_restless) = (position, true);
        self.footing.forget();
    }

    /// Ends the route, and notes that the agent stands for its end.
    pub fn settle(&mut self, state: AgentState) {
        let place = self.route.end().unwrap_or(self.position);
        self.drop_route();
        (self.state, self.station) = (state, Some(Station { place, distance: self.position.distance(place) }));
    }

    /// Enters the blocked state. The event is sent unless the agent is already blocked by the same thing.
    pub fn report_blocked(&mut self, blocker: Option<Blocker>, now: Ticks, events: &mut Events) {
        let was_blocked = self.state == AgentState::Blocked;
        if !was_blocked || self.blockage.1 != blocker {
            events.push((self.id, CrowdEvent::Blocked(blocker)));
        }
        (self.state, self.blockage) = (AgentState::Blocked, (if was_blocked { self.blockage.0 } else { now }, blocker));
    }

    pub fn fail(&mut self, failure: Failure, events: &mut Events) {
        self.drop_route();
        (self.task, self.state, self.station, self.is_paused) = (None, AgentState::Idle, None, false);
        events.push((self.id, CrowdEvent::Failed(failure)));
    }

    pub fn report(&self) -> AgentReport {
        let state = match self.transit {
            _ if self.is_paused => AgentState::Paused,
            Some(Transit::Waiting) if self.state == AgentState::Blocked => self.state,
            Some(_) => AgentState::Link,
            None => self.state,
        };
        let task = self.task.as_ref();
        AgentReport {
            id: self.id,
            position: self.position.point(),
            world: self.world(),
            interior: self.interior,
            crossing: self.next_link().filter(|_| matches!(self.transit, Some(Transit::Crossing(_)))),
            velocity: [self.velocity.x as f32, self.velocity.y as f32],
            state,
            blocker: self.blockage.1.filter(|_| state == AgentState::Blocked),
            target: task.and_then(|task| task.order.subject().or(task.field_target)),
            stop: task.filter(|task| matches!(task.order, Order::Patrol { .. })).map(|task| task.stop),
            goal: task.and_then(|task| task.aim).map(Position::point),
            leg_end: self.leg_end().map(Position::point),
        }
    }

    fn leg_end(&self) -> Option<Position> {
        match self.transit {
            Some(Transit::Crossing(landing)) => Some(landing),
            None if self.route.is_on_leg && self.velocity != Vector::default() => {
                let next = self.route.ahead().first()?;
                Some(self.position.towards(next.position, (self.remaining() - self.route.shortfall).max(0.0)))
            }
            _ => None,
        }
    }
}
