//! The search for the place nearest to a target where a walker can stand.
//!
//! Polygons and their flat facets are tried in the order of the best that each could offer. Distance is convex on a
//! facet, so when a wall is too near to its best place, the next best lies at the radius from that wall, or from one
//! that is met while sliding along it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use super::facet::{Facet, Plane};
use crate::geometry::{CELL, Capsule, Rect, Vector, Xy, max};
use crate::mesh::{DetailTriangle, Polygon, PolygonGraph, PolygonId};
use crate::query::walker::{Location, Walker};

/// The normals of the sides of a 16-gon that lie round the end of an edge, along the edge and across it.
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
/// Half of such a side, round a circle of radius 1.
const CAP_HALF_SIDE: f64 = 0.199;

/// The polygons that will do, besides not being avoided.
#[derive(Clone, Copy)]
pub(crate) enum Scope<'a> {
    All,
    Where(&'a dyn Fn(&Walker, PolygonId) -> bool),
    Among(&'a [PolygonId]),
}

impl Scope<'_> {
    fn holds(self, walker: &Walker, polygon: PolygonId) -> bool {
        match self {
            Self::All => true,
            Self::Where(test) => test(walker, polygon),
            Self::Among(polygons) => polygons.contains(&polygon),
        }
    }
}

/// The ends of an edge that is in the way, and how far from it the places are that are tried: one unit more than the
/// walker's berth, which rounding cannot undo.
type Blocker = ([Xy; 2], f64);

/// What is looked for. Distances in plan are in lattice units, and heights in height units.
#[derive(Clone, Copy)]
pub(crate) struct NearestRequest<'a> {
    pub place: Xy,
    pub z: f64,
    /// What a unit of height adds to a distance: its length in plan, or 0 to measure in plan alone.
    pub weight: f64,
    /// The farthest place that will do, in plan.
    pub reach: f64,
    /// The lowest and highest place that will do, above `z`.
    pub z_range: [f64; 2],
    pub scope: Scope<'a>,
}

impl NearestRequest<'_> {
    /// The least squared distance of any place that will do, among those with such heights and no nearer in plan.
    fn least(&self, plan_squared: f64, heights: [f64; 2]) -> Option<f64> {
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

/// A polygon, or the facet of it that lies in one height triangle.
type Candidate = (PolygonId, Option<u16>);

#[derive(Debug, Default)]
pub(crate) struct NearestSearch {
    /// By the bits of the least squared distance, which sort as the numbers do.
    candidates: BinaryHeap<Reverse<(u64, Candidate)>>,
    facet: Facet,
    /// Those that have been in the way on the facet.
    blockers: Vec<Blocker>,
}

impl NearestSearch {
    pub fn find(&mut self, walker: &mut Walker, target: &NearestRequest<'_>) -> Option<Found> {
        self.candidates.clear();
        let first_ring = 2.0 * walker.radius() + f64::from(2 * CELL);
        let mut search = Search { walker, target, lists: self, best: None, to_beat: f64::INFINITY };
        if let Scope::Among(polygons) = target.scope {
            for &id in polygons {
                let rect = Rect::around(search.walker.view.edges(id).map(|edge| edge.from));
                let least =
                    search.promise_of(search.walker.view.polygon(id).1, rect.distance_squared_to(target.place.real()));
                search.lists.candidates.extend(least.map(|least| Reverse((least, (id, None)))));
            }
            search.try_candidates(f64::INFINITY);
            return search.best;
        }
        // Ever wider rings, since most targets are near their ground and a reach may be the whole world.
        let (mut inner, mut outer) = (-1.0, first_ring.min(target.reach));
        loop {
            search.gather(inner, outer);
            let beyond = if outer < target.reach { outer * outer } else { f64::INFINITY };
            search.try_candidates(beyond);
            if search.to_beat <= beyond {
                return search.best;
            }
            (inner, outer) = (outer * outer, (outer * 4.0).min(search.to_beat.sqrt() + 1.0).min(target.reach));
        }
    }
}

struct Search<'a, 'mesh, 'flood> {
    walker: &'a mut Walker<'mesh, 'flood>,
    target: &'a NearestRequest<'a>,
    lists: &'a mut NearestSearch,
    best: Option<Found>,
    /// The squared distance of `best`.
    to_beat: f64,
}

impl Search<'_, '_, '_> {
    fn promise(&self, plan_squared: f64, heights: [i32; 2]) -> Option<u64> {
        self.target.least(plan_squared, heights.map(f64::from)).filter(|&least| least < self.to_beat).map(f64::to_bits)
    }

    fn promise_of(&self, polygon: &Polygon, plan_squared: f64) -> Option<u64> {
        self.promise(plan_squared, [polygon.low, polygon.high()])
    }

    /// Adds the polygons that are farther in plan than the root of `inner_squared`, and no farther than `outer`.
    fn gather(&mut self, inner_squared: f64, outer: f64) {
        let (view, centre) = (self.walker.view, self.target.place.real());
        view.for_polygons_meeting(Rect::about(centre, outer), |id, _, polygon, rect| {
            let plan_squared = rect.distance_squared_to(centre);
            if plan_squared > inner_squared
                && plan_squared <= outer * outer
                && let Some(least) = self.promise_of(polygon, plan_squared)
                && !self.walker.avoids(id)
                && self.target.scope.holds(self.walker, id)
            {
                self.lists.candidates.push(Reverse((least, (id, None))));
            }
        });
    }

    fn try_candidates(&mut self, limit: f64) {
        let &NearestRequest { place, z, weight, reach, z_range, .. } = self.target;
        while let Some(&Reverse((least, (id, triangle)))) = self.lists.candidates.peek()
            && f64::from_bits(least) < self.to_beat.min(limit)
        {
            self.lists.candidates.pop();
            let (tile, polygon) = self.walker.view.polygon(id);
            let local = (place - tile.coord.origin()).real();
            if triangle.is_none() && !polygon.is_level() {
                for index in tile.detail_of(polygon) {
                    let triangle @ DetailTriangle(corners) = tile.triangle(index);
                    let plan_squared = Rect::around(corners.map(|corner| corner.place())).distance_squared_to(local);
                    if let Some(own) = self.promise(plan_squared, triangle.range()) {
                        self.lists.candidates.push(Reverse((own.max(least), (id, Some(index)))));
                    }
                }
                continue;
            }
            self.lists.facet.lay(self.walker.view.edges(id), place.real(), reach);
            let mut heights = Plane { at_origin: f64::from(polygon.low) - z, ..Plane::default() };
            if let Some(triangle) = triangle.map(|index| tile.triangle(index)) {
                self.lists.facet.keep_in(&triangle, local);
                heights = Plane::of(&triangle, local, z);
            }
            self.lists.facet.lift(heights, weight, z_range);
            self.try_facet(id);
        }
    }

    fn try_facet(&mut self, polygon: PolygonId) {
        self.lists.blockers.clear();
        let Some(place) = self.lists.facet.nearest().filter(|&place| self.may_win(place)) else { return };
        let _ = self.try_place(polygon, place);
        let mut next = 0;
        while let Some(&blocker) = self.lists.blockers.get(next) {
            next += 1;
            self.go_round(polygon, blocker);
        }
    }

    fn may_win(&self, place: Vector) -> bool {
        self.lists.facet.distance_squared(place) < self.to_beat
    }

    /// Tries the places just clear of an edge: along its two sides, and round its two ends.
    fn go_round(&mut self, polygon: PolygonId, (edge, offset): Blocker) {
        let [from, to] = edge.map(|end| (end - self.target.place).real());
        let (along, length) = ((to - from).unit(), (to - from).length());
        for (start, along) in [(from, along), (to, along * -1.0)] {
            self.slide(polygon, start + along.left() * offset, along, length);
        }
        for (corner, outwards) in [(from, along * -1.0), (to, along)] {
            let sides = [outwards.left(), outwards.left() * -1.0];
            let is_beyond = corner.dot(outwards) < 0.0;
            let nearest = match is_beyond {
                true => corner - corner.unit() * offset,
                false => corner + sides[usize::from(corner.dot(sides[0]) > 0.0)] * offset,
            };
            if nearest.length_squared() >= self.to_beat
                || nearest.length() > self.target.reach
                || !self.lists.facet.may_be_near(corner, 1.02 * offset)
            {
                continue;
            }
            if is_beyond {
                self.slide(polygon, nearest, along, 0.0);
            }
            for [cosine, sine] in CAP_NORMALS {
                let normal = outwards * cosine + sides[0] * sine;
                let (middle, half) = (corner + normal * offset, CAP_HALF_SIDE * offset);
                let beyond = max(middle.cross(normal).abs() - half, 0.0);
                if Vector::new(middle.dot(normal), beyond).length_squared() < self.to_beat {
                    self.slide(polygon, middle - normal.left() * half, normal.left(), 2.0 * half);
                }
            }
        }
    }

    /// Tries what lies on the facet of a segment, from its nearest place outwards, skipping whatever is in the way.
    fn slide(&mut self, polygon: PolygonId, from: Vector, direction: Vector, length: f64) {
        let chord = self.lists.facet.chord(from, direction, [0.0, length]);
        let Some(chord) = chord.filter(|chord| self.may_win(chord.at(chord.nearest))) else { return };
        let start = chord.at(chord.nearest);
        let ControlFlow::Break(first_blocker) = self.try_place(polygon, start) else { return };
        for (sign, room) in [(1.0, chord.ends[1] - chord.nearest), (-1.0, chord.nearest - chord.ends[0])] {
            let (mut blocker, mut travelled) = (first_blocker, 0.0);
            loop {
                let [from, to] = blocker.0.map(|end| (end - self.target.place).real());
                let zone = Capsule::new(from, to, blocker.1);
                travelled = zone.crossing(start, direction * sign).map_or(0.0, |[_, leave]| leave).max(travelled + 1.0);
                let place = start + direction * (sign * travelled);
                if travelled > room || !self.may_win(place) {
                    break;
                }
                let ControlFlow::Break(next) = self.try_place(polygon, place) else { break };
                blocker = next;
            }
        }
    }

    /// Offers a place of the facet, or notes and gives the edge that keeps the walker from it.
    fn try_place(&mut self, polygon: PolygonId, place: Vector) -> ControlFlow<Blocker> {
        let location = Location { polygon, place: self.target.place + place.round() };
        if let Err(edge) = self.walker.sweep(location, location.place) {
            let blocker = ([edge.from, edge.to], self.walker.clearance(&edge) + 1.0);
            if !self.lists.blockers.contains(&blocker) {
                self.lists.blockers.push(blocker);
            }
            return ControlFlow::Break(blocker);
        }
        if self.walker.view.holds(polygon, location.place)
            && let Some(distance_squared) =
                self.target.least(place.round().real().length_squared(), [self.walker.height(location); 2])
            && distance_squared < self.to_beat
        {
            self.best = Some(Found { location, distance_squared, is_at_wall: !self.lists.blockers.is_empty() });
            self.to_beat = distance_squared;
        }
        ControlFlow::Continue(())
    }
}
