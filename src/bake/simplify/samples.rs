//! Points of an earlier outline, which the present one must pass near.

use std::cell::Cell;
use std::ops::Range;

use super::allowance;
use crate::bake::floors::Floors;
use crate::bake::rules::Rules;
use crate::geometry::Vector;

/// A sheet, and the directions into it from the walls that arrive at a place and leave it.
type Walls = (u32, [Option<Vector>; 2]);

/// No passage is so narrow that its walls may not move by this many units.
const ALWAYS_ALLOWED: f64 = 2.0;

struct Sample {
    place: Vector,
    allowance: Cell<f64>,
    /// Its walls, until the width of the ground before them has been measured. For most it never matters.
    unmeasured: Cell<Option<Walls>>,
}

pub(super) struct Samples<'a> {
    floors: &'a Floors,
    rules: &'a Rules,
    all: Vec<Sample>,
    /// For each ring, its samples in order.
    rings: Vec<Range<u32>>,
}

impl<'a> Samples<'a> {
    pub fn new(floors: &'a Floors, rules: &'a Rules) -> Self {
        Self { floors, rules, all: Vec::new(), rings: Vec::new() }
    }

    /// Returns them all, and starts afresh.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::new(self.floors, self.rules))
    }

    /// Adds the next sample of the last ring, or the first of the next, and returns its number. Its allowance is less
    /// where `walls` face a narrow passage.
    #[inline]
    pub fn add(&mut self, ring: u32, place: Vector, allowance: f64, walls: Option<Walls>) -> u32 {
        let number = self.all.len() as u32;
        self.rings.resize(ring as usize + 1, number..number);
        self.rings[ring as usize].end += 1;
        self.all.push(Sample { place, allowance: Cell::new(allowance), unmeasured: Cell::new(walls) });
        number
    }

    /// The numbers from one sample of a ring to a later one, both included.
    #[inline]
    fn between(&self, ring: u32, [first, last]: [u32; 2]) -> [Range<usize>; 2] {
        let ([first, last], ring) = ([first as usize, last as usize], &self.rings[ring as usize]);
        if first <= last { [first..last + 1, 0..0] } else { [first..ring.end as usize, ring.start as usize..last + 1] }
    }

    #[inline]
    fn all_between(&self, ring: u32, ends: [u32; 2], mut test: impl FnMut(&Sample) -> bool) -> bool {
        self.between(ring, ends).into_iter().all(|numbers| self.all[numbers].iter().all(&mut test))
    }

    fn measured_allowance(&self, sample: &Sample) -> f64 {
        if let Some((sheet, [arriving, leaving])) = sample.unmeasured.take() {
            let is_sharp = |&(a, b): &(Vector, Vector)| a.dot(b) < 0.8 && a.cross(b) < 0.0;
            let outwards = arriving.zip(leaving).filter(is_sharp).map(|(a, b)| (a + b).unit());
            let normals = [arriving, leaving, outwards].into_iter().flatten();
            let allowances = normals.map(|normal| allowance::at(self.floors, sheet, sample.place, normal, self.rules));
            sample.allowance.set(allowances.fold(sample.allowance.get(), f64::min));
        }
        sample.allowance.get()
    }

    /// Whether edges through `places` pass near enough to every sample between two of a ring.
    pub fn allow<const N: usize>(&self, ring: u32, ends: [u32; 2], places: [Vector; N]) -> bool {
        let is_within = |sample: &Sample, distance: f64| {
            places.windows(2).any(|edge| sample.place.is_near(edge[0], edge[1], distance * distance + 1e-6))
        };
        let mut has_unmeasured = false;
        let is_measured = |sample: &Sample| sample.unmeasured.get().is_none();
        self.all_between(ring, ends, |sample| {
            has_unmeasured |= !is_measured(sample);
            is_within(sample, sample.allowance.get())
        }) && (!has_unmeasured
            || self.all_between(ring, ends, |sample| {
                is_measured(sample)
                    || is_within(sample, ALWAYS_ALLOWED)
                    || is_within(sample, self.measured_allowance(sample))
            }))
    }

    /// How far from a segment the farthest sample between two of a ring is.
    pub fn farthest_from(&self, [a, b]: [Vector; 2], ring: u32, ends: [u32; 2]) -> f64 {
        let samples = self.between(ring, ends).into_iter().flat_map(|numbers| &self.all[numbers]);
        samples.map(|sample| sample.place.distance_squared_to(a, b)).fold(0.0, f64::max).sqrt()
    }

    /// The sample between two of a ring that a new corner at `place` would stand for, if it is near enough.
    pub fn standing_for(&self, ring: u32, ends: [u32; 2], place: Vector) -> Option<u32> {
        let numbers = self.between(ring, ends).into_iter().flatten();
        let pieces = numbers.clone().zip(numbers.skip(1));
        let distances = pieces.map(|(a, b)| (place.distance_squared_to(self.all[a].place, self.all[b].place), a, b));
        let (distance, a, b) = distances.reduce(|best, next| if next.0 < best.0 { next } else { best })?;
        let is_near = [a, b].iter().all(|&end| distance.sqrt() <= self.measured_allowance(&self.all[end]));
        is_near.then(|| if place.fraction_along(self.all[a].place, self.all[b].place) < 0.5 { a } else { b } as u32)
    }
}
