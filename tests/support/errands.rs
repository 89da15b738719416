//! A seeded mix of every kind of query, for tests that compare or count and do not judge.

use std::hash::Hasher;

use a3dnav::{Mesh, Point, Profile, Ray, Scratch};
use xxhash_rust::xxh3::Xxh3;

use super::random_scenes::spot_over;
use super::{Dice, Scene, to_point};

pub struct Errands(Vec<(Profile, Point, Point)>);

impl Errands {
    pub fn new(scene: &Scene, count: u32) -> Self {
        let mut dice = Dice::new(99);
        let errand = |index: u32| {
            let mut profile = Profile::default();
            profile.radius = *dice.pick(&[0.0, 0.2, 0.35, 0.35, 0.62, 1.0]);
            profile.budget = (index % 10 == 9).then_some(5);
            // Some of these are inside walls, and some too high to be snapped.
            let [from, to] = [(); 2].map(|()| {
                let lift = *dice.pick(&[0.0, 0.0, 0.0, 0.0, 1.5, 7.0]);
                to_point(spot_over(scene, &mut dice) + dice.in_square(1.0).extend(lift))
            });
            (profile, from, to)
        };
        Self((0..count).map(errand).collect())
    }

    /// Asks everything, and returns a hash of every bit of the answers. It allocates nothing of its own.
    pub fn run(&self, mesh: &Mesh, scratch: &mut Scratch) -> u64 {
        let mut hash = Xxh3::new();
        let mut note = |word: &str, points: &[Point]| {
            hash.write(word.as_bytes());
            points.iter().flat_map(|&point| <[f32; 3]>::from(point)).for_each(|value| hash.write(&value.to_le_bytes()));
        };
        for (&(ref profile, from, to), seed) in self.0.iter().zip(0..) {
            let mut query = mesh.query(profile, scratch).unwrap();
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
