//! The heuristic of A*: a lower bound on the cost from a place to the goal.
//!
//! The bound is the straight line to the goal, unless off-mesh links may be needed or may be cheaper. Dijkstra's
//! algorithm then runs backwards from the goal over the links, with straight lines within each island. Each useful link
//! gets a beacon: a place with a lower bound on its cost to the goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::geometry::{Vector, Xy, min};
use crate::mesh::{Component, IslandLink, IslandSet, PolygonId};
use crate::query::links::links_on;
use crate::query::walker::{Direction, Location, Walker};

/// Every node reads all the beacons of its island, so their number is capped. One further beacon, of rate 0, is a lower
/// bound for all that are left out.
const MAX_BEACONS: usize = 32;
/// The estimate on an island from which no link leads to the goal. It exceeds the cost of any path.
const UNREACHABLE: f64 = 1e300;

#[derive(Clone, Copy, Debug)]
struct Beacon {
    place: Vector,
    /// The lowest cost per unit of distance to the beacon; 0 for the beacon beyond [`MAX_BEACONS`].
    rate: f64,
    /// A lower bound on the cost from the beacon to the goal.
    rest: f64,
    /// An earlier beacon of the same island.
    next: BeaconList,
}

impl Beacon {
    fn estimate(&self, place: Vector) -> f64 {
        self.rate * (self.place - place).length() + self.rest
    }
}

/// The linked list of one island's beacons, as the index of the newest.
pub(crate) type BeaconList = Option<u32>;

#[derive(Debug, Default)]
pub(crate) struct Heuristic {
    /// The first beacon is the goal.
    beacons: Vec<Beacon>,
    /// The islands that have beacons. Unused while the heuristic is the straight line.
    islands: IslandSet,
    beacon_lists: Vec<BeaconList>,
    /// Dijkstra's open list: the bits of the cost to the goal, and the place and island of a possible beacon.
    open: BinaryHeap<Reverse<(u64, Xy, Component)>>,
    /// The backward search stopped at this cost, so no estimate may be higher.
    ceiling: f64,
}

impl Heuristic {
    /// Makes the estimate the straight line to the goal, at a rate.
    pub fn set_straight(&mut self, goal: Location, rate: f64) {
        self.beacons.clear();
        self.beacon_lists.clear();
        self.beacons.push(Beacon { place: goal.place.real(), rate, rest: 0.0, next: None });
    }

    pub fn aim(&mut self, walker: &Walker, starts: &[Location], goal: Location, has_links: bool, direction: Direction) {
        let rate = walker.cheapest();
        let lies_elsewhere = |start: &Location| walker.island(start.polygon) != walker.island(goal.polygon);
        if !(has_links && (walker.has_shortcuts() || rate > 1.0 || starts.iter().any(lies_elsewhere))) {
            return self.set_straight(goal, rate);
        }
        self.beacons.clear();
        self.beacon_lists.clear();
        self.ceiling = UNREACHABLE;
        self.islands.clear();
        self.open.clear();
        self.open.push(Reverse((0, goal.place, walker.island(goal.polygon))));
        while let Some(Reverse((rest, place, island))) =
            self.open.pop().filter(|entry| f64::from_bits(entry.0.0) < self.ceiling)
        {
            let (rest, place) = (f64::from_bits(rest), place.real());
            let number = self.islands.insert(island);
            self.beacon_lists.resize(self.islands.members().len(), None);
            let next = self.beacon_lists[number];
            if self.of(next).any(|beacon| beacon.estimate(place) <= rest) {
                continue;
            }
            let beacon =
                Beacon { place, rate: if self.of(next).count() < MAX_BEACONS { rate } else { 0.0 }, rest, next };
            self.beacon_lists[number] = Some(self.beacons.len() as u32);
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

    fn of(&self, beacon_list: BeaconList) -> impl Iterator<Item = &Beacon> {
        let beacon = |beacon_list: BeaconList| Some(&self.beacons[beacon_list? as usize]);
        std::iter::successors(beacon(beacon_list), move |known| beacon(known.next))
    }

    /// Whether the goal is the only beacon, on whatever island.
    pub fn is_straight(&self) -> bool {
        self.beacon_lists.is_empty()
    }

    #[inline]
    pub fn beacon_list(&self, walker: &Walker, polygon: PolygonId) -> BeaconList {
        if self.is_straight() {
            return Some(0);
        }
        self.beacon_lists[self.islands.number_of(walker.island(polygon))?]
    }

    #[inline]
    pub fn estimate(&self, beacon_list: BeaconList, place: Vector) -> f64 {
        if self.is_straight() {
            return self.beacons[0].estimate(place);
        }
        self.of(beacon_list).fold(self.ceiling, |least, beacon| min(least, beacon.estimate(place)))
    }

    /// The place of the beacon that gives the lowest estimate from `place`.
    #[inline]
    pub fn heading(&self, beacon_list: BeaconList, place: Vector) -> Vector {
        if self.is_straight() {
            return self.beacons[0].place;
        }
        let best = self.of(beacon_list).min_by(|a, b| a.estimate(place).total_cmp(&b.estimate(place)));
        best.map_or(place, |beacon| beacon.place)
    }
}
