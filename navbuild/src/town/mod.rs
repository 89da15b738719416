//! The demo's town, which needs no game files.

pub mod builder;
mod buildings;
pub mod island;
mod land;
mod paths;
mod yard;

use std::io::{self, Write};

use a3dnav::Point;

use crate::world_db::WorldDb;
use builder::WorldBuilder;
pub use builder::has_signature;
use land::PLAIN;

const INN: [f32; 3] = [-46.0, 8.0, PLAIN];

/// The top of the hill, east of the river.
pub const HILLTOP: Point = Point::new(land::HILL[0], land::HILL[1], PLAIN + land::HILL_HEIGHT);
/// The roof of the inn, west of the river, which only its stairs reach.
pub const ROOF: Point = Point::new(INN[0] + 4.0, INN[1] + 3.0, PLAIN + buildings::INN_HEIGHT);
/// A room of a house with a swinging door.
pub const PARLOUR: Point = Point::new(-12.0, 12.0, PLAIN);
/// The floor of the interior in the sky.
pub const INTERIOR: Point = Point::new(56.0, -62.0, 1000.0);

/// Writes the town as a `world.db`. The bytes are the same on every machine.
pub fn write_world_db(out: &mut impl Write) -> io::Result<()> {
    build().write(out)
}

pub fn build() -> WorldDb {
    let mut town = WorldBuilder::default();
    town.add(land::shapes(), [0.0; 3]);
    town.add_water([-100.0, -100.0, 100.0, 100.0]);
    add_streets(&mut town);
    add_houses(&mut town);
    add_trees(&mut town);
    town.add(buildings::pier(), [-28.0, -34.0, PLAIN]);
    town.add(buildings::interior(), INTERIOR.into());
    island::add_to(&mut town);
    yard::add_to(&mut town);
    WorldDb { graphs: paths::graphs(), ..town.finish() }
}

fn add_streets(town: &mut WorldBuilder) {
    let [west, _, east, north] = land::EDGES;
    for edges in [
        [west, 4.0, -32.0, 6.5],
        [-24.0, 4.0, 8.0, 6.5],
        [west, -6.5, 8.0, -4.0],
        [32.0, -6.5, east, -4.0],
        [-34.5, 6.5, -32.0, north],
        [-24.0, 6.5, -21.5, north],
        [-38.0, -22.0, -18.0, -6.5],
    ] {
        town.add(buildings::pavement(edges), [0.0, 0.0, PLAIN]);
    }
    let monument = town.define(buildings::monument());
    town.place(monument, [-28.0, -14.0, PLAIN], 45.0);
    town.add(buildings::bridge(), [land::RIVER_X, 0.0, PLAIN]);
}

fn add_houses(town: &mut WorldBuilder) {
    let [house, inn, door] =
        [buildings::house(), buildings::inn(), buildings::door()].map(|shapes| town.define(shapes));
    let houses = [
        (PARLOUR.x, 8.0, 0.0),
        (1.0, 8.0, 0.0),
        (-65.0, 8.0, 0.0),
        (-62.0, -8.0, 180.0),
        (-48.0, -8.0, 180.0),
        (-8.0, -8.0, 180.0),
        (-36.0, 30.0, 90.0),
        (-36.0, 43.0, 90.0),
        (-20.0, 27.0, 270.0),
        (-20.0, 41.0, 270.0),
        (44.0, -11.0, 195.0),
        (64.0, -11.0, 160.0),
    ];
    let sites = houses.map(|(x, y, heading)| (house, [x, y, PLAIN], heading));
    for (model, position, heading) in sites.into_iter().chain([(inn, INN, 0.0)]) {
        town.place(model, position, heading);
        town.place(door, position, heading);
    }
}

fn add_trees(town: &mut WorldBuilder) {
    let [tree, boulder] = [buildings::tree(), buildings::boulder()].map(|shapes| town.define(shapes));
    let orchard = (0..9_u8).map(|index| (-66.0 + 7.0 * f32::from(index % 3), 29.0 + 8.0 * f32::from(index / 3)));
    let scattered = [(-3.0, 26.0), (2.0, 35.0), (-4.0, 44.0), (3.0, -24.0), (-58.0, -23.0), (42.0, 14.0), (72.0, 12.0)];
    for (x, y) in orchard.chain(scattered) {
        town.place(tree, [x, y, land::height(x, y)], 7.0 * x);
    }
    for (x, y) in [(46.0, 19.0), (63.0, 37.0), (44.0, 38.0), (73.0, -26.0)] {
        town.place(boulder, [x, y, land::height(x, y)], 0.0);
    }
}
