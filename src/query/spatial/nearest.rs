//! Best-first branch and bound for the place nearest to a target where a walker can stand. Detour's counterpart is
//! `findNearestPoly`, which knows no radius.
//!
//! Polygons and their flat facets are tried in order of a lower bound on their distance. Distance is convex on a facet.
//! So when a wall is too near to the facet's nearest place, the next best place lies one radius from that wall, or from
//! another wall that is met while sliding along the first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use super::facet::{Facet, Plane};
use crate::geometry::{CELL, Capsule, Rect, Vector, Xy, max};
use crate::mesh::{DetailTriangle, Location, Polygon, PolygonGraph, PolygonId};
use crate::query::walker::Walker;

/// The normals of the sides of half a 16-gon round the end of an edge, as components along the edge and across it.
const CAP_NORMALS: [[f64; 2]; 9] = {
    let [near, half, far] = [0.923_879_532_511_286_7, std::f64::consts::FRAC_1_SQRT_2, 0.382_683_432_365_089_8];
    [
        [1.0, 0.0],
        [near, far],
        [near, -far],
        [half, half],
        [half, -half],
        [far, near],
        [far, -near],
        [0.0, 1.0],
        [0.0, -1.0],
    ]
};
/// Half the length of a side of a 16-gon round a circle of radius 1.
const CAP_HALF_SIDE: f64 = 0.199;

/// The polygons that a search may return. Avoided polygons are excluded in any case.
#[derive(Clone, Copy)]
pub(crate) enum Scope<'a> {
    All,
    Where(&'a dyn Fn(&Walker, PolygonId) -> bool),
    /// As [`Scope::Where`], but only within some squares of whole tiles, which are sorted by their distance from the target.
    Within(&'a [Rect], &'a dyn Fn(&Walker, PolygonId) -> bool),
    Among(&'a [PolygonId]),
}

impl Scope<'_> {
    fn contains(self, walker: &Walker, polygon: PolygonId) -> bool {
        match self {
            Self::All => true,
            Self::Where(test) | Self::Within(_, test) => test(walker, polygon),
            Self::Among(polygons) => polygons.contains(&polygon),
        }
    }
}

/// An edge that is too near to a place that was tried.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Blocker {
    ends: [Xy; 2],
    /// How far from the edge further places are tried: the walker's clearance, plus one unit for rounding.
    offset: f64,
}

/// The target and limits of a search. Distances in plan are in lattice units, and heights in height units.
#[derive(Clone, Copy)]
pub(crate) struct NearestRequest<'a> {
    pub place: Xy,
    pub z: f64,
    /// The length of one height unit in lattice units, or 0 to measure distances in plan alone.
    pub weight: f64,
    /// The greatest acceptable distance in plan.
    pub reach: f64,
    /// The lowest and highest acceptable heights, relative to `z`.
    pub z_range: [f64; 2],
    pub scope: Scope<'a>,
}

impl NearestRequest<'_> {
    /// A lower bound on the squared distance of the places within `heights` whose squared distance in plan is
    /// `plan_squared` or more. `None` if no such place is acceptable.
    fn min_distance_squared(&self, plan_squared: f64, heights: [f64; 2]) -> Option<f64> {
        let [low, high] = heights.map(|z| z - self.z);
        let rise = max(max(low, -high), 0.0) * self.weight;
        (plan_squared <= self.reach * self.reach && low <= self.z_range[1] && high >= self.z_range[0])
            .then_some(plan_squared + rise * rise)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub location: Location,
    pub distance_squared: f64,
    /// Whether a wall kept the walker from a nearer place.
    pub is_at_wall: bool,
}

/// The part of a polygon that a candidate stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Whole,
    /// The facet that lies in the detail triangle with this index.
    Triangle(u16),
}

type Candidate = (PolygonId, Part);

#[derive(Debug, Default)]
pub(crate) struct NearestSearch {
    /// Keyed by the bits of a lower bound on the squared distance. The bits of non-negative floats sort as the numbers
    /// do.
    candidates: BinaryHeap<Reverse<(u64, Candidate)>>,
    facet: Facet,
    /// The edges that have been in the way on the current facet.
    blockers: Vec<Blocker>,
}

impl NearestSearch {
    pub fn find(&mut self, walker: &mut Walker, target: &NearestRequest<'_>) -> Option<Found> {
        self.candidates.clear();
        let first_ring = 2.0 * walker.radius() + f64::from(2 * CELL);
        let mut search = Search { walker, target, scratch: self, best: None, best_squared: f64::INFINITY };
        if let Scope::Among(polygons) = target.scope {
            for &id in polygons {
                let rect = Rect::around(search.walker.view.edges(id).map(|edge| edge.from));
                let least = search
                    .polygon_bound(search.walker.view.polygon(id).1, rect.distance_squared_to(target.place.real()));
                search.scratch.candidates.extend(least.map(|least| Reverse((least, (id, Part::Whole)))));
            }
            search.try_candidates(f64::INFINITY);
            return search.best;
        }
        if let Scope::Within(squares, _) = target.scope {
            for square in squares {
                let least = square.distance_squared_to(target.place.real());
                search.try_candidates(least);
                if least >= search.best_squared {
                    break;
                }
                search.gather(square.widened(-1), -1.0, target.reach);
            }
            search.try_candidates(f64::INFINITY);
            return search.best;
        }
        // Search ever wider rings, because most targets are near their ground but a reach may cover the whole world.
        let (mut inner, mut outer) = (-1.0, first_ring.min(target.reach));
        loop {
            search.gather(Rect::about(target.place.real(), outer), inner, outer);
            let beyond = if outer < target.reach { outer * outer } else { f64::INFINITY };
            search.try_candidates(beyond);
            if search.best_squared <= beyond {
                return search.best;
            }
            (inner, outer) = (outer * outer, (outer * 4.0).min(search.best_squared.sqrt() + 1.0).min(target.reach));
        }
    }
}

struct Search<'a, 'mesh, 'flood> {
    walker: &'a mut Walker<'mesh, 'flood>,
    target: &'a NearestRequest<'a>,
    scratch: &'a mut NearestSearch,
    best: Option<Found>,
    /// The squared distance of `best`, or infinity.
    best_squared: f64,
}

impl Search<'_, '_, '_> {
    fn lower_bound(&self, plan_squared: f64, heights: [i32; 2]) -> Option<u64> {
        self.target
            .min_distance_squared(plan_squared, heights.map(f64::from))
            .filter(|&least| least < self.best_squared)
            .map(f64::to_bits)
    }

    fn polygon_bound(&self, polygon: &Polygon, plan_squared: f64) -> Option<u64> {
        self.lower_bound(plan_squared, [polygon.low, polygon.high()])
    }

    /// Adds the polygons of a window that are farther in plan than the root of `inner_squared`, and no farther than `outer`.
    fn gather(&mut self, window: Rect, inner_squared: f64, outer: f64) {
        let (view, centre) = (self.walker.view, self.target.place.real());
        view.for_polygons_meeting(window, |id, _, polygon, rect| {
            let plan_squared = rect.distance_squared_to(centre);
            if plan_squared > inner_squared
                && plan_squared <= outer * outer
                && let Some(least) = self.polygon_bound(polygon, plan_squared)
                && !self.walker.avoids(id)
                && self.target.scope.contains(self.walker, id)
            {
                self.scratch.candidates.push(Reverse((least, (id, Part::Whole))));
            }
        });
    }

    fn try_candidates(&mut self, limit: f64) {
        let &NearestRequest { place, z, weight, reach, z_range, .. } = self.target;
        while let Some(&Reverse((least, (id, part)))) = self.scratch.candidates.peek()
            && f64::from_bits(least) < self.best_squared.min(limit)
        {
            self.scratch.candidates.pop();
            let (tile, polygon) = self.walker.view.polygon(id);
            let local = (place - tile.coord.origin()).real();
            if part == Part::Whole && !polygon.is_level() {
                for index in tile.detail_of(polygon) {
                    let triangle @ DetailTriangle(corners) = tile.triangle(index);
                    let plan_squared = Rect::around(corners.map(|corner| corner.place())).distance_squared_to(local);
                    if let Some(own) = self.lower_bound(plan_squared, triangle.range()) {
                        self.scratch.candidates.push(Reverse((own.max(least), (id, Part::Triangle(index)))));
                    }
                }
                continue;
            }
            self.scratch.facet.reset(self.walker.view.edges(id), place.real(), reach);
            let mut heights = Plane { at_origin: f64::from(polygon.low) - z, ..Plane::default() };
            if let Part::Triangle(index) = part {
                let triangle = tile.triangle(index);
                self.scratch.facet.clip_to(&triangle, local);
                heights = Plane::of(&triangle, local, z);
            }
            self.scratch.facet.set_heights(heights, weight, z_range);
            self.try_facet(id);
        }
    }

    fn try_facet(&mut self, polygon: PolygonId) {
        self.scratch.blockers.clear();
        let Some(place) = self.scratch.facet.nearest().filter(|&place| self.may_improve(place)) else { return };
        let _ = self.try_place(polygon, place);
        let mut next = 0;
        while let Some(&blocker) = self.scratch.blockers.get(next) {
            next += 1;
            self.try_around(polygon, blocker);
        }
    }

    fn may_improve(&self, place: Vector) -> bool {
        self.scratch.facet.distance_squared(place) < self.best_squared
    }

    /// Tries the places just clear of an edge: along the edge's two sides, and round its two ends.
    fn try_around(&mut self, polygon: PolygonId, Blocker { ends, offset }: Blocker) {
        let [from, to] = ends.map(|end| (end - self.target.place).real());
        let (along, length) = ((to - from).unit(), (to - from).length());
        for (start, along) in [(from, along), (to, along * -1.0)] {
            self.try_segment(polygon, start + along.left() * offset, along, length);
        }
        for (corner, outwards) in [(from, along * -1.0), (to, along)] {
            let sides = [outwards.left(), outwards.left() * -1.0];
            let is_beyond = corner.dot(outwards) < 0.0;
            let nearest = match is_beyond {
                true => corner - corner.unit() * offset,
                false => corner + sides[usize::from(corner.dot(sides[0]) > 0.0)] * offset,
            };
            if nearest.length_squared() >= self.best_squared
                || nearest.length() > self.target.reach
                || !self.scratch.facet.may_be_near(corner, 1.02 * offset)
            {
                continue;
            }
            if is_beyond {
                self.try_segment(polygon, nearest, along, 0.0);
            }
            for [cosine, sine] in CAP_NORMALS {
                let normal = outwards * cosine + sides[0] * sine;
                let (middle, half) = (corner + normal * offset, CAP_HALF_SIDE * offset);
                let beyond = max(middle.cross(normal).abs() - half, 0.0);
                if Vector::new(middle.dot(normal), beyond).length_squared() < self.best_squared {
                    self.try_segment(polygon, middle - normal.left() * half, normal.left(), 2.0 * half);
                }
            }
        }
    }

    /// Tries the part of a segment that lies on the facet, from its nearest place outwards, skipping the stretches that
    /// are blocked.
    fn try_segment(&mut self, polygon: PolygonId, from: Vector, direction: Vector, length: f64) {
        let chord = self.scratch.facet.chord(from, direction, [0.0, length]);
        let Some(chord) = chord.filter(|chord| self.may_improve(chord.at(chord.nearest))) else { return };
        let start = chord.at(chord.nearest);
        let ControlFlow::Break(first_blocker) = self.try_place(polygon, start) else { return };
        for (sign, room) in [(1.0, chord.ends[1] - chord.nearest), (-1.0, chord.nearest - chord.ends[0])] {
            let (mut blocker, mut travelled) = (first_blocker, 0.0);
            loop {
                let [from, to] = blocker.ends.map(|end| (end - self.target.place).real());
                let zone = Capsule::new(from, to, blocker.offset);
                travelled = zone.crossing(start, direction * sign).map_or(0.0, |[_, leave]| leave).max(travelled + 1.0);
                let place = start + direction * (sign * travelled);
                if travelled > room || !self.may_improve(place) {
                    break;
                }
                let ControlFlow::Break(next) = self.try_place(polygon, place) else { break };
                blocker = next;
            }
        }
    }

    /// Keeps a place if it is the best so far. If an edge leaves no room there, records and returns that edge instead.
    fn try_place(&mut self, polygon: PolygonId, place: Vector) -> ControlFlow<Blocker> {
        let location = Location { polygon, place: self.target.place + place.round() };
        if let Err(edge) = self.walker.sweep(location, location.place) {
            let blocker = Blocker { ends: [edge.from, edge.to], offset: self.walker.clearance(&edge) + 1.0 };
            if !self.scratch.blockers.contains(&blocker) {
                self.scratch.blockers.push(blocker);
            }
            return ControlFlow::Break(blocker);
        }
        if self.walker.view.holds(polygon, location.place)
            && let Some(distance_squared) = self
                .target
                .min_distance_squared(place.round().real().length_squared(), [self.walker.height(location); 2])
            && distance_squared < self.best_squared
        {
            self.best = Some(Found { location, distance_squared, is_at_wall: !self.scratch.blockers.is_empty() });
            self.best_squared = distance_squared;
        }
        ControlFlow::Continue(())
    }
}
