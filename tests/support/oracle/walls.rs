//! Walls and ledges as short segments at the height of the floor that they bound.

use glam::{DVec2, DVec3};

use super::SAME_FLOOR;
use super::buckets::Buckets;
use super::plane::{bounds, distance_to, nearest_fraction};

pub struct Walls {
    pub segments: Vec<[DVec3; 2]>,
    buckets: Buckets,
}

impl Walls {
    /// Clearances are measured up to this: the widest walker with every margin.
    pub const FAR: f64 = 1.5;
    /// Segments are cut to this length, so that each has about one height.
    pub const PIECE: f64 = 1.0;

    pub fn new(segments: Vec<[DVec3; 2]>) -> Self {
        let boxes: Vec<_> = segments.iter().map(|segment| bounds(segment.map(DVec3::truncate))).collect();
        Self { buckets: Buckets::new(&boxes, Self::FAR), segments }
    }

    /// The walls on a position's floor that come within [`Self::FAR`] of it, and some that are farther.
    pub fn around(&self, position: DVec3) -> impl Iterator<Item = [DVec2; 2]> {
        self.buckets.near(position.truncate()).iter().filter_map(move |&index| {
            let [a, b] = self.segments[index];
            let line = [a.truncate(), b.truncate()];
            let height = a.z + (b.z - a.z) * nearest_fraction(line, position.truncate());
            ((height - position.z).abs() <= SAME_FLOOR).then_some(line)
        })
    }

    pub fn clearance(&self, position: DVec3) -> f64 {
        self.around(position).map(|wall| distance_to(wall, position.truncate())).fold(Self::FAR, f64::min)
    }
}
