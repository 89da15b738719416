//! A* from gate to gate, which finds the stops of a long path.
//!
//! The tables give the ways between gates. The start, the goal and the ends of links are joined to the gates of their
//! districts by straight lines. Where a way has turned out longer, a survey corrects them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::Arc;

use super::corrections::{Corrections, Stop};
use crate::geometry::Xy;
use crate::member::Id;
use crate::mesh::{End, EntranceTable, IndexedSet, PlacedLink};
use crate::overlay::OverlayView;
use crate::query::links::links_in;
use crate::query::search::Heuristic;
use crate::query::walker::{Direction, Location, Walker};

/// The estimate counts for so much, since ways between gates are seldom straighter.
const GREED: f32 = 1.02;
/// A sector's nodes are read so many at a time, and filled up to that.
const LANES: usize = 4;

/// What a search is steered by.
#[derive(Clone, Copy)]
pub(crate) struct Aim<'a> {
    /// It has been aimed at the goal.
    pub heuristic: &'a Heuristic,
    pub has_links: bool,
}

/// A way within one district.
#[derive(Clone, Debug)]
pub(crate) struct Stage {
    /// The link that leads to it from the stage before, with the end at which that is taken.
    pub link: Option<(Arc<PlacedLink>, End)>,
    pub ends: [Stop; 2],
    pub cost: f64,
}

/// A stop that is no gate.
#[derive(Debug)]
struct Extra {
    /// On the baked mesh.
    location: Location,
    role: Role,
}

#[derive(Debug)]
enum Role {
    Start,
    Goal,
    Landing(Arc<PlacedLink>, End),
}

/// A district that the search has come to.
#[derive(Clone, Debug)]
struct OpenCluster {
    cluster: Xy,
    entrances: usize,
    extras: Range<usize>,
    /// The node of its first stop.
    first: usize,
    /// That of its entry in the queue. None of its open stops has a lower estimate.
    best: f32,
}

impl OpenCluster {
    fn stops(&self) -> usize {
        self.entrances + self.extras.len()
    }

    fn nodes(&self) -> Range<usize> {
        self.first..self.first + self.stops().next_multiple_of(LANES)
    }
}

/// The beginning of some stages.
#[derive(Clone, Copy, Debug)]
struct Departure {
    from: Stop,
    /// Where the stage before ended, if there was one.
    parent: Option<Stop>,
    cost: f32,
}

#[derive(Debug, Default)]
pub(crate) struct AbstractSearch {
    pub stages: Vec<Stage>,
    /// Links that the walker cannot take.
    pub banned: Vec<Id>,
    /// The column and row of each open cluster.
    clusters: IndexedSet<Xy>,
    sectors: Vec<OpenCluster>,
    extras: Vec<Extra>,
    ends: [Location; 2],
    /// By node, the least cost so far: negative once it has been expanded.
    costs: Vec<f32>,
    /// By node, the estimate of the rest of the way, and the departure that it was come to from.
    rests: Vec<f32>,
    arrivals: Vec<u32>,
    departures: Vec<Departure>,
    /// Sectors, by the bits of their best estimates. A stop is improved too often to have an entry of its own.
    open: BinaryHeap<Reverse<(u32, u32)>>,
    corrections: Corrections,
    lengths: Vec<f32>,
}

/// NaN, which is never the least, once its stop has been expanded.
#[inline]
fn estimate_of(cost: f32, rest: f32) -> f32 {
    f32::from_bits((cost + rest).to_bits() | (cost.to_bits().cast_signed() >> 31).cast_unsigned())
}

impl AbstractSearch {
    /// Forgets the last query.
    pub fn start(&mut self, walker: &Walker, ends: [Location; 2]) {
        self.ends = ends.map(|end| Location { polygon: walker.view.baked(end.polygon), ..end });
        self.banned.clear();
        self.clusters.clear();
        self.sectors.clear();
        self.extras.clear();
        self.costs.clear();
        self.rests.clear();
        self.corrections.clear();
    }

    fn sector_at(&mut self, walker: &Walker, cluster: Xy, aim: Aim<'_>) -> Option<u32> {
        let (entrances, Aim { heuristic, has_links }) = (&walker.mesh.entrances(cluster)?.entrances, aim);
        let number = self.clusters.insert(cluster);
        if number == self.sectors.len() {
            let first_extra = self.extras.len();
            let ends = self.ends.into_iter().zip([Role::Start, Role::Goal]);
            let here = ends.filter(|(location, _)| OverlayView::cluster(location.polygon) == cluster);
            self.extras.extend(here.map(|(location, role)| Extra { location, role }));
            if has_links {
                self.extras.extend(links_in(walker.view, cluster).map(|(link, end)| {
                    let location = Location { polygon: link[end].polygon, place: link[end].place };
                    Extra { location, role: Role::Landing(link, end) }
                }));
            }
            let (extras, first) = (first_extra..self.extras.len(), self.costs.len());
            let locations =
                entrances.iter().map(|entrance| Location { polygon: entrance.polygon, place: entrance.place });
            self.rests.extend(locations.chain(self.extras[extras.clone()].iter().map(|extra| extra.location)).map(
                |location| {
                    GREED
                        * heuristic.estimate(heuristic.bearing(walker, location.polygon), location.place.real()) as f32
                },
            ));
            self.rests.resize(self.rests.len().next_multiple_of(LANES), 0.0);
            self.costs.resize(self.rests.len(), f32::INFINITY);
            self.arrivals.resize(self.rests.len(), 0);
            self.sectors.push(OpenCluster { cluster, entrances: entrances.len(), extras, first, best: f32::INFINITY });
        }
        Some(number as u32)
    }

    fn extra(&self, stop: Stop) -> Option<&Extra> {
        let sector = &self.sectors[stop.sector as usize];
        Some(&self.extras[sector.extras.start + (stop.number as usize).checked_sub(sector.entrances)?])
    }

    fn entrances<'a>(&self, walker: &Walker<'a, '_>, sector: u32) -> &'a EntranceTable {
        match walker.mesh.entrances(self.sectors[sector as usize].cluster) {
            Some(entrances) => entrances,
            None => unreachable!("only a district with gates becomes a sector"),
        }
    }

    /// Where a stop lies on the baked mesh.
    pub fn location(&self, walker: &Walker, stop: Stop) -> Location {
        self.location_among(self.entrances(walker, stop.sector), stop)
    }

    #[inline]
    fn location_among(&self, entrances: &EntranceTable, stop: Stop) -> Location {
        match entrances.entrances.get(stop.number as usize) {
            Some(entrance) => Location { polygon: entrance.polygon, place: entrance.place },
            None => self.extra(stop).map(|extra| extra.location).unwrap_or_default(),
        }
    }

    fn find_extra(&self, sector: u32, is_it: impl Fn(&Role) -> bool) -> Option<Stop> {
        let OpenCluster { entrances, extras, .. } = &self.sectors[sector as usize];
        let number = entrances + self.extras[extras.clone()].iter().position(|extra| is_it(&extra.role))?;
        Some(Stop { sector, number: number as u32 })
    }

    fn node(&self, stop: Stop) -> usize {
        self.sectors[stop.sector as usize].first + stop.number as usize
    }

    /// Leaves the cheapest way in `stages`, and tells whether there is one.
    pub fn run(&mut self, walker: &Walker, aim: Aim<'_>) -> bool {
        self.costs.fill(f32::INFINITY);
        self.sectors.iter_mut().for_each(|sector| sector.best = f32::INFINITY);
        self.departures.clear();
        self.open.clear();
        let home = self.sector_at(walker, OverlayView::cluster(self.ends[0].polygon), aim);
        let Some(from) = home.and_then(|home| self.find_extra(home, |role| matches!(role, Role::Start))) else {
            return false;
        };
        self.set_out(walker, Departure { from, parent: None, cost: 0.0 });
        while let Some(Reverse((estimate, sector))) = self.open.pop() {
            if estimate != self.sectors[sector as usize].best.to_bits() {
                continue;
            }
            let nodes = self.sectors[sector as usize].nodes();
            let is_best = |(&cost, &rest): (&f32, &f32)| estimate_of(cost, rest).to_bits() == estimate;
            let best = self.costs[nodes.clone()].iter().zip(&self.rests[nodes]).position(is_best);
            let best = best.map(|number| Stop { sector, number: number as u32 });
            let expanded = best.map(|stop| (stop, self.close(stop)));
            self.sectors[sector as usize].best = f32::INFINITY;
            self.queue(sector);
            let Some((stop, cost)) = expanded else { continue };
            if matches!(self.extra(stop), Some(Extra { role: Role::Goal, .. })) {
                self.trace(stop);
                return true;
            } else if let Some((from, toll)) = self.onward(walker, stop, aim) {
                self.set_out(walker, Departure { from, parent: Some(stop), cost: cost + toll });
            }
        }
        false
    }

    /// Gives its cost, and takes no more offers for it.
    fn close(&mut self, stop: Stop) -> f32 {
        let node = self.node(stop);
        let cost = self.costs[node].abs();
        self.costs[node] = -cost;
        cost
    }

    /// Gives a sector an entry for its best open stop, unless it has one that is as good.
    fn queue(&mut self, number: u32) {
        let (sector, mut least) = (&mut self.sectors[number as usize], [f32::INFINITY; LANES]);
        let [costs, rests] = [&self.costs, &self.rests].map(|all| all[sector.nodes()].as_chunks::<LANES>().0);
        let lesser = |a: f32, b: f32| if a < b { a } else { b };
        for (costs, rests) in costs.iter().zip(rests) {
            least = std::array::from_fn(|lane| lesser(estimate_of(costs[lane], rests[lane]), least[lane]));
        }
        let least = least.into_iter().fold(f32::INFINITY, lesser);
        if least < sector.best {
            sector.best = least;
            self.open.push(Reverse((least.to_bits(), number)));
        }
    }

    /// The stop on the far side of a gate or a link, and what it costs to get there.
    fn onward(&mut self, walker: &Walker, stop: Stop, aim: Aim<'_>) -> Option<(Stop, f32)> {
        let Some(extra) = self.extra(stop) else {
            let (side, number) = self.entrances(walker, stop.sector).side_of(stop.number as usize);
            let sector = self.sector_at(walker, self.sectors[stop.sector as usize].cluster + side.step(), aim)?;
            let number = self.entrances(walker, sector).on_side(side.opposite(), number)? as u32;
            return Some((Stop { sector, number }, 0.0));
        };
        let Role::Landing(link, end) = &extra.role else { return None };
        let (id, toll, far) = (link.id, link.cost as f32, end.other());
        let is_open = walker.may_leave_by(link, *end, Direction::Forward) && !self.banned.contains(&id);
        let sector = self.sector_at(walker, OverlayView::cluster(is_open.then_some(link[far].polygon)?), aim)?;
        Some((
            self.find_extra(sector, |role| matches!(role, Role::Landing(link, end) if (link.id, *end) == (id, far)))?,
            toll,
        ))
    }

    /// Offers each stop that one leads to within its district.
    fn set_out(&mut self, walker: &Walker, departure: Departure) {
        let (from, rate, number) = (departure.from, walker.cheapest() as f32, self.departures.len() as u32);
        self.measure_from(walker, self.entrances(walker, from.sector), from);
        self.departures.push(departure);
        if self.extra(from).is_none() && self.corrections.sources().next().is_none() {
            // To come to this gate again would only lead back. That pays only round something that a survey has found.
            self.close(from);
        }
        let first = self.sectors[from.sector as usize].first;
        for ((known, arrival), length) in
            self.costs[first..].iter_mut().zip(&mut self.arrivals[first..]).zip(&self.lengths)
        {
            let cost = departure.cost + rate * length;
            (*known, *arrival) = if cost < *known { (cost, number) } else { (*known, *arrival) };
        }
        self.queue(from.sector);
    }

    /// Leaves in `lengths` how far it is, as far as is known, from a stop to each of its sector.
    fn measure_from(&mut self, walker: &Walker, entrances: &EntranceTable, from: Stop) {
        let mut lengths = std::mem::take(&mut self.lengths);
        lengths.clear();
        if (from.number as usize) < entrances.entrances.len() {
            let length = |&units: &u16| {
                if units == EntranceTable::NO_WAY { f32::INFINITY } else { f32::from(units) * EntranceTable::UNIT }
            };
            lengths.extend(entrances.distances_from(from.number as usize).iter().map(length));
        }
        let (known, count) = (lengths.len() as u32, self.sectors[from.sector as usize].stops() as u32);
        if known < count {
            let room_of =
                |location: Location| walker.mesh.connectivity.within_cluster(location.polygon, walker.filter().width);
            let (source, locations) =
                (self.location_among(entrances, from), (known..count).map(|number| Stop { number, ..from }));
            let room = room_of(source);
            lengths.extend(locations.map(|stop| self.location_among(entrances, stop)).map(|location| {
                if room_of(location) == room {
                    (location.place - source.place).real().length() as f32
                } else {
                    f32::INFINITY
                }
            }));
        }
        self.corrections.correct(from, &mut lengths);
        lengths[from.number as usize] = if from.number < known { 0.0 } else { f32::INFINITY };
        self.lengths = lengths;
    }

    fn trace(&mut self, goal: Stop) {
        self.stages.clear();
        let mut next = Some(goal);
        while let Some(stop) = next {
            let Departure { from, parent, cost } = self.departures[self.arrivals[self.node(stop)] as usize];
            let link = match parent.and_then(|parent| self.extra(parent)) {
                Some(Extra { role: Role::Landing(link, end), .. }) => Some((Arc::clone(link), *end)),
                _ => None,
            };
            self.stages.push(Stage { link, ends: [from, stop], cost: f64::from(-self.costs[self.node(stop)] - cost) });
            next = parent;
        }
        self.stages.reverse();
    }

    /// Measures a stage's district as the walker finds it, from one end of the stage. False if that tells nothing new.
    pub fn survey(&mut self, walker: &Walker, [from, to]: [Stop; 2]) -> bool {
        let source = if self.extra(to).is_some() { to } else { from };
        if self.corrections.sources().any(|known| [from, to].contains(&known)) {
            return false;
        }
        let (mut corrections, entrances) =
            (std::mem::take(&mut self.corrections), self.entrances(walker, source.sector));
        let stops = (0..self.sectors[source.sector as usize].stops() as u32).map(|number| Stop { number, ..source });
        corrections.add(walker, source, entrances, stops.map(|stop| self.location_among(entrances, stop)));
        self.corrections = corrections;
        true
    }
}
