//! Runs a property on random scenes of three storeys placed anywhere in the world.
//!
//! `A3DNAV_SEEDS=0..5000` runs those seeds in place of the usual few, and `A3DNAV_SEEDS=17` replays one. A failure
//! gives its seed and its query, in the world's coordinates.

use a3dnav::PathStatus;
use anyhow::{Context, Result, ensure};
use glam::DVec3;

use crate::support::oracle::checks::{self, TRUE_SLACK, radius_for};
use crate::support::oracle::{Baked, Node, Raster};
use crate::support::random_scenes::{spot_over, yard};
pub use crate::support::seeds;
use crate::support::{Rng, Scene, Site, Walker, for_each_seed};

/// How many seeds run unless the environment says otherwise. A raster costs several times what a bake does.
pub const SEEDS: u64 = 24;
pub const SEEDS_WITH_A_RASTER: u64 = 6;

pub const MAX_RADIUS: f64 = 1.0;
pub const DETAIL_ERROR: f64 = 0.5;

pub struct SeededCase<'a> {
    pub scene: &'a Scene,
    pub walker: &'a Walker,
    pub baked: Baked<'a>,
    pub rng: Rng,
    /// How many answers were checked rather than skipped.
    pub checked: u32,
}

impl SeededCase<'_> {
    pub fn spot(&mut self) -> DVec3 {
        spot_over(self.scene, &mut self.rng)
    }

    pub fn any_walker(&mut self) -> Walker {
        let any = self.rng.within(0.0..MAX_RADIUS);
        self.walker.with_radius(*self.rng.pick(&[0.0, 0.35, MAX_RADIUS, any / 10.0, any, any, any, any]))
    }

    pub fn baked_slack(&self) -> f64 {
        0.001 + self.baked.rounding
    }

    /// What holds for every point and leg that a query returns.
    pub fn check_legs(&self, walker: &Walker, points: &[DVec3]) -> Result<()> {
        checks::keeps_clear(&self.baked, points, walker.radius(), self.baked_slack())?;
        checks::follows(&self.baked, points, 0.1 + TRUE_SLACK)
    }

    pub fn check_standing(&self, walker: &Walker, point: Option<DVec3>) -> Result<()> {
        self.check_legs(walker, point.as_slice())?;
        snap_to_themselves(walker, point.as_slice())
    }

    /// Checks paths between random spots, with random radii.
    pub fn each_path(
        &mut self,
        check: impl Fn(&Self, &Walker, [DVec3; 2], PathStatus, &[DVec3]) -> Result<()>,
    ) -> Result<()> {
        for _ in 0..60 {
            let (walker, from, to) = (self.any_walker(), self.spot(), self.spot());
            let (status, points) = walker.path(from, to);
            check(self, &walker, [from, to], status, &points).with_context(|| walker.describe("path", &[from, to]))?;
            self.checked += u32::from(points.len() > 2);
        }
        Ok(())
    }

    /// A node near a random spot, so that the storeys get their share.
    pub fn node(&mut self, nodes: &[Node]) -> Node {
        let spot = self.spot() - DVec3::Z;
        let few = (0..200).map(|_| *self.rng.pick(nodes));
        few.min_by_key(|node| ((node.position - spot) * DVec3::new(1.0, 1.0, 4.0)).length_squared() as u32).unwrap()
    }

    /// Finds paths between many pairs of nodes, each with the largest radius for which a path is guaranteed.
    pub fn find_tightest_paths(&mut self, raster: &Raster, nodes: &[Node], stand_back: f64) -> Result<()> {
        for _ in 0..400 {
            let (start, goal) = (self.node(nodes), self.node(nodes));
            let room = raster.widest_between(&start, &goal);
            let radius = radius_for(room - stand_back - self.baked.rounding);
            if radius < 0.0 {
                continue;
            }
            let (walker, ends) = (self.walker.with_radius(radius.min(MAX_RADIUS)), [start.position, goal.position]);
            let (status, points) = walker.path(ends[0], ends[1]);
            let check = || {
                ensure!(status == PathStatus::Complete, "{status:?}, though the way has {room:.4} m of room");
                for (found, asked) in [points[0], points[points.len() - 1]].into_iter().zip(ends) {
                    let is_there =
                        (found - asked).truncate().length() <= 0.02 && (found - asked).z.abs() <= DETAIL_ERROR;
                    ensure!(is_there, "an end was moved from {asked:.3} to {found:.3}");
                }
                checks::keeps_clear(&self.baked, &points, walker.radius(), self.baked_slack())
            };
            check().with_context(|| walker.describe("path", &ends))?;
            self.checked += 1;
        }
        Ok(())
    }
}

pub fn snap_to_themselves(walker: &Walker, points: &[DVec3]) -> Result<()> {
    for &point in points {
        let again = walker.nearest(point);
        ensure!(again.is_some_and(|again| again.distance(point) <= 0.01), "{point:.4} snaps to {again:.4?}");
    }
    Ok(())
}

/// Fails the current test when the library logs an error, as it does when it blocks ground that it cannot carve.
struct PanicOnError;

impl log::Log for PanicOnError {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        panic!("{}", record.args());
    }

    fn flush(&self) {}
}

pub fn for_each_yard(usual: u64, property: impl Fn(&mut SeededCase) -> Result<()>) {
    _ = log::set_logger(&PanicOnError).map(|()| log::set_max_level(log::LevelFilter::Error));
    let mut checked = 0;
    for_each_seed(usual, |seed| {
        let scene = yard(seed);
        let walker = scene.bake(Site::CENTRE);
        let (baked, rng) = (Baked::new(&walker.mesh), Rng::new(!seed));
        let mut case = SeededCase { scene: &scene, walker: &walker, baked, rng, checked: 0 };
        property(&mut case).map(|()| checked += case.checked)
    });
    assert!(checked > 0, "these seeds hold no answer to check");
    println!("{checked} answers checked");
}
