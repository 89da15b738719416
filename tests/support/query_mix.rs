//! A seeded mix of every kind of query, for tests that compare answers or count allocations, and need no oracle.

use std::hash::Hasher;

use a3dnav::{ALL_WORLDS, Area, Link, Overlay, Point, Profile, Ray, Scratch, Shape};
use xxhash_rust::xxh3::Xxh3;

use super::random_scenes::spot_over;
use super::{Rng, Scene, to_point};

pub struct QueryMix(Vec<(Profile, Point, Point)>);

impl QueryMix {
    pub fn new(scene: &Scene, count: u32) -> Self {
        let mut rng = Rng::new(99);
        let draw = |index: u32| {
            let mut profile = Profile::default();
            profile.radius = *rng.pick(&[0.0, 0.2, 0.35, 0.35, 0.62, 1.0]);
            profile.budget = (index % 10 == 9).then_some(5);
            profile.world = rng.below(2) as i32;
            if index % 3 == 2 {
                profile.areas.set_cost(Area::GRASS, *rng.pick(&[0.3, 2.5])).unwrap();
                profile.areas.set_avoided(Area::SAND, rng.chance(0.5));
            }
            // Some of these points are inside walls, and some too high to be snapped.
            let [from, to] = [(); 2].map(|()| {
                let lift = *rng.pick(&[0.0, 0.0, 0.0, 0.0, 1.5, 7.0]);
                to_point(spot_over(scene, &mut rng) + rng.in_square(1.0).extend(lift))
            });
            (profile, from, to)
        };
        Self((0..count).map(draw).collect())
    }

    /// Adds obstacles, volumes and links to world 1, and a few to every world. No obstacle contains a query's start.
    pub fn populate(&self, scene: &Scene, overlay: &mut Overlay) {
        let mut rng = Rng::new(98);
        for index in 0..60 {
            let [centre, other] = [(); 2].map(|()| to_point(spot_over(scene, &mut rng)));
            let (size, world) = ([(); 3].map(|()| rng.within(0.3..2.5) as f32), if index < 6 { ALL_WORLDS } else { 1 });
            let turned =
                |scale: f32| Shape::Box { centre, size: size.map(|side| side * scale), heading: index as f32 * 37.0 };
            let is_far = |from: &Point| Point { z: centre.z, ..*from }.distance(centre) > 1.8;
            let mut link = Link::new(centre, other);
            (link.world, link.one_way, link.cost) = (world, index % 4 == 1, size[0]);
            // A link may find no ground.
            _ = match index % 6 {
                0 => overlay.add_volume(turned(4.0), if index % 4 == 0 { Area::GRASS } else { Area::SAND }, world),
                1 => overlay.add_link(link),
                _ if !self.0.iter().all(|(_, from, _)| is_far(from)) => continue,
                2 => overlay.add_obstacle(Shape::Cylinder { centre, radius: size[0] / 2.0, height: 2.0 }, world),
                _ => overlay.add_obstacle(turned(1.0), world),
            };
        }
    }

    /// Runs every query, and returns a hash of every bit of the answers. It allocates nothing of its own.
    pub fn run(&self, overlay: &Overlay, scratch: &mut Scratch) -> u64 {
        let mut hash = Xxh3::new();
        let mut note = |word: &str, points: &[Point]| {
            hash.write(word.as_bytes());
            points.iter().flat_map(|&point| <[f32; 3]>::from(point)).for_each(|value| hash.write(&value.to_le_bytes()));
        };
        for (&(ref profile, from, to), seed) in self.0.iter().zip(0..) {
            let mut query = overlay.query(profile, scratch).unwrap();
            note("nearest", query.nearest(from).unwrap().as_slice());
            note("random", query.random(from, 0.0..=25.0, seed).unwrap().as_slice());
            note("ring", query.random(to, 3.0..=4.0, seed).unwrap().as_slice());
            match query.ray(from, to).unwrap() {
                Ray::Clear => note("clear", &[]),
                Ray::Blocked(stop) => note("blocked", &[stop]),
            }
            note(if query.reachable(from, to).unwrap() { "yes" } else { "no" }, &[]);
            let path = query.path(from, to).unwrap();
            note(path.status.name(), path.points);
            note("length", &[Point::new(path.length(), 0.0, 0.0)]);
        }
        hash.finish()
    }
}
