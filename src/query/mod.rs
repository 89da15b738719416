//! Questions to a mesh: where to stand, and how to walk somewhere.

mod arc;
mod band;
mod facet;
mod funnel;
mod legs;
mod nearest;
mod path;
mod random;
mod ray;
mod search;
mod snap;
mod targets;
mod walker;

use std::ops::RangeInclusive;

pub use self::path::{Path, PathStatus};
pub use self::ray::Ray;
use self::walker::{Spot, Walker};
use crate::mesh::Flood;
use crate::{Mesh, Point};

/// A mistake in a query. The message names the value.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// A coordinate is NaN or infinite.
    #[error("the point {0} is not finite")]
    NotFinite(Point),
    /// The radius is negative, not a number, or larger than the mesh was baked for.
    #[error("the radius must be from 0 to {max} m, the largest that this mesh was baked for, not {radius}")]
    Radius {
        /// The radius asked for.
        radius: f32,
        /// The bake's largest.
        max: f32,
    },
    /// The reach is negative or not finite.
    #[error("the reach must be finite and 0 or more, not {0}")]
    Reach(f32),
    /// The distances of a random point are negative, not finite, or the wrong way round.
    #[error(
        "the distance must be finite and at least the least distance, which must be 0 or more; not {max} and {min}"
    )]
    Distances {
        /// The least distance asked for.
        min: f32,
        /// The greatest.
        max: f32,
    },
}

/// The walker and how it searches. Start from [`Profile::default`] and change fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Profile {
    /// Metres that every point and leg keeps from walls, from 0 to the bake's largest radius. Default 0.35.
    pub radius: f32,
    /// Metres across that snapping looks, and half of how far up and down; 0 or more. Default 3.
    pub reach: f32,
    /// The most search nodes that a path may expand before it ends [`PathStatus::OverBudget`]. Default: no limit.
    pub budget: Option<u32>,
}

impl Default for Profile {
    fn default() -> Self {
        Self { radius: 0.35, reach: 3.0, budget: None }
    }
}

/// Working memory for queries, which any mesh may use. Keep one for each thread.
///
/// It grows to what the largest query so far has needed, and a query that needs no more allocates nothing. What it
/// holds from earlier queries never changes an answer.
#[derive(Debug, Default)]
pub struct Scratch {
    flood: Flood,
    snapper: snap::Snapper,
    sampler: random::Sampler,
    planner: path::Planner,
    targets: targets::Targets,
}

impl Scratch {
    /// Scratch that holds no memory yet.
    pub fn new() -> Self {
        Self::default()
    }
}

/// A mesh, a checked profile and scratch: everything that a question needs. It costs next to nothing to make.
///
/// A given Z may be the ground, or a pedestrian's position a metre above it. A returned Z is the ground.
pub struct Query<'a> {
    walker: Walker<'a>,
    reach: f32,
    budget: Option<u32>,
    snapper: &'a mut snap::Snapper,
    sampler: &'a mut random::Sampler,
    planner: &'a mut path::Planner,
    targets: &'a mut targets::Targets,
}

impl Mesh {
    /// Prepares to ask questions for one kind of walker.
    ///
    /// # Errors
    /// The profile's radius or reach is out of range.
    pub fn query<'a>(&'a self, profile: &Profile, scratch: &'a mut Scratch) -> Result<Query<'a>, QueryError> {
        let &Profile { radius, reach, budget } = profile;
        let max = self.settings().max_radius;
        if !(0.0..=max).contains(&radius) {
            return Err(QueryError::Radius { radius, max });
        } else if !(0.0..f32::INFINITY).contains(&reach) {
            return Err(QueryError::Reach(reach));
        }
        let Scratch { flood, snapper, sampler, planner, targets } = scratch;
        Ok(Query { walker: Walker::new(self, radius, flood), reach, budget, snapper, sampler, planner, targets })
    }
}

impl Query<'_> {
    fn snap(&mut self, point: Point) -> Result<Option<Spot>, QueryError> {
        if !point.is_finite() {
            return Err(QueryError::NotFinite(point));
        }
        Ok(self.snapper.snap(&mut self.walker, point, self.reach))
    }

    /// Snaps a point to where the walker can stand, within the profile's reach. A floor from the walker's height below
    /// the point to a step above it is underfoot, and wins; otherwise the nearest does.
    ///
    /// # Errors
    /// The point is not finite.
    pub fn nearest(&mut self, point: Point) -> Result<Option<Point>, QueryError> {
        Ok(self.snap(point)?.map(|spot| self.walker.point(spot)))
    }

    /// A point that can be reached from `centre`, drawn evenly from the ground whose distance in plan from the snapped
    /// centre lies in `distances`. The same `seed` gives the same point.
    ///
    /// There is none only when the centre is off the mesh, or when the least distance is above 0 and no such ground
    /// is found.
    ///
    /// # Errors
    /// The centre or the distances are not finite, or the distances are negative or the wrong way round.
    pub fn random(
        &mut self,
        centre: Point,
        distances: RangeInclusive<f32>,
        seed: u64,
    ) -> Result<Option<Point>, QueryError> {
        let (min, max) = distances.into_inner();
        if !(max.is_finite() && (0.0..=max).contains(&min)) {
            return Err(QueryError::Distances { min, max });
        }
        let drawn = self.snap(centre)?.and_then(|centre| self.sampler.draw(&mut self.walker, centre, [min, max], seed));
        Ok(drawn.map(|spot| self.walker.point(spot)))
    }

    /// Walks straight over the ground from the snapped `from` towards `to`, and stops where the walker would.
    ///
    /// It is also blocked at its end when `to` snaps to another floor than the one reached, and blocked at `from` as
    /// given when that is off the mesh.
    ///
    /// # Errors
    /// A point is not finite.
    pub fn ray(&mut self, from: Point, to: Point) -> Result<Ray, QueryError> {
        if !to.is_finite() {
            return Err(QueryError::NotFinite(to));
        }
        let Some(start) = self.snap(from)? else { return Ok(Ray::Blocked(from)) };
        Ok(ray::cast(&mut self.walker, start, to, |walker| self.snapper.snap(walker, to, self.reach)))
    }

    /// Finds a short way between two points. Every leg keeps the radius from walls, and stays within 0.1 m of the
    /// mesh's surface.
    ///
    /// # Errors
    /// A point is not finite.
    pub fn path(&mut self, from: Point, to: Point) -> Result<Path<'_>, QueryError> {
        Ok(match (self.snap(from)?, self.snap(to)?) {
            (None, _) => Path { status: PathStatus::StartOffMesh, points: &[] },
            (_, None) => Path { status: PathStatus::GoalOffMesh, points: &[] },
            (Some(start), Some(goal)) => self.planner.plan(&mut self.walker, self.snapper, [start, goal], self.budget),
        })
    }

    /// Whether the walker can get from one point to the other. It takes no search, however far apart they are.
    ///
    /// # Errors
    /// A point is not finite.
    pub fn reachable(&mut self, from: Point, to: Point) -> Result<bool, QueryError> {
        let ends = self.snap(from)?.zip(self.snap(to)?);
        Ok(ends
            .is_some_and(|(start, goal)| self.walker.territory(start.polygon) == self.walker.territory(goal.polygon)))
    }
}
