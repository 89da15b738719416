//! Models and placements in the game's terms, and the `world.db` that holds them.

use std::collections::BTreeMap;
use std::io::{Result, Write};

use byteorder::{LittleEndian as LE, WriteBytesExt};

/// The name of the first surface, by which a file is known to be the demo's and not the game's.
const MARK: &[u8] = b"A3DNAV_DEMO";
const HEADER_SIZE: usize = 24;
const SURFACE_COUNT: u32 = 179;
const FIRST_MODEL_ID: u16 = 100;
const VERTEX_STEPS_PER_METRE: f32 = 128.0;

pub type Position = [f32; 3];

/// The game's surface ids.
#[derive(Clone, Copy)]
pub enum Surface {
    Plain = 0,
    Tarmac = 1,
    Pavement = 4,
    Grass = 9,
    Sand = 28,
    Rock = 35,
    Stairs = 161,
}

#[derive(Default)]
pub struct Shapes {
    pub swings: bool,
    spheres: Vec<(Position, f32, Surface)>,
    boxes: Vec<([Position; 2], Surface)>,
    faces: Vec<([Position; 3], Surface)>,
}

impl Shapes {
    pub fn sphere(mut self, centre: Position, radius: f32, surface: Surface) -> Self {
        self.spheres.push((centre, radius, surface));
        self
    }

    pub fn block(mut self, min: Position, max: Position, surface: Surface) -> Self {
        self.boxes.push(([min, max], surface));
        self
    }

    /// A convex polygon, anticlockwise from its open side, within 256 m of the model's origin.
    pub fn face(mut self, corners: &[Position], surface: Surface) -> Self {
        self.faces.extend(corners[1..].windows(2).map(|pair| ([corners[0], pair[0], pair[1]], surface)));
        self
    }

    fn bounds(&self) -> [Position; 2] {
        let of_spheres =
            self.spheres.iter().flat_map(|&(centre, radius, _)| [-radius, radius].map(|by| centre.map(|at| at + by)));
        let corners = of_spheres
            .chain(self.boxes.iter().flat_map(|block| block.0))
            .chain(self.faces.iter().flat_map(|face| face.0));
        corners.fold([[f32::MAX; 3], [f32::MIN; 3]], |[min, max], corner| {
            [[0, 1, 2].map(|axis| min[axis].min(corner[axis])), [0, 1, 2].map(|axis| max[axis].max(corner[axis]))]
        })
    }

    fn write(&self, id: u16, out: &mut impl Write) -> Result<()> {
        out.write_u16::<LE>(id)?;
        out.write_all(&[self.swings.into(), 0])?;
        let [min, max] = self.bounds();
        write_floats(out, [min, max, [0, 1, 2].map(|axis| min[axis].midpoint(max[axis]))].as_flattened())?;
        write_floats(out, &[a3dnav::Point::from(min).distance(max.into()) / 2.0])?;
        if self.swings {
            // Masses, air resistance, elasticity, buoyancy, uproot limit and damage; then response 6, a swinging door.
            write_floats(out, &[5.0, 5.0, 0.98, 0.1, 50.0, 0.0, 1.0])?;
            out.write_all(&[0, 6, 0, 0])?;
        }

        let rounded = |corner: Position| corner.map(|value| (value * VERTEX_STEPS_PER_METRE).round() as i16);
        let mut vertices: BTreeMap<_, _> =
            self.faces.iter().flat_map(|face| face.0).map(|at| (rounded(at), 0)).collect();
        vertices.values_mut().zip(0..).for_each(|(index, next)| *index = next);
        out.write_u16::<LE>(self.spheres.len() as u16)?;
        out.write_u16::<LE>(self.boxes.len() as u16)?;
        out.write_u32::<LE>(vertices.len() as u32)?;
        out.write_u32::<LE>(self.faces.len() as u32)?;
        for &([x, y, z], radius, surface) in &self.spheres {
            write_floats(out, &[x, y, z, radius])?;
            out.write_u8(surface as u8)?;
        }
        for (corners, surface) in &self.boxes {
            write_floats(out, corners.as_flattened())?;
            out.write_u8(*surface as u8)?;
        }
        vertices.keys().flatten().try_for_each(|&value| out.write_i16::<LE>(value))?;
        for &([a, b, c], surface) in &self.faces {
            // The game's faces run clockwise.
            [a, c, b].iter().try_for_each(|&corner| out.write_u16::<LE>(vertices[&rounded(corner)]))?;
            out.write_u8(surface as u8)?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct ModelId(u16);

#[derive(Default)]
pub struct Blueprint {
    models: Vec<Shapes>,
    placements: Vec<(ModelId, Position, f32)>,
    /// West, south, east and north edges of water at height 0.
    pub seas: Vec<[f32; 4]>,
}

impl Blueprint {
    pub fn define(&mut self, shapes: Shapes) -> ModelId {
        self.models.push(shapes);
        ModelId(FIRST_MODEL_ID + self.models.len() as u16 - 1)
    }

    pub fn place(&mut self, model: ModelId, position: Position, heading: f32) {
        self.placements.push((model, position, heading));
    }

    pub fn add(&mut self, shapes: Shapes, position: Position) {
        let model = self.define(shapes);
        self.place(model, position, 0.0);
    }

    /// Writes a version 2 `world.db` with empty path graphs.
    pub fn write(&self, out: &mut impl Write) -> Result<()> {
        out.write_all(b"PHDB")?;
        let [models, placements, seas] =
            [self.models.len(), self.placements.len(), self.seas.len()].map(|count| count as u32);
        [2, SURFACE_COUNT, models, placements, seas].into_iter().try_for_each(|value| out.write_u32::<LE>(value))?;
        for _ in 0..SURFACE_COUNT {
            for text in [MARK, b"ROAD"] {
                out.write_u8(text.len() as u8)?;
                out.write_all(text)?;
            }
            write_floats(out, &[1.0, 0.0])?;
            out.write_u32::<LE>(0)?;
        }
        self.models.iter().zip(FIRST_MODEL_ID..).try_for_each(|(model, id)| model.write(id, out))?;
        for &(ModelId(id), [x, y, z], heading) in &self.placements {
            out.write_u32::<LE>(id.into())?;
            // The game stores the inverse of the rotation.
            let (sin, cos) = libm::sincosf(heading.to_radians() / 2.0);
            write_floats(out, &[x, y, z, 0.0, 0.0, -sin, cos])?;
        }
        for &[west, south, east, north] in &self.seas {
            out.write_u8(4)?;
            write_floats(out, [[west, east, west, east], [south, south, north, north], [0.0; 4]].as_flattened())?;
        }
        out.write_all(&[0; 24])
    }
}

/// Whether a file that starts with these bytes is a town that this program wrote.
pub fn has_signature(start: &[u8]) -> bool {
    a3dnav::World::has_world_db_signature(start)
        && start.get(HEADER_SIZE + 1..).is_some_and(|name| name.starts_with(MARK))
}

fn write_floats(out: &mut impl Write, values: &[f32]) -> Result<()> {
    values.iter().try_for_each(|&value| out.write_f32::<LE>(value))
}
