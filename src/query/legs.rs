//! The points of a path: each leg is checked against the walls, and bent where the ground bends.

use super::walker::{Spot, Walker};
use crate::Point;
use crate::geometry::{HEIGHT_UNITS, Vector, Xy};
use crate::mesh::{PlacedEdge, PolygonId};

/// How far a leg may be from the mesh's surface: 0.1 m, less a little for rounding to metres.
const TOLERANCE: f64 = 0.097 * HEIGHT_UNITS;

/// A point that the surface passes through under a leg.
#[derive(Clone, Copy, Debug)]
struct Station {
    /// How far along the leg, from 0 to 1.
    fraction: f64,
    z: f64,
}

/// The state of a path, to go back to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    spot: Spot,
    z: f64,
    points: usize,
}

#[derive(Debug, Default)]
pub(super) struct Legs {
    pub points: Vec<Point>,
    /// Where the path has got to, and the height there.
    spot: Spot,
    z: f64,
    /// The straight stretches of the surface under a leg.
    stretches: Vec<[Station; 2]>,
}

impl Legs {
    pub fn start(&mut self, walker: &Walker<'_>, spot: Spot) {
        (self.spot, self.z) = (spot, walker.height(spot));
        self.points.clear();
        self.points.push(walker.mesh.scale.point(spot.place.real(), self.z));
    }

    pub fn end(&self) -> Spot {
        self.spot
    }

    pub fn mark(&self) -> Mark {
        Mark { spot: self.spot, z: self.z, points: self.points.len() }
    }

    pub fn rewind(&mut self, mark: Mark) {
        (self.spot, self.z) = (mark.spot, mark.z);
        self.points.truncate(mark.points);
    }

    /// Adds a straight walk to `place`, which must end on `floor` when that is given.
    ///
    /// # Errors
    /// What is in the way, or nothing when the walk ends on another floor. The path is left as it was.
    pub fn extend(
        &mut self,
        walker: &mut Walker<'_>,
        place: Xy,
        floor: Option<PolygonId>,
    ) -> Result<(), Option<PlacedEdge>> {
        walker.sweep(self.spot, place).map_err(Some)?;
        let polygon = match floor {
            Some(floor) => walker.flood.reached(walker.surface, floor).then_some(floor),
            None => walker.flood.locate(walker.surface, place),
        };
        let spot = Spot { polygon: polygon.ok_or(None)?, place };
        if place != self.spot.place {
            let z = walker.height(spot);
            self.follow_ground(walker, place, z);
            self.points.push(walker.mesh.scale.point(place.real(), z));
            self.z = z;
        }
        self.spot = spot;
        Ok(())
    }

    /// Adds the points between the ends of the leg that has just been swept.
    fn follow_ground(&mut self, walker: &Walker<'_>, to: Xy, end_z: f64) {
        let polygons = || walker.flood.polygons().iter().map(|&id| (id, walker.surface.polygon(id)));
        let (low, high) = polygons().fold((i32::MAX, i32::MIN), |(low, high), (_, (_, polygon))| {
            (low.min(polygon.low), high.max(polygon.high))
        });
        if f64::from(high - low) <= TOLERANCE {
            return;
        }

        let ends @ [from, to] = [self.spot.place.real(), to.real()];
        self.stretches.clear();
        for (id, (tile, polygon)) in polygons() {
            let sides = walker
                .surface
                .edges(id)
                .map(|edge| ends.map(|end| (edge.to - edge.from).real().cross(end - edge.from.real())));
            let Some(within) = clip([0.0, 1.0], sides) else { continue };
            if polygon.relief_count == 0 {
                self.stretches.push(within.map(|fraction| Station { fraction, z: polygon.low.into() }));
            }
            let local = ends.map(|end| end - tile.coord.origin().real());
            for triangle in tile.relief_of(polygon).iter().map(|&index| tile.relief.triangle(index)) {
                let [first, last] = local.map(|end| triangle.weights(end));
                if let Some(within) = clip(within, (0..3).map(|corner| [first[corner], last[corner]])) {
                    let (start, rise) = (triangle.blend(first), triangle.blend(last) - triangle.blend(first));
                    self.stretches.push(within.map(|fraction| Station { fraction, z: start + rise * fraction }));
                }
            }
        }
        self.stretches.sort_unstable_by_key(|[first, last]| {
            (first.fraction.to_bits(), last.fraction.to_bits(), first.z.to_bits())
        });
        self.stretches.push([Station { fraction: 1.0, z: end_z }; 2]);
        self.add_bends(walker, from, to);
    }

    /// Goes as far as a straight leg stays near all the stations that it passes, and on from there.
    fn add_bends(&mut self, walker: &Walker<'_>, from: Vector, to: Vector) {
        let stations = self.stretches.as_flattened();
        // Nearer than this, two stations are one above the other: the two sides of a step.
        let least = 0.01 / (to - from).length();
        let (mut anchor, mut next) = (Station { fraction: 0.0, z: self.z }, 0);
        loop {
            // The slopes from the anchor that stay near every station so far, and the last station in sight.
            let (mut flattest, mut steepest, mut seen) = (f64::NEG_INFINITY, f64::INFINITY, next);
            for (index, station) in stations.iter().enumerate().skip(next) {
                let (rate, rise) = (1.0 / (station.fraction - anchor.fraction).max(least), station.z - anchor.z);
                if (flattest..=steepest).contains(&(rise * rate)) {
                    seen = index;
                }
                (flattest, steepest) =
                    (flattest.max((rise - TOLERANCE) * rate), steepest.min((rise + TOLERANCE) * rate));
                if flattest > steepest {
                    break;
                }
            }
            (anchor, next) = (stations[seen], seen + 1);
            if next == stations.len() {
                return;
            }
            // Not rounded to the lattice: it lies on the leg that was checked.
            self.points.push(walker.mesh.scale.point(from + (to - from) * anchor.fraction, anchor.z));
        }
    }
}

/// The part of an interval of the leg where no quantity is negative, each being given at the leg's two ends.
#[inline]
fn clip([mut first, mut last]: [f64; 2], quantities: impl Iterator<Item = [f64; 2]>) -> Option<[f64; 2]> {
    for [at_start, at_end] in quantities {
        match (at_start < 0.0, at_end < 0.0) {
            (true, true) => return None,
            (true, false) => first = first.max(at_start / (at_start - at_end)),
            (false, true) => last = last.min(at_start / (at_start - at_end)),
            (false, false) => {}
        }
    }
    (first < last).then_some([first, last])
}
