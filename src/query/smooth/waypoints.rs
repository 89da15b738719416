//! The waypoints of a path. Each leg is swept against the walls, and split where the height of the ground departs from
//! it.

use std::ops::ControlFlow;

use crate::geometry::{HEIGHT_UNITS, Point, Vector, Xy, clip, max, min};
use crate::mesh::{
    DetailTriangle, DetailVertex, Location, PlacedEdge, Polygon, PolygonGraph, PolygonId, Tile, Traversal,
};
use crate::query::path::Crossing;
use crate::query::walker::Walker;

/// How far a leg may be from the mesh's surface: 0.1 m, less a little for the inset and for rounding to metres.
const TOLERANCE: f64 = 0.09 * HEIGHT_UNITS;
/// A waypoint keeps this many lattice units from a change of slope, so that rounding the waypoint does not change its
/// height.
const INSET: f64 = 1.5;

/// A point that the surface passes through under a leg.
#[derive(Clone, Copy, Debug)]
struct HeightSample {
    /// How far along the leg, from 0 to 1.
    fraction: f64,
    z: f64,
}

/// A state of the waypoints that [`Waypoints::rewind`] can restore.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Checkpoint {
    pub location: Location,
    z: f64,
    points: usize,
    pub cost: f64,
}

/// Asks for only the start of a path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lookahead {
    pub origin: Xy,
    /// Legs are added until one ends this many lattice units from the origin.
    pub min_distance: f64,
    /// A longer leg is cut to this many lattice units.
    pub max_leg: f64,
}

/// Why a straight leg cannot be walked.
#[derive(Clone, Copy, Debug)]
pub(crate) enum LegError {
    /// The leg comes too near to this edge.
    Blocked(PlacedEdge),
    /// The leg is clear, but ends above or below the polygon that it was meant to reach.
    OtherFloor,
}

impl LegError {
    pub fn edge(self) -> Option<PlacedEdge> {
        if let Self::Blocked(edge) = self { Some(edge) } else { None }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Waypoints {
    lookahead: Option<Lookahead>,
    pub points: Vec<Point>,
    pub links: Vec<Crossing>,
    /// The current end of the path, whose height is `z`.
    location: Location,
    z: f64,
    /// The cost of the legs so far, in lattice units of the cheapest ground. Only a walker with costs has it counted.
    cost: f64,
    /// Whether the legs are only swept and costed, and leave no points.
    is_trial: bool,
    /// The straight stretches of the surface under a leg.
    stretches: Vec<[HeightSample; 2]>,
}

impl Waypoints {
    /// Begins a path at `location`. With a `lookahead`, legs beyond it are left out.
    pub fn start(&mut self, walker: &Walker, location: Location, lookahead: Option<Lookahead>) {
        (self.lookahead, self.cost, self.is_trial) = (lookahead, 0.0, false);
        self.truncate(0);
        self.jump(walker, location);
    }

    /// Begins a trial of another way on from a checkpoint of other waypoints, which only finds that way's cost.
    pub fn start_trial(&mut self, checkpoint: Checkpoint) {
        self.is_trial = true;
        self.rewind(checkpoint);
    }

    pub fn truncate(&mut self, points: usize) {
        self.points.truncate(points);
        while self.links.pop_if(|link| link.from + 1 >= points).is_some() {}
    }

    /// Adds a waypoint without sweeping the leg to it.
    fn jump(&mut self, walker: &Walker, location: Location) {
        (self.location, self.z) = (location, walker.height(location));
        self.points.push(walker.mesh.scale.point(location.place.real(), self.z));
    }

    pub fn take_link(&mut self, walker: &Walker, traversal: Traversal, far: Location) {
        self.links.push(Crossing::new(traversal, self.points.len() - 1));
        self.jump(walker, far);
    }

    /// Adds the midpoints of the portals and then `goal`, with no sweeps.
    pub fn add_midpoints(&mut self, walker: &Walker, portals: &[PlacedEdge], goal: Location) {
        let middles = portals
            .iter()
            .map(|edge| Location { polygon: edge.polygon, place: ((edge.from + edge.to).real() * 0.5).round() });
        for location in middles.chain([goal]) {
            if location.place != self.location.place {
                self.jump(walker, location);
            }
        }
        self.location = goal;
    }

    pub fn lookahead(&self) -> Option<Lookahead> {
        self.lookahead
    }

    pub fn end(&self) -> Location {
        self.location
    }

    /// Whether the path has a lookahead and has gone as far as that asks.
    pub fn has_covered_lookahead(&self) -> bool {
        self.lookahead.is_some_and(|it| {
            (self.location.place - it.origin).real().length_squared() >= it.min_distance * it.min_distance
        })
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { location: self.location, z: self.z, points: self.points.len(), cost: self.cost }
    }

    pub fn rewind(&mut self, checkpoint: Checkpoint) {
        (self.location, self.z, self.cost) = (checkpoint.location, checkpoint.z, checkpoint.cost);
        self.points.truncate(checkpoint.points);
    }

    /// The points from a checkpoint's own on.
    pub fn points_from(&self, checkpoint: Checkpoint) -> &[Point] {
        &self.points[checkpoint.points - 1..]
    }

    /// Replaces the first `legs` after a checkpoint by `other`, which has the same ends and costs `saving` less.
    pub fn replace_legs(&mut self, from: Checkpoint, legs: usize, other: &Self, saving: f64) {
        self.points.splice(from.points..from.points + legs, other.points[1..].iter().copied());
        self.cost -= saving;
    }

    /// Adds a straight walk to `place`, which must end on `floor` when that is given.
    ///
    /// # Errors
    /// The leg cannot be walked. The path is left as it was.
    pub fn extend(&mut self, walker: &mut Walker, place: Xy, floor: Option<PolygonId>) -> Result<(), LegError> {
        let leg = (place - self.location.place).real();
        let (place, floor) = match self.lookahead {
            Some(_) if self.has_covered_lookahead() => return Ok(()),
            Some(Lookahead { max_leg, .. }) if leg.length() > max_leg => {
                (self.location.place + (leg.unit() * max_leg).round(), None)
            }
            _ => (place, floor),
        };
        walker.sweep(self.location, place).map_err(LegError::Blocked)?;
        let polygon = match floor {
            Some(floor) => walker.flood.reached(floor).then_some(floor),
            None => walker.flood.locate(walker.view, place),
        };
        let location = Location { polygon: polygon.ok_or(LegError::OtherFloor)?, place };
        if walker.has_costs() {
            self.cost += swept_cost(walker, [self.location.place, place].map(Xy::real));
        }
        if place != self.location.place && !self.is_trial {
            let z = self.follow_ground(walker, location);
            self.points.push(walker.mesh.scale.point(place.real(), z));
            self.z = z;
        }
        self.location = location;
        Ok(())
    }

    /// Adds the waypoints at changes of slope along the leg that has just been swept. Returns the height at the leg's
    /// end.
    fn follow_ground(&mut self, walker: &Walker, end @ Location { place, .. }: Location) -> f64 {
        let polygons = || walker.flood.polygons().iter().map(|&id| (id, walker.view.polygon(id)));
        let (low, high) = polygons().fold((i32::MAX, i32::MIN), |(low, high), (_, (_, polygon))| {
            (low.min(polygon.low), high.max(polygon.high()))
        });
        if f64::from(high - low) <= TOLERANCE {
            return walker.height(end);
        }

        let start = self.location;
        let ends @ [from, to] = [start.place.real(), place.real()];
        // The two sides of an edge may differ in height, as at a kerb, so a leg along an edge follows only one of them.
        let followed_side = || {
            let sides = [start, end].map(|end| part_over(walker, end.polygon, ends).and_then(|part| part.side));
            sides[0].or(sides[1]).unwrap_or(Hand::Left)
        };
        let mut end_z = None;
        self.stretches.clear();
        for (id, (tile, polygon)) in polygons() {
            let Some(PartOver { within, side }) = part_over(walker, id, ends) else { continue };
            if side.is_some_and(|side| side != followed_side()) {
                continue;
            }
            if polygon.is_level() {
                self.stretches.push(within.map(|fraction| HeightSample { fraction, z: polygon.low.into() }));
            } else {
                let line = [self.location.place, place].map(|end| end - tile.coord.origin());
                let z = self.cross_detail(tile, polygon, line, within);
                end_z = if id == end.polygon { z } else { end_z };
            }
        }
        let inset = INSET / (to - from).length();
        self.stretches.retain_mut(|[first, last]| {
            let length = last.fraction - first.fraction;
            let rise = (last.z - first.z) * (inset / length);
            (first.fraction, first.z) = (first.fraction + inset, first.z + rise);
            (last.fraction, last.z) = (last.fraction - inset, last.z - rise);
            length > 2.0 * inset
        });
        self.stretches.sort_unstable_by_key(|[first, last]| {
            (first.fraction.to_bits(), last.fraction.to_bits(), first.z.to_bits())
        });
        let end_z = end_z.unwrap_or_else(|| walker.height(end));
        self.stretches.push([HeightSample { fraction: 1.0, z: end_z }; 2]);
        self.add_bends(walker, from, to);
        end_z
    }

    /// Adds the stretches of a leg, between two fractions of the leg, that lie over a polygon's detail triangles.
    /// Returns the height at the leg's end, if that lies in one of the triangles.
    fn cross_detail(
        &mut self,
        tile: &Tile,
        polygon: &Polygon,
        [from, to]: [Xy; 2],
        [first, last]: [f64; 2],
    ) -> Option<f64> {
        let (line, squared) = (to - from, (to - from).real().length_squared());
        let (axis, per_unit) = (line.real(), 1.0 / squared);
        let side = |corner: &DetailVertex| axis.cross((corner.place() - from).real());
        // The ends of the stretch, in the units of a dot product with the line, and rounded outwards.
        let (start, end) = ((first * squared) as i64, (last * squared) as i64 + 1);
        let outcode = |place: Xy| {
            let (side, along) = (line.cross(place - from), line.dot(place - from));
            u8::from(side > 0) | u8::from(side < 0) << 1 | u8::from(along < start) << 2 | u8::from(along > end) << 3
        };
        let mut end_z = None;
        let _: ControlFlow<()> = tile.for_detail_triangles(polygon, outcode, |triangle @ DetailTriangle(corners)| {
            if last == 1.0 && end_z.is_none() {
                end_z = triangle.height(to.real());
            }
            let sides = corners.each_ref().map(side);
            let lone = match sides.iter().rfold(0, |bits, &side| bits << 1 | usize::from(side > 0.0)) {
                0 if sides.iter().filter(|&&side| side == 0.0).count() == 2 => {
                    sides.iter().position(|&side| side != 0.0).unwrap_or(0)
                }
                0 | 7 => return ControlFlow::Continue(()),
                bits => [0, 0, 1, 2, 2, 1, 0][bits],
            };
            let ends = [(lone + 1) % 3, (lone + 2) % 3].map(|other| {
                let ([base, tip], share) =
                    ([corners[other], corners[lone]], sides[other] / (sides[other] - sides[lone]));
                let place = (base.place() - from).real() + (tip.place() - base.place()).real() * share;
                HeightSample {
                    fraction: axis.dot(place) * per_unit,
                    z: f64::from(base.z) + f64::from(tip.z - base.z) * share,
                }
            });
            let later = usize::from(ends[0].fraction <= ends[1].fraction);
            let (enter, leave) = (ends[1 - later], ends[later]);
            let within = [max(enter.fraction, first), min(leave.fraction, last)];
            if within[0] < within[1] {
                let slope = (leave.z - enter.z) / (leave.fraction - enter.fraction);
                self.stretches.push(
                    within.map(|fraction| HeightSample { fraction, z: enter.z + slope * (fraction - enter.fraction) }),
                );
            }
            ControlFlow::Continue(())
        });
        end_z
    }

    /// Simplifies the height profile greedily: each waypoint is the farthest sample that a straight line reaches while
    /// staying within [`TOLERANCE`] of all the samples before.
    fn add_bends(&mut self, walker: &Walker, from: Vector, to: Vector) {
        let samples = self.stretches.as_flattened();
        // A leg along a side of two detail triangles gets the same samples from both, so a run may be zero.
        let min_run = 0.01 / (to - from).length();
        let (mut anchor, mut next) = (HeightSample { fraction: 0.0, z: self.z }, 0);
        loop {
            // The range of slopes from the anchor that stay near every sample so far, and the last sample within that
            // range.
            let (mut min_slope, mut max_slope, mut last_visible) = (f64::NEG_INFINITY, f64::INFINITY, next);
            for (index, sample) in samples.iter().enumerate().skip(next) {
                let (rate, rise) = (1.0 / max(sample.fraction - anchor.fraction, min_run), sample.z - anchor.z);
                if (min_slope..=max_slope).contains(&(rise * rate)) {
                    last_visible = index;
                }
                (min_slope, max_slope) =
                    (max(min_slope, (rise - TOLERANCE) * rate), min(max_slope, (rise + TOLERANCE) * rate));
                if min_slope > max_slope {
                    break;
                }
            }
            (anchor, next) = (samples[last_visible], last_visible + 1);
            if next == samples.len() {
                return;
            }
            // The waypoint is not rounded to the lattice, so that it lies on the leg that was swept.
            self.points.push(walker.mesh.scale.point(from + (to - from) * anchor.fraction, anchor.z));
        }
    }
}

/// A side of a leg, looking along the leg.
#[derive(Clone, Copy, PartialEq)]
enum Hand {
    Left,
    Right,
}

/// The part of a leg that lies over a polygon.
struct PartOver {
    /// As fractions of the leg.
    within: [f64; 2],
    /// Where the polygon lies, if the leg runs exactly along one of its edges.
    side: Option<Hand>,
}

#[inline]
fn part_over(walker: &Walker, polygon: PolygonId, ends @ [from, to]: [Vector; 2]) -> Option<PartOver> {
    let mut side = None;
    let distances = walker.view.edges(polygon).map(|edge| {
        let along = (edge.to - edge.from).real();
        let distances = ends.map(|end| along.cross(end - edge.from.real()));
        if distances == [0.0; 2] {
            side = Some(if along.dot(to - from) > 0.0 { Hand::Left } else { Hand::Right });
        }
        distances
    });
    let within = clip([0.0, 1.0], distances)?;
    Some(PartOver { within, side })
}

/// The cost of the leg that has just been swept, in lattice units of the cheapest ground.
fn swept_cost(walker: &Walker, ends @ [from, to]: [Vector; 2]) -> f64 {
    let rates = || walker.flood.polygons().iter().map(|&polygon| (polygon, walker.relative_cost(polygon)));
    let least = rates().map(|(_, rate)| rate).fold(f64::INFINITY, min);
    // A leg that runs along an edge would lie over the polygons on both sides, so the leg is moved off the lattice.
    let ends = ends.map(|end| end + Vector::new(0.003_141, 0.001_732));
    let costlier = rates().filter(|&(_, rate)| rate > least);
    let extras = costlier.filter_map(|(id, rate)| {
        part_over(walker, id, ends).map(|PartOver { within: [a, b], .. }| (b - a) * (rate - least))
    });
    (least + extras.sum::<f64>()) * (to - from).length()
}
