//! Sample points on the contours as they were before a pass. The simplified contour must stay within each sample's
//! tolerance.

use std::cell::Cell;
use std::ops::Range;

use super::ids::{ContourId, SampleId};
use super::tolerance::tolerance_at;
use crate::bake::config::Config;
use crate::bake::region_id::RegionId;
use crate::bake::voxel::CompactHeightfield;
use crate::geometry::Vector;

/// A region, and the inward normals of the walls that end and start at a sample.
type WallNormals = (RegionId, [Option<Vector>; 2]);

/// The distance that a wall may move even in the narrowest passage, in lattice units.
const MIN_TOLERANCE: f64 = 2.0;

struct Sample {
    place: Vector,
    tolerance: Cell<f64>,
    /// `Some` until the passage in front of the sample has been measured. Measuring is lazy, as most samples never need
    /// it.
    unmeasured: Cell<Option<WallNormals>>,
}

pub(super) struct Samples<'a> {
    compact: &'a CompactHeightfield,
    config: &'a Config,
    all: Vec<Sample>,
    /// For each contour, the range of its samples in `all`.
    by_contour: Vec<Range<u32>>,
}

impl<'a> Samples<'a> {
    pub fn new(compact: &'a CompactHeightfield, config: &'a Config) -> Self {
        Self { compact, config, all: Vec::new(), by_contour: Vec::new() }
    }

    /// Returns all the samples, and leaves this set empty.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::new(self.compact, self.config))
    }

    /// Appends a sample. Contours must be added in order. The tolerance is reduced later if `walls` face a narrow
    /// passage.
    #[inline]
    pub fn add(&mut self, contour: ContourId, place: Vector, tolerance: f64, walls: Option<WallNormals>) -> SampleId {
        let number = self.all.len() as u32;
        self.by_contour.resize(contour.index() + 1, number..number);
        self.by_contour[contour.index()].end += 1;
        self.all.push(Sample { place, tolerance: Cell::new(tolerance), unmeasured: Cell::new(walls) });
        SampleId(number)
    }

    /// The indices from one sample of a contour to a later one, inclusive. The second range is used where they wrap
    /// round.
    #[inline]
    fn between(&self, contour: ContourId, [first, last]: [SampleId; 2]) -> [Range<usize>; 2] {
        let ([first, last], contour) = ([first.index(), last.index()], &self.by_contour[contour.index()]);
        if first <= last {
            [first..last + 1, 0..0]
        } else {
            [first..contour.end as usize, contour.start as usize..last + 1]
        }
    }

    #[inline]
    fn all_between(&self, contour: ContourId, ends: [SampleId; 2], mut test: impl FnMut(&Sample) -> bool) -> bool {
        self.between(contour, ends).into_iter().all(|numbers| self.all[numbers].iter().all(&mut test))
    }

    fn measured_tolerance(&self, sample: &Sample) -> f64 {
        if let Some((region, [arriving, leaving])) = sample.unmeasured.take() {
            let is_sharp = |&(a, b): &(Vector, Vector)| a.dot(b) < 0.8 && a.cross(b) < 0.0;
            let outwards = arriving.zip(leaving).filter(is_sharp).map(|(a, b)| (a + b).unit());
            let normals = [arriving, leaving, outwards].into_iter().flatten();
            let tolerances =
                normals.map(|normal| tolerance_at(self.compact, region, sample.place, normal, self.config));
            sample.tolerance.set(tolerances.fold(sample.tolerance.get(), f64::min));
        }
        sample.tolerance.get()
    }

    /// Whether the polyline through `places` is within the tolerance of every sample from `ends[0]` to `ends[1]`.
    pub fn are_within_tolerance<const N: usize>(
        &self,
        contour: ContourId,
        ends: [SampleId; 2],
        places: [Vector; N],
    ) -> bool {
        let is_within = |sample: &Sample, distance: f64| {
            places.windows(2).any(|edge| sample.place.is_near(edge[0], edge[1], distance * distance + 1e-6))
        };
        let mut has_unmeasured = false;
        let is_measured = |sample: &Sample| sample.unmeasured.get().is_none();
        self.all_between(contour, ends, |sample| {
            has_unmeasured |= !is_measured(sample);
            is_within(sample, sample.tolerance.get())
        }) && (!has_unmeasured
            || self.all_between(contour, ends, |sample| {
                is_measured(sample)
                    || is_within(sample, MIN_TOLERANCE)
                    || is_within(sample, self.measured_tolerance(sample))
            }))
    }

    /// The greatest distance from a segment to a sample from `ends[0]` to `ends[1]`.
    pub fn farthest_from(&self, [a, b]: [Vector; 2], contour: ContourId, ends: [SampleId; 2]) -> f64 {
        let samples = self.between(contour, ends).into_iter().flat_map(|numbers| &self.all[numbers]);
        samples.map(|sample| sample.place.distance_squared_to(a, b)).fold(0.0, f64::max).sqrt()
    }

    /// The nearer end of the nearest segment between consecutive samples from `ends[0]` to `ends[1]`. `None` if the
    /// distance from `place` to that segment exceeds the tolerance of either end.
    pub fn nearest_within_tolerance(&self, contour: ContourId, ends: [SampleId; 2], place: Vector) -> Option<SampleId> {
        let numbers = self.between(contour, ends).into_iter().flatten();
        let segments = numbers.clone().zip(numbers.skip(1));
        let distances = segments.map(|(a, b)| (place.distance_squared_to(self.all[a].place, self.all[b].place), a, b));
        let (distance, a, b) = distances.reduce(|best, next| if next.0 < best.0 { next } else { best })?;
        let is_near = [a, b].iter().all(|&end| distance.sqrt() <= self.measured_tolerance(&self.all[end]));
        let nearer = || if place.fraction_along(self.all[a].place, self.all[b].place) < 0.5 { a } else { b };
        is_near.then(|| SampleId(nearer() as u32))
    }
}
