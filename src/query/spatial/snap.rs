//! Snapping: finds the location on the mesh that a given point stands for. A floor underfoot wins, and otherwise the
//! nearest place with room for the walker.

use super::nearest::{NearestRequest, NearestSearch, Scope};
use crate::geometry::{CELL, Point, Rect, TILE, Vector, Xy, cross, height_in_units};
use crate::mesh::{Location, PolygonGraph, PolygonId};
use crate::query::walker::Walker;

/// A point with a larger coordinate, in lattice or height units, does not snap. It is outside the world at any cell
/// size.
const MAX_COORDINATE: f64 = (1_u32 << 26) as f64;
/// Over a slope, the ground straight below or above wins unless it is this many times as far as the nearest ground.
const VERTICAL_PREFERENCE: f64 = 1.2;

#[derive(Debug, Default)]
pub(crate) struct Snapper {
    nearest: NearestSearch,
}

impl Snapper {
    /// Snaps a point within the profile's reach.
    pub fn snap(&mut self, walker: &mut Walker, point: Point) -> Option<Location> {
        self.snap_within(walker, point, walker.profile.reach)
    }

    /// Snaps a point within `reach` metres across, and twice that up and down.
    pub fn snap_within(&mut self, walker: &mut Walker, point: Point, reach: f32) -> Option<Location> {
        let (scale, settings) = (walker.mesh.scale, walker.mesh.settings());
        let (plan, z) = (scale.plan(point), height_in_units(point.z));
        if plan.x.abs().max(plan.y.abs()) > MAX_COORDINATE || z.abs() > MAX_COORDINATE {
            return None;
        }
        // Half a unit lets a point that was returned, and rounded to metres, be found again with no reach at all.
        let span = 2.0 * height_in_units(reach) + 0.5;
        let (place, reach, weight) = (plan.round(), scale.units(reach).min(4.0 * MAX_COORDINATE), scale.height_unit());
        let anywhere = NearestRequest { place, z, weight, reach, z_range: [-span, span], scope: Scope::All };
        let z_range = [-height_in_units(settings.height).min(span), height_in_units(settings.step).min(span)];

        let floor = highest_floor(walker.view, place, z_range.map(|limit| z + limit));
        if let Some((location, height)) = floor {
            // A point returned from a step, or from a jump at a polygon's edge, must not be rounded off it.
            if (height - z).abs() > 1.0
                && ((height - z).abs() <= z_range[1] || is_at_edge(walker, location))
                && let Some(beside) = floor_beside(walker, place, z)
            {
                return Some(beside);
            } else if walker.fits(location) {
                walker.remember_height(location, height);
                return Some(location);
            }
        }

        // A pedestrian against a wall may stand on no polygon, in the strip that simplifying the contour has removed.
        let strip = 1.5 * walker.radius() + f64::from(settings.simplify_error + 1.0) * f64::from(CELL);
        let is_under_obstacle = || {
            walker.view.has_shapes()
                && highest_floor(&walker.view.uncarved(), place, z_range.map(|limit| z + limit)).is_some()
        };
        let has_floor = floor.is_some() || is_under_obstacle();
        let reach = if has_floor { reach } else { reach.min(strip) };
        let underfoot = self.nearest.find(walker, &NearestRequest { weight: 0.0, reach, z_range, ..anywhere });
        match underfoot.filter(|found| has_floor || found.is_at_wall) {
            Some(found) => Some(found.location),
            None => self.nearest_or_vertical(walker, &anywhere),
        }
    }

    /// The place in `scope` that is nearest to `goal` and has room for a path to arrive; `start` if no place is nearer.
    /// Returns `None` if that is farther from the goal than `range` lattice units.
    pub fn nearest_end(
        &mut self,
        walker: &mut Walker,
        [start, goal]: [Location; 2],
        scope: Scope<'_>,
        range: f64,
    ) -> Option<Location> {
        let (z, weight) = (walker.height(goal), walker.mesh.scale.height_unit());
        let to_start =
            Vector::new((goal.place - start.place).real().length(), (walker.height(start) - z) * weight).length();
        let (reach, z_range) = (to_start.min(range), [f64::NEG_INFINITY, f64::INFINITY]);
        let wider = &mut walker.widened();
        let end = self.nearest.find(wider, &NearestRequest { place: goal.place, z, weight, reach, z_range, scope });
        let nearer = end.filter(|end| end.distance_squared.sqrt() < reach).map(|end| end.location);
        nearer.or((to_start <= range).then_some(start))
    }

    /// The place of a polygon that is nearest to `location` in plan, and has room for a path to arrive.
    pub fn nearest_room(&mut self, walker: &mut Walker, location: Location, polygon: PolygonId) -> Option<Location> {
        let (z_range, scope) = ([f64::NEG_INFINITY, f64::INFINITY], Scope::Among(std::slice::from_ref(&polygon)));
        let request = NearestRequest { place: location.place, z: 0.0, weight: 0.0, reach: TILE.into(), z_range, scope };
        Some(self.nearest.find(&mut walker.widened(), &request)?.location)
    }

    fn nearest_or_vertical(&mut self, walker: &mut Walker, target: &NearestRequest<'_>) -> Option<Location> {
        let found = self.nearest.find(walker, target)?;
        let (farthest, aside) = (
            VERTICAL_PREFERENCE * found.distance_squared.sqrt(),
            (found.location.place - target.place).real().length(),
        );
        // Slopes are at most 45 degrees, so a nearest place that is farther aside than below is not on a slope under
        // the target.
        let is_over_slope = aside > 0.0
            && 2.0 * aside * aside <= found.distance_squared
            && walker
                .walk(found.location, target.place)
                .is_ok_and(|location| (walker.height(location) - target.z).abs() * target.weight <= farthest);
        let vertical =
            is_over_slope.then(|| self.nearest.find(walker, &NearestRequest { reach: 0.0, ..*target })).flatten();
        Some(vertical.filter(|vertical| vertical.distance_squared.sqrt() <= farthest).unwrap_or(found).location)
    }
}

/// The point to return for `given`, which has snapped to `location`. The riser of a step is so steep that one lattice
/// point spans many heights, so a point on a riser keeps its own height.
pub(crate) fn snapped_point(walker: &Walker, location: Location, given: Point) -> Point {
    let (point, z) = (walker.point(location), height_in_units(given.z));
    let height = |(x, y)| walker.height(Location { place: location.place + Xy::new(x, y), ..location });
    let is_on_riser = (0.005..0.2).contains(&(point.z - given.z).abs())
        && (walker.mesh.scale.plan(given) - location.place.real()).length_squared() < 5.0
        && [(2, 2), (-2, 2), (-2, -2), (2, -2)].into_iter().any(|step| (height(step) > z) != (point.z > given.z));
    if is_on_riser { Point { z: given.z, ..point } } else { point }
}

/// The highest floor at a place between two heights, and its height.
#[inline]
fn highest_floor(graph: &impl PolygonGraph, place: Xy, [low, high]: [f64; 2]) -> Option<(Location, f64)> {
    let mut floor: Option<(Location, f64)> = None;
    graph.for_polygons_meeting(Rect { min: place, max: place }, |id, tile, polygon, _| {
        if f64::from(polygon.low) <= high && f64::from(polygon.high()) >= low && tile.holds(polygon, place) {
            let z = tile.height(polygon, place.real());
            if (low..=high).contains(&z) && floor.is_none_or(|floor| z > floor.1) {
                floor = Some((Location { polygon: id, place }, z));
            }
        }
    });
    floor
}

/// A location at height `z`, within rounding of `place`, where the walker has room.
fn floor_beside(walker: &mut Walker, place: Xy, z: f64) -> Option<Location> {
    let (view, mut best) = (walker.view, (2.0, None));
    view.for_polygons_meeting(Rect::around([place]).widened(1), |id, tile, polygon, _| {
        if f64::from(polygon.low) > z + 2.0 || f64::from(polygon.high()) < z - 2.0 {
            return;
        }
        for place in (-1..=1).flat_map(|y| (-1..=1).map(move |x| place + Xy::new(x, y))) {
            let location = Location { polygon: id, place };
            let miss = tile.holds(polygon, place).then(|| (tile.height(polygon, place.real()) - z).abs());
            if let Some(miss) = miss.filter(|&miss| miss < best.0 && walker.fits(location)) {
                best = (miss, Some(location));
            }
        }
    });
    best.1
}

/// Whether a location may be within rounding of an edge of its polygon.
fn is_at_edge(walker: &Walker, location: Location) -> bool {
    walker.view.edges(location.polygon).any(|edge| {
        let along = edge.to - edge.from;
        cross(edge.from, edge.to, location.place) <= 2 * i64::from(along.x.abs() + along.y.abs())
    })
}
