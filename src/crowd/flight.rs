//! An agent's way through the air over a move.
//!
//! The feet rise to the move's apex behind one brink, cross, and come down behind the other, which is the way along
//! which the bake has swept the body.

use super::clock::{TICK, Ticks};
use super::position::Position;
use crate::member::LinkKind;
use crate::settings::JUMP_RISE;

/// Metres a second at which a walker pulls itself up, and at which it scrambles over the top.
const CLIMBING_SPEED: f64 = 2.0;
const SCRAMBLING_SPEED: f64 = 2.0;
/// The least speed of a jump, which is that of a run.
const JUMPING_SPEED: f64 = 5.6;
const GRAVITY: f64 = 9.81;
/// The metres that the body leans forwards as it rises, and drifts on as it falls, so that it always has a heading.
const LEAN: f64 = 0.06;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Flight {
    /// The start, the two ends of the crossing, and the landing.
    corners: [Position; 4],
    /// The seconds of the rise, the crossing and the fall.
    durations: [f64; 3],
    /// How far above the apex the middle of the crossing lies.
    arch: f64,
    elapsed: Ticks,
}

impl Flight {
    /// `speed` is the agent's own, at which it runs off a ledge.
    pub fn new(kind: LinkKind, [start, landing]: [Position; 2], apex: f64, speed: f64) -> Self {
        let lean = (landing.plan - start.plan).unit() * LEAN.min(start.plan_distance(landing) / 4.0);
        let z = apex.max(start.z).max(landing.z);
        let corners =
            [start, Position { plan: start.plan + lean, z }, Position { plan: landing.plan - lean, z }, landing];
        let free_fall = |height: f64| (2.0 * height / GRAVITY).sqrt();
        let (rise, across) = match kind {
            LinkKind::Jump => (free_fall(z - start.z), speed.max(JUMPING_SPEED)),
            LinkKind::Drop => ((z - start.z) / CLIMBING_SPEED, speed.max(SCRAMBLING_SPEED)),
            _ => ((z - start.z) / CLIMBING_SPEED, SCRAMBLING_SPEED),
        };
        let durations = [rise, corners[1].plan_distance(corners[2]) / across, free_fall(z - landing.z)];
        Self { corners, durations, arch: if kind == LinkKind::Jump { JUMP_RISE.into() } else { 0.0 }, elapsed: 0 }
    }

    pub fn seconds(&self) -> f64 {
        self.durations.iter().sum()
    }

    /// Where the agent is one tick later.
    pub fn advance(&mut self) -> Position {
        self.elapsed += 1;
        let mut time = self.elapsed as f64 * TICK;
        for (phase, duration) in self.durations.into_iter().enumerate() {
            if time < duration {
                let ([from, to], share) = ([self.corners[phase], self.corners[phase + 1]], time / duration);
                let z = match phase {
                    1 => from.z + 4.0 * self.arch * share * (1.0 - share),
                    2 => from.z + (to.z - from.z) * share * share,
                    _ => from.z + (to.z - from.z) * share,
                };
                return Position { plan: from.plan + (to.plan - from.plan) * share, z };
            }
            time -= duration;
        }
        self.corners[3]
    }
}
