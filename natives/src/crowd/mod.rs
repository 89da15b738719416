//! The one crowd of all scripts: its agents and bodies, and the steps that a worker takes.
//!
//! The worker runs a little ahead of the server's clock. Each agent's steps form a trail, which the server's thread
//! plays back: scripts see positions, states and events as of the present, and never wait for a step.

mod agent;
mod bodies;
mod body_ids;
mod clock;
mod shared;
mod simulation;
mod steering;
mod trail;
mod waypoints;

pub use agent::{Agent, Conduct, Event, Status};
pub use body_ids::{BodyName, FIRST_VEHICLE};
pub use shared::{SharedCrowd, Surroundings, field_handle, field_id};
pub use steering::Move;
