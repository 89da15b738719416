//! Finds the risers, a little higher than the walker's step, that keep one set of islands from another.
//!
//! A *riser* is a place where the walls of two islands nearly meet in plan. The search is Dijkstra's over islands, for
//! the chain whose highest riser is lowest (a minimax path).

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use a3dnav::{Point, Settings};
use rstar::primitives::GeomWithData;
use rstar::{AABB, RTree};

use super::mesh_polygons::MeshPolygons;
use crate::geometry::{closest_on_segment, distance_2d, lerp};

/// Metres above the bake's step, beyond which a higher step is no longer the same walker.
const MAX_EXTRA_STEP: f32 = 0.3;
/// The most cells between the walls at the foot and at the top of a riser. A wider gap may hold a wall.
const MAX_GAP_CELLS: f32 = 1.25;
/// Metres between the samples along a wall.
const SPACING: f32 = 0.2;
/// The most metres by which the rise differs between neighbouring samples along a ramp.
const SMOOTH_CHANGE: f32 = 0.15;
/// Two walls run straight on if the cosine of the angle between them is above this.
const MIN_STRAIGHT_COSINE: f32 = 0.8;

/// A place on each side of a riser.
#[derive(Clone, Copy)]
pub struct Riser(pub [Point; 2]);

impl Riser {
    pub fn height(self) -> f32 {
        (self.0[1].z - self.0[0].z).abs()
    }

    /// Whether a slightly higher step would pass it.
    pub fn is_low(self, settings: &Settings) -> bool {
        self.height() > settings.step && self.height() <= max_height(settings)
    }

    pub fn highest(risers: &[Self]) -> Option<Self> {
        risers.iter().copied().max_by(|a, b| a.height().total_cmp(&b.height()))
    }
}

/// The height of the highest riser that counts. Beyond half the walker's height, a step also asks for more headroom.
fn max_height(settings: &Settings) -> f32 {
    (settings.step + MAX_EXTRA_STEP).min(settings.height / 2.0)
}

/// Returns the risers in order from the first of `sides` to the second, each with its nearer place first. `None` if no
/// chain of low risers joins the sides. The sides must have no island in common.
pub fn find(polygons: &MeshPolygons<'_>, sides: &[BTreeSet<u64>; 2], radius: f32) -> Option<Vec<Riser>> {
    // One side is often most of the map, so the search starts from the other.
    let size = |side: &BTreeSet<u64>| side.iter().map(|&island| polygons.of_island(island).count()).sum::<usize>();
    let is_backwards = size(&sides[1]) <= size(&sides[0]);
    let [sources, targets] = [is_backwards, !is_backwards].map(|side| &sides[usize::from(side)]);

    // An entry is the highest riser so far in centimetres, the number of risers, the island, and its index in `steps`.
    let mut queue: BinaryHeap<_> = sources.iter().map(|&island| Reverse((0, 0, island, None))).collect();
    let (mut settled, mut steps) = (BTreeSet::new(), Vec::<(Riser, Option<usize>)>::new());
    while let Some(Reverse((highest, count, island, last))) = queue.pop() {
        if targets.contains(&island) {
            let indexes = std::iter::successors(last, |&index: &usize| steps[index].1);
            let mut chain: Vec<Riser> = indexes.map(|index| steps[index].0).collect();
            if is_backwards {
                chain.iter_mut().for_each(|riser| riser.0.reverse());
            } else {
                chain.reverse();
            }
            return Some(chain);
        }
        if settled.insert(island) {
            for (next, riser) in risers_of(polygons, island, radius) {
                let highest = highest.max((riser.height() * 100.0).round() as u32);
                queue.push(Reverse((highest, count + 1, next, Some(steps.len()))));
                steps.push((riser, last));
            }
        }
    }
    None
}

/// For each island beside one, the lowest riser that leaves room for a walker of `radius`.
fn risers_of(polygons: &MeshPolygons<'_>, island: u64, radius: f32) -> impl Iterator<Item = (u64, Riser)> {
    let (step, highest) = (polygons.mesh.settings().step, max_height(polygons.mesh.settings()));
    let needed = (2.0 * radius / SPACING) as usize;
    sample_walls(polygons, island, highest).into_iter().filter_map(move |(other, samples)| {
        let mut risers = without_fences(&samples, step);
        risers.retain(|riser| riser.height() > step);
        risers.sort_by(|a, b| a.height().total_cmp(&b.height()));
        Some((other, *risers.get(needed)?))
    })
}

/// A place on a wall, with the place on another island's wall that faces it.
#[derive(Clone, Copy)]
struct Sample {
    riser: Riser,
    /// The wall's direction in plan, as a unit vector.
    direction: [f32; 2],
}

/// For each other island, the samples of one island's walls that face it with a rise of at most `highest`.
fn sample_walls(polygons: &MeshPolygons<'_>, island: u64, highest: f32) -> BTreeMap<u64, Vec<Sample>> {
    let max_gap = MAX_GAP_CELLS * polygons.mesh.settings().cell;
    let mut samples = BTreeMap::<u64, Vec<Sample>>::new();
    for own in polygons.of_island(island) {
        let margins = [max_gap, max_gap, highest];
        let [low, high] =
            [(own.min, -1.0), (own.max, 1.0)].map(|(end, sign)| [0, 1, 2].map(|axis| end[axis] + sign * margins[axis]));
        let others = polygons.meeting(AABB::from_corners(low, high)).filter(|other| other.island() != island);
        let facing: Vec<_> = others.flat_map(|other| other.polygon.walls().map(move |wall| (other, wall))).collect();
        if facing.is_empty() {
            continue;
        }
        for wall @ [from, to] in own.polygon.walls() {
            let length = distance_2d(from, to);
            let (count, direction) =
                ((length / SPACING).round().max(1.0), [(to.x - from.x) / length, (to.y - from.y) / length]);
            for place in (0..count as u32).map(|step| lerp(wall, (step as f32 + 0.5) / count)) {
                let nearest = facing.iter().map(|&(other, wall)| (other, closest_on_segment(wall, place)));
                let found = nearest.filter(|&(_, far)| distance_2d(place, far) <= max_gap).find_map(|(other, far)| {
                    let ends = [(own, place), (other, far)];
                    let riser = Riser(ends.map(|(side, end)| Point { z: side.polygon.height_at(end.x, end.y), ..end }));
                    (riser.height() <= highest).then(|| (other.island(), riser))
                });
                if let Some((other, riser)) = found {
                    samples.entry(other).or_default().push(Sample { riser, direction });
                }
            }
        }
    }
    samples
}

/// Leaves out the samples along a fence. Where two islands are well within a step of each other, only a fence can part
/// them, and the fence is taken to go on as far as the wall runs straight and the rise changes smoothly.
fn without_fences(samples: &[Sample], step: f32) -> Vec<Riser> {
    let is_level = |index: &usize| samples[*index].riser.height() < step - SMOOTH_CHANGE;
    let (mut stack, others): (Vec<usize>, Vec<usize>) = (0..samples.len()).partition(is_level);
    let place = |index: usize| <[f32; 3]>::from(samples[index].riser.0[0]);
    let tree = RTree::bulk_load(others.iter().map(|&index| GeomWithData::new(place(index), index)).collect());
    let mut unfenced = BTreeSet::from_iter(others);
    while let Some(index) = stack.pop() {
        let Sample { riser, direction: [x, y] } = samples[index];
        for next in tree.locate_within_distance(place(index), (3.0 * SPACING).powi(2)).map(|found| found.data) {
            let Sample { riser: next_riser, direction } = samples[next];
            let is_straight = x * direction[0] + y * direction[1] > MIN_STRAIGHT_COSINE;
            if is_straight && (next_riser.height() - riser.height()).abs() <= SMOOTH_CHANGE && unfenced.remove(&next) {
                stack.push(next);
            }
        }
    }
    unfenced.into_iter().map(|index| samples[index].riser).collect()
}
