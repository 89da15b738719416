//! The ranges of the ids of bodies, as the macros of `a3dnav.inc` lay them out.

use std::fmt;

use a3dnav::Id;

/// The ids of players and NPCs are below this one.
pub const FIRST_VEHICLE: u32 = 10_000;
const FIRST_ACTOR: u32 = 20_000;
const FIRST_USER_BODY: u32 = 100_000;

/// A body by the id that a script knows it by.
pub struct BodyName(pub Id);

impl fmt::Display for BodyName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.0 {
            id @ ..FIRST_VEHICLE => write!(out, "player {id}"),
            id @ FIRST_VEHICLE..FIRST_ACTOR => write!(out, "vehicle {}", id - FIRST_VEHICLE),
            id @ FIRST_ACTOR..FIRST_USER_BODY => write!(out, "actor {}", id - FIRST_ACTOR),
            id => write!(out, "body {id}"),
        }
    }
}
