//! The scenes and formations that several tests share.

use glam::DVec3;

use crate::support::{Rng, Scene, Site, at};

/// A place and a heading that are nothing special.
pub const SITE: Site = Site { origin: DVec3::new(-913.37, 2210.81, 17.43), heading: 113.0 };

/// A field with a wall along its Y axis, and a gap in the middle of that wall.
pub fn divided_field(thickness: f64, gap: f64) -> Scene {
    let half = thickness / 2.0;
    let field = Scene::field(half + 22.0, 11);
    [-1.0, 1.0]
        .into_iter()
        .fold(field, |scene, side| scene.with_box(at(-half, side * gap / 2.0, 0), at(half, side * 12.0, 3)))
}

/// Places in a block of eight abreast that begins at `x` and extends away from the origin, in a random order.
pub fn block(count: u32, x: f64, spacing: f64, rng: &mut Rng) -> Vec<DVec3> {
    let place =
        |number: u32| at(x + x.signum() * f64::from(number / 8) * spacing, (f64::from(number % 8) - 3.5) * spacing, 0);
    let mut places: Vec<_> = (0..count).map(|number| place(number) + rng.in_square(0.1).extend(0.0)).collect();
    rng.shuffle(&mut places);
    places
}
