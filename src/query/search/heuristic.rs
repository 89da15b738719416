//! The least that the rest of a way can cost, which steers a search.
//!
//! That is the straight line to the goal, unless links may lead there or beat it. The guide then works backwards from
//! the goal over the links, with straight lines within each island, and sets a beacon at each link that would pay.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::geometry::{Vector, Xy, min};
use crate::mesh::{Component, IslandLink, IslandSet, PolygonId};
use crate::query::links::links_on;
use crate::query::walker::{Direction, Location, Walker};

/// Every node reads its island's beacons. After so many, one more stands for all the rest.
const MAX_BEACONS: usize = 32;
/// The estimate on an island from which no link leads to the goal: more than any way costs.
const HOPELESS: f64 = 1e300;

#[derive(Clone, Copy, Debug)]
struct Beacon {
    place: Vector,
    /// The least cost of a unit of the way to it; 0 for one that stands for others.
    rate: f64,
    /// The least cost from it to the goal.
    rest: f64,
    /// An earlier beacon of the same island.
    next: Bearing,
}

impl Beacon {
    fn estimate(&self, place: Vector) -> f64 {
        self.rate * (self.place - place).length() + self.rest
    }
}

/// The beacons of one island, as the number of the last.
pub(crate) type Bearing = Option<u32>;

#[derive(Debug, Default)]
pub(crate) struct Heuristic {
    /// The goal's is first.
    beacons: Vec<Beacon>,
    /// The islands that have beacons. None are listed when the straight line will do.
    islands: IslandSet,
    bearings: Vec<Bearing>,
    /// By the bits of the cost to the goal, the places and islands that may get a beacon.
    open: BinaryHeap<Reverse<(u64, Xy, Component)>>,
    /// No beacon was sought that costs more, so no estimate may be higher.
    ceiling: f64,
}

impl Heuristic {
    /// Makes the estimate the straight line to the goal, at a rate.
    pub fn set_straight(&mut self, goal: Location, rate: f64) {
        self.beacons.clear();
        self.bearings.clear();
        self.beacons.push(Beacon { place: goal.place.real(), rate, rest: 0.0, next: None });
    }

    pub fn aim(&mut self, walker: &Walker, starts: &[Location], goal: Location, has_links: bool, direction: Direction) {
        let rate = walker.cheapest();
        let lies_elsewhere = |start: &Location| walker.island(start.polygon) != walker.island(goal.polygon);
        if !(has_links && (walker.has_shortcuts() || rate > 1.0 || starts.iter().any(lies_elsewhere))) {
            return self.set_straight(goal, rate);
        }
        self.beacons.clear();
        self.bearings.clear();
        self.ceiling = HOPELESS;
        self.islands.clear();
        self.open.clear();
        self.open.push(Reverse((0, goal.place, walker.island(goal.polygon))));
        while let Some(Reverse((rest, place, island))) =
            self.open.pop().filter(|entry| f64::from_bits(entry.0.0) < self.ceiling)
        {
            let (rest, place) = (f64::from_bits(rest), place.real());
            let number = self.islands.insert(island);
            self.bearings.resize(self.islands.members().len(), None);
            let next = self.bearings[number];
            if self.of(next).any(|beacon| beacon.estimate(place) <= rest) {
                continue;
            }
            let beacon =
                Beacon { place, rate: if self.of(next).count() < MAX_BEACONS { rate } else { 0.0 }, rest, next };
            self.bearings[number] = Some(self.beacons.len() as u32);
            self.beacons.push(beacon);
            if let [start] = starts
                && walker.island(start.polygon) == island
            {
                self.ceiling = min(self.ceiling, 2.0 * beacon.estimate(start.place.real()) + 1.0);
            }
            for IslandLink { link, end, other_island, .. } in links_on(walker.view, island) {
                let (exit, entrance) = (&link[*end], &link[end.other()]);
                let rest = beacon.estimate(exit.place.real()) + link.cost;
                if rest < self.ceiling && walker.may_leave_by(link, end.other(), direction) {
                    self.open.push(Reverse((rest.to_bits(), entrance.place, *other_island)));
                }
            }
        }
    }

    fn of(&self, bearing: Bearing) -> impl Iterator<Item = &Beacon> {
        let beacon = |bearing: Bearing| Some(&self.beacons[bearing? as usize]);
        std::iter::successors(beacon(bearing), move |known| beacon(known.next))
    }

    /// Whether the goal is the only beacon, on whatever island.
    pub fn is_straight(&self) -> bool {
        self.bearings.is_empty()
    }

    #[inline]
    pub fn bearing(&self, walker: &Walker, polygon: PolygonId) -> Bearing {
        if self.is_straight() {
            return Some(0);
        }
        self.bearings[self.islands.number_of(walker.island(polygon))?]
    }

    #[inline]
    pub fn estimate(&self, bearing: Bearing, place: Vector) -> f64 {
        if self.is_straight() {
            return self.beacons[0].estimate(place);
        }
        self.of(bearing).fold(self.ceiling, |least, beacon| min(least, beacon.estimate(place)))
    }

    /// Where to head from a place.
    #[inline]
    pub fn heading(&self, bearing: Bearing, place: Vector) -> Vector {
        if self.is_straight() {
            return self.beacons[0].place;
        }
        let best = self.of(bearing).min_by(|a, b| a.estimate(place).total_cmp(&b.estimate(place)));
        best.map_or(place, |beacon| beacon.place)
    }
}
