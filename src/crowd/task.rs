//! An order, and how far an agent has got with it.

use super::clock::Ticks;
use super::order::Order;
use super::position::Position;
use crate::geometry::Vector;
use crate::member::Id;

/// Tells the chasers of one target from others: the body, agent or field, and the target within a field.
pub(super) type Quarry = (Id, Option<Id>);

#[derive(Clone, Debug)]
pub(super) struct Task {
    pub order: Order,
    /// When the agent is to search for a route, if it is to.
    pub search_at: Option<Ticks>,
    pub searched_at: Ticks,
    /// When an agent with no way on is to ask whether an edit has opened one.
    pub recheck_at: Option<Ticks>,
    /// Where the order's subject was at the last search, or the place that the search led to.
    pub aim: Option<Position>,
    /// Since when the order's subject has been in a virtual world to which no door leads.
    pub out_of_reach_since: Option<Ticks>,
    /// The subject's virtual world at the last search.
    pub aim_world: Option<i32>,
    /// Whether the next search is for another place: the next stop, stroll or refuge.
    pub wants_new_aim: bool,
    /// The index of a patrol's present stop.
    pub stop: usize,
    /// How many searches in a row have found no place to stroll to.
    pub misses: u32,
    /// The target of the field that the agent is after.
    pub field_target: Option<Id>,
    /// Whether the arrival at a chased target has been reported, and the target has not left since.
    pub has_caught_up: bool,
    /// How far from its target a chaser stops.
    pub ring: f64,
    /// The chaser's place in the ring round its target, as an offset from `aim`.
    pub slot: Option<Vector>,
    /// The speed that keeps an escort in its place.
    pub pace: Option<f64>,
}

impl Task {
    pub fn new(order: Order, now: Ticks) -> Self {
        Self {
            order,
            search_at: Some(now),
            searched_at: now,
            recheck_at: None,
            aim: None,
            out_of_reach_since: None,
            aim_world: None,
            wants_new_aim: false,
            stop: 0,
            misses: 0,
            field_target: None,
            has_caught_up: false,
            ring: 0.0,
            slot: None,
            pace: None,
        }
    }

    /// Asks for a search at `time`, unless one is due sooner.
    pub fn search_by(&mut self, time: Ticks) {
        self.search_at = Some(self.search_at.map_or(time, |due| due.min(time)));
    }

    pub fn quarry(&self) -> Option<Quarry> {
        match self.order {
            Order::Chase { target, .. } => Some((target, None)),
            Order::ChaseByField { field, .. } => Some((field, self.field_target)),
            _ => None,
        }
    }
}
