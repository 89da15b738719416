//! Builds a `world.db` in code, from models and their placements.

use a3dnav::scenery::Collision;
pub use a3dnav::scenery::Position;

use crate::world_db::{self, Dynamics, Placement, SurfaceInfo, Water, WorldDb};

/// The name of the first surface. It marks a `world.db` as generated, so that the demo never replaces the game's.
const SIGNATURE: &[u8] = b"A3DNAV_DEMO";
const HEADER_SIZE: usize = 24;
const SURFACE_COUNT: usize = 179;
const FIRST_MODEL_ID: u16 = 100;
/// The dynamics of a swinging door, which the game marks by collision response 6.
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

/// The collision shapes of a model under construction.
#[derive(Default)]
pub struct Shapes {
    pub is_door: bool,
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

    /// Adds a convex polygon, anticlockwise from its open side, within 256 m of the model's origin.
    pub fn face(mut self, corners: &[Position], surface: Surface) -> Self {
        let fan = corners[1..].windows(2).map(|pair| ([corners[0], pair[0], pair[1]], surface as u8));
        self.collision.faces.extend(fan);
        self
    }
}

#[derive(Clone, Copy)]
pub struct ModelId(u16);

pub struct WorldBuilder {
    world: WorldDb,
    first_model_id: u16,
}

impl Default for WorldBuilder {
    fn default() -> Self {
        Self::numbered_from(FIRST_MODEL_ID)
    }
}

impl WorldBuilder {
    /// A builder whose models get the ids from `first` up.
    pub fn numbered_from(first: u16) -> Self {
        Self { world: WorldDb::default(), first_model_id: first }
    }

    pub fn define(&mut self, shapes: Shapes) -> ModelId {
        self.define_as(self.first_model_id + self.world.models.len() as u16, shapes)
    }

    /// Defines a model with a fixed id, so that scripts can refer to it.
    pub fn define_as(&mut self, id: u16, shapes: Shapes) -> ModelId {
        self.world.models.insert(id, (shapes.collision, shapes.is_door.then_some(DOOR)));
        ModelId(id)
    }

    pub fn place(&mut self, ModelId(model): ModelId, position: Position, heading: f32) {
        let (sin, cos) = libm::sincosf(heading.to_radians() / 2.0);
        self.world.placements.push(Placement { model, interior: 0, position, inverse_rotation: [0.0, 0.0, -sin, cos] });
    }

    /// Defines a model and places it once.
    pub fn add(&mut self, shapes: Shapes, position: Position) {
        let model = self.define(shapes);
        self.place(model, position, 0.0);
    }

    /// Adds a rectangle of water at height 0.
    pub fn add_water(&mut self, [west, south, east, north]: [f32; 4]) {
        let corners = [(west, south), (east, south), (west, north), (east, north)];
        self.world.water.push(Water::Quad(corners.map(|(x, y)| [x, y, 0.0])));
    }

    pub fn finish(self) -> WorldDb {
        let surface =
            SurfaceInfo { name: SIGNATURE.into(), adhesion_group: b"ROAD".into(), grip: [1.0, 0.0], flags: 0 };
        WorldDb { surfaces: vec![surface; SURFACE_COUNT], ..self.world }
    }
}

/// Whether a file that starts with these bytes is a town that this program wrote.
pub fn has_signature(start: &[u8]) -> bool {
    world_db::has_signature(start) && start.get(HEADER_SIZE + 1..).is_some_and(|name| name.starts_with(SIGNATURE))
}
