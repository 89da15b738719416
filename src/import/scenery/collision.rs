//! A model's collision in the game's terms.

use crate::import::records::{DatabaseError, Records};
use crate::world::{Material, Model};

pub type Position = [f32; 3];

/// Each shape comes with one of the game's surface ids.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Collision {
    pub spheres: Vec<(Position, f32, u8)>,
    /// Minimum and maximum.
    pub boxes: Vec<([Position; 2], u8)>,
    /// Anticlockwise seen from the open side, which is the reverse of the game's files.
    pub faces: Vec<([Position; 3], u8)>,
}

impl Collision {
    pub fn is_empty(&self) -> bool {
        self.spheres.is_empty() && self.boxes.is_empty() && self.faces.is_empty()
    }

    /// Points that reach as far along each axis as the shapes do.
    pub fn extremes(&self) -> impl Iterator<Item = Position> {
        let of_spheres =
            self.spheres.iter().flat_map(|&(centre, radius, _)| [-radius, radius].map(|by| centre.map(|at| at + by)));
        of_spheres.chain(self.boxes.iter().flat_map(|block| block.0)).chain(self.faces.iter().flat_map(|face| face.0))
    }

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
