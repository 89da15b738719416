//! Where scripts send their walkers: the streets of a map's main island, and the roofs that cannot be reached from them.

use std::sync::Arc;

use a3dnav::{Mesh, Point};
use rand::SeedableRng;
use rand_pcg::Pcg32;

use crate::Options;
use crate::ours::{Ours, VALID};
use crate::queries::RARITY_OF_LONG;
use crate::workload::{LONG, Workload, pick};

/// How many streets and roofs are drawn together. A small scene gets one for each tile.
const SPOTS: usize = 3000;
/// The main island is that of the spot, among so many, which reaches the most others.
const HUBS: usize = 20;
/// How many draws a far pair may cost before the scene is taken to have no more.
const PATIENCE: usize = 100;
/// Metres from the cut to each end of a walk across it.
const BESIDE_CUT: f32 = 5.0;
const WALKS_ACROSS: usize = 20;

/// Each list is shorter than asked for, or empty, where the scene is too small.
pub struct Places {
    pub streets: Vec<Point>,
    pub roofs: Vec<Point>,
    /// Between streets, 20-150 m apart.
    pub near: Vec<[Point; 2]>,
    /// Between streets, as far apart as the ends of a long path.
    pub far: Vec<[Point; 2]>,
    pub far_to_roofs: Vec<[Point; 2]>,
    /// From west to east across the line that has half of the streets on each side.
    pub across: Vec<[Point; 2]>,
}

impl Places {
    pub fn draw(mesh: &Arc<Mesh>, workload: &Workload, options: &Options) -> Self {
        let ours = &mut Ours::new(mesh);
        let spots = workload.spots(SPOTS.min(mesh.statistics().tiles), ours, &mut Ours::new(mesh));
        let islands = spots.iter().take(HUBS).map(|&hub| -> (Vec<_>, Vec<_>) {
            spots.iter().partition(|&&spot| ours.query().reachable(hub, spot).expect(VALID))
        });
        let (streets, roofs) = islands.max_by_key(|(streets, _)| streets.len()).unwrap_or_default();

        let near = (streets.iter().cycle().zip(options.seed..).take(options.queries.get().div_ceil(2)))
            .filter_map(|(&from, seed)| Some([from, ours.query().random(from, 20.0..=150.0, seed).expect(VALID)?]))
            .collect();
        let (count, random) =
            (options.queries.get().div_ceil(2 * RARITY_OF_LONG), &mut Pcg32::seed_from_u64(options.seed));
        let [far, far_to_roofs] = [&streets, &roofs].map(|goals| {
            let draws = if goals.is_empty() { 0 } else { count * PATIENCE };
            let pairs = (0..draws).map(|_| [pick(&streets, random), pick(goals, random)]);
            pairs.filter(|[from, to]| LONG.metres.contains(&from.distance(*to))).take(count).collect()
        });
        Self { across: across_the_middle(&streets, ours), streets, roofs, near, far, far_to_roofs }
    }
}

fn across_the_middle(streets: &[Point], ours: &mut Ours) -> Vec<[Point; 2]> {
    let mut streets = streets.to_vec();
    streets.sort_by(|a, b| a.x.total_cmp(&b.x));
    let Some(&middle) = streets.get(streets.len() / 2) else { return Vec::new() };
    streets.sort_by(|a, b| (a.x - middle.x).abs().total_cmp(&(b.x - middle.x).abs()));
    let pairs =
        streets.iter().map(|&street| [-BESIDE_CUT, BESIDE_CUT].map(|east| Point { x: middle.x + east, ..street }));
    let mut is_street = |end: Point| ours.query().reachable(middle, end).expect(VALID);
    pairs.filter(|pair| pair.iter().all(|&end| is_street(end))).take(WALKS_ACROSS).collect()
}
