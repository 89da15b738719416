//! The waypoints of an agent's route, which the worker passes to the server's thread whenever they change.

use std::sync::Arc;

use a3dnav::{Crossing, Point};

use crate::navigation::{ProfileSnapshot, Route};

/// A place on a route, with the link that starts there.
type Waypoint = (Point, Option<Crossing>);

/// A clone shares the list, which is copied only when the route is new.
#[derive(Clone, Default)]
pub struct Waypoints {
    all: Arc<[Waypoint]>,
    passed: usize,
}

impl Waypoints {
    /// Makes the waypoints that are still ahead equal those of `ahead`. Returns whether they differed.
    pub fn update<I: ExactSizeIterator<Item = Waypoint>>(&mut self, ahead: impl Fn() -> I) -> bool {
        let is_rest = |&passed: &usize| ahead().eq(self.all[passed..].iter().copied());
        match self.all.len().checked_sub(ahead().len()).filter(is_rest) {
            Some(passed) => std::mem::replace(&mut self.passed, passed) != passed,
            None => {
                *self = Self { all: ahead().collect(), passed: 0 };
                true
            }
        }
    }

    /// The route over the waypoints that are still ahead, if there are any.
    pub fn route_from(&self, start: Option<Point>, profile: ProfileSnapshot) -> Option<Route> {
        let ahead = Some(&self.all[self.passed..]).filter(|ahead| !ahead.is_empty())?;
        let start = start.filter(|&start| start != ahead[0].0);
        let renumbered = |(&(_, link), from): (&Waypoint, usize)| {
            let mut link = link?;
            link.from = from;
            Some(link)
        };
        let links = ahead.iter().zip(usize::from(start.is_some())..).filter_map(renumbered).collect();
        let points = Vec::from_iter(start.into_iter().chain(ahead.iter().map(|waypoint| waypoint.0)));
        Some(Route { links, ..Route::new(points, profile) })
    }
}
