//! Collision as it is given: triangles, boxes and spheres.

use super::bounds::bounds_of;
use super::convex;
use super::error::WorldError;
use super::face::Face;
use super::material::Material;
use super::part::Part;
use super::shapes;
use super::summary::ModelSummary;
use crate::geometry::{Point, WORLD_EXTENT};

/// Collision geometry in its own space. [`World::add_model`](crate::World::add_model) checks it.
///
/// No floor is baked inside a solid. Boxes and spheres are solids, and so is each closed convex surface among the
/// triangles that faces outwards and holds no sealed room. Triangles are joined where their corners are exactly equal.
#[derive(Clone, Debug, Default)]
pub struct Model {
    faces: Vec<Face>,
    boxes: Vec<([Point; 2], Material)>,
    spheres: Vec<(Point, f32, Material)>,
}

impl Model {
    /// A model with no shapes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a face that runs anticlockwise seen from its open side. A face with no area is ignored.
    pub fn add_triangle(&mut self, corners: [Point; 3], material: impl Into<Material>) {
        self.faces.push(material.into().face(corners));
    }

    /// Adds a solid box along the model's axes, between two opposite corners. The box may be flat.
    pub fn add_box(&mut self, min: Point, max: Point, material: impl Into<Material>) {
        self.boxes.push(([min, max], material.into()));
    }

    /// Adds a solid sphere. It is baked as a polyhedron that stands up to 5 cm outside the sphere, or 0.12% of a radius
    /// over 42 m.
    pub fn add_sphere(&mut self, centre: Point, radius: f32, material: impl Into<Material>) {
        self.spheres.push((centre, radius, material.into()));
    }

    pub(crate) fn check(&self) -> Result<(), WorldError> {
        let finite = |what, points: &[Point]| match points.iter().find(|point| !point.is_finite()) {
            Some(&point) => Err(WorldError::NotFinite { what, point }),
            None => Ok(()),
        };
        self.faces.iter().try_for_each(|face| finite("a triangle", &face.corners))?;
        self.boxes.iter().try_for_each(|(corners, _)| finite("a box", corners))?;
        self.spheres.iter().try_for_each(|&(centre, radius, _)| {
            finite("a sphere", &[centre])?;
            (0.0..=WORLD_EXTENT).contains(&radius).then_some(()).ok_or(WorldError::Radius { centre, radius })
        })
    }

    pub(super) fn face_count(&self) -> u64 {
        let of_spheres: u64 = self.spheres.iter().map(|sphere| shapes::sphere_face_count(sphere.1)).sum();
        self.faces.len() as u64 + 12 * self.boxes.len() as u64 + of_spheres
    }

    /// The model must have passed [`Model::check`].
    pub(crate) fn summary(&self) -> ModelSummary {
        let faces = self.face_count();
        let bounds = if faces == 0 { [[0.0; 3]; 2] } else { bounds_of(self.extremes().map(Into::into)) };
        ModelSummary { bounds: bounds.map(Point::from), faces }
    }

    /// Points whose bounding box encloses all of the model's parts.
    fn extremes(&self) -> impl Iterator<Item = Point> {
        let of_spheres = self.spheres.iter().flat_map(|&(Point { x, y, z }, radius, _)| {
            // The polyhedron that a sphere is baked as stands a little outside the sphere.
            [-1.0, 1.0].map(|sign| sign * (1.01 * radius + 0.1)).map(|by| Point::new(x + by, y + by, z + by))
        });
        let of_boxes = self.boxes.iter().flat_map(|block| block.0);
        self.faces.iter().flat_map(|face| face.corners).chain(of_boxes).chain(of_spheres)
    }

    pub(super) fn into_parts(self) -> Vec<Part> {
        let mut parts = convex::split_into_parts(&self.faces);
        for (corners, material) in self.boxes {
            let bounds = bounds_of(corners.into_iter().map(Into::into)).map(Point::from);
            parts.push(Part::solid(shapes::box_faces(bounds).map(|face| material.face(face)).collect()));
        }
        for (centre, radius, material) in self.spheres.into_iter().filter(|sphere| sphere.1 > 0.0) {
            parts.push(Part::solid(shapes::sphere_faces(centre, radius).map(|face| material.face(face)).collect()));
        }
        parts
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::area::Area;

    #[test]
    fn a_box_is_the_same_from_any_two_opposite_corners() {
        let parts = |a: [f32; 3], b: [f32; 3]| {
            let mut model = Model::new();
            model.add_box(a.into(), b.into(), Area::ROAD);
            model.into_parts()
        };
        let plain = parts([0.0, 0.0, 1.0], [2.0, 3.0, 1.0]);
        assert!(plain[0].solid && plain[0].faces.len() == 12);
        assert_eq!(parts([2.0, 0.0, 1.0], [0.0, 3.0, 1.0]), plain);
    }

    #[test]
    fn a_bad_shape_is_named_with_its_numbers() {
        let message = |add: fn(&mut Model)| {
            let mut model = Model::new();
            add(&mut model);
            model.check().unwrap_err().to_string()
        };
        const BAD: Point = Point::new(1.0, f32::NAN, 2.0);
        assert!(
            message(|model| model.add_triangle([BAD; 3], Area::DEFAULT)).contains("triangle has the point (1.00, NaN")
        );
        assert!(message(|model| model.add_box(Point::default(), BAD, Area::DEFAULT)).contains("a box"));
        assert!(message(|model| model.add_sphere(Point::default(), -2.0, Area::DEFAULT)).contains("radius of -2 m"));
    }
}
