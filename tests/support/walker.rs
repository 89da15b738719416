//! Queries in a scene's own coordinates.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use a3dnav::{Mesh, PathStatus, Point, Profile, Query, QueryError, Ray, Scratch};
use glam::DVec3;

use super::{Site, to_point};

/// Its variants share one scratch, so whatever a query leaves there meets queries of other kinds and radii.
#[derive(Clone)]
pub struct Walker {
    pub mesh: Rc<Mesh>,
    pub profile: Profile,
    site: Site,
    scratch: Rc<RefCell<Scratch>>,
}

impl Walker {
    pub fn new(mesh: Mesh, site: Site) -> Self {
        Self { mesh: Rc::new(mesh), profile: Profile::default(), site, scratch: Rc::default() }
    }

    pub fn with(&self, change: impl FnOnce(&mut Profile)) -> Self {
        let mut walker = self.clone();
        change(&mut walker.profile);
        walker
    }

    pub fn with_radius(&self, radius: f64) -> Self {
        self.with(|profile| profile.radius = radius as f32)
    }

    pub fn with_reach(&self, reach: f32) -> Self {
        self.with(|profile| profile.reach = reach)
    }

    pub fn radius(&self) -> f64 {
        self.profile.radius.into()
    }

    pub fn nearest(&self, position: DVec3) -> Option<DVec3> {
        self.ask(|query| query.nearest(self.point(position))).map(|point| self.site.to_local(point))
    }

    /// The nearest point, which must exist.
    #[track_caller]
    pub fn snap(&self, position: DVec3) -> DVec3 {
        let Some(ground) = self.nearest(position) else { panic!("no ground near {position}") };
        ground
    }

    pub fn random(&self, centre: DVec3, distances: RangeInclusive<f32>, seed: u64) -> Option<DVec3> {
        self.ask(|query| query.random(self.point(centre), distances, seed)).map(|point| self.site.to_local(point))
    }

    /// Where a ray is stopped, if it is.
    pub fn stop(&self, from: DVec3, to: DVec3) -> Option<DVec3> {
        match self.ask(|query| query.ray(self.point(from), self.point(to))) {
            Ray::Clear => None,
            Ray::Blocked(point) => Some(self.site.to_local(point)),
        }
    }

    pub fn path(&self, from: DVec3, to: DVec3) -> (PathStatus, Vec<DVec3>) {
        self.ask(|query| {
            let path = query.path(self.point(from), self.point(to))?;
            Ok((path.status, path.points.iter().map(|&point| self.site.to_local(point)).collect()))
        })
    }

    /// The points of a path that must be complete.
    #[track_caller]
    pub fn route(&self, from: DVec3, to: DVec3) -> Vec<DVec3> {
        let (status, points) = self.path(from, to);
        assert_eq!(status, PathStatus::Complete, "from {from} to {to} with radius {}", self.profile.radius);
        points
    }

    pub fn reachable(&self, from: DVec3, to: DVec3) -> bool {
        self.ask(|query| query.reachable(self.point(from), self.point(to)))
    }

    /// Whether the path is complete. Both ends must be on the mesh, and the reachability test must agree.
    #[track_caller]
    pub fn arrives(&self, from: DVec3, to: DVec3) -> bool {
        let (status, _) = self.path(from, to);
        assert!(matches!(status, PathStatus::Complete | PathStatus::Partial), "{status:?} from {from} to {to}");
        assert_eq!(self.reachable(from, to), status == PathStatus::Complete, "{status:?} from {from} to {to}");
        status == PathStatus::Complete
    }

    /// A query as `navbuild query` takes it.
    pub fn spell(&self, verb: &str, positions: &[DVec3]) -> String {
        let points = positions.iter().map(|&position| self.point(position));
        let numbers: String = points.map(|Point { x, y, z }| format!(" {x} {y} {z}")).collect();
        format!("{verb}{numbers} radius={} reach={}", self.profile.radius, self.profile.reach)
    }

    fn point(&self, position: DVec3) -> Point {
        to_point(self.site.to_world(position))
    }

    fn ask<T>(&self, question: impl FnOnce(&mut Query) -> Result<T, QueryError>) -> T {
        question(&mut self.mesh.query(&self.profile, &mut self.scratch.borrow_mut()).unwrap()).unwrap()
    }
}

pub fn plan_length(points: &[DVec3]) -> f64 {
    points.windows(2).map(|leg| (leg[1] - leg[0]).truncate().length()).sum()
}

#[track_caller]
pub fn assert_near(found: DVec3, expected: DVec3, tolerance: f64) {
    assert!(found.distance(expected) <= tolerance, "{found:.3} is more than {tolerance} m from {expected:.3}");
}
