//! A* over the polygons, which finds a corridor.

mod astar;
mod heuristic;
mod portal_crossing;
mod reachability;

pub(crate) use self::astar::{AStar, Outcome};
pub(crate) use self::heuristic::Heuristic;
