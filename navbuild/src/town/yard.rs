//! A yard in the south-west of the town, for walkers who climb: a crate, and a pen with no gate.

use super::builder::{Shapes, Surface, WorldBuilder};
use super::land::PLAIN;

/// The middle of the foot of a crate that is 2 m square and 1.2 m high.
const CRATE: [f32; 3] = [-52.0, -27.0, PLAIN];
/// The middle of a pen that is 6 m square, whose fence is 1.1 m high.
const PEN: [f32; 3] = [-66.0, -26.0, PLAIN];

pub(super) fn add_to(town: &mut WorldBuilder) {
    town.add(Shapes::default().block([-1.0, -1.0, 0.0], [1.0, 1.0, 1.2], Surface::Plain), CRATE);
    let sides = [[-3.0, -3.0, 3.0, -2.9], [-3.0, 2.9, 3.0, 3.0], [-3.0, -3.0, -2.9, 3.0], [2.9, -3.0, 3.0, 3.0]];
    let fence = sides.into_iter().fold(Shapes::default(), |fence, [west, south, east, north]| {
        fence.block([west, south, 0.0], [east, north, 1.1], Surface::Plain)
    });
    town.add(fence, PEN);
}
