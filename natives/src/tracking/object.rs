//! One tracked object, and how it moves.

use std::time::{Duration, Instant};

use a3dnav::scenery::Object;
use a3dnav::{ALL_WORLDS, Point};
use smallvec::SmallVec;

use super::Key;
use crate::abi::{Cell, ScriptId};

/// The angle with which `MoveObject` keeps an angle as it is.
const KEEP_ANGLE: f32 = -1000.0;
/// An object that is put somewhere on this many ticks, each within [`STREAK_GAP`] of the last, is being animated.
const STREAK: u8 = 3;
const STREAK_GAP: Duration = Duration::from_secs(1);
/// An animated object is baked in again once it has rested for this long.
const REST: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq)]
pub struct Attachment {
    pub parent: Key,
    pub offset: Point,
    pub angles: [f32; 3],
    pub turns_with_parent: bool,
}

/// A straight move at a constant speed, as the game makes it.
#[derive(Clone, Copy)]
struct Motion {
    start: Instant,
    target: Point,
    target_angles: [f32; 3],
    /// Metres a second.
    speed: f32,
}

/// What few objects have. It is boxed, to keep the others small.
#[derive(Default)]
struct Activity {
    /// Its start is the object's own position. It is kept after the object has arrived.
    last_move: Option<Motion>,
    has_moved: bool,
    /// The last tick on which the object was put somewhere, and the length of that streak.
    streak: Option<(Instant, u8)>,
    is_animated: bool,
    attachment: Option<Attachment>,
}

/// An object as the rebakes have been given it.
#[derive(Default)]
pub(super) struct Baked {
    pub object: Option<Object>,
    /// One walk object for each virtual world.
    pub handles: SmallVec<[Cell; 1]>,
    /// The generation of edits in which the handles were made.
    pub generation: u64,
}

pub struct Tracked {
    pub(super) owner: ScriptId,
    pub(super) outlives_owner: bool,
    /// Where it was last put, or where its last move began.
    pub(super) object: Object,
    /// Sorted, and either [`ALL_WORLDS`] alone or none below 0.
    pub(super) worlds: SmallVec<[i32; 1]>,
    /// Whether it is still as it was created, so that an object of `navbuild --map` may stand for it.
    pub(super) is_as_created: bool,
    pub(super) baked: Baked,
    activity: Option<Box<Activity>>,
}

impl Tracked {
    pub fn new(owner: ScriptId, object: Object, world: i32, outlives_owner: bool) -> Self {
        let worlds = [world.max(ALL_WORLDS)].into();
        Self { owner, outlives_owner, object, worlds, is_as_created: true, baked: Baked::default(), activity: None }
    }

    fn activity(&mut self) -> &mut Activity {
        self.activity.get_or_insert_default()
    }

    pub(super) fn attachment(&self) -> Option<Attachment> {
        self.activity.as_ref()?.attachment
    }

    pub fn set_attachment(&mut self, attachment: Option<Attachment>) {
        self.activity().attachment = attachment;
    }

    /// Whether it is an obstacle by its own doing, and not by its parent's.
    pub(super) fn is_mobile(&self) -> bool {
        self.activity.as_ref().is_some_and(|activity| activity.has_moved || activity.is_animated)
    }

    /// The move that it is making, and the fraction that is done.
    fn move_at(&self, now: Instant) -> Option<(Motion, f32)> {
        let last = self.activity.as_ref()?.last_move?;
        let done = (now - last.start).as_secs_f32() * last.speed / self.object.position.distance(last.target);
        // A move of no length gives no number, and has ended.
        Some((last, if done < 1.0 { done } else { 1.0 }))
    }

    pub(super) fn is_under_way(&self, now: Instant) -> bool {
        self.move_at(now).is_some_and(|(_, done)| done < 1.0)
    }

    /// Its own pose at a moment. That of an attached object is not where players see it.
    pub(super) fn at(&self, now: Instant) -> Object {
        let Some((Motion { target, target_angles, .. }, done)) = self.move_at(now) else { return self.object };
        if done == 1.0 {
            return Object { position: target, angles: target_angles, ..self.object };
        }
        let ([from, to], angles) = ([self.object.position, target].map(<[f32; 3]>::from), self.object.angles);
        // The game turns an object the shorter way round.
        let turn = |axis: usize| (target_angles[axis] % 360.0 - angles[axis] % 360.0 + 180.0).rem_euclid(360.0) - 180.0;
        Object {
            position: [0, 1, 2].map(|axis| from[axis] * (1.0 - done) + to[axis] * done).into(),
            angles: [0, 1, 2].map(|axis| angles[axis] + turn(axis) * done),
            ..self.object
        }
    }

    pub fn start_move(&mut self, target: Point, angles: [f32; 3], speed: f32, now: Instant) {
        self.stop(now);
        let own = self.object.angles;
        let target_angles = [0, 1, 2].map(|axis| if angles[axis] == KEEP_ANGLE { own[axis] } else { angles[axis] });
        let activity = self.activity();
        (activity.last_move, activity.has_moved) = (Some(Motion { start: now, target, target_angles, speed }), true);
    }

    pub fn stop(&mut self, now: Instant) {
        self.object = self.at(now);
        self.activity().last_move = None;
    }

    /// Ends its move at the target, and makes it an object to bake.
    pub fn settle(&mut self) {
        if let Some(Motion { target, target_angles, .. }) = self.activity().last_move {
            (self.object.position, self.object.angles) = (target, target_angles);
        }
        *self.activity() = Activity { attachment: self.attachment(), ..Activity::default() };
    }

    /// Changes its position or angles at once. A move that is under way goes on from there, as it does in the game.
    pub(super) fn put(&mut self, change: impl FnOnce(&mut Object), now: Instant, tick: Instant) {
        let (before, under_way) = (self.at(now), self.move_at(now).filter(|&(_, done)| done < 1.0));
        self.object = before;
        change(&mut self.object);
        let has_changed = self.object != before;
        let activity = self.activity();
        activity.last_move = under_way.map(|(last, _)| Motion { start: now, ..last });
        if has_changed {
            let length = match activity.streak {
                Some((last, length)) if tick - last <= STREAK_GAP => length.saturating_add((last != tick).into()),
                _ => 1,
            };
            activity.streak = Some((tick, length));
            activity.is_animated |= length >= STREAK;
        }
    }

    pub fn set_model(&mut self, model: i32) {
        self.object.model = model;
    }

    pub fn set_worlds(&mut self, mut worlds: Vec<i32>) {
        worlds.sort_unstable();
        worlds.dedup();
        self.worlds = if worlds.first().is_some_and(|&least| least < 0) { [ALL_WORLDS].into() } else { worlds.into() };
    }

    /// When an animated object will have rested for long enough.
    pub(super) fn end_of_animation(&self) -> Option<Instant> {
        let activity = self.activity.as_ref().filter(|activity| activity.is_animated)?;
        activity.streak.map(|(last, _)| last + REST)
    }

    pub(super) fn end_animation(&mut self) {
        self.activity().is_animated = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gate() -> Tracked {
        Tracked::new(ScriptId(1), Object { model: 1, position: Point::default(), angles: [0.0, 0.0, 350.0] }, 0, false)
    }

    fn clock() -> impl Fn(u64) -> Instant {
        let start = Instant::now();
        move |milliseconds| start + Duration::from_millis(milliseconds)
    }

    #[test]
    fn a_move_keeps_its_speed_turns_the_shorter_way_and_can_be_reversed_or_stopped() {
        let (mut gate, at) = (gate(), clock());
        gate.start_move(Point::new(8.0, 0.0, 0.0), [KEEP_ANGLE, KEEP_ANGLE, 30.0], 2.0, at(0));
        let pose = |gate: &Tracked, time| (gate.at(at(time)).position.x, gate.at(at(time)).angles);
        assert_eq!([pose(&gate, 1000), pose(&gate, 9000)], [(2.0, [0.0, 0.0, 360.0]), (8.0, [0.0, 0.0, 30.0])]);
        gate.start_move(Point::default(), [KEEP_ANGLE; 3], 1.0, at(2000));
        gate.stop(at(3000));
        assert_eq!(pose(&gate, 9000), (3.0, [0.0, 0.0, 370.0]));
        assert!(gate.is_mobile() && !gate.is_under_way(at(3000)));
    }

    #[test]
    fn a_move_of_no_length_ends_at_once() {
        let (mut gate, at) = (gate(), clock());
        gate.start_move(Point::default(), [0.0, 90.0, 0.0], 1.0, at(0));
        assert_eq!(gate.at(at(0)).angles, [0.0, 90.0, 0.0]);
    }

    #[test]
    fn only_a_quick_series_of_changes_on_several_ticks_is_an_animation() {
        for (times, end) in [([0, 0, 0], None), ([0, 500, 2000], None), ([0, 500, 1000], Some(4000))] {
            let (mut gate, at) = (gate(), clock());
            times.into_iter().for_each(|time| gate.put(|object| object.position.x += 1.0, at(time), at(time)));
            assert_eq!(gate.end_of_animation(), end.map(at));
        }
    }
}
