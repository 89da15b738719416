//! The input of a bake: models, their placements, water and volumes.

mod bounds;
mod convex;
mod error;
mod face;
mod material;
mod model;
mod part;
mod point_tree;
mod pools;
mod pose;
mod shapes;
mod shells;
mod summary;

pub(crate) use self::bounds::bounds_of;
pub use self::error::WorldError;
pub(crate) use self::face::Face;
pub use self::material::Material;
pub use self::model::Model;
pub(crate) use self::part::Part;
pub(crate) use self::pools::Pools;
pub use self::pose::Pose;
pub(crate) use self::shapes::box_corners;
pub(crate) use self::summary::ModelSummary;
use crate::area::Area;
use crate::geometry::{Point, Vector3, WORLD_EXTENT};
use crate::member::{EditError, Shape};

/// Names a model of one world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModelId(u32);

/// Everything that a bake reads.
///
/// ```
/// use a3dnav::{Area, Model, Point, Pose, World};
///
/// let mut shed = Model::new();
/// shed.add_box(Point::new(-2.0, -1.5, 0.0), Point::new(2.0, 1.5, 2.5), Area::DEFAULT);
///
/// let mut world = World::new();
/// let shed = world.add_model(shed)?;
/// world.place(shed, Pose::with_heading(Point::new(10.0, 0.0, 0.0), 30.0))?;
/// world.place(shed, Pose::with_heading(Point::new(20.0, 0.0, 0.0), 90.0))?;
/// assert_eq!(world.triangles().count(), 24);
/// # Ok::<(), a3dnav::WorldError>(())
/// ```
#[derive(Debug, Default)]
pub struct World {
    /// The parts of each model, indexed by [`ModelId`].
    models: Vec<Vec<Part>>,
    placements: Vec<(ModelId, Pose)>,
    water: Vec<[Point; 3]>,
    /// Those of the water's triangles whose water has a limited depth.
    pub(crate) pools: Pools,
    volumes: Vec<(Shape, Area)>,
    face_count: u64,
}

impl World {
    /// The most faces that the models of one world hold together: 50 million. A model counts once, however often it is
    /// placed.
    pub const MAX_FACES: u64 = error::MAX_FACES;

    /// An empty world.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stores a model for placing, and finds the solids among its triangles.
    ///
    /// # Errors
    /// A shape that is not finite, a negative radius, or more than [`World::MAX_FACES`] faces.
    pub fn add_model(&mut self, model: Model) -> Result<ModelId, WorldError> {
        model.check()?;
        // An empty model counts as one face, so that the limit bounds the ids too.
        let faces = self.face_count + model.face_count().max(1);
        if faces > Self::MAX_FACES {
            return Err(WorldError::TooManyFaces(faces));
        }
        self.face_count = faces;
        self.models.push(model.into_parts());
        Ok(ModelId(self.models.len() as u32 - 1))
    }

    /// Places a model.
    ///
    /// # Errors
    /// A model of another world, a pose that is not finite, or a corner that would lie beyond [`WORLD_EXTENT`].
    pub fn place(&mut self, model: ModelId, pose: Pose) -> Result<(), WorldError> {
        let parts = self.models.get(model.0 as usize).ok_or(WorldError::UnknownModel)?;
        pose.check()?;
        for part in parts {
            // The bounding box is a quick test. It may cross the extent when no face does, so only a face's corner is
            // an error.
            if box_corners(part.bounds).iter().any(|&corner| !is_within_extent(pose.apply(corner))) {
                let mut corners = part.faces.iter().flat_map(|face| face.corners).map(|corner| pose.apply(corner));
                if let Some(corner) = corners.find(|&corner| !is_within_extent(corner)) {
                    return Err(WorldError::BeyondExtent { what: "a face", corner: Vector3::from(corner).to_point() });
                }
            }
        }
        self.placements.push((model, pose));
        Ok(())
    }

    /// Stores a model and places it once, unmoved.
    ///
    /// # Errors
    /// The errors of [`World::add_model`] and [`World::place`].
    pub fn add(&mut self, model: Model) -> Result<(), WorldError> {
        let model = self.add_model(model)?;
        self.place(model, Pose::IDENTITY)
    }

    /// Adds a triangle of a water surface, wound either way. The water reaches from the triangle down to the first
    /// solid.
    ///
    /// # Errors
    /// A corner that is not finite or lies beyond [`WORLD_EXTENT`].
    pub fn add_water(&mut self, corners: [Point; 3]) -> Result<(), WorldError> {
        check_water(&corners)?;
        self.water.push(corners);
        Ok(())
    }

    /// Gives an area to the floors in a shape, and to lower floors where a walker's head reaches the shape. The last
    /// volume added wins.
    ///
    /// # Errors
    /// The shape is out of range.
    pub fn add_volume(&mut self, shape: Shape, area: Area) -> Result<(), EditError> {
        shape.check().map(|()| self.volumes.push((shape, area)))
    }

    /// Every placed face in world space, anticlockwise from its open side, those of boxes and spheres included.
    pub fn triangles(&self) -> impl Iterator<Item = ([Point; 3], Area)> {
        self.placed_parts().flat_map(|(part, pose)| {
            part.faces.iter().map(|face| (face.corners.map(|corner| pose.apply_rounded(corner)), face.area))
        })
    }

    /// Every part of every placement, in the order of placing. All corners lie within the world's extent.
    pub(crate) fn placed_parts(&self) -> impl Iterator<Item = (&Part, &Pose)> {
        self.placements
            .iter()
            .flat_map(|(model, pose)| self.models[model.0 as usize].iter().map(move |part| (part, pose)))
    }

    pub(crate) fn volumes(&self) -> &[(Shape, Area)] {
        &self.volumes
    }

    /// The faces of all stored models, placed or not. An empty model counts as one.
    pub(crate) fn face_count(&self) -> u64 {
        self.face_count
    }

    /// Removes all placements, water and volumes. The models stay, and their ids remain valid.
    pub(crate) fn clear_all_but_models(&mut self) {
        self.placements.clear();
        self.water.clear();
        self.volumes.clear();
    }

    /// Adds water triangles that have already passed [`check_water`], or that are within the extent by construction.
    pub(crate) fn add_checked_water(&mut self, triangles: impl IntoIterator<Item = [Point; 3]>) {
        self.water.extend(triangles);
    }

    /// Adds volumes whose shapes have already passed [`Shape::check`].
    pub(crate) fn add_checked_volumes(&mut self, volumes: impl IntoIterator<Item = (Shape, Area)>) {
        self.volumes.extend(volumes);
    }

    /// Every triangle of a water surface.
    pub fn water(&self) -> &[[Point; 3]] {
        &self.water
    }
}

/// Refuses a water triangle with a corner that is not finite, or lies beyond the world's extent.
pub(crate) fn check_water(corners: &[Point; 3]) -> Result<(), WorldError> {
    let what = "a water triangle";
    for &corner in corners {
        if !corner.is_finite() {
            return Err(WorldError::NotFinite { what, point: corner });
        }
        if !corner.is_within_extent() {
            return Err(WorldError::BeyondExtent { what, corner });
        }
    }
    Ok(())
}

fn is_within_extent(point: [f64; 3]) -> bool {
    point.iter().all(|value| value.abs() <= f64::from(WORLD_EXTENT))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plank() -> Model {
        let mut model = Model::new();
        let corners = [[0.0, 0.0, 0.0], [100.0, 99.0, 0.0], [99.0, 100.0, 0.0]];
        model.add_triangle(corners.map(Point::from), Area::ROAD);
        model
    }

    #[test]
    fn a_corner_beyond_the_extent_is_refused_with_its_place() {
        let mut world = World::new();
        let plank = world.add_model(plank()).unwrap();
        let error = world.place(plank, Pose::with_heading(Point::new(19_950.0, 0.0, 0.0), 0.0)).unwrap_err();
        assert!(error.to_string().contains("(20050.00, 99.00, 0.00)"), "{error}");
        assert_eq!(world.triangles().count(), 0);
    }

    #[test]
    fn a_turned_model_may_overhang_the_extent_with_its_bounding_box_alone() {
        let mut world = World::new();
        let plank = world.add_model(plank()).unwrap();
        world.place(plank, Pose::with_heading(Point::new(19_990.0, 0.0, 0.0), 45.0)).unwrap();
        assert_eq!(world.triangles().count(), 1);
    }

    #[test]
    fn a_model_of_another_world_is_refused() {
        let foreign = World::new().add_model(plank()).unwrap();
        assert_eq!(World::new().place(foreign, Pose::IDENTITY), Err(WorldError::UnknownModel));
    }

    #[test]
    fn water_must_be_finite_and_within_the_extent() {
        for (z, message) in [(f32::NAN, "not finite"), (20_001.0, "20001.00")] {
            let error = World::new().add_water([Point::new(0.0, 0.0, z); 3]).unwrap_err();
            assert!(error.to_string().contains(message), "{error}");
        }
    }

    #[test]
    fn too_many_faces_are_refused_before_they_are_made() {
        let mut model = Model::new();
        for _ in 0..1_000_000 {
            model.add_sphere(Point::default(), 500.0, Area::DEFAULT);
        }
        assert!(matches!(World::new().add_model(model), Err(WorldError::TooManyFaces(_))));
    }
}
