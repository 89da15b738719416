//! An island off the pier. Walkers can reach and cross it only after a script changes the mapping.

use super::builder::{Shapes, Surface, WorldBuilder};

/// The model of a slab 4 m by 8 m, with its origin in the middle of its top. Two span the sea off the pier.
pub const CAUSEWAY: u16 = 1000;
/// The model of the building that cuts the island in two.
pub const WAREHOUSE: u16 = 1001;
/// The model of a cube of 1 m that stands on its origin.
pub const CRATE: u16 = 1002;
/// The middle of the island, level with the pier. The warehouse stands here.
pub const MIDDLE: [f32; 3] = [-28.0, -87.0, 2.6];

pub(super) fn add_to(town: &mut WorldBuilder) {
    let block = |min, max, surface| Shapes::default().block(min, max, surface);
    town.add(block([-6.0, -11.0, -8.0], [6.0, 11.0, 0.0], Surface::Rock), MIDDLE);
    let warehouse = town.define_as(WAREHOUSE, block([-6.0, -3.0, 0.0], [6.0, 3.0, 5.0], Surface::Plain));
    town.place(warehouse, MIDDLE, 0.0);
    town.define_as(CAUSEWAY, block([-2.0, -4.0, -0.5], [2.0, 4.0, 0.0], Surface::Pavement));
    town.define_as(CRATE, block([-0.5, -0.5, 0.0], [0.5, 0.5, 1.0], Surface::Plain));
}
