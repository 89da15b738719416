//! A model's collision in the game's terms.

use super::records::{DatabaseError, Records};
use crate::world::{Material, Model};

/// X, Y and Z in metres.
pub type Position = [f32; 3];

/// The shapes of one model, each with one of the game's surface ids.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Collision {
    /// The centre and radius of each sphere.
    pub spheres: Vec<(Position, f32, u8)>,
    /// The minimum and maximum corners of each box.
    pub boxes: Vec<([Position; 2], u8)>,
    /// Triangles, anticlockwise seen from the open side. The game's files wind them the other way.
    pub faces: Vec<([Position; 3], u8)>,
}

impl Collision {
    /// Whether there are no shapes.
    pub fn is_empty(&self) -> bool {
        self.spheres.is_empty() && self.boxes.is_empty() && self.faces.is_empty()
    }

    /// Points whose bounding box is the bounding box of the shapes.
    pub fn extremes(&self) -> impl Iterator<Item = Position> {
        let of_spheres =
            self.spheres.iter().flat_map(|&(centre, radius, _)| [-radius, radius].map(|by| centre.map(|at| at + by)));
        of_spheres.chain(self.boxes.iter().flat_map(|block| block.0)).chain(self.faces.iter().flat_map(|face| face.0))
    }

    /// The shapes as a bake takes them.
    pub fn to_model(&self) -> Model {
        let mut model = Model::new();
        for &(centre, radius, surface) in &self.spheres {
            model.add_sphere(centre.into(), radius, Material::of_game_surface(surface));
        }
        for &([min, max], surface) in &self.boxes {
            model.add_box(min.into(), max.into(), Material::of_game_surface(surface));
        }
        for &(corners, surface) in &self.faces {
            model.add_triangle(corners.map(Into::into), Material::of_game_surface(surface));
        }
        model
    }

    /// The shapes as a mesh's origin stores them: three counts, then the spheres, the boxes and the faces.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let Self { spheres, boxes, faces } = self;
        let counts = [spheres.len(), boxes.len(), faces.len()];
        let mut bytes: Vec<u8> = counts.into_iter().flat_map(|count| (count as u32).to_le_bytes()).collect();
        let mut add = |floats: &[f32], surface: u8| {
            bytes.extend(floats.iter().flat_map(|value| value.to_le_bytes()).chain([surface]));
        };
        spheres.iter().for_each(|&([x, y, z], radius, surface)| add(&[x, y, z, radius], surface));
        boxes.iter().for_each(|(corners, surface)| add(corners.as_flattened(), *surface));
        faces.iter().for_each(|(corners, surface)| add(corners.as_flattened(), *surface));
        bytes
    }

    /// Reads what [`Collision::to_bytes`] wrote.
    pub(super) fn read(file: &mut Records) -> Result<Self, DatabaseError> {
        let mut counts = file.fields(12)?;
        let [spheres, boxes, faces] = [(); 3].map(|()| u64::from(counts.u32()));
        let spheres = file.list(spheres, 17, "spheres")?.map(|mut it| (it.floats(), it.floats::<1>()[0], it.u8()));
        let boxes = file.list(boxes, 25, "boxes")?.map(|mut it| ([(); 2].map(|()| it.floats()), it.u8()));
        let faces = file.list(faces, 37, "faces")?.map(|mut it| ([(); 3].map(|()| it.floats()), it.u8()));
        Ok(Self { spheres: spheres.collect(), boxes: boxes.collect(), faces: faces.collect() })
    }
}
