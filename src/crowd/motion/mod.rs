//! From routes to movement, in four stages.
//!
//! 1. `intent` gives each agent the velocity that it prefers, and ranks the agents. `jams` changes both for those in
//!    the way of an agent that has stalled.
//! 2. `avoidance` lets each choose a velocity in the order of rank, knowing the choices of those above it.
//! 3. `contacts` changes the velocities so that nobody walks into anybody, which lets higher ranks push lower ones.
//! 4. `advance` makes the moves. Each is swept against the walls, and refused if it would still overlap another agent.

mod advance;
mod arrival;
mod avoidance;
mod contacts;
mod disc;
mod grid;
mod intent;
mod jams;
mod lay_by;
mod links;
mod neighbours;
mod stages;
mod traffic;

pub(super) use self::stages::Motion;
