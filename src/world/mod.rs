//! What is baked: models, their placements, and water.
#![allow(unused)]
use crate::{Area, Point};

/// Geometry that cannot be baked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {}

/// Collision in its own space.
#[derive(Clone, Debug, Default)]
pub struct Model {}
impl Model {
    /// No shapes.
    pub fn new() -> Self {
        todo!()
    }
    /// A face that runs anticlockwise seen from its open side.
    pub fn add_triangle(&mut self, corners: [Point; 3], area: Area) {
        todo!()
    }
    /// A solid box along the model's axes.
    pub fn add_box(&mut self, min: Point, max: Point, area: Area) {
        todo!()
    }
    /// A solid sphere.
    pub fn add_sphere(&mut self, centre: Point, radius: f32, area: Area) {
        todo!()
    }
}

/// Names a model of one world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModelId(u32);

/// A rotation followed by a move.
#[derive(Clone, Copy, Debug)]
pub struct Pose {}
impl Pose {
    /// Leaves a model where it is.
    pub const IDENTITY: Self = Self {};
    /// Turned anticlockwise about Z by `heading` degrees.
    pub fn with_heading(position: Point, heading: f32) -> Self {
        todo!()
    }
    /// Turned by the quaternion x, y, z, w.
    pub fn with_quaternion(position: Point, quaternion: [f32; 4]) -> Self {
        todo!()
    }
    pub(crate) fn apply(&self, point: Point) -> [f64; 3] {
        todo!()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    /// Anticlockwise seen from the open side, in model space.
    pub corners: [Point; 3],
    pub area: Area,
    /// False for surfaces that are never walked on, whatever their slope.
    pub walkable: bool,
}

/// A closed convex solid facing outwards, or at most 64 loose faces that lie near each other.
pub(crate) struct Part {
    pub faces: Vec<Face>,
    pub solid: bool,
    /// Minimum and maximum in model space.
    pub bounds: [Point; 2],
}

/// Everything that a bake reads.
#[derive(Default)]
pub struct World {}
impl World {
    /// Nothing yet.
    pub fn new() -> Self {
        todo!()
    }
    /// Stores a model for placing.
    pub fn add_model(&mut self, model: Model) -> Result<ModelId, WorldError> {
        todo!()
    }
    /// Places a model.
    pub fn place(&mut self, model: ModelId, pose: Pose) -> Result<(), WorldError> {
        todo!()
    }
    /// Stores a model and places it once, unmoved.
    pub fn add(&mut self, model: Model) -> Result<(), WorldError> {
        todo!()
    }
    /// A triangle of a water surface, wound either way.
    pub fn add_water(&mut self, corners: [Point; 3]) -> Result<(), WorldError> {
        todo!()
    }
    /// Every placed face in world space, solids included.
    pub fn triangles(&self) -> impl Iterator<Item = ([Point; 3], Area)> {
        std::iter::empty()
    }
    /// Every part of every placement. All corners lie within the world's extent.
    pub(crate) fn placed_parts(&self) -> impl Iterator<Item = (&Part, &Pose)> {
        std::iter::empty()
    }
    pub(crate) fn water(&self) -> &[[Point; 3]] {
        todo!()
    }
}
