//! Geometry for a test, and how it is baked.

use a3dnav::{Area, Baker, Mesh, Model, Settings, World};
use glam::{DVec2, DVec3};

use super::{Site, Slab, Walker, at, to_point};

#[derive(Clone, Default)]
pub struct Scene {
    pub slabs: Vec<Slab>,
    /// Loose faces, anticlockwise from their open side. The oracles see only slabs: no faces, spheres or water.
    pub faces: Vec<[DVec3; 3]>,
    pub spheres: Vec<(DVec3, f64)>,
    pub water: Vec<[DVec3; 3]>,
}

impl Scene {
    /// Level ground at height 0, this far from the origin along X and Y.
    pub fn field(east: impl Into<f64>, north: impl Into<f64>) -> Self {
        let corner = at(east, north, 0);
        Self::default().with_box(-corner - DVec3::Z, corner)
    }

    /// Ground of loose faces over a square, with a corner at every metre.
    pub fn terrain(half: i32, height: impl Fn(DVec2) -> f64) -> Self {
        let mut scene = Self::default();
        for (x, y) in (-half..half).flat_map(|y| (-half..half).map(move |x| (x, y))) {
            let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)].map(|(x, y)| at(x, y, 0).truncate());
            scene = scene.with_quad(corners.map(|corner| corner.extend(height(corner))));
        }
        scene
    }

    pub fn with(mut self, slabs: impl IntoIterator<Item = Slab>) -> Self {
        self.slabs.extend(slabs);
        self
    }

    pub fn with_box(self, low: DVec3, high: DVec3) -> Self {
        self.with([Slab::between(low, high)])
    }

    pub fn with_quad(mut self, [a, b, c, d]: [DVec3; 4]) -> Self {
        self.faces.extend([[a, b, c], [a, c, d]]);
        self
    }

    /// A level surface with these opposite corners.
    pub fn with_water(mut self, a: DVec3, c: DVec3) -> Self {
        self.water.extend([[a, at(c.x, a.y, a.z), c], [a, at(a.x, c.y, a.z), c]]);
        self
    }

    pub fn moved_to(&self, site: Site) -> Self {
        let moved = |faces: &[[DVec3; 3]]| faces.iter().map(|face| face.map(|corner| site.to_world(corner))).collect();
        Self {
            slabs: self.slabs.iter().map(|slab| slab.moved_to(site)).collect(),
            faces: moved(&self.faces),
            spheres: self.spheres.iter().map(|&(centre, radius)| (site.to_world(centre), radius)).collect(),
            water: moved(&self.water),
        }
    }

    pub fn to_world(&self) -> World {
        let mut world = World::new();
        for (model, pose) in self.slabs.iter().map(|slab| slab.to_model()) {
            let model = world.add_model(model).unwrap();
            world.place(model, pose).unwrap();
        }
        let mut rest = Model::new();
        self.faces.iter().for_each(|face| rest.add_triangle(face.map(to_point), Area::DEFAULT));
        self.spheres.iter().for_each(|&(centre, radius)| rest.add_sphere(to_point(centre), radius as f32, Area::ROCK));
        world.add(rest).unwrap();
        self.water.iter().for_each(|face| world.add_water(face.map(to_point)).unwrap());
        world
    }

    /// On one thread, since the tests themselves run in parallel.
    pub fn to_mesh(&self, settings: &Settings) -> Mesh {
        Baker::new(&self.to_world(), settings).threads(1).run().unwrap_or_else(|error| panic!("{error}"))
    }

    /// Bakes the scene standing at `site`. The walker takes and returns the scene's own coordinates.
    pub fn bake(&self, site: Site) -> Walker {
        self.bake_with(site, |_| ())
    }

    pub fn bake_with(&self, site: Site, change: impl FnOnce(&mut Settings)) -> Walker {
        let mut settings = Settings::default();
        change(&mut settings);
        Walker::new(self.moved_to(site).to_mesh(&settings), site)
    }
}
