//! What is under a point, and what is near it.

use super::walker::{Spot, Walker};
use super::{Query, QueryError, finite};
use crate::geometry::{CELL, Capsule, Vector, Xy};
use crate::mesh::{PolygonId, Terrain};
use crate::{Area, Point};

/// Lattice units of the first disc that is flooded. Each that holds no wall is followed by one four times as wide.
const FIRST_DISC: f64 = 8.0 * CELL as f64;

/// The nearest place where the ground ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wall {
    /// That place, on the ground.
    pub point: Point,
    /// Metres to it, in plan.
    pub distance: f32,
}

impl Query<'_> {
    /// The kind of ground where `point` snaps to, volumes included.
    ///
    /// # Errors
    /// The point is not finite.
    pub fn area(&mut self, point: Point) -> Result<Option<Area>, QueryError> {
        finite(&[point])?;
        Ok(self.with_walker(None, |walker, tools| {
            Some(walker.surface.polygon(tools.snap(walker, point)?.polygon).1.area())
        }))
    }

    /// The nearest wall, ledge, obstacle or avoided area on the floor of `point`, if there is one within `range` metres.
    /// The point is snapped as if the walker had no width, so the distance may be less than its radius.
    ///
    /// # Errors
    /// The point is not finite, or the range is not finite and 0 or more.
    pub fn nearest_wall(&mut self, point: Point, range: f32) -> Result<Option<Wall>, QueryError> {
        finite(&[point])?;
        if !(0.0..f32::INFINITY).contains(&range) {
            return Err(QueryError::Reach(range));
        }
        let radius = std::mem::take(&mut self.profile.radius);
        let wall = self.with_walker(None, |walker, tools| {
            let (scale, centre) = (walker.mesh.scale, tools.snap(walker, point)?);
            let (distance, polygon, place) = nearest_wall(walker, centre, scale.units(range))?;
            let point = scale.point(place, walker.surface.height(polygon, place));
            Some(Wall { point, distance: scale.metres(distance) as f32 })
        });
        self.profile.radius = radius;
        Ok(wall)
    }
}

/// A flood that has gone round a wall may come to another floor, so a wall counts only once the disc has shrunk to it.
fn nearest_wall(walker: &mut Walker<'_>, centre: Spot, range: f64) -> Option<(f64, PolygonId, Vector)> {
    let (place, mut clear, mut radius) = (centre.place.real(), 0.0, FIRST_DISC.min(range));
    while clear < range {
        let mut nearest: Option<(f64, PolygonId, Vector)> = None;
        let disc = Capsule::disc(place, radius);
        walker.flood.for_walls(walker.surface, centre.polygon, &disc, walker.gauge.avoided, |wall| {
            let [from, to] = [wall.from, wall.to].map(Xy::real);
            let foot = place.nearest_on(from, to);
            let distance = (foot - place).length();
            if distance + 1e-6 >= clear && nearest.is_none_or(|nearest| distance < nearest.0) {
                nearest = Some((distance, wall.polygon, foot));
            }
        });
        match nearest {
            Some((distance, ..)) if distance + 1.0 >= radius => return nearest,
            Some((distance, ..)) => radius = distance + 1.0,
            None => (clear, radius) = (radius, (4.0 * radius).min(range)),
        }
    }
    None
}
