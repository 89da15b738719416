//! Models and placements in the game's terms, and the `world.db` that holds them.

use crate::world_db::{self, Dynamics, Placement, Water, WorldDb};
use a3dnav::scenery::Collision;
pub use a3dnav::scenery::Position;

/// The name of the first surface, by which a file is known to be the demo's and not the game's.
const MARK: &[u8] = b"A3DNAV_DEMO";
const HEADER_SIZE: usize = 24;
const SURFACE_COUNT: usize = 179;
const FIRST_MODEL_ID: u16 = 100;
/// Response 6 is that of a swinging door.
const DOOR: Dynamics = Dynamics { physics: [5.0, 5.0, 0.98, 0.1, 50.0, 0.0, 1.0], behaviour: [0, 6, 0, 0] };

/// The game's surface ids.
#[derive(Clone, Copy)]
pub enum Surface {
    Plain = 0,
    Tarmac = 1,
    Pavement = 4,
    Grass = 9,
    Dirt = 26,
    Sand = 28,
    Rock = 35,
    Stairs = 161,
}

#[derive(Default)]
pub struct Shapes {
    pub swings: bool,
    collision: Collision,
}

impl Shapes {
    pub fn sphere(mut self, centre: Position, radius: f32, surface: Surface) -> Self {
        self.collision.spheres.push((centre, radius, surface as u8));
        self
    }

    pub fn block(mut self, min: Position, max: Position, surface: Surface) -> Self {
        self.collision.boxes.push(([min, max], surface as u8));
        self
    }

    /// A convex polygon, anticlockwise from its open side, within 256 m of the model's origin.
    pub fn face(mut self, corners: &[Position], surface: Surface) -> Self {
        let fan = corners[1..].windows(2).map(|pair| ([corners[0], pair[0], pair[1]], surface as u8));
        self.collision.faces.extend(fan);
        self
    }
}

#[derive(Clone, Copy)]
pub struct ModelId(u16);

pub struct Blueprint(WorldDb, ModelId);

impl Default for Blueprint {
    fn default() -> Self {
        Self::numbered_from(FIRST_MODEL_ID)
    }
}

impl Blueprint {
    /// Its models take the ids from `first` up.
    pub fn numbered_from(first: u16) -> Self {
        Self(WorldDb::default(), ModelId(first))
    }

    pub fn define(&mut self, shapes: Shapes) -> ModelId {
        self.define_as(self.1.0 + self.0.models.len() as u16, shapes)
    }

    /// For a model that scripts name.
    pub fn define_as(&mut self, id: u16, shapes: Shapes) -> ModelId {
        self.0.models.insert(id, (shapes.collision, shapes.swings.then_some(DOOR)));
        ModelId(id)
    }

    pub fn place(&mut self, ModelId(model): ModelId, position: Position, heading: f32) {
        let (sin, cos) = libm::sincosf(heading.to_radians() / 2.0);
        self.0.placements.push(Placement { model, interior: 0, position, inverse_rotation: [0.0, 0.0, -sin, cos] });
    }

    pub fn add(&mut self, shapes: Shapes, position: Position) {
        let model = self.define(shapes);
        self.place(model, position, 0.0);
    }

    /// Water at height 0.
    pub fn flood(&mut self, [west, south, east, north]: [f32; 4]) {
        let corners = [(west, south), (east, south), (west, north), (east, north)];
        self.0.water.push(Water::Quad(corners.map(|(x, y)| [x, y, 0.0])));
    }

    pub fn finish(self) -> WorldDb {
        let surface =
            world_db::Surface { name: MARK.into(), adhesion_group: b"ROAD".into(), grip: [1.0, 0.0], flags: 0 };
        WorldDb { surfaces: vec![surface; SURFACE_COUNT], ..self.0 }
    }
}

/// Whether a file that starts with these bytes is a town that this program wrote.
pub fn has_signature(start: &[u8]) -> bool {
    world_db::has_signature(start) && start.get(HEADER_SIZE + 1..).is_some_and(|name| name.starts_with(MARK))
}
