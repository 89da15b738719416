//! The nearest wall, by floods of growing discs. Detour's counterpart is `findDistanceToWall`.

use crate::geometry::{CELL, Capsule, Point, Vector, Xy};
use crate::mesh::{Location, PolygonId};
use crate::query::walker::Walker;

/// The radius of the first disc, in lattice units. A disc that contains no wall is followed by one four times as wide.
const FIRST_DISC: f64 = 8.0 * CELL as f64;

/// The nearest place where the ground ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wall {
    /// The nearest point of the wall, on the ground.
    pub point: Point,
    /// The distance to `point` in plan, in metres.
    pub distance: f32,
}

/// The distance, polygon and place of the nearest wall within `range` lattice units.
///
/// A flood that has gone round a wall may reach another floor, so a wall counts only once the disc has shrunk to that
/// wall.
pub(crate) fn nearest_wall(walker: &mut Walker, centre: Location, range: f64) -> Option<(f64, PolygonId, Vector)> {
    let (place, mut clear, mut radius) = (centre.place.real(), 0.0, FIRST_DISC.min(range));
    while clear < range {
        let mut nearest: Option<(f64, PolygonId, Vector)> = None;
        let disc = Capsule::disc(place, radius);
        walker.flood.for_walls(walker.view, centre.polygon, &disc, walker.filter().avoided, |wall| {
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
