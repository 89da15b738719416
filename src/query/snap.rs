//! Which place on the mesh a given point stands for.

use super::nearest::{Nearest, Target};
use super::walker::{Spot, Walker};
use crate::Point;
use crate::geometry::{CELL, Rect, Vector, Xy, cross, height_in_units};
use crate::mesh::PolygonId;

/// No target is taken to be farther from the origin than this, which is beyond the world at any cell.
const FAR: f64 = (1_u32 << 26) as f64;
/// Over a slope, the ground straight below is taken unless it is this many times as far as the nearest.
const PLUMB_PREFERENCE: f64 = 1.2;

#[derive(Debug, Default)]
pub(super) struct Snapper {
    nearest: Nearest,
}

impl Snapper {
    pub fn snap(&mut self, walker: &mut Walker<'_>, point: Point, reach: f32) -> Option<Spot> {
        let (scale, settings) = (walker.mesh.scale, walker.mesh.settings());
        let (plan, z) = (scale.plan(point), height_in_units(point.z));
        if plan.x.abs().max(plan.y.abs()) > FAR || z.abs() > FAR {
            return None;
        }
        // Half a unit lets a point that was returned, and rounded to metres, be found again with no reach at all.
        let span = 2.0 * height_in_units(reach) + 0.5;
        let (place, reach, weight) = (plan.round(), scale.units(reach).min(4.0 * FAR), scale.height_unit());
        let anywhere = Target { place, z, weight, reach, band: [-span, span], territory: None };
        let band = [-height_in_units(settings.height).min(span), height_in_units(settings.step).min(span)];

        let floor = highest_floor(walker, place, band.map(|limit| z + limit));
        if let Some((spot, height)) = floor {
            // A point returned from a step, or from a jump at a polygon's edge, must not be rounded off it.
            if (height - z).abs() > 1.0
                && ((height - z).abs() <= band[1] || is_at_edge(walker, spot))
                && let Some(beside) = floor_beside(walker, place, z)
            {
                return Some(beside);
            } else if walker.fits(spot) {
                return Some(spot);
            }
        }

        // Someone against a wall stands on no polygon, but in the strip that the outline has left out.
        let strip = 1.5 * walker.radius + f64::from(settings.simplify_error + 1.0) * f64::from(CELL);
        let reach = if floor.is_some() { reach } else { reach.min(strip) };
        let underfoot = self.nearest.find(walker, &Target { weight: 0.0, reach, band, ..anywhere });
        match underfoot.filter(|found| floor.is_some() || found.is_at_wall) {
            Some(found) => Some(found.spot),
            None => self.nearest_or_plumb(walker, &anywhere),
        }
    }

    /// The place nearest to `goal` that can be reached from `start`.
    pub fn nearest_reachable(&mut self, walker: &mut Walker<'_>, start: Spot, goal: Spot) -> Spot {
        let (z, weight) = (walker.height(goal), walker.mesh.scale.height_unit());
        let rise = (walker.height(start) - z) * weight;
        let target = Target {
            place: goal.place,
            z,
            weight,
            reach: Vector::new((goal.place - start.place).real().length(), rise).length() + 2.0,
            band: [f64::NEG_INFINITY, f64::INFINITY],
            territory: Some(walker.territory(start.polygon)),
        };
        self.nearest_or_plumb(walker, &target).unwrap_or(start)
    }

    fn nearest_or_plumb(&mut self, walker: &mut Walker<'_>, target: &Target) -> Option<Spot> {
        let found = self.nearest.find(walker, target)?;
        let is_as_good = |walker: &Walker<'_>, spot: Spot| {
            let rise = walker.height(spot) - target.z;
            (target.band[0]..=target.band[1]).contains(&rise)
                && rise.abs() * target.weight <= PLUMB_PREFERENCE * found.distance_squared.sqrt()
        };
        let plumb = walker.walk(found.spot, target.place).ok().filter(|&spot| is_as_good(walker, spot));
        Some(plumb.unwrap_or(found.spot))
    }
}

/// The highest floor at a place between two heights, and its height.
fn highest_floor(walker: &Walker<'_>, place: Xy, [low, high]: [f64; 2]) -> Option<(Spot, f64)> {
    let (mut floor, window): (Option<(Spot, f64)>, _) = (None, Rect { min: place, max: place });
    for slot in walker.surface.tiles_meeting(window) {
        let tile = walker.surface.tile(slot);
        tile.for_polygons_meeting(window, |index, _| {
            let polygon = &tile.polygons[index as usize];
            if f64::from(polygon.low) <= high && f64::from(polygon.high) >= low && tile.holds(polygon, place) {
                let z = tile.height(polygon, place.real());
                if (low..=high).contains(&z) && floor.is_none_or(|floor| z > floor.1) {
                    floor = Some((Spot { polygon: PolygonId { tile: slot, index }, place }, z));
                }
            }
        });
    }
    floor
}

/// Where the walker can stand at height `z` within rounding of a place.
fn floor_beside(walker: &mut Walker<'_>, place: Xy, z: f64) -> Option<Spot> {
    let (surface, step) = (walker.surface, Xy::new(1, 1));
    let (window, mut best) = (Rect { min: place - step, max: place + step }, (2.0, None));
    for slot in surface.tiles_meeting(window) {
        let tile = surface.tile(slot);
        tile.for_polygons_meeting(window, |index, _| {
            let polygon = &tile.polygons[index as usize];
            if f64::from(polygon.low) > z + 2.0 || f64::from(polygon.high) < z - 2.0 {
                return;
            }
            for place in (-1..=1).flat_map(|y| (-1..=1).map(move |x| place + Xy::new(x, y))) {
                let spot = Spot { polygon: PolygonId { tile: slot, index }, place };
                let miss = tile.holds(polygon, place).then(|| (tile.height(polygon, place.real()) - z).abs());
                if let Some(miss) = miss.filter(|&miss| miss < best.0 && walker.fits(spot)) {
                    best = (miss, Some(spot));
                }
            }
        });
    }
    best.1
}

/// Whether an edge of a spot's polygon may be within rounding of it.
fn is_at_edge(walker: &Walker<'_>, spot: Spot) -> bool {
    walker.surface.edges(spot.polygon).any(|edge| {
        let along = edge.to - edge.from;
        cross(edge.from, edge.to, spot.place) <= 2 * i64::from(along.x.abs() + along.y.abs())
    })
}
