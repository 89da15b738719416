//! a3dnav with its default settings.

use a3dnav::{Baker, Overlay, PathStatus, Point, Profile, Query, Ray, Scratch, Settings};
use anyhow::Result;

use crate::contender::{Contender, Size, plan_distance};
use crate::scene::Scene;

const VALID: &str = "the workload holds only valid queries";

pub struct Ours {
    pub overlay: Overlay,
    profile: Profile,
    scratch: Scratch,
}

impl Ours {
    /// Made anew for each call, as the plugin does.
    fn query(&mut self) -> Query<'_> {
        self.overlay.query(&self.profile, &mut self.scratch).expect(VALID)
    }
}

impl Contender for Ours {
    fn bake(scene: &Scene) -> Result<Self> {
        let mesh = Baker::new(&scene.world, &Settings::default()).threads(1).run()?;
        Ok(Self { overlay: Overlay::new(mesh), profile: Profile::default(), scratch: Scratch::new() })
    }

    fn size(&self) -> Size {
        let statistics = self.overlay.mesh().statistics();
        Size {
            polygons: statistics.polygons,
            culled_polygons: statistics.culled_polygons,
            file_bytes: self.overlay.mesh().to_bytes().len(),
            memory_bytes: statistics.memory,
        }
    }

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
