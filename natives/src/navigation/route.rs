//! A route, which is a path that a script holds, and the measurement of distances along it.

use a3dnav::{Crossing, Path, PathStatus, Point};

use super::profile::ProfileSnapshot;
use crate::abi::Cell;
use crate::position::widen;

/// How far a pedestrian's position is above its feet, in metres.
const PEDESTRIAN_HEIGHT: f64 = 1.0;

/// `A3D_WALK_NONE`.
pub const NO_STATUS: Cell = 0;

/// Converts a status to its value in the include's `A3D_WALK` enum.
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
    /// The off-mesh links that the route takes, in walking order.
    pub links: Box<[Crossing]>,
    /// In metres.
    pub length: f32,
    /// The profile and virtual world of the search that found the route.
    pub profile: ProfileSnapshot,
}

/// Where a walker is, relative to a route.
#[derive(Debug, PartialEq)]
pub struct Progress {
    /// Metres along the route, from its point nearest to the walker to its end.
    pub remaining: f32,
    /// Metres from the walker to the nearest point of the route.
    pub away: f32,
    /// The index of the point to head for.
    pub next: usize,
}

impl Route {
    /// Creates a route with no links. `points` must not be empty.
    pub fn new(points: impl Into<Box<[Point]>>, profile: ProfileSnapshot) -> Self {
        let points = points.into();
        Self { length: Point::length_along(&points), points, links: Box::default(), profile }
    }

    /// Returns `None` for a path with no points.
    pub fn of_path(path: Path<'_>, profile: ProfileSnapshot) -> Option<Self> {
        (!path.points.is_empty()).then(|| Self { links: path.links.into(), ..Self::new(path.points, profile) })
    }

    /// Returns the link that starts at the point with this index.
    pub fn link_from(&self, point: usize) -> Option<&Crossing> {
        self.links.binary_search_by_key(&point, |link| link.from).ok().map(|nth| &self.links[nth])
    }

    /// Returns the position `distance` metres along the route, clamped to its ends, and the index of the next point.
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

    /// Projects a walker's position onto the nearest leg. No state is kept, so any number of walkers can share a route.
    pub fn progress(&self, walker: Point) -> Progress {
        let (mut place, mut next, mut least) = (self.points[0], 0, f64::INFINITY);
        for (index, leg) in self.points.windows(2).enumerate() {
            let candidate = if self.link_from(index).is_some() {
                // Only a link's ends count: its line may cross other ground, and a walker there is not on the link.
                if weighted_distance_squared(leg[0], walker) <= weighted_distance_squared(leg[1], walker) {
                    leg[0]
                } else {
                    leg[1]
                }
            } else {
                project_onto_leg(leg[0], leg[1], walker)
            };
            let score = weighted_distance_squared(candidate, walker);
            // The later leg wins a tie, or a walker standing on a corner would be sent to that corner for ever.
            if score <= least {
                (place, next, least) = (candidate, index + 1, score);
            }
        }
        let remaining = place.distance(self.points[next]) + Point::length_along(&self.points[next..]);
        Progress { remaining, away: place.distance(walker), next }
    }
}

/// Returns the point of a leg that is nearest to the walker in X and Y.
fn project_onto_leg(start: Point, end: Point, walker: Point) -> Point {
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

/// The squared distance from a point on the ground to a walker, weighted to separate floors.
///
/// A walker's Z may be anywhere from the ground to [`PEDESTRIAN_HEIGHT`] above it. Height outside that range counts
/// twice, and height within it does not count.
fn weighted_distance_squared(place: Point, walker: Point) -> f64 {
    let ([x, y, ground], [walker_x, walker_y, walker_z]) = (widen(place), widen(walker));
    let height = walker_z - ground;
    let gap = height - height.clamp(0.0, PEDESTRIAN_HEIGHT);
    [walker_x - x, walker_y - y, 2.0 * gap].iter().map(|side| side * side).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn route(points: &[[f32; 3]]) -> Route {
        Route::new(points.iter().copied().map(Point::from).collect::<Vec<_>>(), ProfileSnapshot::default())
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
}
