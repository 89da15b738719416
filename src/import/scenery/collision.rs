//! A model's collision in the game's terms.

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
}
