//! Keeps an NPC or an object, which its host moves in straight lines, on an agent's trail with few orders.
//!
//! The method is dead reckoning. The last order predicts where the host has the NPC, and a new order is due only when
//! that prediction leaves the trail. Every order leads to a point that the NPC can reach without meeting a wall, so a
//! late order does no harm.

use a3dnav::Point;

use super::clock::{Milliseconds, seconds};
use super::trail::{HAIR, Trail, between};

/// How many metres an NPC may be beside its trail before it gets a new order.
const TOLERANCE: f32 = 0.1;
/// The same for a new leg, which so has room to last.
const FIT: f32 = 0.05;
/// Along its leg, an NPC may be off by what it walks in this many seconds more.
const TIMING: f32 = 0.02;
/// A leg is judged this far ahead, which is when the script asks next.
const FORESIGHT: Milliseconds = 20;
/// A host moves an NPC at intervals, and so has it up to this many seconds behind.
const HOST_LAG: f32 = 0.075;
/// Below this speed, or half of its own, an NPC stands and catches up by single steps.
const CREEP: f32 = 0.5;
/// The length of such a step in metres, and its speed, which is that of a walk.
const STEP: f32 = 0.15;
const STEP_SPEED: f32 = 1.55;
/// An NPC steps to, or stops at, where its agent will be after this time.
const SETTLING: Milliseconds = 80;
/// Something else has moved an NPC that is this many metres beside its leg.
const ASTRAY_ACROSS: f32 = 0.5;
/// The same along the leg: metres, plus seconds of walking.
const ASTRAY_ALONG: [f32; 2] = [1.5, 0.3];

/// What a script is to do with its NPC.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    /// Nothing.
    Keep,
    /// Put it at `from`, and move it to `to`.
    Walk { from: Point, to: Point, speed: f32 },
    /// Stop it, and put it here.
    Stand(Point),
    /// Stop it. Something else has moved it, and the agent starts again from there.
    Astray,
}

/// An order to the host. A leg with no speed is one to stand.
#[derive(Clone, Copy)]
struct Leg {
    from: Point,
    to: Point,
    start: Milliseconds,
    speed: f32,
    kind: Kind,
}

/// What a leg leads to.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A sample of the trail. The next order need not wait for the host to end this one.
    Sample,
    /// The point ahead of the trail, which is mostly a corner. The host is left to end the leg, and to tell scripts so.
    Ahead,
    /// An agent that creeps. The leg does not keep to the trail's times.
    Step,
}

impl Leg {
    fn standing(place: Point) -> Self {
        Self { from: place, to: place, start: 0, speed: 0.0, kind: Kind::Sample }
    }

    fn length(&self) -> f32 {
        self.from.distance(self.to)
    }

    fn covered(&self, time: Milliseconds) -> f32 {
        (self.speed * seconds(time.saturating_sub(self.start))).min(self.length())
    }

    /// How far a point lies ahead of where the leg has led by a time, and how far beside the leg.
    fn offset(&self, point: Point, time: Milliseconds) -> (f32, f32) {
        let (length, Self { from, to, .. }) = (self.length().max(1e-6), *self);
        let dot = |axis: fn(Point) -> f32| (axis(point) - axis(from)) * (axis(to) - axis(from));
        let along = ((dot(|it| it.x) + dot(|it| it.y) + dot(|it| it.z)) / length).clamp(0.0, length);
        (along - self.covered(time), between(from, to, along / length).distance(point))
    }

    fn passes(&self, point: Point, time: Milliseconds, tolerance: f32) -> bool {
        let (along, across) = self.offset(point, time);
        across <= tolerance && along.abs() <= tolerance + TIMING * self.speed
    }
}

/// What steering reads of an agent. The trail has been advanced to `now`.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    pub trail: &'a Trail,
    pub now: Milliseconds,
    /// The agent's own speed.
    pub speed: f32,
    /// Whether an event is due, for which the NPC must be exactly in its place.
    pub is_exact: bool,
}

impl Course<'_> {
    /// The longest leg that keeps to the trail, unless the agent creeps or stands.
    fn leg_from(&self, from: Point) -> Option<Leg> {
        let Self { trail, now, .. } = *self;
        let leg_to = |to: Point, duration: f32| {
            Some(Leg { from, to, start: now, speed: from.distance(to) / duration, kind: Kind::Sample })
        };
        let fits = |leg: &Leg, until: Milliseconds| {
            let mut passed = trail.future().take_while(|sample| sample.time <= until);
            passed.all(|sample| leg.passes(sample.position, sample.time, FIT))
        };
        let (mut best, mut before, mut pace) = (None, trail.present(), 0.0);
        for sample in trail.future() {
            let leg = leg_to(sample.position, seconds(sample.time - now));
            // A sample that is about to pass is too near to aim at.
            let is_first = before.time < now + FORESIGHT / 2;
            if sample.position != before.position && (is_first || leg.is_some_and(|leg| fits(&leg, sample.time))) {
                best = leg;
            }
            pace = before.position.distance(sample.position) / seconds((sample.time - before.time).max(1));
            before = sample;
        }
        let beyond = before
            .ahead
            .filter(|_| pace > 0.0)
            .and_then(|ahead| leg_to(ahead, seconds(before.time - now) + before.position.distance(ahead) / pace));
        let leg = beyond.filter(|leg| fits(leg, before.time)).map(|leg| Leg { kind: Kind::Ahead, ..leg }).or(best)?;
        (leg.speed >= CREEP.min(self.speed / 2.0) && leg.length() > HAIR).then_some(leg)
    }
}

/// The last order that a script was given for its NPC.
pub struct Steering(Leg);

impl Steering {
    pub fn standing(place: Point) -> Self {
        Self(Leg::standing(place))
    }

    /// Whether the host is about to end a leg at a corner, which a new order would forestall.
    pub fn is_finishing(&self, now: Milliseconds) -> bool {
        let leg = &self.0;
        let overdue = || seconds(now - leg.start) - leg.length() / leg.speed;
        leg.kind == Kind::Ahead && (-seconds(FORESIGHT)..HOST_LAG).contains(&overdue())
    }

    /// Whether the NPC needs a new order, if it is where its host should have it.
    pub fn is_stale(&self, course: Course) -> bool {
        let (leg, Course { trail, now, .. }) = (&self.0, course);
        let place = trail.position_at(now);
        if leg.speed == 0.0 {
            let gap = leg.to.distance(place);
            let is_leaving = || {
                trail.position_at(now + FORESIGHT).distance(place) > 0.0
                    && trail.position_at(Milliseconds::MAX).distance(leg.to) > STEP
                    && course.leg_from(place).is_some()
            };
            gap > if course.is_exact { HAIR } else { STEP } || is_leaving()
        } else if course.is_exact || leg.covered(now) >= leg.length() {
            true
        } else if leg.kind == Kind::Step {
            leg.offset(place, now).1 > STEP
        } else {
            // The leg's end is a corner, which the trail may already have turned.
            let time = if leg.covered(now + FORESIGHT) < leg.length() { now + FORESIGHT } else { now };
            !leg.passes(trail.position_at(time), time, TOLERANCE)
        }
    }

    /// Whether something other than its leg has moved the NPC to `seen`.
    pub fn is_astray(&self, seen: Point, now: Milliseconds) -> bool {
        let (along, across) = self.0.offset(seen, now);
        across > ASTRAY_ACROSS || along.abs() > ASTRAY_ALONG[0] + ASTRAY_ALONG[1] * self.0.speed
    }

    /// Returns the order for an NPC that is at `seen`, and takes it that the script obeys. `has_stopped` says that
    /// the host has ended the last one.
    pub fn steer(&mut self, seen: Point, has_stopped: bool, course: Course) -> Move {
        let (old, Course { trail, now, .. }) = (self.0, course);
        // A host forgets the speed of an NPC that a script turns, aims or pushes.
        let is_on_time = (-TOLERANCE - HOST_LAG * old.speed..=TOLERANCE).contains(&old.offset(seen, now).0);
        let has_ended = has_stopped && old.speed > 0.0;
        if !has_ended && (self.is_finishing(now) || (is_on_time && !self.is_stale(course))) {
            return Move::Keep;
        }
        // Placing an NPC costs a packet to every player near it, so a small gap is left to the leg.
        let place = trail.position_at(now);
        let gap = seen.distance(place);
        let from = if gap <= if course.is_exact { HAIR } else { FIT } { seen } else { place };
        let soon = Some(trail.position_at(now + SETTLING)).filter(|it| !course.is_exact && it.distance(place) < FIT);
        self.0 = course.leg_from(from).unwrap_or_else(|| match soon {
            Some(to) if old.speed == 0.0 && gap < 2.0 * STEP => {
                Leg { from: seen, to, start: now, speed: STEP_SPEED.min(course.speed), kind: Kind::Step }
            }
            _ => Leg::standing(soon.filter(|it| it.distance(seen) > HAIR).unwrap_or(from)),
        });
        let Leg { from, to, speed, .. } = self.0;
        if speed > 0.0 { Move::Walk { from, to, speed } } else { Move::Stand(to) }
    }
}

#[cfg(test)]
mod tests {
    use super::super::clock::TICK;
    use super::super::trail::Sample;
    use super::*;

    /// The orders in ten seconds for an agent that walks east at `pace`, with a host that obeys exactly.
    fn orders(pace: f32) -> Vec<Move> {
        let place = |time| Point::new(pace * seconds(time), 0.0, 0.0);
        let (mut trail, mut steering) = (Trail::new(Sample::placed(0, place(0), 0.0)), Steering::standing(place(0)));
        let (mut horizon, mut orders) = (0, Vec::new());
        for now in (0..10_000).step_by(20) {
            while horizon < now + 2 * TICK {
                horizon += TICK;
                let ahead = Some(Point::new(99.0, 0.0, 0.0));
                trail.push(Sample { is_jump: false, ahead, ..Sample::placed(horizon, place(horizon), 0.0) });
            }
            trail.advance_to(now);
            let seen = Point::new(steering.0.from.x + steering.0.covered(now), 0.0, 0.0);
            assert!(seen.distance(place(now)) < STEP + FIT, "{seen} at {now}");
            orders.push(steering.steer(seen, false, Course { trail: &trail, now, speed: 5.0, is_exact: false }));
        }
        orders.into_iter().filter(|&order| order != Move::Keep).collect()
    }

    #[test]
    fn a_straight_walk_takes_one_order() {
        let orders = orders(5.0);
        assert!(matches!(orders[..], [Move::Walk { to, speed: 4.99..5.01, .. }] if to.x == 99.0), "{orders:?}");
    }

    #[test]
    fn an_npc_whose_agent_creeps_stands_or_walks() {
        let orders = orders(0.2);
        assert!(orders.len() > 10);
        assert!(orders.iter().all(|order| matches!(order, Move::Stand(_) | Move::Walk { speed: STEP_SPEED, .. })));
    }
}
