//! Questions to a mesh.
#![allow(unused)]
use crate::{Mesh, Point};

/// A mistake in a query. The message names the value.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// A coordinate is NaN or infinite.
    #[error("the point {0} is not finite")]
    NotFinite(Point),
}

/// The walker and how it searches. Start from [`Profile::default`] and change fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Profile {
    /// Metres, from 0 to the bake's largest radius. Default 0.35.
    pub radius: f32,
    /// Metres across that snapping looks, and half of how far up and down; 0 or more. Default 3.
    pub reach: f32,
    /// The most search nodes that a path may expand. Default: no limit.
    pub budget: Option<u32>,
}
impl Default for Profile {
    fn default() -> Self {
        Self { radius: 0.35, reach: 3.0, budget: None }
    }
}

/// Working memory for queries; `Send`, and usable with any mesh.
#[derive(Default)]
pub struct Scratch {}
impl Scratch {
    /// Empty.
    pub fn new() -> Self {
        todo!()
    }
}

/// How a straight walk ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ray {
    /// The walker arrives.
    Clear,
    /// The walker stops here.
    Blocked(Point),
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathStatus {
    /// It reaches the goal.
    Complete,
    /// The goal is cut off.
    Partial,
    /// No points.
    StartOffMesh,
    /// No points.
    GoalOffMesh,
    /// The best path so far.
    OverBudget,
}
impl PathStatus {
    /// `complete`, `start_off_mesh` and so on.
    pub fn name(self) -> &'static str {
        todo!()
    }
}

/// A path, borrowed from the scratch.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Path<'a> {
    /// How the search ended.
    pub status: PathStatus,
    /// From the snapped start onwards. One point when start and goal snap to the same place.
    pub points: &'a [Point],
}
impl Path<'_> {
    /// Metres along the legs, in 3D.
    pub fn length(&self) -> f32 {
        todo!()
    }
}

/// A mesh, a checked profile and scratch. Cheap to make for each call.
pub struct Query<'a>(&'a Mesh);
impl Mesh {
    /// Checks the profile against this mesh.
    pub fn query<'a>(&'a self, profile: &Profile, scratch: &'a mut Scratch) -> Result<Query<'a>, QueryError> {
        todo!()
    }
}
impl Query<'_> {
    /// Snaps a point.
    pub fn nearest(&mut self, point: Point) -> Result<Option<Point>, QueryError> {
        todo!()
    }
    /// A random point whose distance in plan from the snapped centre lies in `distances`.
    pub fn random(
        &mut self,
        centre: Point,
        distances: std::ops::RangeInclusive<f32>,
        seed: u64,
    ) -> Result<Option<Point>, QueryError> {
        todo!()
    }
    /// Walks straight.
    pub fn ray(&mut self, from: Point, to: Point) -> Result<Ray, QueryError> {
        todo!()
    }
    /// Finds a path.
    pub fn path(&mut self, from: Point, to: Point) -> Result<Path<'_>, QueryError> {
        todo!()
    }
    /// Whether a path would be complete.
    pub fn reachable(&mut self, from: Point, to: Point) -> Result<bool, QueryError> {
        todo!()
    }
}
