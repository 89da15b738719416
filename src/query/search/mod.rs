//! A* over the polygons, which finds the corridor of a short path.

mod astar;
mod heuristic;
mod node;
mod portal_crossing;
mod room;
mod window;

pub(crate) use self::astar::{AStar, Outcome, Steering};
pub(crate) use self::heuristic::Heuristic;
pub(crate) use self::window::{PortalWindow, StringTree};
