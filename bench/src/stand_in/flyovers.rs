//! Roads over the streets, with a ramp at each end.

use navbuild::town::builder::{Position, Shapes, Surface, WorldBuilder};

use super::land::{self, Index};
use super::plan::FLYOVERS;

const HALF_WIDTH: f32 = 4.5;
/// Metres over the street, for those that run east and for those that run north, so that they can cross.
const HEIGHTS: [f32; 2] = [13.0, 7.0];

/// Builds the pieces that start at a crossing which `is_wanted`.
pub fn build(builder: &mut WorldBuilder, is_wanted: impl Fn(Index) -> bool) {
    for (first, axis, length) in FLYOVERS {
        let crossing = |step| std::array::from_fn(|of| first[of] + if of == axis { step } else { 0 });
        let point = |step| {
            let [x, y] = land::crossing(crossing(step));
            [x, y, land::height([x, y]) + if step == 0 || step == length { -0.5 } else { HEIGHTS[axis] }]
        };
        (0..length)
            .filter(|&step| is_wanted(crossing(step)))
            .for_each(|step| piece(builder, point(step), point(step + 1)));
    }
}

/// A deck with parapets and an underside, and a pier under its start.
fn piece(builder: &mut WorldBuilder, from: Position, to: Position) {
    let [east, north, rise] = [0, 1, 2].map(|axis| to[axis] - from[axis]);
    // Pieces overlap, so that a bend leaves no crack.
    let length = libm::hypotf(east, north) + 1.0;
    let (outer, inner) = (HALF_WIDTH, HALF_WIDTH - 0.3);
    let section = [
        [-outer, -1.0],
        [-outer, 1.0],
        [-inner, 1.0],
        [-inner, 0.0],
        [inner, 0.0],
        [inner, 1.0],
        [outer, 1.0],
        [outer, -1.0],
    ];
    let mut shapes = Shapes::default().block([1.0, -0.8, -16.0], [2.6, 0.8, -1.0], Surface::Plain);
    for (index, [y0, z0]) in section.into_iter().enumerate() {
        let [y1, z1] = section[(index + 1) % section.len()];
        let corners = [[0.0, y0, z0], [length, y0, z0 + rise], [length, y1, z1 + rise], [0.0, y1, z1]];
        shapes = shapes.face(&corners, Surface::Tarmac);
    }
    let model = builder.define(shapes);
    builder.place(model, from, libm::atan2f(north, east).to_degrees());
}
