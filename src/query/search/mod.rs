//! A* over the polygons, which finds the corridor of a short path.

mod astar;
mod heuristic;
mod portal_crossing;

pub(crate) use self::astar::{AStar, Outcome, Steering};
pub(crate) use self::heuristic::Heuristic;
