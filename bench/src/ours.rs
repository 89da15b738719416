//! a3dnav with its default settings.

use std::sync::Arc;

use a3dnav::{Area, Mesh, Overlay, PathStatus, Point, Profile, Query, Ray, Scratch, Settings};

use crate::contender::{Contender, plan_distance};

pub const VALID: &str = "the workload holds only valid queries";

pub fn settings(has_areas: bool) -> Settings {
    let mut settings = Settings::default();
    settings.areas = has_areas;
    settings
}

/// The default walker, who pays four times as much for a road and twice as much for grass.
pub fn profile_with_costs() -> Profile {
    let mut profile = Profile::default();
    for (area, cost) in [(Area::ROAD, 4.0), (Area::GRASS, 2.0)] {
        profile.areas.set_cost(area, cost).expect(VALID);
    }
    profile
}

/// Gives a walker every move of the default bake.
pub fn allow_moves(profile: &mut Profile) {
    let (Settings { climb, drop, jump, .. }, moves) = (Settings::default(), &mut profile.moves);
    (moves.climb, moves.drop, moves.jump) = (climb, drop, jump);
}

pub struct Ours {
    pub overlay: Overlay,
    pub profile: Profile,
    pub scratch: Scratch,
}

impl Ours {
    pub fn new(mesh: &Arc<Mesh>) -> Self {
        Self { overlay: Overlay::new(Arc::clone(mesh)), profile: Profile::default(), scratch: Scratch::new() }
    }

    /// Builds the walker's tables with scratch of its own, as the plugin's workers do.
    pub fn prepare(&self) {
        self.overlay.query(&self.profile, &mut Scratch::new()).expect(VALID).prepare();
    }

    /// Made anew for each call, as the plugin does.
    pub fn query(&mut self) -> Query<'_> {
        self.overlay.query(&self.profile, &mut self.scratch).expect(VALID)
    }
}

impl Contender for Ours {
    fn nearest(&mut self, point: Point) -> Option<Point> {
        self.query().nearest(point).expect(VALID)
    }

    fn random(&mut self, centre: Point, distance: f32, seed: u64) -> Option<Point> {
        self.query().random(centre, 0.0..=distance, seed).expect(VALID)
    }

    fn ray(&mut self, from: Point, to: Point) -> Option<Point> {
        match self.query().ray(from, to).expect(VALID) {
            Ray::Clear => None,
            Ray::Blocked(stop) => Some(stop),
        }
    }

    fn path(&mut self, from: Point, to: Point) -> Option<f32> {
        let mut query = self.query();
        let path = query.path(from, to).expect(VALID);
        (path.status == PathStatus::Complete)
            .then(|| path.points.windows(2).map(|leg| plan_distance(leg[0], leg[1])).sum())
    }
}
