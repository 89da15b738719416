//! Roads off the ground: bridges over the rivers, and flyovers over the cities' streets.

use navbuild::town::builder::{Position, Shapes, Surface, WorldBuilder};

use super::land::{self, CITIES, PLOT, Place, RIVERS, mix};

const HALF_WIDTH: f32 = 4.5;
/// Each bridge's river, and the stretch whose middle it crosses.
const BRIDGES: [(usize, usize); 6] = [(0, 0), (0, 2), (0, 3), (0, 4), (1, 1), (1, 3)];
/// Metres from a river's middle to where its bridges end.
const BRIDGE_REACH: f32 = 180.0;
const FLYOVER_HEIGHT: f32 = 9.0;

/// Builds the pieces that start where `is_wanted`.
pub fn build(builder: &mut WorldBuilder, is_wanted: impl Fn(Place) -> bool) {
    let bridges =
        BRIDGES.into_iter().map(|(river, stretch)| bridge(RIVERS[river][stretch], RIVERS[river][stretch + 1]));
    let flyovers = CITIES.into_iter().flat_map(|([west, south, east, north], _)| {
        let line = |from: f32, to: f32| (0..=((to - from) / PLOT) as u8).map(move |plot| from + f32::from(plot) * PLOT);
        [
            flyover(line(west, east).map(|x| [x, south + 6.0 * PLOT]).collect(), FLYOVER_HEIGHT),
            flyover(line(south, north).map(|y| [west + 4.0 * PLOT, y]).collect(), 2.0 * FLYOVER_HEIGHT),
        ]
    });
    for deck in bridges.chain(flyovers) {
        for ends in deck.windows(2).filter(|ends| is_wanted([ends[0][0], ends[0][1]])) {
            piece(builder, ends[0], ends[1]);
        }
    }
}

/// An arch square to the river, whose ends sink into the banks.
fn bridge(from: Place, to: Place) -> Vec<Position> {
    let scale = BRIDGE_REACH / land::distance(from, to);
    let [first, last] = [-scale, scale].map(|scale| {
        let [x, y] =
            [from[0].midpoint(to[0]) + scale * (from[1] - to[1]), from[1].midpoint(to[1]) + scale * (to[0] - from[0])];
        [x, y, land::height([x, y]) - 1.5]
    });
    let point = |share: f32| {
        let [x, y, z] = [0, 1, 2].map(|axis| mix(first[axis], last[axis], share));
        [x, y, z + 16.0 * share * (1.0 - share)]
    };
    (0..=8_u8).map(|eighth| point(f32::from(eighth) / 8.0)).collect()
}

/// Follows a street from crossing to crossing, with a ramp at each end.
fn flyover(crossings: Vec<Place>, height: f32) -> Vec<Position> {
    let point = |(index, &crossing)| {
        let [x, y] = land::corner(crossing);
        [x, y, land::height([x, y]) + if index == 0 || index == crossings.len() - 1 { -0.5 } else { height }]
    };
    crossings.iter().enumerate().map(point).collect()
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
    let mut shapes = Shapes::default().block([1.0, -0.8, -120.0], [2.6, 0.8, -1.0], Surface::Plain);
    for (index, [y0, z0]) in section.into_iter().enumerate() {
        let [y1, z1] = section[(index + 1) % section.len()];
        let corners = [[0.0, y0, z0], [length, y0, z0 + rise], [length, y1, z1 + rise], [0.0, y1, z1]];
        shapes = shapes.face(&corners, Surface::Tarmac);
    }
    let model = builder.define(shapes);
    builder.place(model, from, libm::atan2f(north, east).to_degrees());
}
