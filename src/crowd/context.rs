//! What the stages of a tick share besides the agents.

use std::collections::BTreeMap;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::agent::Events;
use super::body::MovingBody;
use super::clock::Ticks;
use super::ground::Ground;
use super::parking::Parking;
use crate::member::Id;
use crate::query::Field;

/// A field as the caller last set it.
#[derive(Debug)]
pub(super) struct SharedField {
    pub field: Arc<Field>,
    /// The caller's id for each of the field's targets.
    pub target_ids: Arc<[Id]>,
    pub set_at: Ticks,
    /// Whether the targets differ from those of the last tick.
    pub has_moved: bool,
}

#[derive(Debug)]
pub(super) struct Context {
    pub now: Ticks,
    pub ground: Ground,
    pub parking: Parking,
    pub bodies: BTreeMap<Id, MovingBody>,
    pub fields: BTreeMap<Id, SharedField>,
    pub events: Events,
}

impl Context {
    /// A random number that depends only on the agent, the time and `draw`.
    pub fn seed(&self, agent: Id, draw: u32) -> u64 {
        xxh3_64_with_seed(&(u64::from(agent.0) << 32 | u64::from(draw)).to_le_bytes(), self.now)
    }
}
