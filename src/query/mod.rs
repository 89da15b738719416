//! Questions to a mesh: where to stand, and how to walk somewhere.

mod aim;
mod arc;
mod band;
mod course;
mod escape;
mod facet;
mod field;
mod funnel;
mod guide;
mod hops;
mod itinerary;
mod journey;
mod legs;
mod nearest;
mod path;
mod planner;
mod posts;
mod profile;
mod prospect;
mod random;
mod ray;
mod recheck;
mod refraction;
mod search;
mod slide;
mod snags;
mod snap;
mod surroundings;
mod surveys;
mod targets;
mod walker;

use std::ops::RangeInclusive;

pub use self::field::{Field, Step, StepEnd};
pub(crate) use self::hops::ground_of_link;
pub use self::path::{Crossing, Path, PathStatus};
pub use self::profile::{AreaCosts, Profile};
pub use self::ray::Ray;
pub use self::surroundings::Wall;
use self::walker::{Spot, Walker};
use crate::mesh::Flood;
use crate::overlay::{Layers, View};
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
    /// An area's cost is not finite and above 0.
    #[error("a cost must be finite and above 0, not {0}")]
    Cost(f32),
    /// The most points of a path is 0.
    #[error("the most points of a path must be at least 1, not 0")]
    NoPoints,
    /// A field's range is not above 0 and at most [`Field::MAX_RANGE`].
    #[error("the range must be above 0 and at most {most}, not {0}", most = Field::MAX_RANGE)]
    Range(f32),
    /// A field is given more than [`Field::MAX_TARGETS`].
    #[error("a field can have at most {most} targets, not {0}", most = Field::MAX_TARGETS)]
    Targets(usize),
    /// A stride is not finite and at least [`Field::MIN_STRIDE`].
    #[error("the stride must be finite and at least {least} m, not {0}", least = Field::MIN_STRIDE)]
    Stride(f32),
}

fn finite(points: &[Point]) -> Result<(), QueryError> {
    points.iter().find(|point| !point.is_finite()).map_or(Ok(()), |&point| Err(QueryError::NotFinite(point)))
}

/// Working memory for queries, which any mesh may use. Keep one for each thread.
///
/// It grows to what the largest query so far has needed, and a query that needs no more allocates nothing, unless it
/// starts inside an obstacle or is the first to come upon a tile after an edit. What it holds from earlier queries
/// never changes an answer.
#[derive(Debug, Default)]
pub struct Scratch {
    flood: Flood,
    tools: Tools,
}

#[derive(Debug, Default)]
struct Tools {
    snapper: snap::Snapper,
    sampler: random::Sampler,
    planner: planner::Planner,
    targets: targets::Targets,
}

impl Scratch {
    /// Scratch that holds next to no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Scratch with which even long paths are searched polygon by polygon, for tests. It is no stable interface.
    #[doc(hidden)]
    pub fn for_plain_searches() -> Self {
        let mut scratch = Self::new();
        scratch.tools.planner.is_plain = true;
        scratch
    }
}

impl Tools {
    fn snap(&mut self, walker: &mut Walker<'_>, point: Point) -> Option<Spot> {
        self.snapper.snap(walker, point, walker.profile.reach)
    }

    /// Leaves a path in the planner's legs.
    fn plan(&mut self, walker: &mut Walker<'_>, [from, to]: [Point; 2]) -> PathStatus {
        self.planner.course.legs.truncate(0);
        let Some(start) = self.snap(walker, from) else { return PathStatus::StartOffMesh };
        let Some(goal) = self.snap(walker, to) else { return PathStatus::GoalOffMesh };
        self.planner.plan(walker, &mut self.snapper, [start, goal])
    }
}

/// A mesh, a checked profile and scratch: everything that a question needs. It costs next to nothing to make.
///
/// A given Z may be the ground, or a pedestrian's position a metre above it. A returned Z is the ground.
///
/// An obstacle that holds the start of a path or a ray does not block it until the walker has left that obstacle.
pub struct Query<'a> {
    mesh: &'a Mesh,
    layers: &'a Layers,
    profile: Profile,
    scratch: &'a mut Scratch,
}

impl Mesh {
    /// Prepares to ask questions for one kind of walker. An [`Overlay`](crate::Overlay) adds obstacles to them.
    ///
    /// # Errors
    /// A value of the profile is out of range.
    pub fn query<'a>(&'a self, profile: &Profile, scratch: &'a mut Scratch) -> Result<Query<'a>, QueryError> {
        Query::new(self, &self.layers, profile, scratch)
    }
}

impl<'a> Query<'a> {
    #[inline]
    pub(crate) fn new(
        mesh: &'a Mesh,
        layers: &'a Layers,
        profile: &Profile,
        scratch: &'a mut Scratch,
    ) -> Result<Self, QueryError> {
        profile.check(mesh.settings().max_radius)?;
        Ok(Self { mesh, layers, profile: profile.clone(), scratch })
    }

    /// Runs `work` for its walker, under other layers than its own if they are given.
    #[inline]
    fn with_walker<T>(&mut self, layers: Option<&Layers>, work: impl FnOnce(&mut Walker<'_>, &mut Tools) -> T) -> T {
        let view = View::new(self.mesh, layers.unwrap_or(self.layers), self.profile.world);
        work(&mut Walker::new(&view, &self.profile, &mut self.scratch.flood), &mut self.scratch.tools)
    }

    /// Snaps a point to where the walker can stand, within the profile's reach. A floor from the walker's height below
    /// the point to a step above it is underfoot, and wins; otherwise the nearest does.
    ///
    /// # Errors
    /// The point is not finite.
    pub fn nearest(&mut self, point: Point) -> Result<Option<Point>, QueryError> {
        finite(&[point])?;
        Ok(self
            .with_walker(None, |walker, tools| tools.snap(walker, point).map(|spot| snap::answer(walker, spot, point))))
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
        finite(&[centre])?;
        Ok(self.with_walker(None, |walker, tools| {
            let centre = tools.snap(walker, centre)?;
            let drawn = tools.sampler.draw(walker, &mut tools.planner, centre, [min, max], seed)?;
            Some(walker.point(drawn))
        }))
    }

    /// Walks straight over the ground from the snapped `from` towards `to`, and stops where the walker would.
    ///
    /// It is also blocked at its end when `to` snaps to another floor than the one reached, and blocked at `from` as
    /// given when that is off the mesh.
    ///
    /// # Errors
    /// A point is not finite.
    pub fn ray(&mut self, from: Point, to: Point) -> Result<Ray, QueryError> {
        finite(&[from, to])?;
        let holders = self.holders(from);
        Ok(self.with_walker(self.without(&holders).as_ref(), |walker, tools| {
            let Some(start) = tools.snap(walker, from) else { return Ray::Blocked(from) };
            ray::cast(walker, start, to, |walker| tools.snap(walker, to))
        }))
    }

    /// Finds a way between two points that costs about the least. Every leg but a link keeps the radius from walls and
    /// obstacles, and stays within 0.1 m of the mesh's surface.
    ///
    /// # Errors
    /// A point is not finite.
    pub fn path(&mut self, from: Point, to: Point) -> Result<Path<'_>, QueryError> {
        finite(&[from, to])?;
        let mut status = match self.holders(from) {
            holders if holders.is_empty() => self.with_walker(None, |walker, tools| tools.plan(walker, [from, to])),
            holders => self.plan_escape([from, to], &holders),
        };
        let legs = &mut self.scratch.tools.planner.course.legs;
        if let Some(most) = self.profile.max_points.map(|most| most as usize).filter(|&most| most < legs.points.len()) {
            legs.truncate(most);
            status = PathStatus::Truncated;
        }
        Ok(Path { status, points: &legs.points, links: &legs.links })
    }

    /// Whether the walker can get from one point to the other. It takes no search, however far apart they are,
    /// unless the world has obstacles, the profile avoids an area, or only links could join them. It has no budget.
    ///
    /// # Errors
    /// A point is not finite.
    pub fn reachable(&mut self, from: Point, to: Point) -> Result<bool, QueryError> {
        finite(&[from, to])?;
        let holders = self.holders(from);
        if !holders.is_empty() {
            let budget = self.profile.budget.take();
            let status = self.plan_escape([from, to], &holders);
            self.profile.budget = budget;
            return Ok(status == PathStatus::Complete);
        }
        Ok(self.with_walker(None, |walker, tools| {
            let Some((start, goal)) = tools.snap(walker, from).zip(tools.snap(walker, to)) else { return false };
            tools.planner.look_from(walker, start.polygon);
            tools.planner.reaches(walker, [start, goal])
        }))
    }
}
