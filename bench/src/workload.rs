//! The queries, drawn from the scene's own triangles so that neither mesh chooses them.

use std::ops::Range;

use a3dnav::{Point, World};
use anyhow::{Context, Result};
use rand::distr::{Distribution, weighted::WeightedIndex};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::contender::{Contender, plan_distance};
use crate::ours::{Ours, VALID};

/// So many that on the whole map each has others within 50 m.
const CANDIDATES: usize = 400_000;
/// How many draws each kept one may cost before the scene is taken to have no more.
const PATIENCE: usize = 1000;
/// Interiors hang higher than this over the streets, and nobody asks the way to one.
const GREATEST_CLIMB: f32 = 600.0;

/// How far apart the ends of a path lie, in a straight line.
pub struct Span {
    pub name: &'static str,
    pub metres: Range<f32>,
}

pub const SHORT: Span = Span { name: "under 50 m", metres: 0.01..50.0 };
pub const MIDDLING: Span = Span { name: "of 50-150 m", metres: 50.0..150.0 };
pub const LONG: Span = Span { name: "of 1-3 km", metres: 1000.0..3000.0 };

/// Positions are a pedestrian's, a metre above the ground, and uniform by area. Each list is the same whichever others
/// are drawn, and is shorter than asked for where the scene is too small.
pub struct Workload {
    /// From west to east. Some are on neither mesh.
    candidates: Vec<Point>,
    seed: u64,
}

impl Workload {
    /// Keeps to a rectangle, if there is one.
    pub fn new(world: &World, within: Option<[f32; 4]>, seed: u64) -> Result<Self> {
        let is_within = |corner: &Point| {
            within.is_none_or(|[west, south, east, north]| {
                (west..east).contains(&corner.x) && (south..north).contains(&corner.y)
            })
        };
        let faces: Vec<_> = world.triangles().map(|face| face.0).filter(|face| face.iter().any(is_within)).collect();
        let by_size = WeightedIndex::new(faces.iter().map(size_facing_up)).context("there is no ground to query")?;
        let mut random = Pcg32::seed_from_u64(seed);
        let mut candidates: Vec<_> =
            (0..CANDIDATES).map(|_| spot_above(&faces[by_size.sample(&mut random)], &mut random)).collect();
        candidates.sort_by(|a, b| a.x.total_cmp(&b.x));
        Ok(Self { candidates, seed })
    }

    /// Places that both meshes have.
    pub fn spots(&self, count: usize, ours: &mut Ours, peer: &mut dyn Contender) -> Vec<Point> {
        let mut random = Pcg32::seed_from_u64(self.seed);
        let drawn = (0..count * PATIENCE).map(|_| pick(&self.candidates, &mut random));
        drawn.filter(|&spot| is_shared(spot, ours, peer)).take(count).collect()
    }

    /// Pairs that at least one side joins.
    pub fn walks(&self, span: &Span, count: usize, ours: &mut Ours, peer: &mut dyn Contender) -> Vec<[Point; 2]> {
        let mut random = Pcg32::seed_from_u64(self.seed);
        let pairs =
            (0..count * PATIENCE).filter_map(|_| self.pair(pick(&self.candidates, &mut random), span, &mut random));
        pairs.filter(|&pair| is_joined(pair, ours, peer) == Some(true)).take(count).collect()
    }

    /// Pairs that neither side joins, from the starts of `walks` to roofs, sealed yards and ledges.
    pub fn cut_off(
        &self,
        span: &Span,
        walks: &[[Point; 2]],
        ours: &mut Ours,
        peer: &mut dyn Contender,
    ) -> Vec<[Point; 2]> {
        let mut random = Pcg32::seed_from_u64(self.seed);
        let starts = walks.iter().cycle().take(walks.len() * PATIENCE);
        let pairs = starts.filter_map(|&[from, _]| self.pair(from, span, &mut random));
        pairs.filter(|&pair| is_joined(pair, ours, peer) == Some(false)).take(walks.len()).collect()
    }

    fn pair(&self, from: Point, span: &Span, random: &mut Pcg32) -> Option<[Point; 2]> {
        let reach = span.metres.end;
        let [first, end] = [from.x - reach, from.x + reach].map(|x| self.candidates.partition_point(|to| to.x < x));
        let mut ends = (0..PATIENCE / 10).map(|_| pick(&self.candidates[first..end], random));
        let to = ends.find(|to| span.metres.contains(&from.distance(*to)) && (to.z - from.z).abs() < GREATEST_CLIMB)?;
        Some([from, to])
    }
}

/// The same on every target, which a range of `usize` need not be.
pub fn pick(points: &[Point], random: &mut Pcg32) -> Point {
    points[random.random_range(0..points.len() as u32) as usize]
}

/// Whether either side joins the two, if both sides have both.
fn is_joined([from, to]: [Point; 2], ours: &mut Ours, peer: &mut dyn Contender) -> Option<bool> {
    (is_shared(from, ours, peer) && is_shared(to, ours, peer))
        .then(|| ours.query().reachable(from, to).expect(VALID) || peer.path(from, to).is_some())
}

/// Loose enough to keep spots hard against a wall, which snapping has to move.
fn is_shared(spot: Point, ours: &mut Ours, peer: &mut dyn Contender) -> bool {
    let is_beneath = |ground: Point| plan_distance(ground, spot) < 0.8 && (spot.z - 1.0 - ground.z).abs() < 0.8;
    ours.nearest(spot).is_some_and(is_beneath) && peer.nearest(spot).is_some_and(is_beneath)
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
