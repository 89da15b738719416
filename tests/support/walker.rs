//! Queries in a scene's own coordinates.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use a3dnav::{
    ALL_WORLDS, Area, Crossing, Door, Id, Link, Mesh, Overlay, PathStatus, Point, Profile, Query, QueryError, Ray,
    Scratch, Shape,
};
use glam::DVec3;

use super::{Site, Slab, to_point};

/// A mesh and a profile. Walkers derived from one another share an overlay and a scratch, which exposes any state that
/// leaks between queries of different kinds and radii.
#[derive(Clone)]
pub struct Walker {
    pub mesh: Arc<Mesh>,
    pub overlay: Rc<RefCell<Overlay>>,
    pub profile: Profile,
    site: Site,
    scratch: Rc<RefCell<Scratch>>,
}

impl Walker {
    pub fn new(mesh: Mesh, site: Site) -> Self {
        let mesh = Arc::new(mesh);
        let overlay = Rc::new(Overlay::new(Arc::clone(&mesh)).into());
        Self { mesh, overlay, profile: Profile::default(), site, scratch: Rc::default() }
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

    pub fn in_world(&self, world: i32) -> Self {
        self.with(|profile| profile.world = world)
    }

    pub fn with_cost(&self, area: Area, cost: f32) -> Self {
        self.with(|profile| profile.areas.set_cost(area, cost).unwrap())
    }

    pub fn avoiding(&self, area: Area) -> Self {
        self.with(|profile| profile.areas.set_avoided(area, true))
    }

    /// With these limits of its moves.
    pub fn moving(&self, climb: f32, drop: f32, jump: f32) -> Self {
        self.with(|Profile { moves, .. }| (moves.climb, moves.drop, moves.jump) = (climb, drop, jump))
    }

    /// With every move that the mesh has.
    pub fn agile(&self) -> Self {
        let settings = self.mesh.settings();
        self.moving(settings.climb, settings.drop, settings.jump)
    }

    pub fn edit<T>(&self, change: impl FnOnce(&mut Overlay) -> T) -> T {
        change(&mut self.overlay.borrow_mut())
    }

    /// The shape of a level slab, in the world's coordinates.
    pub fn shape(&self, slab: Slab) -> Shape {
        let Slab { centre, size, heading, bottom, top: [top, _], .. } = slab.moved_to(self.site);
        let size = size.extend(top - bottom).as_vec3().to_array();
        Shape::Box { centre: to_point(centre.extend(bottom.midpoint(top))), size, heading: heading as f32 }
    }

    /// Adds an obstacle to every world.
    pub fn block(&self, slab: Slab) -> Id {
        self.edit(|overlay| overlay.add_obstacle(self.shape(slab), ALL_WORLDS).unwrap())
    }

    /// Adds a volume of the slab's area to every world.
    pub fn mark(&self, slab: Slab) -> Id {
        self.edit(|overlay| overlay.add_volume(self.shape(slab), slab.area, ALL_WORLDS).unwrap())
    }

    pub fn link(&self, from: DVec3, to: DVec3, change: impl FnOnce(&mut Link)) -> Id {
        let mut link = Link::new(self.point(from), self.point(to));
        change(&mut link);
        self.edit(|overlay| overlay.add_link(link).unwrap())
    }

    pub fn door(&self, outside: DVec3, inside: DVec3, change: impl FnOnce(&mut Link)) -> Id {
        self.link(outside, inside, |link| {
            link.door = Some(Door::default());
            change(link);
        })
    }

    /// The links of a path.
    pub fn crossings(&self, from: DVec3, to: DVec3) -> Vec<Crossing> {
        self.ask(|query| Ok(query.path(self.point(from), self.point(to))?.links.to_vec()))
    }

    pub fn is_walkable(&self, points: &[DVec3], links: &[Crossing], first: usize) -> bool {
        let points: Vec<_> = points.iter().map(|&position| self.point(position)).collect();
        self.ask(|query| query.is_walkable(&points, links, first))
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

    /// Where a ray stops, or `None` if it is clear.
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
    pub fn describe(&self, verb: &str, positions: &[DVec3]) -> String {
        let points = positions.iter().map(|&position| self.point(position));
        let numbers: String = points.map(|Point { x, y, z }| format!(" {x} {y} {z}")).collect();
        format!("{verb}{numbers} radius={} reach={}", self.profile.radius, self.profile.reach)
    }

    pub fn point(&self, position: DVec3) -> Point {
        to_point(self.site.to_world(position))
    }

    pub fn ask<T>(&self, question: impl FnOnce(&mut Query) -> Result<T, QueryError>) -> T {
        question(&mut self.overlay.borrow().query(&self.profile, &mut self.scratch.borrow_mut()).unwrap()).unwrap()
    }
}

pub fn plan_length(points: &[DVec3]) -> f64 {
    points.windows(2).map(|leg| (leg[1] - leg[0]).truncate().length()).sum()
}

#[track_caller]
pub fn assert_near(found: DVec3, expected: DVec3, tolerance: f64) {
    assert!(found.distance(expected) <= tolerance, "{found:.3} is more than {tolerance} m from {expected:.3}");
}
