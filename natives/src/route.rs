//! The paths that scripts keep, and how far along one a walker is.

use a3dnav::{Crossing, Path, PathStatus, Point};

use crate::abi::{Cell, ScriptId};
use crate::handles::Handles;
use crate::mistake::Mistake;
use crate::navigator::Walker;
use crate::network::widen;

// Together these keep a script that never destroys its routes to some 35 MB of a 32-bit process, and 20 MB more if it
// changes a profile before each search, so that no two routes share one. A link counts as a point, and is smaller.
const MAX_ROUTES: usize = 100_000;
const MAX_POINTS_IN_ALL: usize = 2_000_000;

/// How far a pedestrian's position is above its feet, in metres.
const PEDESTRIAN_HEIGHT: f64 = 1.0;

/// `A3D_WALK_NONE`.
pub const NO_STATUS: Cell = 0;

/// The include's `A3D_WALK`.
pub fn status_code(status: PathStatus) -> Cell {
    match status {
        PathStatus::Complete => 1,
        PathStatus::Partial => 2,
        PathStatus::StartOffMesh => 3,
        PathStatus::GoalOffMesh => 4,
        PathStatus::OverBudget => 5,
        PathStatus::Truncated => 6,
        _ => unreachable!("a3dnav.inc has no name for {status:?}"),
    }
}

/// A path of at least one point.
pub struct Route {
    pub points: Box<[Point]>,
    /// In order.
    pub links: Box<[Crossing]>,
    /// Metres.
    pub length: f32,
    /// Whom it was found for.
    pub walker: Walker,
}

/// Where a walker is, relative to a route.
#[derive(Debug, PartialEq)]
pub struct Progress {
    /// Metres from the walker's place on the route to its end.
    pub remaining: f32,
    /// Metres from the walker to that place.
    pub away: f32,
    /// The index of the point to head for.
    pub next: usize,
}

impl Route {
    /// With no links. There must be a point.
    pub fn new(points: impl Into<Box<[Point]>>, walker: Walker) -> Self {
        let points = points.into();
        Self { length: Point::length_along(&points), points, links: Box::default(), walker }
    }

    /// None for a path with no points.
    pub fn of_path(path: Path<'_>, walker: Walker) -> Option<Self> {
        (!path.points.is_empty()).then(|| Self { links: path.links.into(), ..Self::new(path.points, walker) })
    }

    /// The link that is entered at a point.
    pub fn link_from(&self, point: usize) -> Option<&Crossing> {
        self.links.binary_search_by_key(&point, |link| link.from).ok().map(|nth| &self.links[nth])
    }

    /// What it counts for against the limit on points.
    fn size(&self) -> usize {
        self.points.len() + self.links.len()
    }

    /// The place so many metres from its start, or the nearer end; and the index of the point to head for from there.
    pub fn point_at(&self, distance: f32) -> (Point, usize) {
        let mut left = f64::from(distance.max(0.0));
        for (index, leg) in self.points.windows(2).enumerate() {
            let (length, [a, b]) = (f64::from(leg[0].distance(leg[1])), [leg[0], leg[1]].map(widen));
            if left < length {
                return (
                    [0, 1, 2].map(|axis| (a[axis] + (b[axis] - a[axis]) * left / length) as f32).into(),
                    index + 1,
                );
            }
            left -= length;
        }
        (self.points[self.points.len() - 1], self.points.len() - 1)
    }

    /// Depends on the position alone, so any number of walkers can follow one route.
    pub fn progress(&self, walker: Point) -> Progress {
        let (mut place, mut next, mut least) = (self.points[0], 0, f64::INFINITY);
        for (index, leg) in self.points.windows(2).enumerate() {
            let candidate = if self.link_from(index).is_some() {
                // The line of a link may pass anywhere, and a walker who happens to be near it is not on the link.
                if remoteness(leg[0], walker) <= remoteness(leg[1], walker) { leg[0] } else { leg[1] }
            } else {
                nearest_in_plan(leg[0], leg[1], walker)
            };
            let score = remoteness(candidate, walker);
            // The later leg wins a tie, or a walker standing on a corner would be sent to that corner for ever.
            if score <= least {
                (place, next, least) = (candidate, index + 1, score);
            }
        }
        let remaining = place.distance(self.points[next]) + Point::length_along(&self.points[next..]);
        Progress { remaining, away: place.distance(walker), next }
    }
}

fn nearest_in_plan(start: Point, end: Point, walker: Point) -> Point {
    let [a, b, p] = [start, end, walker].map(widen);
    let (dx, dy) = (b[0] - a[0], b[1] - a[1]);
    let (along, whole) = ((p[0] - a[0]) * dx + (p[1] - a[1]) * dy, dx * dx + dy * dy);
    // The ends are returned as they are, so that the two legs at a corner tie exactly.
    if along >= whole {
        end
    } else if along <= 0.0 {
        start
    } else {
        [0, 1, 2].map(|axis| (a[axis] + (b[axis] - a[axis]) * along / whole) as f32).into()
    }
}

/// A squared distance that tells floors apart: height counts twice, but only outside feet-to-position.
fn remoteness(place: Point, walker: Point) -> f64 {
    let ([x, y, ground], [walker_x, walker_y, walker_z]) = (widen(place), widen(walker));
    let height = walker_z - ground;
    let gap = height - height.clamp(0.0, PEDESTRIAN_HEIGHT);
    [walker_x - x, walker_y - y, 2.0 * gap].iter().map(|side| side * side).sum()
}

/// The routes of all scripts.
pub struct Routes {
    handles: Handles<Route>,
    points_in_all: usize,
}

impl Routes {
    pub fn new() -> Self {
        Self { handles: Handles::new("routes", MAX_ROUTES), points_in_all: 0 }
    }

    pub fn insert(&mut self, owner: ScriptId, route: Route) -> Result<Cell, Mistake> {
        let points_in_all = self.points_in_all + route.size();
        if points_in_all > MAX_POINTS_IN_ALL {
            return Err(Mistake::TooMany { things: "points and links in all their routes", limit: MAX_POINTS_IN_ALL });
        }
        self.handles.insert(owner, route).inspect(|_| self.points_in_all = points_in_all)
    }

    pub fn count(&self) -> usize {
        self.handles.len()
    }

    pub fn get(&self, handle: Cell) -> Result<&Route, Mistake> {
        self.handles.get(handle).ok_or(Mistake::NoSuchRoute(handle))
    }

    pub fn remove(&mut self, handle: Cell) -> Result<(), Mistake> {
        self.points_in_all -= self.handles.remove(handle).ok_or(Mistake::NoSuchRoute(handle))?.size();
        Ok(())
    }

    pub fn remove_owned_by(&mut self, script: ScriptId) {
        self.handles.remove_owned_by(script, |_, route| self.points_in_all -= route.size());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn route(points: &[[f32; 3]]) -> Route {
        Route::new(points.iter().copied().map(Point::from).collect::<Vec<_>>(), Walker::default())
    }

    #[test]
    fn progress_is_measured_from_the_nearest_place_on_a_leg() {
        let route = route(&[[0.0, 0.0, 0.0], [10.0, 0.0, 0.0], [10.0, 20.0, 0.0]]);
        assert_eq!(route.progress(Point::new(4.0, -3.0, 0.0)), Progress { remaining: 26.0, away: 3.0, next: 1 });
        assert_eq!(route.progress(Point::new(10.0, 5.0, 1.0)), Progress { remaining: 15.0, away: 1.0, next: 2 });
        assert_eq!(route.progress(Point::new(10.0, 22.0, 0.0)), Progress { remaining: 0.0, away: 2.0, next: 2 });
    }

    #[test]
    fn a_walker_on_a_corner_heads_for_the_point_after_it() {
        let corner = [1710.3, -900.7, 13.1];
        let route = route(&[[1700.1, -903.3, 12.2], corner, [1711.9, -880.1, 14.9]]);
        assert_eq!(route.progress(corner.into()).next, 2);
    }

    #[test]
    fn a_pedestrian_on_a_switchback_stays_on_its_own_flight() {
        let stairs = route(&[[0.0, 0.0, 0.0], [4.0, 0.0, 2.0], [4.0, 1.0, 2.0], [0.0, 1.0, 4.0]]);
        // Its position is level with the upper flight, which is also the nearer in space.
        assert_eq!(stairs.progress(Point::new(3.0, 0.1, 2.5)).next, 1);
    }

    #[test]
    fn the_next_point_of_a_one_point_route_exists() {
        let route = route(&[[1.0, 2.0, 3.0]]);
        assert_eq!(route.progress(Point::new(1.0, 4.0, 3.0)), Progress { remaining: 0.0, away: 2.0, next: 0 });
    }

    #[test]
    fn points_are_limited_in_all_and_removing_routes_makes_room() {
        let half = || route(&vec![[0.0; 3]; MAX_POINTS_IN_ALL / 2]);
        let mut routes = Routes::new();
        let first = routes.insert(ScriptId(1), half()).unwrap();
        routes.insert(ScriptId(2), half()).unwrap();
        let refusal = routes.insert(ScriptId(1), route(&[[0.0; 3]]));
        assert!(matches!(refusal, Err(Mistake::TooMany { limit: MAX_POINTS_IN_ALL, .. })));

        routes.remove(first).unwrap();
        routes.remove_owned_by(ScriptId(2));
        assert!(routes.insert(ScriptId(1), half()).is_ok() && routes.insert(ScriptId(1), half()).is_ok());
    }
}
