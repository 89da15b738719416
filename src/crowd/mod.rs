//! Crowds: agents that follow orders, keep apart, and take turns at doors. Detour's counterpart is `dtCrowd`.
//!
//! A tick passes through `orders` (where to go), `routes` (the way there), `passages` (whose turn it is) and `motion`
//! (avoidance and the move), in the order that `tick` sets.
//!
//! Unlike elsewhere in the library, lengths here are metres, so that an agent outlasts a change of mesh. Only `ground`
//! and the search for passages meet the lattice. Distances and velocities are in plan unless a comment says otherwise.

mod agent;
mod api;
mod body;
mod clock;
mod context;
mod error;
mod flight;
mod ground;
mod motion;
mod order;
mod orders;
mod parking;
mod passage;
mod passages;
mod position;
mod report;
mod route;
mod routes;
mod settings;
mod task;
mod tick;

pub use self::api::Crowd;
pub use self::body::{Body, Outline};
pub use self::error::CrowdError;
pub use self::order::{Order, Threat};
pub use self::report::{AgentReport, AgentState, Blocker, CrowdEvent, Failure};
pub use self::settings::AgentSettings;
