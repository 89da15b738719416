//! Where a scene stands in the world.

use a3dnav::{Point, WORLD_EXTENT};
use glam::{DVec2, DVec3};

use super::Rng;

/// The side of a tile in a default bake.
pub const TILE: f64 = 38.4;

/// A position, from integers or floats.
pub fn at(x: impl Into<f64>, y: impl Into<f64>, z: impl Into<f64>) -> DVec3 {
    DVec3::new(x.into(), y.into(), z.into())
}

pub fn to_point(position: DVec3) -> Point {
    position.as_vec3().to_array().into()
}

/// The unit vector this many degrees anticlockwise from east.
pub fn direction(heading: f64) -> DVec2 {
    DVec2::new(libm::cos(heading.to_radians()), libm::sin(heading.to_radians()))
}

/// A turn about Z, then a move.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub origin: DVec3,
    pub heading: f64,
}

impl Site {
    /// Leaves a scene where it is.
    pub const CENTRE: Self = Self { origin: DVec3::ZERO, heading: 0.0 };

    /// Somewhere for a scene that reaches up to 100 m from its origin.
    pub fn random(rng: &mut Rng) -> Self {
        let spread = *rng.pick(&[30.0, 3000.0, f64::from(WORLD_EXTENT) - 200.0]);
        let mut place = rng.in_square(spread);
        if rng.chance(0.5) {
            place = (place / TILE).round() * TILE + rng.in_square(8.0).round();
        }
        let heading = if rng.chance(0.3) { f64::from(rng.below(8)) * 45.0 } else { rng.heading() };
        Self { origin: place.extend(rng.within(-spread..spread)), heading }
    }

    pub fn to_world(self, local: DVec3) -> DVec3 {
        direction(self.heading).rotate(local.truncate()).extend(local.z) + self.origin
    }

    pub fn to_local(self, point: Point) -> DVec3 {
        let offset = at(point.x, point.y, point.z) - self.origin;
        direction(-self.heading).rotate(offset.truncate()).extend(offset.z)
    }
}

/// Runs a test on the grid's own lines, across a tile corner, at no special place, and at the rim of the world.
pub fn at_every_site(mut test: impl FnMut(Site)) {
    for site in [
        Site::CENTRE,
        Site { origin: at(-3.0 * TILE, 5.0 * TILE, -62.3), heading: 45.0 },
        Site { origin: at(-2412.73, 1733.91, 41.357), heading: 203.4 },
        Site { origin: at(19_480.07, -19_391.11, 1503.21), heading: 97.0 },
    ] {
        // Shown only on failure, when the last line names the site at fault.
        println!("{site:?}");
        test(site);
    }
}
