//! From a corridor to the waypoints of a path: string pulling, the radius offset, refraction where costs differ, and a
//! sweep of every leg. Detour's counterpart is `findStraightPath`, which only pulls the string.

mod arc;
mod corners;
mod costed_walk;
mod funnel;
mod hairpin;
mod move_slide;
mod newton;
mod radius_offset;
mod refraction;
mod smoother;
mod taut_walk;
mod waypoints;

pub(crate) use self::smoother::{Smoother, Stuck};
pub(crate) use self::waypoints::{Lookahead, Waypoints};
