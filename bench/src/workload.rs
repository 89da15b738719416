//! The queries, drawn from the scene's own triangles so that neither mesh chooses them.

use a3dnav::Point;
use anyhow::{Result, ensure};
use rand::distr::{Distribution, weighted::WeightedIndex};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::contender::{Contender, plan_distance};
use crate::scene::Scene;

/// The most metres between the ends of a ray or a path.
pub const SHORT: f32 = 50.0;
/// How far from its centre a random point may lie.
pub const WANDER: f32 = 30.0;
/// How many draws each kept one may cost before the scene is given up.
const PATIENCE: usize = 2000;

/// Positions are a pedestrian's: a metre above the ground.
pub struct Workload {
    pub spots: Vec<Point>,
    /// Pairs that at least one side joins.
    pub walks: Vec<[Point; 2]>,
    /// Pairs that neither side joins, met on the way. They cost far more, and would hide the walks if mixed in.
    pub cut_off: Vec<[Point; 2]>,
}

impl Workload {
    pub fn draw(
        scene: &Scene,
        ours: &mut impl Contender,
        peer: &mut impl Contender,
        count: usize,
        seed: u64,
    ) -> Result<Self> {
        let mut random = Pcg32::seed_from_u64(seed);
        let by_size = WeightedIndex::new(scene.triangles.iter().map(|(corners, _)| size_facing_up(corners)))?;
        let spots: Vec<_> = (0..count * PATIENCE)
            .map(|_| spot_above(&scene.triangles[by_size.sample(&mut random)].0, &mut random))
            .filter(|&spot| is_beneath(ours.nearest(spot), spot) && is_beneath(peer.nearest(spot), spot))
            .take(count)
            .collect();
        ensure!(spots.len() == count, "the two meshes share too little ground");

        let (mut walks, mut cut_off) = (Vec::new(), Vec::new());
        let pairs = (0..count * PATIENCE).map(|_| [(); 2].map(|()| spots[random.random_range(0..count)]));
        for [from, to] in pairs.filter(|&[from, to]| from != to && from.distance(to) <= SHORT) {
            if peer.path(from, to).is_some() || ours.path(from, to).is_some() {
                walks.push([from, to]);
            } else if cut_off.len() < count {
                cut_off.push([from, to]);
            }
            if walks.len() == count {
                return Ok(Self { spots, walks, cut_off });
            }
        }
        anyhow::bail!(
            "only {} of {count} short walks were found: ask for more queries, to spread them closer",
            walks.len()
        )
    }
}

fn size_facing_up([a, b, c]: &[Point; 3]) -> f64 {
    f64::from((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)).max(0.0)
}

fn spot_above([a, b, c]: &[Point; 3], random: &mut Pcg32) -> Point {
    let (u, v): (f32, f32) = random.random();
    let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
    let mix = |a: f32, b: f32, c: f32| a + (b - a) * u + (c - a) * v;
    Point::new(mix(a.x, b.x, c.x), mix(a.y, b.y, c.y), mix(a.z, b.z, c.z) + 1.0)
}

/// Loose enough to keep spots hard against a wall, which snapping has to move.
fn is_beneath(snapped: Option<Point>, spot: Point) -> bool {
    snapped.is_some_and(|ground| plan_distance(ground, spot) < 0.8 && (spot.z - 1.0 - ground.z).abs() < 0.8)
}
