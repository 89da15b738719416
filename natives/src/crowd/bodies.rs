//! The bodies that scripts report, and their velocities, which are measured from one report to the next.
//!
//! Scripts choose the ids, so that two scripts which report the same player make one body.

use std::collections::BTreeMap;
use std::mem;

use a3dnav::{Body, Crowd, Id, Outline, Point};

use super::clock::{Milliseconds, seconds};
use crate::abi::ScriptId;
use crate::script::NativeError;

/// A velocity is measured over at least this time, because a player's position arrives only every few frames.
const LEAST_INTERVAL: Milliseconds = 60;
/// A body that has not been reported for this long stands.
const LONGEST_INTERVAL: Milliseconds = 350;
/// A body that gains this many metres a second between two reports has been teleported.
const TELEPORT_GAIN: f32 = 15.0;
const TOP_SPEED: f32 = 200.0;

struct Tracked {
    body: Body,
    /// The scripts that have reported the body, and not removed it.
    owners: Vec<ScriptId>,
    /// The report that the next velocity is measured from, and the speed up to that report.
    anchor: (Milliseconds, Point, f32),
    is_changed: bool,
    /// Whether the worker's crowd has the body.
    is_sent: bool,
}

impl Tracked {
    fn report(&mut self, mut body: Body, now: Milliseconds) {
        let (then, start, last_speed) = self.anchor;
        body.velocity = self.body.velocity;
        if now - then >= LEAST_INTERVAL {
            let measured = [body.position.x - start.x, body.position.y - start.y].map(|it| it / seconds(now - then));
            let speed = libm::hypotf(measured[0], measured[1]);
            let has_walked = now - then <= LONGEST_INTERVAL && speed < (last_speed + TELEPORT_GAIN).min(TOP_SPEED);
            body.velocity = match body.velocity {
                _ if speed == 0.0 || !has_walked => [0.0; 2],
                [0.0, 0.0] => measured,
                [east, north] => [(east + measured[0]) / 2.0, (north + measured[1]) / 2.0],
            };
            self.anchor = (now, body.position, speed);
        }
        self.is_changed |= mem::replace(&mut self.body, body) != body;
    }

    /// The body as the crowd is to have it at `start`. A vehicle is moved on to then, since agents must be out of its way
    /// in time. A person is not, since chasers would overshoot.
    fn at(&self, start: Milliseconds) -> Body {
        let (mut body, time) = (self.body, seconds(start.saturating_sub(self.anchor.0)));
        body.position.x += body.velocity[0] * time;
        body.position.y += body.velocity[1] * time;
        if matches!(body.outline, Outline::Box(_)) && body.check().is_ok() { body } else { self.body }
    }
}

#[derive(Default)]
pub struct Bodies(BTreeMap<Id, Tracked>);

impl Bodies {
    pub fn contains(&self, id: Id) -> bool {
        self.0.contains_key(&id)
    }

    pub fn world_of(&self, id: Id) -> Option<i32> {
        self.0.get(&id).map(|tracked| tracked.body.world)
    }

    pub fn set(&mut self, script: ScriptId, id: Id, body: Body, now: Milliseconds) -> Result<(), NativeError> {
        body.check()?;
        if self.0.len() == Crowd::MAX_MEMBERS && !self.contains(id) {
            return Err(NativeError::TooMany { things: "walk bodies", limit: Crowd::MAX_MEMBERS });
        }
        let anchor = (now, body.position, 0.0);
        let tracked = (self.0.entry(id)).or_insert_with(|| Tracked {
            body,
            owners: Vec::new(),
            anchor,
            is_changed: true,
            is_sent: false,
        });
        if !tracked.owners.contains(&script) {
            tracked.owners.push(script);
        }
        tracked.report(body, now);
        Ok(())
    }

    /// Takes back a script's reports of a body, and returns whether there were any. A body that the worker must drop is
    /// added to `removed`.
    pub fn remove(&mut self, script: ScriptId, id: Id, removed: &mut Vec<Id>) -> bool {
        let Some(tracked) = self.0.get_mut(&id).filter(|tracked| tracked.owners.contains(&script)) else {
            return false;
        };
        tracked.owners.retain(|&owner| owner != script);
        if tracked.owners.is_empty() {
            self.withdraw(id, removed);
            self.0.remove(&id);
        }
        true
    }

    pub fn remove_script(&mut self, script: ScriptId, removed: &mut Vec<Id>) {
        let ids: Vec<_> = self.0.keys().copied().collect();
        ids.into_iter().for_each(|id| _ = self.remove(script, id, removed));
    }

    /// Takes a body out of the worker's crowd, until it is next passed on.
    pub fn withdraw(&mut self, id: Id, removed: &mut Vec<Id>) {
        if self.0.get_mut(&id).is_some_and(|tracked| mem::take(&mut tracked.is_sent)) {
            removed.push(id);
        }
    }

    /// Notes that the worker's crowd is gone.
    pub fn forget_crowd(&mut self) {
        self.0.values_mut().for_each(|tracked| tracked.is_sent = false);
    }

    /// The bodies that the worker has yet to learn of, for a job that begins at `start`.
    pub fn take_changed(
        &mut self,
        now: Milliseconds,
        start: Milliseconds,
        is_agent: impl Fn(Id) -> bool,
    ) -> Vec<(Id, Body)> {
        let mut changed = Vec::new();
        for (&id, tracked) in &mut self.0 {
            if now - tracked.anchor.0 > LONGEST_INTERVAL {
                tracked.is_changed |= mem::take(&mut tracked.body.velocity) != [0.0; 2];
            }
            if (tracked.is_changed || !tracked.is_sent) && !is_agent(id) {
                (tracked.is_changed, tracked.is_sent) = (false, true);
                changed.push((id, tracked.at(start)));
            }
        }
        changed
    }
}
