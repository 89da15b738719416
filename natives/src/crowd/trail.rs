//! An agent's samples from the present on, and its position between them.

use std::collections::VecDeque;

use a3dnav::{AgentState, Blocker, Id, Point};

use super::clock::Milliseconds;

/// An agent that moves less than this many metres stands.
pub const HAIR: f32 = 0.01;

/// The point a share of the way from one point to another.
pub fn between(from: Point, to: Point, share: f32) -> Point {
    let mix = |from: f32, to: f32| from + (to - from) * share;
    Point::new(mix(from.x, to.x), mix(from.y, to.y), mix(from.z, to.z))
}

/// How an agent is getting on with its order.
#[derive(Clone, Copy)]
pub struct Progress {
    pub state: AgentState,
    pub target: Option<Id>,
    pub blocker: Option<Blocker>,
    /// The index of a patrol's stop.
    pub stop: Option<usize>,
    /// The place that the agent last searched for a way to.
    pub goal: Option<Point>,
}

impl Progress {
    /// That of an order which the worker has not yet seen.
    pub const NONE: Self = Self { state: AgentState::Walking, target: None, blocker: None, stop: None, goal: None };
}

/// Where a door leads.
#[derive(Clone, Copy, PartialEq)]
pub struct Room {
    pub world: i32,
    pub interior: i32,
}

/// An agent at the end of one tick.
#[derive(Clone, Copy)]
pub struct Sample {
    pub time: Milliseconds,
    pub position: Point,
    /// Degrees anticlockwise from north.
    pub heading: f32,
    /// Whether the agent was put here, and did not walk from the sample before.
    pub is_jump: bool,
    /// A point that the agent is heading for, and can reach in a straight walk.
    pub ahead: Option<Point>,
    /// The far end of the link that the agent is crossing.
    pub landing: Option<Point>,
    /// Where a door has led the agent in this tick.
    pub entered: Option<Room>,
    pub progress: Progress,
}

impl Sample {
    pub fn placed(time: Milliseconds, position: Point, heading: f32) -> Self {
        let (ahead, landing, entered) = Default::default();
        Self { time, position, heading, is_jump: true, ahead, landing, entered, progress: Progress::NONE }
    }
}

/// Never empty, and in the order of time. The first sample is the last one that is not in the future.
pub struct Trail(VecDeque<Sample>);

impl Trail {
    pub fn new(first: Sample) -> Self {
        Self([first].into())
    }

    pub fn push(&mut self, mut sample: Sample) {
        sample.time = sample.time.max(self.last().time);
        self.0.push_back(sample);
    }

    /// Drops the samples that lie behind.
    pub fn advance_to(&mut self, now: Milliseconds) {
        while self.0.get(1).is_some_and(|next| next.time <= now) {
            self.0.pop_front();
        }
    }

    pub fn forget_progress(&mut self) {
        self.0.iter_mut().for_each(|sample| sample.progress = Progress::NONE);
    }

    pub fn present(&self) -> &Sample {
        &self.0[0]
    }

    pub fn last(&self) -> &Sample {
        &self.0[self.0.len() - 1]
    }

    /// The samples after the present one, as far as the agent walks without a jump.
    pub fn future(&self) -> impl Iterator<Item = &Sample> + Clone {
        self.0.iter().skip(1).take_while(|sample| !sample.is_jump)
    }

    /// The latest sample up to which the agent stays where it is. Its news need not wait for the clock.
    pub fn latest_here(&self) -> &Sample {
        let present = self.present();
        self.0.iter().take_while(|sample| sample.position.distance(present.position) < HAIR).last().unwrap_or(present)
    }

    /// The position at a time. The agent stands at the end of its [future](Self::future).
    pub fn position_at(&self, time: Milliseconds) -> Point {
        let mut before = self.present();
        for after in self.future() {
            if after.time > time {
                let share = time.saturating_sub(before.time) as f32 / (after.time - before.time).max(1) as f32;
                return between(before.position, after.position, share);
            }
            before = after;
        }
        before.position
    }

    /// The far end of the link that the agent is crossing.
    pub fn landing(&self) -> Option<Point> {
        self.present().landing.or_else(|| self.future().next()?.landing)
    }
}
